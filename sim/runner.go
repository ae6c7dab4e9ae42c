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
	// largeFleet is the number of drones from which a snapshot of every step would cost too much. Such a world is
	// kept only as each call leaves it, and instants are interpolated between those.
	largeFleet = 2000
	// rounding is the share of a step within which a time counts as that step's.
	rounding = 1e-6
)

// Runner owns a world and its clock. Its methods are safe for concurrent use, never wait for
// anything but each other, and do not allocate once a snapshot has been filled.
type Runner struct {
	mu      sync.Mutex
	world   *World
	history history
	speed   float64
	holds   Hold
	budget  time.Duration // 0 for none
	origin  time.Time     // the wall time of the world's time 0
	latest  time.Time     // the latest wall time asked for
}

// NewRunner takes over a world. The caller must not use it again, except through [Runner.Do].
func NewRunner(world *World) *Runner {
	r := &Runner{world: world, speed: 1}
	r.restart()
	return r
}

// restart forgets the steps before the present one.
func (r *Runner) restart() {
	r.history.forget()
	r.history.keep(r.world)
}

// Do calls f with the world between two steps. f must not wait, do I/O or keep the world.
func (r *Runner) Do(f func(*World)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.do(f)
}

func (r *Runner) do(f func(*World)) {
	dt, steps := r.world.dt, r.world.steps
	f(r.world)
	if r.world.dt != dt || r.world.steps != steps {
		r.history.forget()
		r.latest = time.Time{}
	}
}

// At advances the world to a wall time and writes that instant to into. The first call starts the
// clock. If nobody has asked for over 0.1 s, the process has stalled and that time is dropped, so
// a program must ask more often than that. While the clock is held it writes the latest state.
func (r *Runner) At(now time.Time, into *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.holds != 0 {
		r.world.Snapshot(into)
		return
	}
	seconds := r.keepUp(now)
	r.interpolate(seconds, into)
}

// SetBudget limits the wall time that one call spends on catching up with the clock, though it always makes a step.
// A world that cannot keep up then runs slow, and [World.Lost] grows. With 0, each call takes as long as it needs.
func (r *Runner) SetBudget(budget time.Duration) { r.Do(func(*World) { r.budget = budget }) }

// keepUp advances the world toward a wall time, and returns the world's time at that.
func (r *Runner) keepUp(now time.Time) float64 {
	seconds := r.clock(now)
	keep := int64(historyLength)
	if r.world.Count() >= largeFleet {
		keep = 1
	}
	r.advance(r.stepAt(seconds), keep, r.budget)
	behind := time.Duration((seconds - r.world.Time()) / r.speed * float64(time.Second))
	if behind > stallLimit {
		r.drop(behind - stallLimit)
	}
	return seconds
}

// drop gives up some wall time, which the world will never make up for.
func (r *Runner) drop(lost time.Duration) {
	r.origin = r.origin.Add(lost)
	r.world.lost += lost.Seconds() * r.speed
}

// clock returns the world's time at a wall time.
func (r *Runner) clock(now time.Time) float64 {
	if r.latest.IsZero() {
		r.origin = now.Add(-time.Duration(r.world.Time() / r.speed * float64(time.Second)))
		r.latest = now
	}
	if idle := now.Sub(r.latest); idle > 0 {
		r.latest = now
		if idle > stallLimit {
			r.drop(idle)
		}
	}
	return now.Sub(r.origin).Seconds() * r.speed
}

// wallTime is the reverse of clock.
func (r *Runner) wallTime(seconds float64) time.Time {
	return r.origin.Add(time.Duration(seconds / r.speed * float64(time.Second)))
}

// Now is [Runner.Do] once the world has been advanced to a wall time.
func (r *Runner) Now(now time.Time, f func(*World)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.holds == 0 {
		r.keepUp(now)
	}
	r.do(f)
}

// SetSpeed makes the world's clock run at some times the wall's.
func (r *Runner) SetSpeed(speed float64) {
	r.Do(func(*World) {
		r.speed = geom.Clamp(speed, 0.001, 100)
		r.latest = time.Time{}
	})
}

// Speed returns what [Runner.SetSpeed] has set, or 1.
func (r *Runner) Speed() (speed float64) {
	r.Do(func(*World) { speed = r.speed })
	return speed
}

// Hold is a reason for which the clock stands still. The world then moves only by [World.Step] within [Runner.Do].
type Hold uint8

// The reasons.
const (
	Paused Hold = 1 << iota
	Lockstep
)

// SetHold gives a reason, or takes it back.
func (r *Runner) SetHold(reason Hold, on bool) { r.Do(func(*World) { r.setHold(reason, on) }) }

func (r *Runner) setHold(reason Hold, on bool) {
	if r.holds != 0 {
		r.latest = time.Time{}
		r.restart()
	}
	r.holds &^= reason
	if on {
		r.holds |= reason
	}
}

// Held reports whether a reason has been given.
func (r *Runner) Held(reason Hold) (held bool) {
	r.Do(func(*World) { held = r.holds&reason != 0 })
	return held
}

// Seek advances the world to a simulated time, as fast as it can, and writes that instant to into.
// An earlier time gives the oldest state that is left.
func (r *Runner) Seek(seconds float64, into *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w, exact := r.world, seconds*float64(r.world.settings.Physics.Rate)
	step := int64(math.Round(exact))
	if math.Abs(exact-float64(step)) >= rounding || step < w.steps {
		r.advance(r.stepAt(seconds), 2, 0)
		r.interpolate(seconds, into)
		return
	}
	for w.steps < step { // there is nothing to interpolate
		w.Step()
		r.history.forget()
	}
	w.Snapshot(into)
}

func (r *Runner) stepAt(seconds float64) int64 {
	return int64(math.Ceil(seconds*float64(r.world.settings.Physics.Rate) - rounding))
}

// advance keeps the last few of the steps that it makes. If it keeps only one, instants are interpolated across those
// that it leaves out. It stops early once a budget, if it has one, is spent.
func (r *Runner) advance(step, keep int64, budget time.Duration) {
	w := r.world
	r.history.keep(w)
	if w.steps >= step {
		return
	}
	began := time.Now()
	for spent := false; w.steps < step && !spent; spent = budget > 0 && time.Since(began) >= budget {
		w.moveBeacons(r.wallTime(w.Time() + w.dt))
		w.Step()
		if step-w.steps < keep {
			r.history.keep(w)
		} else if keep > 1 {
			r.history.forget()
		}
	}
	r.history.keep(w)
}

// interpolate writes the instant at a time, or the nearest that the history has.
func (r *Runner) interpolate(seconds float64, into *Snapshot) {
	r.history.at(seconds*float64(r.world.settings.Physics.Rate), into, &r.world.crew)
}
