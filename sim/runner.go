package sim

import (
	"math"
	"sync"
	"time"

	"drone-sim/sim/geom"
)

const (
	// stallLimit is the longest wait between two calls of At that the world makes up for.
	stallLimit = 100 * time.Millisecond
	// historySteps lets a caller that woke a little late still have the instant that it was due at.
	historySteps = 8
)

// Runner owns a world and its clock. Its methods are safe for concurrent use, never wait for
// anything but each other, and do not allocate once a snapshot has been filled.
type Runner struct {
	mu      sync.Mutex
	world   *World
	history [historySteps]Snapshot // of the latest steps, by step number
	first   int64                  // the step at which the runner began
	origin  time.Time              // the wall time of the world's time 0
	latest  time.Time              // the latest wall time asked for
}

// NewRunner takes over a world. The caller must not use it again, except through [Runner.Do].
func NewRunner(world *World) *Runner {
	r := &Runner{world: world, first: world.steps}
	for i := range r.history {
		world.Snapshot(&r.history[i])
	}
	return r
}

// Do calls f with the world between two steps. f must not wait, do I/O or keep the world.
func (r *Runner) Do(f func(*World)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f(r.world)
}

// At advances the world to a wall time and writes that instant to into. The first call starts the
// clock. If nobody has asked for over 0.1 s, the process has stalled and that time is dropped, so
// a program must ask more often than that.
func (r *Runner) At(now time.Time, into *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest.IsZero() {
		r.origin, r.latest = now.Add(-time.Duration(r.world.Time()*float64(time.Second))), now
	}
	if idle := now.Sub(r.latest); idle > 0 {
		r.latest = now
		if idle > stallLimit {
			r.origin = r.origin.Add(idle)
		}
	}
	r.seek(now.Sub(r.origin).Seconds(), into)
}

// Seek advances the world to a simulated time, as fast as it can, and writes that instant to into.
// It reaches back only a few steps; an earlier time gives the oldest state that is left.
func (r *Runner) Seek(seconds float64, into *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.seek(seconds, into)
}

func (r *Runner) seek(seconds float64, into *Snapshot) {
	const rounding = 1e-6 // steps: a time this close to a step is that step
	w, exact := r.world, seconds*stepRate
	step := int64(math.Ceil(exact - rounding))
	for w.steps < step {
		w.Step()
		if step-w.steps < historySteps {
			w.Snapshot(&r.history[w.steps%historySteps])
		}
	}
	oldest := max(r.first, w.steps-historySteps+1)
	step = max(step, oldest)
	before := max(step-1, oldest)
	fraction := geom.Clamp(exact-float64(before), 0, 1)
	if fraction > 1-rounding {
		fraction = 1
	}
	into.interpolate(&r.history[before%historySteps], &r.history[step%historySteps], fraction)
}
