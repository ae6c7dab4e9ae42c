package sim

import (
	"cmp"
	"math"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/setting"
)

// Vehicle chooses what flies.
type Vehicle struct {
	Name     string   `toml:"name" comment:"racer or textbook"`
	Textbook Textbook `toml:"textbook"`
}

// Vehicles returns the names of the built-in vehicles.
func Vehicles() []string { return []string{"racer", "textbook"} }

// Textbook holds the figures of the textbook vehicle: a plus-frame quad with no motor lag, whose
// rotors 1 to 4 are on +X, -Y, -X and +Y, and turn at up to 1000 rad/s.
type Textbook struct {
	Mass    float64  `toml:"mass" comment:"kg"`
	Arm     float64  `toml:"arm" comment:"m"`
	Inertia geom.XYZ `toml:"inertia" comment:"kg m2"`
	Lift    float64  `toml:"lift" comment:"rotor thrust, N per (rad/s)2"`
	Drag    float64  `toml:"drag" comment:"rotor torque, N m per (rad/s)2"`
	Damping geom.XYZ `toml:"damping" comment:"air resistance along each body axis, N per m/s"`
}

// HoverSpeed returns the rotor speed that carries the weight, in rad/s.
func (t Textbook) HoverSpeed() float64 { return math.Sqrt(t.Mass * body.Gravity / (4 * t.Lift)) }

func (v Vehicle) describe() vehicle.Description {
	if t := v.Textbook; v.Name == "textbook" {
		return vehicle.Textbook(body.Mass{Kg: t.Mass, Inertia: t.Inertia.Vec()}, t.Arm, t.Lift, t.Drag, t.Damping.Vec())
	}
	return vehicle.Racer()
}

func (v Vehicle) validate() error {
	t := v.Textbook
	return cmp.Or(
		setting.OneOf("name", v.Name, Vehicles()),
		setting.In("textbook",
			limits.Mass.Check("mass", t.Mass),
			limits.Arm.Check("arm", t.Arm),
			limits.Inertia.Check("inertia", t.Inertia[:]...),
			limits.Lift.Check("lift", t.Lift),
			limits.Drag.Check("drag", t.Drag),
			limits.Damping.Check("damping", t.Damping[:]...),
		),
	)
}
