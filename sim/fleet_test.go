package sim_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func closest(s *sim.Snapshot) float64 {
	least := math.Inf(1)
	for i := range s.Drones {
		for j := range i {
			least = min(least, geom.Length(r3.Sub(s.Drones[i].Position, s.Drones[j].Position)))
		}
	}
	return least
}

func fleet(t rapid.TB, count int, formation sim.Formation) (*sim.World, sim.Settings) {
	settings := sim.DefaultSettings()
	settings.Stage.Size = geom.XYZ{50, 30, 20}
	settings.Fleet = sim.Fleet{Count: count, Formation: formation, Spacing: 2}
	w, err := sim.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	return w, settings
}

func TestAFormationChangesShapeAndMeetsWallsWithoutCollisions(t *testing.T) {
	for seed := range 12 {
		count, shapes := 2+3*seed%19, sim.Formations()
		w, settings := fleet(t, count, shapes[seed%5])
		settings.Fleet.Formation = shapes[1+(seed*7+seed/4)%4]
		if err := w.Configure(settings); err != nil {
			t.Fatal(err)
		}
		var s sim.Snapshot
		for step := range 20 * 240 {
			phase := float64(seed + step/700)
			if step < 14*240 {
				w.Drone(seed % count).Steer(sim.Sticks{Yaw: 0.3, Throttle: math.Sin(5 * phase), Roll: math.Cos(3 * phase), Pitch: 1})
			}
			w.Step()
			w.Snapshot(&s)
			if closest(&s) < 0.68*2 || s.Drones[0].Contact.Count > 0 {
				t.Fatalf("%d drones to %s: %.2f m apart at %.2f s", count, settings.Fleet.Formation, closest(&s), s.Time)
			}
		}
		if gap := closest(&s); gap < 1.99 || gap > 2.5 || geom.Length(s.Drones[1].Velocity) > 0.01 ||
			math.Abs(s.Drones[1].Heading-s.Drones[0].Heading) > 1e-6 {
			t.Errorf("%d drones rest in a %s %.2f m apart", count, settings.Fleet.Formation, gap)
		}
	}
}

func TestEveryDroneHasAHomeOfItsOwnOnTheStage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, _ := fleet(t, rapid.IntRange(2, 600).Draw(t, "count"), rapid.SampledFrom(sim.Formations()).Draw(t, "formation"))
		var s sim.Snapshot
		w.Snapshot(&s)
		for _, d := range s.Drones {
			if !s.Bounds.Contains(d.Position) {
				t.Fatalf("%s is at %v", d.Name, d.Position)
			}
		}
		if closest(&s) < 0.05 {
			t.Fatalf("two are %.3f m apart", closest(&s))
		}
	})
}

func TestWithoutAFormationOnlyTheDroneThatIsFlownMoves(t *testing.T) {
	w, _ := fleet(t, 3, sim.FormationNone)
	for range 240 {
		w.Drone(1).Steer(sim.Sticks{Pitch: 1})
		w.Step()
	}
	nearVec(t, "the first", w.Drone(0).Pose().Position, r3.Vec{Z: 4}, 1e-9)
	if p := w.Drone(1).Pose(); p.Position.Y < 2 || p.Colour == w.Drone(2).Pose().Colour {
		t.Errorf("the second is %+v", p)
	}
}

func BenchmarkStepOf500InFormation(b *testing.B) {
	w, _ := fleet(b, 500, sim.FormationSphere)
	for b.Loop() {
		w.Drone(0).Steer(sim.Sticks{Yaw: 0.5, Pitch: 0.3})
		w.Step()
	}
}
