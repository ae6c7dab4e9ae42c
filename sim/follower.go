package sim

import (
	"slices"
	"time"
)

// Follower is a program that sees every step of a world, and that the world can wait for. Its methods are called
// under the runner's lock, and must not wait.
type Follower interface {
	// Stepped is called when it begins to follow, and then after each step.
	Stepped(*World)
	// Lockstep reports whether the world must wait for it, and if so whether it allows a step at a wall time.
	Lockstep(now time.Time) (locked, ready bool)
}

// Follow adds a follower, until leave is called. While it follows, it should call [Runner.Advance] often.
func (r *Runner) Follow(f Follower) (leave func()) {
	r.Do(func(w *World) {
		w.followers = append(w.followers, f)
		f.Stepped(w)
	})
	return func() {
		r.Do(func(w *World) {
			w.followers = slices.DeleteFunc(w.followers, func(other Follower) bool { return other == f })
		})
		r.Advance(time.Now())
	}
}

// Advance moves the world on to a wall time. While any followers are in lockstep, it holds the clock for
// [Lockstep] instead, and makes one step if all of them allow that.
func (r *Runner) Advance(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	anyLocked, allReady := false, true
	for _, f := range r.world.followers {
		if locked, ready := f.Lockstep(now); locked {
			anyLocked = true
			allReady = allReady && ready
		}
	}
	if held := r.holds&Lockstep != 0; held != anyLocked {
		r.setHold(Lockstep, anyLocked)
	}
	switch {
	case r.holds == 0:
		r.keepUp(now)
	case r.holds == Lockstep && allReady:
		r.do((*World).Step)
	}
}
