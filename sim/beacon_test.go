package sim_test

import (
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// watchBeacon returns a function that gives the world at some seconds. Its camera looks at a beacon named "singer".
func watchBeacon(t *testing.T, standIn r3.Vec, locate func(seconds float64) (r3.Vec, bool)) func(float64) *sim.Snapshot {
	t.Helper()
	start := time.Unix(1e9, 0)
	settings := sim.DefaultSettings()
	settings.Camera.Look = true
	settings.Camera.Target = "singer"
	w, err := sim.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	beacon := sim.NewBeacon(func(at time.Time) (r3.Vec, bool) { return locate(at.Sub(start).Seconds()) }, standIn, start)
	w.SetBeacons(map[string]*sim.Beacon{"singer": beacon})
	w.SetTargets(map[string]sim.Track{"singer": beacon.Track})
	runner := sim.NewRunner(w)
	var s sim.Snapshot
	return func(seconds float64) *sim.Snapshot {
		runner.At(start.Add(time.Duration(seconds*float64(time.Second))), &s)
		return &s
	}
}

func TestABeaconKeepsPaceWithAWalkerHoweverTheWorldIsAsked(t *testing.T) {
	walk := func(seconds float64) (r3.Vec, bool) { return r3.Vec{X: 1.5 * seconds, Y: 5, Z: 1.6}, true }
	at := watchBeacon(t, r3.Vec{}, walk)
	for i, seconds := 0, 0.0; seconds < 3; i++ {
		s := at(seconds)
		if target, _ := s.Target("singer"); seconds > 0.5 {
			want, _ := walk(seconds - 0.033)
			nearVec(t, "its place", target.Position, want, 0.005)
			nearVec(t, "its velocity", target.Velocity, r3.Vec{X: 1.5}, 0.001)
			nearVec(t, "where the camera looks", s.Drones[0].Camera.Target(), target.Position, 0.001)
		}
		seconds += 0.003 + 0.011*float64(i%4)
	}
}

func TestABeaconEasesFromItsStandInAndNeverOvershoots(t *testing.T) {
	const frame = 1.0 / 60
	standIn, found := r3.Vec{X: -2, Y: 5}, r3.Vec{X: 2, Y: 5}
	at := watchBeacon(t, standIn, func(seconds float64) (r3.Vec, bool) { return found, seconds > 1 })
	var last sim.TargetState
	for i := range 240 {
		target, _ := at(float64(i) * frame).Target("singer")
		if i < 60 && target.Position != standIn {
			t.Fatalf("it waits at %v", target.Position)
		}
		if change := geom.Length(r3.Sub(target.Velocity, last.Velocity)); change > 1.1 || target.Position.X > found.X {
			t.Fatalf("at frame %d it is at %v, and its speed changes by %.2f m/s", i, target.Position, change)
		}
		last = target
	}
	nearVec(t, "at last", last.Position, found, 0.001)
}

func TestFollowingABeaconAllocatesNothing(t *testing.T) {
	at := watchBeacon(t, r3.Vec{}, func(seconds float64) (r3.Vec, bool) { return r3.Vec{X: seconds, Y: 5}, true })
	seconds := 0.0
	frame := func() {
		at(seconds)
		seconds += 0.05
	}
	frame()
	if count := testing.AllocsPerRun(50, frame); count != 0 {
		t.Errorf("%v allocations a frame", count)
	}
}
