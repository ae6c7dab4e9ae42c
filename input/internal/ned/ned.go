// Package ned converts to and from the frames of autopilots: north-east-down for the world, whose north is
// our +Y, and forward-right-down for a body. Each function is its own inverse.
package ned

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// World converts a vector of the world.
func World(v r3.Vec) r3.Vec { return r3.Vec{X: v.Y, Y: v.X, Z: 0 - v.Z} }

// Body converts a vector of a body.
func Body(v r3.Vec) r3.Vec { return r3.Vec{X: v.X, Y: 0 - v.Y, Z: 0 - v.Z} }

// Yaw converts a heading.
func Yaw(angle float64) float64 { return math.Pi/2 - angle }

// Attitude converts the rotation from a body to the world. Its real part is never negative.
func Attitude(r geom.Rotation) geom.Rotation {
	half := math.Copysign(math.Sqrt2/2, r.Real+r.Kmag)
	return geom.Rotation{
		Real: half * (r.Real + r.Kmag),
		Imag: half * (r.Imag + r.Jmag),
		Jmag: half * (r.Imag - r.Jmag),
		Kmag: half * (r.Real - r.Kmag),
	}
}
