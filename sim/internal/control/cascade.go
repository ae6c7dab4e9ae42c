package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/part"
)

const (
	rateGain     = 28.0 // 1/s: the rate loop follows its command with this bandwidth
	rateDamping  = 0.9  // damping ratio of the rate loop around the motor lag
	tiltGain     = 11.0 // 1/s
	maxTiltRate  = 10.0 // rad/s
	maxYawRate   = 7.0  // rad/s: above this, stopping the yaw comes before steering
	maxTiltSlope = 2.75 // tan 70°
	forceLag     = 0.1  // s: smoothing of the estimate of drag and wind
	airmodeLimit = 0.5  // share of the weight that may be added to keep yaw at low throttle
)

// headingLoop is slower than the tilt loop, because rotors give little yaw torque.
var headingLoop = braking{accel: 10, gain: 6}

// Sense is what the controller knows of its vehicle.
type Sense struct {
	body.State
	Accel body.Acceleration // during the last step, without contacts
}

// demand enters the cascade at its innermost loop.
type demand struct {
	thrust float64 // N
	spin   r3.Vec  // rad/s, body frame
}

// cascade is the chain of loops from an acceleration down to rotor speeds. Its gains are in units
// of acceleration, so they hold for any mass and inertia.
type cascade struct {
	mass    body.Mass
	rotors  []*part.Rotor
	mixer   mixer
	dt      float64   // s
	lag     float64   // s, of the slowest motor
	thrusts []float64 // N, scratch
	outside r3.Vec    // m/s²: estimated acceleration from drag and wind
}

func newCascade(mass body.Mass, rotors []*part.Rotor, dt float64) (cascade, error) {
	m, err := newMixer(rotors)
	c := cascade{mass: mass, rotors: rotors, mixer: m, dt: dt, thrusts: make([]float64, len(rotors))}
	for _, rotor := range rotors {
		c.lag = max(c.lag, rotor.Lag)
	}
	return c, err
}

func (c *cascade) weight() float64 { return c.mass.Kg * body.Gravity }

// observe attributes to the air whatever acceleration the rotors and gravity do not explain.
func (c *cascade) observe(s *Sense) {
	thrust := 0.0
	for _, rotor := range c.rotors {
		thrust += rotor.Thrust
	}
	unexplained := geom.Along(s.Accel.Linear, s.Attitude.Up(), -thrust/c.mass.Kg)
	unexplained.Z += body.Gravity
	c.outside = geom.Between(c.outside, unexplained, c.dt/(forceLag+c.dt))
}

// lead returns the position and velocity one inner-loop lag ahead. To the outer loops that state is
// a pure double integrator, and the true state is a smoothed copy of it: if the lead state stops
// short of a wall without swinging back, so does the vehicle.
func (c *cascade) lead(s *Sense) (position, velocity r3.Vec) {
	ahead := func(v, rate r3.Vec) r3.Vec {
		return r3.Vec{X: v.X + rate.X/tiltGain, Y: v.Y + rate.Y/tiltGain, Z: v.Z + rate.Z*c.lag}
	}
	return ahead(s.Position, s.Velocity), ahead(s.Velocity, s.Accel.Linear)
}

// accelerate tilts the thrust to give accel (m/s², world frame), and turns to a heading that moves
// at turn rad/s.
func (c *cascade) accelerate(s *Sense, accel r3.Vec, heading, turn float64) demand {
	force := r3.Sub(accel, c.outside)
	rise := max(force.Z+body.Gravity, 0.1*body.Gravity)
	force = geom.Limit(geom.Flat(force), rise*maxTiltSlope)
	force.Z = rise

	spin := geom.Limit(r3.Scale(tiltGain, swing(r3.Vec{Z: 1}, s.Attitude.Undo(force))), maxTiltRate)
	// A fast yaw turns tilt torque into precession, which would use up the rotors and never end.
	whirl := max(0, math.Abs(s.Spin.Z)-maxYawRate)
	spin = r3.Scale(1/(1+whirl*whirl), spin)
	behind := geom.WrapAngle(heading - s.Attitude.Heading())
	catchUp, _ := headingLoop.speed(math.Abs(behind))
	up := s.Attitude.Up().Z
	spin.Z = turn + math.Copysign(catchUp, behind)*geom.Clamp(4*up, 0, 1)

	// Thrust follows the tilt that is, not the tilt that is wanted, so the height holds while the
	// body swings. It fades out toward the vertical, where it would only push sideways.
	return demand{thrust: c.mass.Kg * rise * max(up, 0) / max(up*up, 0.09), spin: spin}
}

// drive runs the rate loop and the mixer. With airmode, thrust may rise to keep yaw working.
func (c *cascade) drive(s *Sense, d demand, airmode bool) {
	// Feeding back the angular acceleration makes slow motors act like quick ones.
	damping := max(0, 4*rateDamping*rateDamping*rateGain*c.lag-1)
	alpha := geom.Along(r3.Scale((1+damping)*rateGain, r3.Sub(d.spin, s.Spin)), s.Accel.Angular, -damping)
	torque := c.mass.Torque(s.Spin, alpha)
	if airmode {
		d.thrust = max(d.thrust, min(c.mixer.thrustForYaw(torque.Z), airmodeLimit*c.weight()))
	}
	c.mixer.mix(d.thrust, torque, c.thrusts)
	for i, rotor := range c.rotors {
		rotor.Drive(rotor.SpeedFor(c.thrusts[i]))
	}
}

// trim puts the rotors at their hover speeds at once.
func (c *cascade) trim() {
	c.outside = r3.Vec{}
	c.mixer.mix(c.weight(), r3.Vec{}, c.thrusts)
	for i, rotor := range c.rotors {
		rotor.Trim(rotor.SpeedFor(c.thrusts[i]))
	}
}

// swing returns the shortest rotation vector that turns one direction to another. Opposite
// directions are joined by a roll.
func swing(from, to r3.Vec) r3.Vec {
	axis := r3.Cross(from, to)
	sin, cos := geom.Length(axis), r3.Dot(from, to)
	switch {
	case sin > 1e-12:
		return r3.Scale(math.Atan2(sin, cos)/sin, axis)
	case cos < 0:
		return r3.Vec{X: math.Pi}
	}
	return axis
}
