package sim_test

import (
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

var epoch = time.Unix(1e9, 0)

type held sim.Sticks

func (h held) At(float64) sim.Sticks { return sim.Sticks(h) }

// yawing returns a runner in a steady yaw, whose clock starts at epoch.
func yawing(t *testing.T) *sim.Runner {
	t.Helper()
	f := newFlight(t)
	f.Follow(held{Yaw: -1})
	f.fly(sim.Sticks{}, 3)
	r := sim.NewRunner(f.world)
	r.At(epoch, new(sim.Snapshot))
	return r
}

func at(r *sim.Runner, after time.Duration) sim.Snapshot {
	var s sim.Snapshot
	r.At(epoch.Add(after), &s)
	return s
}

func turned(a, b sim.Snapshot) float64 {
	return geom.Degrees(a.Drones[0].Camera.Attitude.AngleTo(b.Drones[0].Camera.Attitude))
}

func TestEvenInstantsGiveEvenMotionEvenIfAnotherCallerIsAhead(t *testing.T) {
	const interval = time.Second / 44
	r := yawing(t)
	last := at(r, 0)
	for i := range time.Duration(100) {
		at(r, (i+1)*interval+(i%20)*time.Millisecond)
		s := at(r, (i+1)*interval)
		near(t, "turn", turned(last, s), 180.0/44, 1e-4)
		last = s
	}
}

func TestAStalledProcessDropsTheLostTime(t *testing.T) {
	r := yawing(t)
	before := at(r, 90*time.Millisecond)
	near(t, "time", before.Time, 3.09, 1e-6)
	after := at(r, 3*time.Second)
	near(t, "jump", turned(before, after), 0, 1e-4)
	near(t, "turn afterwards", turned(after, at(r, 3050*time.Millisecond)), 9, 1e-3)
}

func TestNothingIsInterpolatedAcrossAReset(t *testing.T) {
	f := newFlight(t)
	f.must(f.SetMotion(sim.Motion{Position: r3.Vec{X: 5, Z: 4}, Attitude: geom.Identity()}))
	r := sim.NewRunner(f.world)
	at(r, 0)
	at(r, 10*time.Millisecond)
	r.Do(func(w *sim.World) { w.Drone(0).Reset() })
	for ms := range time.Duration(20) {
		if x := at(r, (10+ms)*time.Millisecond).Drones[0].Position.X; x > 1e-9 && x < 5-1e-9 {
			t.Fatalf("x = %v is neither before nor after the reset", x)
		}
	}
	near(t, "x", at(r, 40*time.Millisecond).Drones[0].Position.X, 0, 1e-9)
}

func TestASnapshotDoesNotChangeWhenTheWorldMovesOn(t *testing.T) {
	r := yawing(t)
	s := at(r, 0)
	speed := s.Drones[0].Rotors[0].Speed
	r.Do(func(w *sim.World) { w.Drone(0).Follow(held{Throttle: 1}) })
	at(r, 90*time.Millisecond)
	near(t, "rotor speed", s.Drones[0].Rotors[0].Speed, speed, 0)
}

func lost(r *sim.Runner) (seconds float64) {
	r.Do(func(w *sim.World) { seconds = w.Lost() })
	return seconds
}

// slow is a script whose every step takes time by the system's clock, which on Windows moves in coarse ticks.
type slow struct{}

func (slow) At(float64) sim.Sticks {
	for began := time.Now(); time.Since(began) == 0; {
		time.Sleep(time.Microsecond)
	}
	return sim.Sticks{}
}

func TestAWorldThatCannotKeepUpRunsSlowAndCountsWhatItLoses(t *testing.T) {
	r := yawing(t)
	r.Do(func(w *sim.World) { w.Drone(0).Follow(slow{}) })
	r.SetBudget(1) // ns, so each call makes one step
	var last sim.Snapshot
	for i := range time.Duration(100) {
		last = at(r, (i+1)*20*time.Millisecond)
	}
	near(t, "time", last.Time, 3+100.0/240, 1e-6)
	near(t, "lost", lost(r), 2-100.0/240-0.1, 1e-6)

	r.SetBudget(0)
	near(t, "time once it can keep up", at(r, 2020*time.Millisecond).Time, last.Time+0.12, 1e-6)
}
