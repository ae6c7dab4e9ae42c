package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
)

// Autopilot turns the sticks into the commands of one vehicle's parts.
type Autopilot interface {
	// Settle forgets the past and writes the commands that keep a vehicle which was just put in place.
	Settle(heading float64)
	// Update runs once in each control interval.
	Update(s *Sense, sticks Sticks, cfg *Config)
	// Track is Update for a vehicle whose commands come from elsewhere.
	Track(s *Sense)
	// Heading returns the direction that counts as forward. It is steady while the airframe swings.
	Heading() float64
	// Park keeps the vehicle safe, under any law, until a stick moves.
	Park()
	// Latch holds it until the sticks have been centred and move again.
	Latch()
	Latched() bool
	// Glide goes to rest at a place and heading, and returns the seconds that it will take: duration,
	// or more if that is too fast. Moving a stick anew cancels it.
	Glide(s *Sense, to r3.Vec, heading, duration float64) float64
	Gliding() bool
}

// Plant is what an autopilot drives.
type Plant struct {
	Mass     *body.Mass // it changes as fuel burns
	Commands []float64
	Interval float64 // s from one update to the next
}

// Sense is what an autopilot knows of its vehicle.
type Sense struct {
	body.State
	Accel  body.Acceleration // during the last step, without contacts
	Thrust r3.Vec            // N during the last step, body frame
	Held   bool              // the autopilot moves it by its velocity and spin, and nothing acts on it
}

// Sticks are deflections in -1..1, positive right, up, right and forward.
type Sticks struct{ Yaw, Throttle, Roll, Pitch float64 }

// centred allows for a script or a radio that rests a hair off zero.
func (s Sticks) centred() bool {
	const hair = 1e-3
	return math.Abs(s.Yaw) < hair && math.Abs(s.Throttle) < hair && math.Abs(s.Roll) < hair && math.Abs(s.Pitch) < hair
}

// Law is the level at which the sticks enter the cascade.
type Law uint8

// The laws, from the most help to the least.
const (
	Assisted Law = iota
	Angle
	Horizon
	Acro
	pursuing // a [Goal]
)

// Config is how the pilot wants to fly. It may change between any two steps.
type Config struct {
	Law    Law
	Feel   Feel   // for Assisted, and for hovering under the other laws
	Curve  Curve  // for the other laws
	Bounds r3.Box // assisted flight brakes before its faces
	Circle bool   // assisted flight keeps its nose on Centre
	Centre r3.Vec
}

// grip is how far the pilot has the vehicle.
type grip uint8

const (
	flying  grip = iota
	parked       // hovering or gliding until a stick moves
	latched      // the same, but the sticks must be centred first
)

// helm is the grip, and the glide that ends when the pilot takes over.
type helm struct {
	grip  grip
	fresh bool   // there has been no update since Settle
	glide *glide // nil for none
}

func (h *helm) Latch()        { h.grip = latched }
func (h *helm) Latched() bool { return h.grip == latched }
func (h *helm) Gliding() bool { return h.glide.running() }

// taken reports whether the pilot has the vehicle.
func (h *helm) taken(sticks Sticks) bool {
	switch {
	case h.grip == latched && sticks.centred():
		h.grip = parked
	case h.grip == parked && !sticks.centred():
		h.grip, h.glide = flying, nil
	}
	return h.grip == flying
}
