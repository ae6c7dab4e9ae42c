package hardware

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// DragSpec describes the air's resistance along each body axis, and about each.
type DragSpec struct {
	Position  geom.XYZ `toml:"position"`
	Linear    geom.XYZ `toml:"linear"`    // N per m/s
	Quadratic geom.XYZ `toml:"quadratic"` // N per (m/s)²
	Spin      float64  `toml:"spin"`      // N·m per (rad/s)²
}

// Validate implements [part.Spec].
func (s *DragSpec) Validate() error {
	span := setting.Range{Max: 1e4}
	return cmp.Or(
		Places.Check("position", s.Position[:]...),
		span.Check("linear", s.Linear[:]...),
		span.Check("quadratic", s.Quadratic[:]...),
		span.Check("spin", s.Spin),
	)
}

// Inputs implements [part.Spec].
func (*DragSpec) Inputs() []part.Input { return nil }

// New implements [part.Spec].
func (s *DragSpec) New(setup part.Setup) part.Part {
	return &Drag{s, 0.4 * setup.Kg / setup.Step, 0.4 * setup.Inertia / setup.Step}
}

// Drag is a running [DragSpec]. It is capped at what a step can resolve, since more would be unstable.
type Drag struct {
	*DragSpec
	stiffest, stiffestSpin float64
}

// Advance implements [part.Part].
func (*Drag) Advance([]float64) (force, torque r3.Vec) { return force, torque }

// Report implements [part.Part].
func (*Drag) Report(state []float64) []float64 { return state }

// React implements [part.Reactive].
func (d *Drag) React(f part.Flow) (force, torque r3.Vec) {
	s := d.DragSpec
	at := r3.Vec{X: s.Position[0], Y: s.Position[1], Z: s.Position[2]}
	v := f.Airspeed(at)
	force = r3.Vec{
		X: resist(v.X, s.Linear[0], s.Quadratic[0], d.stiffest),
		Y: resist(v.Y, s.Linear[1], s.Quadratic[1], d.stiffest),
		Z: resist(v.Z, s.Linear[2], s.Quadratic[2], d.stiffest),
	}
	torque = r3.Cross(at, force)
	if s.Spin != 0 {
		w := f.Spin
		torque = r3.Add(torque, r3.Vec{
			X: resist(w.X, 0, s.Spin, d.stiffestSpin),
			Y: resist(w.Y, 0, s.Spin, d.stiffestSpin),
			Z: resist(w.Z, 0, s.Spin, d.stiffestSpin),
		})
	}
	return force, torque
}

func resist(speed, linear, quadratic, stiffest float64) float64 {
	return -speed * geom.AtMost(linear+quadratic*math.Abs(speed), stiffest)
}
