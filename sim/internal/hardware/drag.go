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
	return cmp.Or(Places.Check("position", s.Position[:]...), span.Check("linear", s.Linear[:]...), span.Check("quadratic", s.Quadratic[:]...), span.Check("spin", s.Spin))
}

// Inputs implements [part.Spec].
func (*DragSpec) Inputs() []part.Input { return nil }

// New implements [part.Spec].
func (s *DragSpec) New(setup part.Setup) part.Part {
	return &drag{s, setup.Kg / setup.Step, setup.Inertia / setup.Step}
}

// drag never does more than stop the body within a step, which would be unstable.
type drag struct {
	*DragSpec
	stiffest, stiffestSpin float64
}

func (*drag) Advance([]float64) part.Load      { return part.Load{} }
func (*drag) Report(state []float64) []float64 { return state }

func (d *drag) React(f *part.Flow) part.Load {
	at := d.Position.Vec()
	v := f.Airspeed(at)
	load := part.At(at, r3.Vec{
		X: resist(v.X, d.Linear[0], d.Quadratic[0], d.stiffest),
		Y: resist(v.Y, d.Linear[1], d.Quadratic[1], d.stiffest),
		Z: resist(v.Z, d.Linear[2], d.Quadratic[2], d.stiffest),
	})
	if w := f.Spin; d.Spin != 0 {
		load.Torque = r3.Add(load.Torque, r3.Vec{X: resist(w.X, 0, d.Spin, d.stiffestSpin), Y: resist(w.Y, 0, d.Spin, d.stiffestSpin), Z: resist(w.Z, 0, d.Spin, d.stiffestSpin)})
	}
	return load
}

func resist(speed, linear, quadratic, stiffest float64) float64 {
	if stiffness := linear + quadratic*math.Abs(speed); stiffness < stiffest {
		return -speed * stiffness
	}
	return -speed * stiffest
}
