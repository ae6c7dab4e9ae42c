package part

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
)

// RotorSpec describes a motor and its propeller, which thrusts along the body's Z axis.
type RotorSpec struct {
	Position r3.Vec  // m from the centre of mass
	Lift     float64 // N per (rad/s)²
	Twist    float64 // yaw torque on the body per unit of thrust, m; positive for a clockwise propeller
	Lag      float64 // time constant of the speed, s
	Min, Max float64 // rad/s
}

// New returns a rotor at rest.
func (s RotorSpec) New(dt float64) Part {
	return &Rotor{RotorSpec: s, halfStep: math.Exp(-dt / 2 / s.Lag)}
}

// LoadAt returns the load of the rotor when it gives thrust newtons.
func (s *RotorSpec) LoadAt(thrust float64) body.Load {
	return body.Load{
		Force:  r3.Vec{Z: thrust},
		Torque: r3.Vec{X: s.Position.Y * thrust, Y: -s.Position.X * thrust, Z: s.Twist * thrust},
	}
}

// ThrustAt returns the thrust at a speed.
func (s *RotorSpec) ThrustAt(speed float64) float64 { return s.Lift * speed * speed }

// SpeedFor is the inverse of ThrustAt.
func (s *RotorSpec) SpeedFor(thrust float64) float64 { return math.Sqrt(max(thrust, 0) / s.Lift) }

// Rotor is a running motor and propeller.
type Rotor struct {
	RotorSpec
	Speed  float64 // rad/s at the end of the last step
	Thrust float64 // N in the middle of the last step

	command  float64 // rad/s
	halfStep float64 // share of a speed error that survives half a step
}

// Drive sets the speed that the motor runs toward.
func (r *Rotor) Drive(speed float64) { r.command = geom.Clamp(speed, r.Min, r.Max) }

// Trim puts the motor at a speed at once.
func (r *Rotor) Trim(speed float64) {
	r.Drive(speed)
	r.Speed, r.Thrust = r.command, r.ThrustAt(r.command)
}

// Advance follows the first-order lag exactly.
func (r *Rotor) Advance() {
	behind := (r.Speed - r.command) * r.halfStep
	r.Thrust = r.ThrustAt(r.command + behind)
	r.Speed = r.command + behind*r.halfStep
}

// Load ignores the airspeed.
func (r *Rotor) Load(r3.Vec) body.Load { return r.LoadAt(r.Thrust) }
