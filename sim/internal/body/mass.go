package body

import (
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Lump is a piece of a body's mass.
type Lump struct {
	Kg       float64  `toml:"kg"`
	Position geom.XYZ `toml:"position"`
	Inertia  geom.XYZ `toml:"inertia"` // kg·m² about the body's axes through that position
}

// Mass is a body's resistance to force and torque.
type Mass struct {
	Kg, PerKg        float64
	Centre           r3.Vec // in the body frame
	inertia, inverse tensor // about the centre
}

// tensor is a symmetric matrix.
type tensor struct{ xx, yy, zz, xy, xz, yz float64 }

func (t *tensor) times(v r3.Vec) r3.Vec {
	return r3.Vec{X: t.xx*v.X + t.xy*v.Y + t.xz*v.Z, Y: t.xy*v.X + t.yy*v.Y + t.yz*v.Z, Z: t.xz*v.X + t.yz*v.Y + t.zz*v.Z}
}

// MassOf returns the mass of some lumps. It does not allocate, since burning fuel changes it at each step.
func MassOf(lumps ...Lump) (m Mass) {
	for _, l := range lumps {
		m.Kg, m.Centre = m.Kg+l.Kg, geom.Along(m.Centre, l.Position.Vec(), l.Kg)
	}
	m.PerKg, m.Centre = 1/m.Kg, r3.Scale(1/m.Kg, m.Centre)
	t := &m.inertia
	for _, l := range lumps {
		r := r3.Sub(l.Position.Vec(), m.Centre)
		t.xx, t.xy = t.xx+l.Inertia[0]+l.Kg*(r.Y*r.Y+r.Z*r.Z), t.xy-l.Kg*r.X*r.Y
		t.yy, t.xz = t.yy+l.Inertia[1]+l.Kg*(r.X*r.X+r.Z*r.Z), t.xz-l.Kg*r.X*r.Z
		t.zz, t.yz = t.zz+l.Inertia[2]+l.Kg*(r.X*r.X+r.Y*r.Y), t.yz-l.Kg*r.Y*r.Z
	}
	x := r3.Vec{X: t.xx, Y: t.xy, Z: t.xz}
	y := r3.Vec{X: t.xy, Y: t.yy, Z: t.yz}
	z := r3.Vec{X: t.xz, Y: t.yz, Z: t.zz}
	scale := 1 / r3.Dot(x, r3.Cross(y, z))
	a := r3.Scale(scale, r3.Cross(y, z))
	b := r3.Scale(scale, r3.Cross(z, x))
	c := r3.Scale(scale, r3.Cross(x, y))
	m.inverse = tensor{a.X, b.Y, c.Z, a.Y, a.Z, b.Z}
	return m
}

// Scaled returns the mass with its weight and its inertia each multiplied by a factor.
func (m *Mass) Scaled(kg, inertia float64) Mass {
	return Mass{
		Kg: m.Kg * kg, PerKg: m.PerKg / kg, Centre: m.Centre,
		inertia: m.inertia.scaled(inertia), inverse: m.inverse.scaled(1 / inertia),
	}
}

func (t *tensor) scaled(by float64) tensor {
	return tensor{by * t.xx, by * t.yy, by * t.zz, by * t.xy, by * t.xz, by * t.yz}
}

// Moments returns the principal moments of inertia, the least first.
func (m *Mass) Moments() []float64 {
	var eigen mat.EigenSym
	t := m.inertia
	tensor := mat.NewSymDense(3, []float64{t.xx, t.xy, t.xz, t.xy, t.yy, t.yz, t.xz, t.yz, t.zz})
	if !eigen.Factorize(tensor, false) {
		return make([]float64, 3)
	}
	return eigen.Values(nil)
}

// Momentum returns the angular momentum at a spin, in the body frame.
func (m *Mass) Momentum(spin r3.Vec) r3.Vec { return m.inertia.times(spin) }

// Spun is the inverse of [Mass.Momentum].
func (m *Mass) Spun(momentum r3.Vec) r3.Vec { return m.inverse.times(momentum) }

// Torque returns the torque that gives a spinning body the angular acceleration alpha.
func (m *Mass) Torque(spin, alpha r3.Vec) r3.Vec {
	return r3.Add(m.Momentum(alpha), r3.Cross(spin, m.Momentum(spin)))
}
