package take

import (
	"math"
	"path/filepath"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// made returns a take with a drone for each motion, sampled at every step.
func made(seconds float64, motions ...func(t float64) r3.Vec) *Take {
	take := &Take{}
	for _, motion := range motions {
		var p path
		for step := 0.0; step <= seconds*240; step++ {
			facing := geom.FromEuler(0, 0, step/240/2)
			p = append(p, sample{step / 240, sim.Pose{Position: motion(step / 240), Attitude: facing, Camera: facing, FOV: 1}})
		}
		take.tracks = append(take.tracks, p.withVelocities().packed("drone"))
	}
	return take
}

func across(t float64) r3.Vec { return r3.Vec{X: t - 5, Z: 5} }

func run(w *sim.World, seconds float64, each func(before, after sim.Pose)) {
	for range int(math.Round(seconds * 240)) {
		before := w.Drone(0).Pose()
		w.Step()
		if each != nil {
			each(before, w.Drone(0).Pose())
		}
	}
}

func loaded() (*sim.World, *Deck) {
	w, deck := world(plain)
	deck.Load(w, made(10, across))
	return w, deck
}

func TestThePlayheadHoldsForThePreRollThenLoopsBetweenInAndOutAtItsSpeed(t *testing.T) {
	w, deck := loaded()
	deck.In, deck.Out, deck.Loop, deck.Speed = 2, 4, true, 2
	deck.Play(w, 1)
	for _, c := range []struct{ seconds, x, speed float64 }{{1, -3, 0}, {0.5, -2, 2}, {0.75, -2.5, 2}} {
		run(w, c.seconds, nil)
		if p := w.Drone(0).Pose(); math.Abs(p.Position.X-c.x) > 1e-4 || math.Abs(p.Velocity.X-c.speed) > 1e-2 {
			t.Errorf("got %+v, want %+v", p, c)
		}
	}
}

func TestAPilotTakesOverWithNoJumpAndKeepsTheDrone(t *testing.T) {
	w, deck := loaded()
	deck.Play(w, 0)
	run(w, 3, nil)
	w.Drone(0).Release()
	run(w, 3, func(a, b sim.Pose) {
		if a.Jumps != b.Jumps || geom.Length(r3.Sub(a.Velocity, b.Velocity)) > 0.05 ||
			a.Camera.AngleTo(b.Camera) > 0.005 || math.Abs(a.FOV-b.FOV) > 0.01 {
			t.Fatalf("from %+v to %+v", a, b)
		}
	})
	if p := w.Drone(0).Pose(); p.Position.X > -1.4 || geom.Length(p.Velocity) > 0.01 {
		t.Errorf("it is at %+v", p)
	}
}

func TestACarriedDroneKeepsThePathWhileTheSticksTurnItsCamera(t *testing.T) {
	w, deck := loaded()
	deck.Play(w, 0)
	deck.Carry(0)
	run(w, 1, func(sim.Pose, sim.Pose) { w.Drone(0).Steer(sim.Sticks{Yaw: 0.5, Pitch: 1}) })
	if p := w.Drone(0).Pose(); geom.Length(r3.Sub(p.Position, across(1))) > 1e-4 ||
		p.Camera.Heading() > -1 || math.Abs(p.FOV-math.Pi/2) > 0.01 {
		t.Errorf("got %+v, heading %g", p, p.Camera.Heading())
	}
}

func TestChasingACoarseLateClockMovesEvenly(t *testing.T) {
	w, deck := loaded()
	for frame := range 100 { // 25 a second, with every other one a step late
		deck.Chase(w, 2+float64(frame)/25, 1)
		run(w, []float64{11, 9, 10, 8, 10}[frame%5]/240, func(a, b sim.Pose) {
			if step := 240 * (b.Position.X - a.Position.X); math.Abs(step-1) > 0.03 {
				t.Fatalf("frame %d moves at %.3f times the speed", frame, step)
			}
		})
	}
	if math.Abs(deck.Time-6) > 0.01 {
		t.Errorf("the playhead is at %g", deck.Time)
	}
}

func TestAStepThatPlaysAndRecordsDoesNotAllocate(t *testing.T) {
	w, deck := loaded()
	recorder := must(Record(t.TempDir()+"/a.take", &sim.Snapshot{Drones: make([]sim.DroneState, 1)}, 0))
	defer recorder.Close()
	deck.Play(w, 0)
	deck.Record(w, recorder)
	if count := testing.AllocsPerRun(200, w.Step); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestAfterAStallATakeIsWhereTheWallClockIs(t *testing.T) {
	for name, c := range map[string]struct {
		set   func(*sim.World, *Deck)
		stall time.Duration
		x     float64
	}{
		"playing":   {func(w *sim.World, d *Deck) { d.Play(w, 0) }, 3 * time.Second, -1.9},
		"pre-roll":  {func(w *sim.World, d *Deck) { d.Play(w, 2) }, 3 * time.Second, -3.9},
		"looping":   {func(w *sim.World, d *Deck) { d.Loop = true; d.Play(w, 0) }, 33 * time.Second, -1.9},
		"ending":    {func(w *sim.World, d *Deck) { d.Play(w, 0) }, 33 * time.Second, 5},
		"freewheel": {func(w *sim.World, d *Deck) { d.Chase(w, 1, 1) }, 3 * time.Second, -0.9},
		"paused":    {func(w *sim.World, d *Deck) { d.Cue(w, 1) }, 3 * time.Second, -4},
		"recording": {func(w *sim.World, d *Deck) { d.Patient = true; d.Play(w, 0) }, 3 * time.Second, -4.9},
	} {
		w, deck := loaded()
		c.set(w, deck)
		r := sim.NewRunner(w)
		var now sim.Snapshot
		for _, after := range []time.Duration{0, 50 * time.Millisecond, 50*time.Millisecond + c.stall, 100*time.Millisecond + c.stall} {
			r.At(time.Unix(1, 0).Add(after), &now)
		}
		if x := now.Drones[0].Position.X; math.Abs(x-c.x) > 0.001 {
			t.Errorf("%s: x is %.3f, want %v", name, x, c.x)
		}
	}
}

func TestACutThatHardlyMovesTheCameraIsStillAJump(t *testing.T) {
	const cutAt = 10 // steps
	path := filepath.Join(t.TempDir(), "a.take")
	w, deck := world(plain)
	steps := 0
	record(path, w, deck, 1, func() {
		if steps++; steps == cutAt {
			w.Drone(0).Reset()
		}
	})
	w, deck = world(plain)
	deck.Load(w, opened(path))
	deck.Play(w, 0)
	w.Step()
	before := w.Drone(0).Pose()
	for range 2 * cutAt {
		w.Step()
	}
	if after := w.Drone(0).Pose(); after.Jumps == before.Jumps || distance(after, before) > 0.1 {
		t.Errorf("it went from %+v to %+v", before, after)
	}
}
