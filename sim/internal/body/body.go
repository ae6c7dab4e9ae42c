// Package body integrates the motion of a rigid body.
package body

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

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

// Step advances s by dt seconds with the midpoint rule, which is of second order. The last step's
// acceleration in a predicts the midpoint, so the loader is asked only once. a gets this step's.
func (m *Mass) Step(s *State, a *Acceleration, loads Loader, dt float64) {
	offset := m.Centre != r3.Vec{}
	if offset {
		s.shift(m.Centre)
	}
	start := *s
	half := dt / 2
	s.Attitude = s.Attitude.Turned(r3.Scale(half, geom.Along(s.Spin, a.Angular, dt/4)))
	s.Position = geom.Along(s.Position, s.Velocity, half)
	s.Velocity = geom.Along(s.Velocity, a.Linear, half)
	s.Spin = geom.Along(s.Spin, a.Angular, half)
	if offset {
		s.shift(r3.Scale(-1, m.Centre))
	}

	force, torque := loads.Load(s) // the Newton-Euler equations
	lost := r3.Cross(s.Spin, m.inertia.times(s.Spin))
	if offset {
		lost = r3.Add(r3.Cross(m.Centre, force), lost)
	}
	a.Angular = m.inverse.times(r3.Sub(torque, lost))
	linear := r3.Scale(m.PerKg, s.Attitude.Apply(force))
	linear.Z -= geom.Gravity
	a.Linear = linear

	s.Position = geom.Along(start.Position, geom.Along(start.Velocity, linear, half), dt)
	s.Velocity = geom.Limit(geom.Along(start.Velocity, linear, dt), maxSpeed)
	s.Spin = geom.Limit(geom.Along(start.Spin, a.Angular, dt), maxSpin)
	s.Attitude = start.Attitude.Turned(r3.Scale(dt, geom.Along(start.Spin, a.Angular, half)))
	if offset {
		s.shift(r3.Scale(-1, m.Centre))
	}
}

// shift makes s the state of another point of the body.
func (s *State) shift(by r3.Vec) {
	s.Position = r3.Add(s.Position, s.Attitude.Apply(by))
	s.Velocity = r3.Add(s.Velocity, s.Attitude.Apply(r3.Cross(s.Spin, by)))
}

// Coast moves a body on at its velocity and spin, whatever acts on it.
func (s *State) Coast(dt float64) {
	s.Position = geom.Along(s.Position, s.Velocity, dt)
	s.Attitude = s.Attitude.Turned(r3.Scale(dt, s.Spin))
}
