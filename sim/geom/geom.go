// Package geom holds the vector and rotation maths that every other package shares.
//
// The world frame is right-handed with Z up: seen from the audience, X runs right and Y runs upstage.
// The body frame has X forward, Y left and Z up. Lengths are in metres and angles in radians.
package geom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Gravity is the acceleration of free fall, m/s².
const Gravity = 9.81

// XYZ is a vector as a person types it, in a file or a flag.
type XYZ [3]float64

// XYZOf returns the components of v.
func XYZOf(v r3.Vec) XYZ { return XYZ{v.X, v.Y, v.Z} }

// Vec returns p as a vector to compute with.
func (p XYZ) Vec() r3.Vec { return r3.Vec{X: p[0], Y: p[1], Z: p[2]} }

// Round returns p with each component rounded by [Round].
func (p XYZ) Round(decimals int) XYZ {
	return XYZ{Round(p[0], decimals), Round(p[1], decimals), Round(p[2], decimals)}
}

// Round returns v to some decimals, as it should read on the screen or in a file. It never gives minus zero.
func Round(v float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(v*scale)/scale + 0
}

// Radians converts from degrees.
func Radians(degrees float64) float64 { return degrees * (math.Pi / 180) }

// Degrees converts from radians.
func Degrees(radians float64) float64 { return radians * (180 / math.Pi) }

// WrapAngle returns the same direction within -π..π.
func WrapAngle(a float64) float64 {
	if -math.Pi <= a && a <= math.Pi {
		return a
	}
	return math.Remainder(a, 2*math.Pi)
}

// WholeTurns returns the multiple of 360 that brings an angle nearest to another when it is added. All are in degrees.
func WholeTurns(degrees, to float64) float64 { return 360 * math.Round((to-degrees)/360) }

// Clamp limits v to low..high. NaN gives the value in range that is nearest to zero.
func Clamp(v, low, high float64) float64 {
	if math.IsNaN(v) {
		v = 0
	}
	switch {
	case v < low:
		return low
	case v > high:
		return high
	}
	return v
}

// AtLeast is max for a step's inner loops: the built-in one is slower, since it must order NaN and zeros.
func AtLeast(v, low float64) float64 {
	if v < low {
		return low
	}
	return v
}

// AtMost is min in the same way.
func AtMost(v, high float64) float64 {
	if v > high {
		return high
	}
	return v
}

// Lerp returns the value a fraction t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Smooth maps 0..1 onto 0..1, with no speed or acceleration at either end.
func Smooth(t float64) float64 {
	t = Clamp(t, 0, 1)
	return t * t * t * (10 + t*(6*t-15))
}

// Length returns |v|. It is several times faster than r3.Norm, which guards against overflow.
func Length(v r3.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }

// Limit shortens v to the given length if it is longer.
func Limit(v r3.Vec, length float64) r3.Vec {
	if squared := r3.Norm2(v); squared > length*length {
		return r3.Scale(length/math.Sqrt(squared), v)
	}
	return v
}

// Along returns p + t·v.
func Along(p, v r3.Vec, t float64) r3.Vec {
	return r3.Vec{X: p.X + t*v.X, Y: p.Y + t*v.Y, Z: p.Z + t*v.Z}
}

// Between returns the point a fraction t of the way from a to b.
func Between(a, b r3.Vec, t float64) r3.Vec { return Along(a, r3.Sub(b, a), t) }

// Flat returns the horizontal part of v.
func Flat(v r3.Vec) r3.Vec { return r3.Vec{X: v.X, Y: v.Y} }

// Inside returns the point of box that is nearest to p.
func Inside(p r3.Vec, box r3.Box) r3.Vec {
	return r3.Vec{
		X: Clamp(p.X, box.Min.X, box.Max.X),
		Y: Clamp(p.Y, box.Min.Y, box.Max.Y),
		Z: Clamp(p.Z, box.Min.Z, box.Max.Z),
	}
}
