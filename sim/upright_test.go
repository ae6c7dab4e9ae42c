package sim_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func sizeOfFleet(s *sim.Snapshot) r3.Vec {
	low, high := geom.XYZOf(s.Drones[0].Position), geom.XYZOf(s.Drones[0].Position)
	for _, d := range s.Drones {
		for axis, value := range geom.XYZOf(d.Position) {
			low[axis] = min(low[axis], value)
			high[axis] = max(high[axis], value)
		}
	}
	return r3.Sub(high.Vec(), low.Vec())
}

func TestAFormationStandsUpAndLiesDownInFlightWithoutCollisions(t *testing.T) {
	for _, shape := range []sim.Formation{sim.FormationGrid, sim.FormationCircle} {
		w, settings := fleet(t, 16, shape)
		var s sim.Snapshot
		w.Snapshot(&s)
		level := sizeOfFleet(&s)
		fly := func(upright bool, seconds int, sticks sim.Sticks) {
			settings.Fleet.Upright = upright
			if err := w.Configure(settings); err != nil {
				t.Fatal(err)
			}
			for range seconds * 240 {
				w.Drone(0).Steer(sticks)
				w.Step()
				w.Snapshot(&s)
				if closest(&s) < 0.6*settings.Fleet.Spacing {
					t.Fatalf("%s: %.2f m apart at %.2f s", shape, closest(&s), s.Time)
				}
				for _, d := range s.Drones {
					if d.Contact.Count > 0 {
						t.Fatalf("%s: %s touches %q at %.2f s", shape, d.Name, d.Contact.Object, s.Time)
					}
				}
			}
		}
		dive := sim.Sticks{Throttle: -1, Pitch: 0.5}
		fly(false, 2, sim.Sticks{Throttle: 1})
		fly(false, 2, dive)
		fly(true, 2, dive)
		fly(false, 1, dive) // a change of mind halfway
		fly(true, 8, dive)
		fly(true, 6, sim.Sticks{})
		nearVec(t, "upright", sizeOfFleet(&s), r3.Vec{X: level.X, Z: level.Y}, 0.02)
		fly(false, 10, sim.Sticks{})
		nearVec(t, "level again", sizeOfFleet(&s), level, 0.02)
	}
}

func TestAnUprightFormationShrinksToTheHeightOfTheStage(t *testing.T) {
	settings := sim.DefaultSettings()
	settings.Stage.Size = geom.XYZ{60, 60, 8}
	settings.Fleet = sim.Fleet{Count: 49, Formation: sim.FormationGrid, Upright: true, Spacing: 3}
	w, err := sim.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	var s sim.Snapshot
	w.Snapshot(&s)
	if size := sizeOfFleet(&s); size.Y != 0 || size.Z < 5 || size.Z > 8 {
		t.Errorf("it measures %v", size)
	}
}
