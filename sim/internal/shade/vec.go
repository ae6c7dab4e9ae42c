package shade

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// vec is a direction, a point measured from the eye, or an amount of red, green and blue light. Single precision
// halves the memory of a picture, and its roots and quotients are quicker.
type vec struct{ x, y, z float32 }

func single(v r3.Vec) vec { return vec{float32(v.X), float32(v.Y), float32(v.Z)} }

func grey(level float32) vec { return vec{level, level, level} }

func (a vec) add(b vec) vec         { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec         { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(b vec) vec       { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) scaled(by float32) vec { return vec{a.x * by, a.y * by, a.z * by} }
func (a vec) dot(b vec) float32     { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) sum() float32          { return a.x + a.y + a.z }
func (a vec) unit() vec             { return a.scaled(1 / root(a.dot(a)+1e-20)) }

// along returns a plus t times b.
func (a vec) along(b vec, t float32) vec { return vec{a.x + b.x*t, a.y + b.y*t, a.z + b.z*t} }

// toward returns what is a share of the way to b.
func (a vec) toward(b vec, share float32) vec { return a.along(b.sub(a), share) }

func lerp(a, b, share float32) float32 { return a + (b-a)*share }

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func abs(v float32) float32 { return max(v, -v) }

// within limits a value to the range from 0 to 1. NaN becomes 0.
func within(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// eased is a smooth step from 0 to 1.
func eased(v float32) float32 {
	v = within(v)
	return v * v * (3 - 2*v)
}

// roughLog2 is within 0.09 of the logarithm of a positive number.
func roughLog2(v float32) float32 { return float32(int32(math.Float32bits(v)))/(1<<23) - 127 }

// gauge is a value that changes evenly through space.
type gauge struct {
	per  vec // metre
	base float32
}

// newGauge returns the one that has a value at a point, which is measured from the eye.
func newGauge(per, point r3.Vec, value float64) gauge {
	return gauge{single(per), float32(value - r3.Dot(per, point))}
}

func (g *gauge) at(point vec) float32 { return g.base + g.per.dot(point) }
