package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Transform places a mesh: it gives where the three unit vectors go, and then the origin.
type Transform struct{ X, Y, Z, Origin r3.Vec }

// Placing returns the transform that scales along each axis, turns, and moves to a position.
func Placing(position r3.Vec, attitude geom.Rotation, scale r3.Vec) Transform {
	return Transform{
		X:      attitude.Apply(r3.Vec{X: scale.X}),
		Y:      attitude.Apply(r3.Vec{Y: scale.Y}),
		Z:      attitude.Apply(r3.Vec{Z: scale.Z}),
		Origin: position,
	}
}

// standing returns the transform that only turns and moves.
func standing(position r3.Vec, attitude geom.Rotation) Transform {
	return Placing(position, attitude, r3.Vec{X: 1, Y: 1, Z: 1})
}

// Scaling returns the transform that only scales.
func Scaling(by float64) Transform {
	return Transform{X: r3.Vec{X: by}, Y: r3.Vec{Y: by}, Z: r3.Vec{Z: by}}
}

// direction transforms a difference of two points.
func (t *Transform) direction(v r3.Vec) r3.Vec {
	return geom.Along(geom.Along(r3.Scale(v.X, t.X), t.Y, v.Y), t.Z, v.Z)
}

// Point transforms a point.
func (t *Transform) Point(p r3.Vec) r3.Vec { return r3.Add(t.Origin, t.direction(p)) }

// After returns the transform that applies inner, and then t.
func (t Transform) After(inner Transform) Transform {
	return Transform{t.direction(inner.X), t.direction(inner.Y), t.direction(inner.Z), t.Point(inner.Origin)}
}

// Scale returns how much it stretches each axis.
func (t *Transform) Scale() r3.Vec {
	return r3.Vec{X: geom.Length(t.X), Y: geom.Length(t.Y), Z: geom.Length(t.Z)}
}

// Attitude returns its rotation. Of one that shears or mirrors, it follows X, and Z as nearly as it can.
func (t *Transform) Attitude() geom.Rotation {
	facing := geom.Facing(t.X)
	up := facing.Undo(t.Z)
	return facing.Mul(geom.FromEuler(math.Atan2(-up.Y, up.Z), 0, 0))
}

func (t *Transform) volume() float64 { return r3.Dot(t.X, r3.Cross(t.Y, t.Z)) }

// Usable reports whether it is finite, near the stage, and flattens nothing.
func (t *Transform) Usable() bool {
	const farthest = 1e7
	return geom.Length(t.Origin)+geom.Length(t.Scale()) < farthest && math.Abs(t.volume()) > 1e-30
}

func (t *Transform) inverse() Transform {
	per := 1 / t.volume()
	a := r3.Scale(per, r3.Cross(t.Y, t.Z))
	b := r3.Scale(per, r3.Cross(t.Z, t.X))
	c := r3.Scale(per, r3.Cross(t.X, t.Y))
	inverse := Transform{
		X: r3.Vec{X: a.X, Y: b.X, Z: c.X},
		Y: r3.Vec{X: a.Y, Y: b.Y, Z: c.Y},
		Z: r3.Vec{X: a.Z, Y: b.Z, Z: c.Z},
	}
	inverse.Origin = r3.Scale(-1, inverse.direction(t.Origin))
	return inverse
}

// spread returns the middle and the half size of the upright box round a transformed one.
func (t *Transform) spread(b *r3.Box) (middle, half r3.Vec) {
	h := r3.Scale(0.5, r3.Sub(b.Max, b.Min))
	return t.Point(r3.Add(b.Min, h)), geom.Along(geom.Along(r3.Scale(h.X, abs(t.X)), abs(t.Y), h.Y), abs(t.Z), h.Z)
}

func (t *Transform) bounds(b r3.Box) r3.Box { return around(t.spread(&b)) }

func abs(v r3.Vec) r3.Vec { return r3.Vec{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)} }

func around(middle, half r3.Vec) r3.Box {
	return r3.Box{Min: r3.Sub(middle, half), Max: r3.Add(middle, half)}
}

// nowhere is the box that adds nothing to a union.
var nowhere = around(r3.Vec{}, r3.Vec{X: -1e30, Y: -1e30, Z: -1e30})

// grow makes b hold the box between two corners. The library's union drops boxes that are flat.
func grow(b *r3.Box, low, high r3.Vec) {
	b.Min = r3.Vec{X: geom.AtMost(b.Min.X, low.X), Y: geom.AtMost(b.Min.Y, low.Y), Z: geom.AtMost(b.Min.Z, low.Z)}
	b.Max = r3.Vec{X: geom.AtLeast(b.Max.X, high.X), Y: geom.AtLeast(b.Max.Y, high.Y), Z: geom.AtLeast(b.Max.Z, high.Z)}
}

// gap returns the square of the distance from a point to a box.
func gap(p r3.Vec, b *r3.Box) float64 { return r3.Norm2(r3.Sub(p, geom.Inside(p, *b))) }
