package vehicle

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/part"
)

// Racer is a 5-inch X-frame quad, with the figures of the University of Zurich's Agilicious.
func Racer() Description {
	rotor := func(x, y, clockwise float64) part.Spec {
		return part.RotorSpec{
			Position: r3.Vec{X: 0.075 * x, Y: 0.10 * y},
			Lift:     1.562522e-6, Twist: 0.022 * clockwise, Lag: 0.033, Min: 150, Max: 2800,
		}
	}
	return Description{
		Name: "racer",
		Mass: body.Mass{Kg: 0.752, Inertia: r3.Vec{X: 2.5e-3, Y: 2.1e-3, Z: 4.3e-3}},
		Parts: []part.Spec{
			rotor(1, -1, -1), rotor(-1, 1, -1), rotor(1, 1, 1), rotor(-1, -1, 1),
			part.Drag{Quadratic: r3.Vec{X: 0.005, Y: 0.005, Z: 0.01}},
		},
	}
}

// Textbook is a plus-frame teaching quad with no motor lag. Rotor 1 is on +X, 2 on -Y, 3 on -X and
// 4 on +Y, each arm metres out. A rotor at w rad/s lifts by lift·w² and twists by drag·w². Damping
// is in N per m/s along each body axis.
func Textbook(mass body.Mass, arm, lift, drag float64, damping r3.Vec) Description {
	rotor := func(x, y, clockwise float64) part.Spec {
		return part.RotorSpec{Position: r3.Vec{X: arm * x, Y: arm * y}, Lift: lift, Twist: clockwise * drag / lift, Max: 1000}
	}
	return Description{
		Name: "textbook",
		Mass: mass,
		Parts: []part.Spec{
			rotor(1, 0, 1), rotor(0, -1, -1), rotor(-1, 0, 1), rotor(0, 1, -1),
			part.Drag{Linear: damping},
		},
	}
}
