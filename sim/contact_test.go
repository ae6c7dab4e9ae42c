package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func box(name string, position, size geom.XYZ) scene.Object {
	return scene.Object{Name: name, Shape: "box", Position: position, Size: size, Chance: 1}
}

func (f *flight) among(objects ...scene.Object) *flight {
	f.world.SetScene(scene.New(must(scene.Build(objects, 1))))
	return f
}

func TestNothingTunnelsAtFiftyMetresASecond(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFlight(t, vehicle(rapid.SampledFrom(everyVehicle).Draw(t, "vehicle")), openAir, mode("direct")).
			among(box("foil", geom.XYZ{10, 0, 50}, geom.XYZ{0.001, 200, 100}))
		angle := rapid.Float64Range(-1, 1)
		f.must(f.SetMotion(sim.Motion{
			Position: r3.Vec{X: 6 + angle.Draw(t, "start"), Z: 50},
			Velocity: geom.FromEuler(0, 0, 0.5*angle.Draw(t, "bearing")).Apply(r3.Vec{X: 50}),
			Attitude: geom.FromEuler(angle.Draw(t, "roll"), angle.Draw(t, "pitch"), angle.Draw(t, "yaw")),
		}))
		var first sim.Contact
		f.fly(sim.Sticks{}, 0.5, func(d sim.DroneState) {
			if first.Count == 0 {
				first = d.Contact
			}
		})
		if x := f.state().Position.X; x > 10.05 || first.Object != "foil" ||
			math.Abs(first.Point.X-10) > 0.001 || first.Normal.X > -0.99 || first.Speed < 5 {
			t.Fatalf("at x = %v after %+v", x, first)
		}
	})
}

func TestVehiclesCollideAtSpeedAndKeepTheirMomentum(t *testing.T) {
	f := newFlight(t, openAir, vehicle("cf2x"), mode("direct"), func(s *sim.Settings) { s.Fleet.Count = 2 })
	for i, x := range []float64{-1, 1} {
		f.must(f.world.Drone(i).SetMotion(sim.Motion{
			Position: r3.Vec{X: 3 * x, Z: 50}, Velocity: r3.Vec{X: -50 * x}, Attitude: geom.Identity(),
		}))
	}
	d, other := f.fly(sim.Sticks{}, 0.1), f.world.Drone(1).Motion()
	if d.Contact.Object != "Drone 2" || d.Contact.Speed < 50 ||
		math.Abs(d.Velocity.X+other.Velocity.X) > 1 || d.Position.X > other.Position.X+0.1 {
		t.Errorf("%+v; at %+v and %+v", d.Contact, d.Motion, other)
	}
}

func TestAVehicleRestsOnAnObjectWithoutJitter(t *testing.T) {
	for _, name := range []string{"racer", "cf2x", "hexacopter.toml", "fixedwing", "car"} {
		slope := box("table", geom.XYZ{0, 0, 1}, geom.XYZ{12, 12, 0.2})
		if name != "car" {
			slope.Rotation[0] = 10
		}
		f := newFlight(t, vehicle(name)).among(slope)
		f.must(f.SetMotion(sim.Motion{Position: r3.Vec{Z: 2}, Attitude: geom.Identity()}))
		f.Arm(false)
		rest := f.fly(sim.Sticks{}, 15)
		if later := f.fly(sim.Sticks{}, 2); geom.Length(r3.Sub(later.Position, rest.Position)) > 1e-6 ||
			rest.Position.Z < 1 || later.Contact.Count != rest.Contact.Count {
			t.Errorf("%s moves from %+v to %+v", name, rest.Motion, later.Motion)
		}
	}
}

func TestAssistedFlightSlidesRoundAPillarUnlessItMayFlyThrough(t *testing.T) {
	pillar := box("pillar", geom.XYZ{0.1, 6, 500}, geom.XYZ{1, 1, 50})
	pillar.Shape = "cylinder"
	for _, m := range []sim.Mode{sim.ModeStage, sim.ModeCinema} {
		for _, through := range []bool{false, true} {
			f := newFlight(t, openAir, mode(m), func(s *sim.Settings) { s.Flight.FlyThrough = through }).among(pillar)
			if d := f.fly(sim.Sticks{Pitch: 1}, 12); d.Position.Y < 10 ||
				d.Contact.Count > 0 || (math.Abs(d.Position.X) < 1e-3) != through {
				t.Errorf("%s, %v: at %v after %+v", m, through, d.Position, d.Contact)
			}
		}
	}
}

func TestRandomSticksNeverHitTheConcertRigHard(t *testing.T) {
	random, set := rand.New(rand.NewPCG(1, 2)), must(scene.LoadSet("concert"))
	axis := func() float64 { return []float64{-1, -0.4, 0, 0.4, 1}[random.IntN(5)] }
	f := newFlight(t, func(s *sim.Settings) { s.Stage.Size = set.Stage }).among(set.Objects...)
	for f.world.Time() < 200 {
		f.fly(sim.Sticks{Yaw: axis(), Throttle: axis(), Roll: axis(), Pitch: axis()}, 3*random.Float64(), func(d sim.DroneState) {
			if d.Contact.Speed > 2 {
				t.Fatalf("%+v", d.Contact)
			}
		})
	}
}

func TestGatesTimeLapsOnlyInTheirOrder(t *testing.T) {
	gate := func(y float64) scene.Object {
		return scene.Object{Shape: "gate", Position: geom.XYZ{0, y, 4}, Size: geom.XYZ{4, 0.1, 4}, Chance: 1}
	}
	f := newFlight(t, func(s *sim.Settings) { s.Stage.Open = true }).among(gate(10), gate(20), gate(5))
	f.must(f.SetMode("velocity", 0, 2, 0, 0))
	if lap := f.fly(sim.Sticks{}, 12).Lap; !lap.Running || lap.Next != 2 || lap.Done != 0 {
		t.Fatalf("%+v", lap)
	}
	for _, speed := range []float64{-2, 2} {
		f.must(f.SetSetpoint(0, speed, 0, 0))
		f.fly(sim.Sticks{}, 12)
	}
	near(t, "best lap", f.state().Lap.Best, 24, 0.3)
}
