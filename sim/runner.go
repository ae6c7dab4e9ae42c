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
	// rounding is the share of a step within which a time counts as that step's.
	rounding = 1e-6
)

// Runner owns a world and its clock. Its methods are safe for concurrent use, never wait for
// anything but each other, and do not allocate once a snapshot has been filled.
type Runner struct {
	mu      sync.Mutex
	world   *World
	history [historySteps]Snapshot // of the latest steps, by step number
	first   int64                  // the step from which the history is whole
	origin  time.Time              // the wall time of the world's time 0
	latest  time.Time              // the latest wall time asked for
}

// NewRunner takes over a world. The caller must not use it again, except through [Runner.Do].
func NewRunner(world *World) *Runner {
	r := &Runner{world: world}
	r.restart()
	return r
}

// restart forgets the steps before the present one.
func (r *Runner) restart() {
	r.first = r.world.steps
	r.world.Snapshot(&r.history[r.first%historySteps])
}

// Do calls f with the world between two steps. f must not wait, do I/O or keep the world.
func (r *Runner) Do(f func(*World)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	dt := r.world.dt
	if f(r.world); r.world.dt != dt {
		r.restart()
	}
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
	r.seek(now.Sub(r.origin).Seconds(), historySteps, into)
}

// Seek advances the world to a simulated time, as fast as it can, and writes that instant to into.
// An earlier time gives the oldest state that is left.
func (r *Runner) Seek(seconds float64, into *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w, exact := r.world, seconds*float64(r.world.settings.Physics.Rate)
	step := int64(math.Round(exact))
	if math.Abs(exact-float64(step)) >= rounding || step < w.steps {
		r.seek(seconds, 2, into)
		return
	}
	for w.steps < step { // there is nothing to interpolate
		w.Step()
		r.first = w.steps + 1
	}
	w.Snapshot(into)
}

// seek keeps the last few of the steps that it makes.
func (r *Runner) seek(seconds float64, keep int64, into *Snapshot) {
	w, exact := r.world, seconds*float64(r.world.settings.Physics.Rate)
	step := int64(math.Ceil(exact - rounding))
	if r.first > w.steps {
		r.restart()
	}
	for w.steps < step {
		if w.Step(); step-w.steps < keep {
			w.Snapshot(&r.history[w.steps%historySteps])
		} else {
			r.first = w.steps + 1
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
