// Package body integrates the motion of a rigid body.
package body

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Gravity is the acceleration of free fall, m/s².
const Gravity = 9.81

// These keep an absurd load from driving a body faster than a step can resolve, and on to infinity.
const (
	maxSpin  = 200   // rad/s
	maxSpeed = 20000 // m/s
)

// State is where a body's origin is and how it moves.
type State struct {
	Position r3.Vec // m, world frame
	Velocity r3.Vec // m/s, world frame
	Attitude geom.Rotation
	Spin     r3.Vec // rad/s, body frame
}

// Acceleration is that of the centre of mass, and of the spin.
type Acceleration struct {
	Linear  r3.Vec // m/s², world frame
	Angular r3.Vec // rad/s², body frame
}

// Loader gives what acts on a body besides gravity: a force and its torque about the origin, in the body frame.
type Loader interface {
	Load(*State) (force, torque r3.Vec)
}

// Step advances s by dt seconds with the midpoint rule, which is of second order, and returns the
// acceleration that it applied. The loader is only ever given s itself.
func (m *Mass) Step(s *State, loads Loader, dt float64) Acceleration {
	offset := m.Centre != r3.Vec{}
	firstLinear, firstAngular := m.accelerate(s, loads)
	if offset {
		s.shift(m.Centre)
	}
	position, velocity, attitude, spin := s.Position, s.Velocity, s.Attitude, s.Spin
	midVelocity, midSpin := geom.Along(velocity, firstLinear, dt/2), geom.Along(spin, firstAngular, dt/2)

	s.Position, s.Velocity, s.Spin = geom.Along(position, velocity, dt/2), midVelocity, midSpin
	s.Attitude = attitude.Mul(geom.FromVector(r3.Scale(dt/2, geom.Along(spin, firstAngular, dt/4))))
	end := attitude.Mul(geom.FromVector(r3.Scale(dt, midSpin))).Unit()
	if offset {
		s.shift(r3.Scale(-1, m.Centre))
	}
	linear, angular := m.accelerate(s, loads)

	// Weighting both accelerations makes the position exact under a constant jerk, at no extra cost.
	s.Position, s.Attitude = geom.Along(position, geom.Along(midVelocity, r3.Sub(linear, firstLinear), dt/3), dt), end
	s.Velocity, s.Spin = geom.Limit(geom.Along(velocity, linear, dt), maxSpeed), geom.Limit(geom.Along(spin, angular, dt), maxSpin)
	if offset {
		s.shift(r3.Scale(-1, m.Centre))
	}
	return Acceleration{linear, angular}
}

// shift makes s the state of another point of the body.
func (s *State) shift(by r3.Vec) {
	s.Position, s.Velocity = r3.Add(s.Position, s.Attitude.Apply(by)), r3.Add(s.Velocity, s.Attitude.Apply(r3.Cross(s.Spin, by)))
}

// Coast moves a body on at its velocity and spin, whatever acts on it.
func (s *State) Coast(dt float64) {
	s.Position, s.Attitude = geom.Along(s.Position, s.Velocity, dt), s.Attitude.Mul(geom.FromVector(r3.Scale(dt, s.Spin))).Unit()
}

// accelerate solves the Newton-Euler equations.
func (m *Mass) accelerate(s *State, loads Loader) (linear, angular r3.Vec) {
	force, torque := loads.Load(s)
	linear = r3.Scale(m.PerKg, s.Attitude.Apply(force))
	linear.Z -= Gravity
	return linear, m.inverse.times(r3.Sub(torque, r3.Add(r3.Cross(m.Centre, force), r3.Cross(s.Spin, m.Momentum(s.Spin)))))
}
