package sim_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func textbook(s *sim.Settings) { s.Vehicle.Name = "textbook" }

func TestTheTextbookQuadMatchesExactNewtonEulerResults(t *testing.T) {
	for name, c := range map[string]struct {
		speeds       []float64
		moved, euler r3.Vec
	}{
		"MATLAB check":   {[]float64{607.16251, 638.29905, 607.16251, 638.29905}, r3.Vec{Z: 0.036655}, r3.Vec{Z: -0.502312}},
		"fall and spin":  {[]float64{600, 620.61, 600, 620.61}, r3.Vec{Z: -0.160198}, r3.Vec{Z: -0.325858}},
		"climb and spin": {[]float64{645, 620.61, 645, 620.61}, r3.Vec{Z: 0.196542}, r3.Vec{Z: 0.399838}},
		"spin about x": {
			[]float64{622.73078, 591.59424, 622.73078, 622.73078},
			r3.Vec{X: 0.130923, Y: -1.645672, Z: -0.992005}, r3.Vec{X: 2.593800, Y: -0.201401, Z: 0.189270},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFlight(t, textbook)
			f.must(f.SetMotion(sim.Motion{Position: r3.Vec{Z: 10}, Attitude: geom.Identity()}))
			f.must(f.SetMotors(c.speeds))
			d := f.fly(sim.Sticks{}, 1)
			nearVec(t, "change of position", r3.Sub(d.Position, r3.Vec{Z: 10}), c.moved, 1e-4)
			nearVec(t, "attitude", r3.Scale(geom.Radians(1), degrees(d.Attitude)), c.euler, 1e-4)
		})
	}
}

func TestRotatingAScenarioRotatesItsTrajectory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		turn := geom.FromEuler(0, 0, rapid.Float64Range(-3, 3).Draw(t, "turn"))
		speeds := rapid.SliceOfN(rapid.Float64Range(550, 700), 4, 4).Draw(t, "speeds")
		run := func(turn geom.Rotation) sim.DroneState {
			f := newFlight(t, openAir, func(s *sim.Settings) { s.Wind.Steady = geom.XYZOf(turn.Apply(r3.Vec{X: 3})) })
			f.must(f.SetMotion(sim.Motion{
				Position: turn.Apply(r3.Vec{X: 2, Z: 100}), Velocity: turn.Apply(r3.Vec{Y: 4, Z: 1}),
				Attitude: turn.Mul(geom.FromEuler(0.3, -0.2, 0.5)), Spin: r3.Vec{X: 1},
			}))
			f.must(f.SetMotors(speeds))
			return f.fly(sim.Sticks{}, 1)
		}
		plain, turned := run(geom.Identity()), run(turn)
		nearVec(t, "position", turned.Position, turn.Apply(plain.Position), 1e-9)
		near(t, "attitude", turned.Attitude.AngleTo(turn.Mul(plain.Attitude)), 0, 1e-9)
	})
}
