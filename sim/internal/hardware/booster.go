package hardware

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// BoosterSpec describes a rocket engine and its tank. It can be lit again and again, and cuts when empty.
type BoosterSpec struct {
	Jet
	Least float64   `toml:"least_thrust"` // N when lit at no throttle
	Flow  float64   `toml:"flow"`         // kg/s at full thrust
	Fuel  body.Lump `toml:"fuel"`         // when the tank is full
	Start float64   `toml:"start"`        // how full it is at first
}

// CheckLump returns a [setting.Error] for the first value that is not accepted.
func CheckLump(l body.Lump) error {
	return cmp.Or(
		setting.Range{Min: 1e-5, Max: 1e6, Unit: "kg"}.Check("kg", l.Kg),
		Places.Check("position", l.Position[:]...),
		setting.Range{Max: 1e9, Unit: "kg·m²"}.Check("inertia", l.Inertia[:]...),
	)
}

// Validate implements [part.Spec].
func (s *BoosterSpec) Validate() error {
	return cmp.Or(
		s.validate(),
		setting.Range{Max: 0.99 * s.Thrust, Unit: "N"}.Check("least_thrust", s.Least),
		setting.Range{Max: 1e4, Unit: "kg/s"}.Check("flow", s.Flow),
		setting.In("fuel", CheckLump(s.Fuel)),
		shares.Check("start", s.Start),
	)
}

// Inputs are the ignition, which is on above a half, the throttle, and those of any gimbal.
func (s *BoosterSpec) Inputs() []part.Input {
	return s.inputs(part.Input{Name: "ignition", Max: 1}, part.Input{Name: "throttle", Max: 1})
}

// New implements [part.Spec].
func (s *BoosterSpec) New(setup part.Setup) part.Part {
	return &Booster{nozzle: s.newNozzle(setup), Spec: s, Fuel: s.Start, dt: setup.Step}
}

// Booster is a running engine.
type Booster struct {
	nozzle // its level is the share of full thrust
	Spec   *BoosterSpec
	Fuel   float64 // the share that is left

	dt, lit float64
}

func (b *Booster) wanted(commands []float64) float64 {
	b.lit = 0
	if commands[0] > 0.5 && b.Fuel > 0 {
		b.lit = 1
	}
	return b.lit * geom.Lerp(b.Spec.Least/b.Spec.Thrust, 1, commands[1])
}

// Advance implements [part.Part].
func (b *Booster) Advance(commands []float64) (force, torque r3.Vec) {
	if b.Fuel == 0 {
		b.level.now = 0
	}
	level := b.level.follow(b.wanted(commands))
	b.Thrust, b.Fuel = level*b.jet.Thrust, max(0, b.Fuel-level*b.Spec.Flow*b.dt/b.Spec.Fuel.Kg)
	return b.push(commands[2:])
}

// Trim implements [Trimmer].
func (b *Booster) Trim(commands []float64) {
	b.level.now = b.wanted(commands)
	b.Thrust = b.level.now * b.jet.Thrust
	b.trim(commands[2:])
}

// Lump returns the fuel that is left.
func (b *Booster) Lump() body.Lump {
	full := b.Spec.Fuel
	return body.Lump{Kg: b.Fuel * full.Kg, Position: full.Position, Inertia: geom.XYZOf(r3.Scale(b.Fuel, full.Inertia.Vec()))}
}

// Report appends whether it is lit, the shares of fuel and of full thrust, and the angles of any gimbal.
func (b *Booster) Report(state []float64) []float64 {
	return b.report(append(state, b.lit, b.Fuel, b.level.now))
}
