package hardware

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
)

func TestFixedMotorsAdvanceTogetherAsTheyDoOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "number") }
		specs := make([]MotorSpec, rapid.IntRange(1, 8).Draw(t, "motors"))
		for i := range specs {
			specs[i].Jet = Jet{
				Position: geom.XYZ{number(-1, 1), number(-1, 1), number(-1, 1)},
				Axis:     geom.XYZ{number(-1, 1), number(-1, 1), 1},
				Thrust:   number(0.1, 20), Twist: number(-0.1, 0.1), Lag: number(0, 0.1), Noise: 0.05,
			}
			specs[i].Prepare()
		}
		noisy := rapid.Bool().Draw(t, "noisy")
		together, alone := startMotors(specs, noisy), startMotors(specs, noisy)
		commands := make([]float64, len(specs))
		for range 5 {
			var wantForce, wantTorque r3.Vec
			for i := range alone {
				commands[i] = number(-1, 1)
				force, torque := alone[i].Advance(commands[i : i+1])
				wantForce = r3.Add(wantForce, force)
				wantTorque = r3.Add(wantTorque, torque)
			}
			force, torque := AdvanceFixed(together, commands)
			if geom.Length(r3.Sub(force, wantForce))+geom.Length(r3.Sub(torque, wantTorque)) > 1e-11 {
				t.Fatalf("together they give %v and %v, and one by one %v and %v", force, torque, wantForce, wantTorque)
			}
		}
	})
}

func startMotors(specs []MotorSpec, noisy bool) (motors []Motor) {
	setup := part.Setup{Step: 1.0 / 240}
	if noisy {
		setup.Noise = rand.New(rand.NewPCG(1, 2))
	}
	for i := range specs {
		motors = append(motors, *specs[i].New(setup).(*Motor))
	}
	return motors
}
