// Package body integrates the motion of a rigid body.
package body

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Gravity is the acceleration of free fall, m/s².
const Gravity = 9.81

// maxSpin, in rad/s, keeps an absurd torque from spinning a body faster than a step can resolve.
const maxSpin = 200

// State is where a body is and how it moves.
type State struct {
	Position r3.Vec // m, world frame
	Velocity r3.Vec // m/s, world frame
	Attitude geom.Rotation
	Spin     r3.Vec // rad/s, body frame
}

// Mass is a body's resistance to force and torque.
type Mass struct {
	Kg      float64
	Inertia r3.Vec // kg·m², about the body axes, which are its principal axes
}

// Load is what acts on a body besides gravity, in the body frame and about the centre of mass.
type Load struct {
	Force  r3.Vec // N
	Torque r3.Vec // N·m
}

// Add returns the sum of two loads.
func (l Load) Add(m Load) Load { return Load{r3.Add(l.Force, m.Force), r3.Add(l.Torque, m.Torque)} }

// Acceleration is the rate of change of a state's Velocity and Spin.
type Acceleration struct {
	Linear  r3.Vec // m/s², world frame
	Angular r3.Vec // rad/s², body frame
}

// Loader gives the load on a body in any state.
type Loader interface {
	Load(State) Load
}

// Step advances s by dt seconds with the midpoint rule, which is of second order, and returns the
// acceleration that it applied.
func (m Mass) Step(s *State, loads Loader, dt float64) Acceleration {
	start := m.accelerate(s, loads.Load(*s))
	mid := State{
		Position: geom.Along(s.Position, s.Velocity, dt/2),
		Velocity: geom.Along(s.Velocity, start.Linear, dt/2),
		Attitude: s.Attitude.Mul(geom.FromVector(r3.Scale(dt/2, geom.Along(s.Spin, start.Angular, dt/4)))),
		Spin:     geom.Along(s.Spin, start.Angular, dt/2),
	}
	a := m.accelerate(&mid, loads.Load(mid))
	// Weighting both accelerations makes the position exact under a constant jerk, at no extra cost.
	s.Position = geom.Along(s.Position, geom.Along(mid.Velocity, r3.Sub(a.Linear, start.Linear), dt/3), dt)
	s.Velocity = geom.Along(s.Velocity, a.Linear, dt)
	s.Attitude = s.Attitude.Mul(geom.FromVector(r3.Scale(dt, mid.Spin))).Unit()
	s.Spin = geom.Limit(geom.Along(s.Spin, a.Angular, dt), maxSpin)
	return a
}

// Torque returns the torque that gives a spinning body the angular acceleration alpha.
func (m Mass) Torque(spin, alpha r3.Vec) r3.Vec {
	return r3.Add(m.Momentum(alpha), r3.Cross(spin, m.Momentum(spin)))
}

// Momentum returns the angular momentum at a spin, in the body frame.
func (m Mass) Momentum(spin r3.Vec) r3.Vec {
	return r3.Vec{X: m.Inertia.X * spin.X, Y: m.Inertia.Y * spin.Y, Z: m.Inertia.Z * spin.Z}
}

// accelerate solves the Newton-Euler equations.
func (m Mass) accelerate(s *State, load Load) Acceleration {
	linear := r3.Scale(1/m.Kg, s.Attitude.Apply(load.Force))
	linear.Z -= Gravity
	net := r3.Sub(load.Torque, r3.Cross(s.Spin, m.Momentum(s.Spin)))
	return Acceleration{linear, r3.Vec{X: net.X / m.Inertia.X, Y: net.Y / m.Inertia.Y, Z: net.Z / m.Inertia.Z}}
}
