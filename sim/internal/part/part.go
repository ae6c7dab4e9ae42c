// Package part holds the things that push on a vehicle's body.
package part

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
)

// Spec describes a part. It is plain data that any number of vehicles may share.
type Spec interface {
	// New returns a part that is stepped every dt seconds.
	New(dt float64) Part
}

// Part is one piece of one vehicle.
type Part interface {
	// Advance moves the part's own state through one step.
	Advance()
	// Load returns what the part does to the body during that step, as the body moves through the
	// air at airspeed (m/s, body frame).
	Load(airspeed r3.Vec) body.Load
}

// Drag is the air's resistance along each body axis.
type Drag struct {
	Linear    r3.Vec // N per m/s
	Quadratic r3.Vec // N per (m/s)²
}

// New returns d itself, as drag has no state.
func (d Drag) New(float64) Part { return &d }

// Advance does nothing.
func (*Drag) Advance() {}

// Load opposes the airspeed.
func (d *Drag) Load(v r3.Vec) body.Load {
	return body.Load{Force: r3.Vec{
		X: -v.X * (d.Linear.X + d.Quadratic.X*math.Abs(v.X)),
		Y: -v.Y * (d.Linear.Y + d.Quadratic.Y*math.Abs(v.Y)),
		Z: -v.Z * (d.Linear.Z + d.Quadratic.Z*math.Abs(v.Z)),
	}}
}
