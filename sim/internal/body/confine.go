package body

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const floorFriction = 0.6 // Coulomb coefficient

// Confine keeps the centre of mass inside box. A wall stops the motion into it and lets the rest
// slide; the floor also rubs. It returns the speed that was stopped, in m/s.
func (s *State) Confine(box r3.Box) float64 {
	inside := geom.Inside(s.Position, box)
	if inside == s.Position {
		return 0
	}
	push := r3.Sub(inside, s.Position)
	stopped := r3.Vec{X: into(s.Velocity.X, push.X), Y: into(s.Velocity.Y, push.Y), Z: into(s.Velocity.Z, push.Z)}
	s.Position, s.Velocity = inside, r3.Sub(s.Velocity, stopped)
	if stopped.Z < 0 {
		s.Velocity = r3.Sub(s.Velocity, geom.Limit(geom.Flat(s.Velocity), -floorFriction*stopped.Z))
	}
	return geom.Length(stopped)
}

// into returns speed if it runs against a wall's push, and otherwise 0.
func into(speed, push float64) float64 {
	if speed*push < 0 {
		return speed
	}
	return 0
}
