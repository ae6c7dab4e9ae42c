package mavlink

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const (
	usualPatience = time.Second           // for controls, before the drone and the world go on without them
	pollInterval  = time.Millisecond      // well under a step, so that samples leave evenly
	longestLag    = 40 * time.Millisecond // that lockstep makes up for
)

// phase is how an autopilot is answering. Its text is the link's status.
type phase string

const (
	starting   phase = "sending sensors, and waiting for actuator controls"
	inLockstep phase = "connected, in lockstep"
	running    phase = "connected, with the world running freely"
	silent     phase = "the autopilot has stopped answering, so the world runs on"
)

// flight is an autopilot that has been heard. It follows the world, and is the drone's guide while that is armed.
// The world's lock guards its fields.
type flight struct {
	*Link
	samples chan<- *sample
	seconds float64     // at the last sample; they never run back, even if the world is restarted
	recent  [256]uint64 // the clocks of the last samples, in a ring
	count   int         // of samples
	lost    time.Time   // when a sample last found the queue full

	phase    phase
	echoes   bool      // its replies repeat the clocks of our samples
	asked    time.Time // when it was first left with a sample to answer; zero if it has answered the last
	speed    float64   // of the world's clock
	nextStep time.Time // the earliest that lockstep allows

	duties  [16]float64
	guiding bool
}

// run returns when the context ends, with the drone and the clock free.
func (f *flight) run(ctx context.Context, commands <-chan actuators) {
	f.phase, f.speed = starting, f.Runner.Speed()
	defer f.Runner.Follow(f)()
	defer f.Runner.Do(f.letGo)
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		now := time.Now()
		f.say("%s", f.review(now))
		f.Runner.Advance(now)
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		case a := <-commands:
			f.Runner.Do(func(w *sim.World) { f.obey(w, &a) })
		}
	}
}

// review goes on without an autopilot whose controls have ceased, and returns the status. One that has sent none
// yet may be starting up, and is given as long as it needs.
func (f *flight) review(now time.Time) (status string) {
	speed := f.Runner.Speed()
	f.Runner.Do(func(w *sim.World) {
		f.speed = speed
		overdue := !f.asked.IsZero() && now.Sub(f.asked) > cmp.Or(f.patience, usualPatience)
		if overdue && f.phase != starting {
			f.phase = silent
			f.letGo(w)
		}
		status = string(f.phase)
		if f.phase != silent && now.Sub(f.lost) < time.Second {
			status = "samples are being lost, since the link is too slow for them"
		}
	})
	return status
}

// letGo frees the drone. The next controls that are armed get it back, unless the pilot took it.
func (f *flight) letGo(w *sim.World) {
	if f.guiding {
		f.armed = false
		f.release(w)
	}
}

// obey takes controls as shares of thrust above an idle of a fifth, as AirSim does.
func (f *flight) obey(w *sim.World, a *actuators) {
	for i, control := range a.Controls {
		f.duties[i] = 0
		if a.armed() {
			f.duties[i] = math.Sqrt(0.2 + 0.8*geom.Clamp(float64(control), 0, 1))
		}
	}
	if a.armed() && !f.armed {
		f.drone(w).Obey(f)
		f.guiding = true
	}
	f.armed = a.armed()
	f.phase = running
	if a.lockstep() {
		f.phase = inLockstep
	}
	f.noteReply(a.Time)
}

// noteReply does not take a reply to an earlier sample as one to the last, so the world waits for an autopilot
// that has a backlog to work through.
func (f *flight) noteReply(clock uint64) {
	f.echoes = f.echoes || clock != 0 && slices.Contains(f.recent[:], clock)
	switch {
	case !f.echoes || clock >= microseconds(f.seconds):
		f.asked = time.Time{}
	case !f.asked.IsZero():
		f.asked = time.Now()
	}
}

// Stepped implements [sim.Follower].
func (f *flight) Stepped(w *sim.World) {
	now := time.Now()
	if f.asked.IsZero() {
		f.asked = now
	}
	f.nextStep = f.nextStep.Add(time.Duration(w.StepTime() / f.speed * float64(time.Second)))
	if f.phase != inLockstep || now.Sub(f.nextStep) > longestLag {
		f.nextStep = now
	}
	f.seconds += w.StepTime()
	if f.count == 0 {
		f.seconds += w.Time() // the clock is a step ahead, since to PX4 a time of 0 means never
	}
	clock := microseconds(f.seconds)
	f.recent[f.count%len(f.recent)] = clock
	f.count++
	next := &sample{clock: clock, time: w.Time(), physics: w.Settings().Physics}
	f.drone(w).Snapshot(&next.state)
	select {
	case f.samples <- next:
	default:
		f.lost = now
	}
}

// Lockstep implements [sim.Follower]. It allows one step for each answer, no sooner than the wall clock would.
func (f *flight) Lockstep(now time.Time) (locked, ready bool) {
	return f.phase == inLockstep, f.asked.IsZero() && !now.Before(f.nextStep)
}

// Steer implements [sim.Guide].
func (f *flight) Steer(sim.Situation) (*sim.Goal, []float64) { return nil, f.duties[:] }

// End implements [sim.Guide]. The autopilot gets the drone back when it is armed anew.
func (f *flight) End() { f.guiding = false }
