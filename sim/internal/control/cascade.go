package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
)

const (
	maxTiltRate  = 10.0 // rad/s
	maxYawRate   = 7.0  // rad/s: above this, stopping the yaw comes before steering
	maxTiltSlope = 2.75 // tan 70°
	airmodeLimit = 0.5  // share of the weight that may be added to keep yaw at low throttle
)

// demand enters the cascade at its innermost loop.
type demand struct {
	thrust float64 // N
	spin   r3.Vec  // rad/s, body frame
}

// cascade is the chain of loops from an acceleration down to the thrusters' commands.
type cascade struct {
	*tuning
	mass         *body.Mass
	commands     []float64
	forces, owed []float64  // N of each thruster
	room         [4]float64 // where the forces of a quad lie

	// These are what observe found.
	accel   r3.Vec  // m/s², less the passing push of any gimbal
	outside r3.Vec  // m/s² from drag and wind
	facing  float64 // rad, the airframe's heading
	compass Compass
	side    r3.Vec // N: the lasting push of any gimbal, body frame
}

func (c *cascade) weight() float64 { return c.mass.Kg * geom.Gravity }

// observe attributes to the air whatever acceleration the thrusters and gravity do not explain.
func (c *cascade) observe(s *Sense) {
	c.accel, c.facing = s.Accel.Linear, c.compass.heading(s.Attitude)
	if c.mixer.vectored {
		c.side = geom.Between(c.side, geom.Flat(s.Thrust), c.observing*c.pace/4)
		c.accel = geom.Along(c.accel, s.Attitude.Apply(r3.Sub(geom.Flat(s.Thrust), c.side)), -c.mass.PerKg)
	}
	unexplained := geom.Along(c.accel, s.Attitude.Up(), -s.Thrust.Z*c.mass.PerKg)
	unexplained.Z += geom.Gravity
	c.outside = geom.Between(c.outside, unexplained, c.observing)
}

// lead returns the position and velocity one inner-loop lag ahead. To the outer loops that state is
// a pure double integrator, and the true state is a smoothed copy of it: if the lead state stops
// short of a wall without swinging back, so does the vehicle.
func (c *cascade) lead(s *Sense) (position, velocity r3.Vec) {
	p, v, a := s.Position, s.Velocity, c.accel
	return r3.Vec{X: p.X + v.X*c.tiltLag, Y: p.Y + v.Y*c.tiltLag, Z: p.Z + v.Z*c.lag},
		r3.Vec{X: v.X + a.X*c.tiltLag, Y: v.Y + a.Y*c.tiltLag, Z: v.Z + a.Z*c.lag}
}

// accelerate tilts the thrust to give accel (m/s², world frame), and turns to a heading that moves
// at turn rad/s.
func (c *cascade) accelerate(s *Sense, accel r3.Vec, heading, turn float64) demand {
	force := r3.Sub(accel, c.outside)
	rise := geom.AtLeast(force.Z+geom.Gravity, 0.1*geom.Gravity)
	force = geom.Limit(geom.Flat(force), rise*maxTiltSlope)
	force.Z = rise
	up := s.Attitude.Up().Z
	return demand{c.lift(rise, up), c.point(s, force, up, geom.WrapAngle(heading-c.facing), turn)}
}

// lift returns the thrust that gives an upward acceleration, gravity's included. It follows the tilt that is,
// not the tilt that is wanted, so the height holds while the body swings. It fades out toward the vertical,
// where it would only push sideways.
func (c *cascade) lift(rise, up float64) float64 {
	return c.mass.Kg * rise * geom.AtLeast(up, 0) / geom.AtLeast(up*up, 0.09)
}

// point is the attitude loop. It returns the spin that swings the thrust to a direction, and catches up with a heading.
func (c *cascade) point(s *Sense, direction r3.Vec, up, behind, turn float64) r3.Vec {
	spin := geom.Limit(r3.Scale(c.tiltGain, swing(r3.Vec{Z: 1}, s.Attitude.Undo(direction))), maxTiltRate*c.pace)
	// A fast yaw turns tilt torque into precession, which would use up the rotors and never end.
	if whirl := math.Abs(s.Spin.Z) - maxYawRate; whirl > 0 {
		spin = r3.Scale(1/(1+whirl*whirl), spin)
	}
	catchUp, _ := c.heading.speed(math.Abs(behind))
	spin.Z = turn + math.Copysign(catchUp, behind)*geom.Clamp(4*up, 0, 1)
	return spin
}

// drive runs the rate loop and the mixer. With airmode, thrust may rise to keep yaw working.
func (c *cascade) drive(s *Sense, d demand, airmode bool) {
	w := s.Spin
	torque := c.mass.Torque(w, geom.Along(r3.Scale(c.rateGain, r3.Sub(d.spin, w)), s.Accel.Angular, -c.damping))
	if c.spinDrag != 0 {
		torque = geom.Along(torque, r3.Vec{X: w.X * math.Abs(w.X), Y: w.Y * math.Abs(w.Y), Z: w.Z * math.Abs(w.Z)}, c.spinDrag)
	}
	if airmode {
		d.thrust = max(d.thrust, min(c.mixer.thrustForYaw(torque.Z), airmodeLimit*c.weight()))
	}
	c.command(d.thrust, torque)
}

func (c *cascade) command(thrust float64, torque r3.Vec) {
	c.mixer.mix(thrust, torque, c.forces)
	if c.mixer.plain {
		for i, force := range c.forces {
			s := &c.mixer.shares[i]
			c.commands[s.Input] = s.duty(force)
		}
		return
	}
	for i, force := range c.forces {
		c.mixer.shares[i].command(c.commands, force, torque, &c.owed[i])
	}
}

// trim commands a hover.
func (c *cascade) trim() {
	c.accel, c.outside, c.side = r3.Vec{}, r3.Vec{}, r3.Vec{}
	clear(c.owed)
	clear(c.commands)
	c.command(c.weight(), r3.Vec{})
}

// swing returns the shortest rotation vector that turns one direction to another. Opposite
// directions are joined by a roll.
func swing(from, to r3.Vec) r3.Vec {
	axis, cos := r3.Cross(from, to), r3.Dot(from, to)
	if cos > 0 && r3.Norm2(axis) < 0.04*cos*cos { // the arctangent's series is exact to 3e-7, and far quicker
		per := 1 / cos
		t := r3.Norm2(axis) * per * per
		return r3.Scale(per*(1-t*(1.0/3-t*(1.0/5-t*(1.0/7)))), axis)
	}
	if sin := geom.Length(axis); sin > 1e-12 {
		return r3.Scale(math.Atan2(sin, cos)/sin, axis)
	}
	return r3.Vec{X: math.Pi}
}
