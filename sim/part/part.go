// Package part says what a part of a vehicle is. A program adds a kind of its own with sim.RegisterPart.
//
// Places and directions are in the body frame: X forward, Y left and Z up from the vehicle's origin.
package part

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Spec describes a part. It is a pointer to a struct whose fields have toml tags, and is shared by every
// vehicle of one type.
type Spec interface {
	// Validate says what is impossible about it, best as a setting.Error.
	Validate() error
	// Inputs lists what the part is commanded with.
	Inputs() []Input
	// New returns a part whose actuators are at 0.
	New(Setup) Part
}

// Input is one command. Parts whose inputs are all Shared, and have the same names, get the same commands.
type Input struct {
	Name     string
	Min, Max float64
	Shared   bool
}

// Setup is what a part is told of its vehicle and its world.
type Setup struct {
	Step    float64    // s
	Kg      float64    // of the vehicle with no fuel
	Inertia float64    // kg·m² about its lightest axis
	Noise   *rand.Rand // nil if there is to be none
}

// Part is one piece of one vehicle. What it does to the body is a force in newtons, and that force's torque
// about the origin plus any other. Parts of different vehicles may be stepped at the same time.
type Part interface {
	// Advance moves the part through one step, with a command for each input. It returns what the part does
	// meanwhile, however the vehicle moves.
	Advance(commands []float64) (force, torque r3.Vec)
	// Report appends the part's auxiliary state.
	Report(state []float64) []float64
}

// Reactive is a [Part] that also answers the vehicle's motion.
type Reactive interface {
	// React is asked for the middle of each step, after Advance.
	React(Flow) (force, torque r3.Vec)
}

// Flow is how a vehicle moves through its surroundings at one instant.
type Flow struct {
	*Motion
	*Surroundings
}

// Motion is the state of a vehicle's origin.
type Motion struct {
	Position r3.Vec // m, world frame
	Velocity r3.Vec // m/s, world frame
	Attitude geom.Rotation
	Spin     r3.Vec // rad/s, body frame
}

// Surroundings are the air and the ground, in the world frame.
type Surroundings struct {
	Wind   r3.Vec                  // m/s everywhere
	Field  func(at r3.Vec) r3.Vec  // m/s more at a place; nil for none
	Floor  float64                 // its height
	Ground func(at r3.Vec) float64 // the height of what lies below a place; nil if that is the floor
	Force  *r3.Vec                 // N on the centre of mass, which the vehicle itself adds; nil for none
}

// Airspeed returns the velocity of a point of the body through the air there, in the body frame.
func (f Flow) Airspeed(point r3.Vec) r3.Vec {
	through := r3.Sub(f.Velocity, f.Wind)
	if f.Field != nil {
		through = r3.Sub(through, f.Field(r3.Add(f.Position, f.Attitude.Apply(point))))
	}
	return r3.Add(f.Attitude.Undo(through), r3.Cross(f.Spin, point))
}
