package control

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Crane is the part of an [Autopilot] that stops, holds and moves a vehicle which cannot hover, with no
// regard for physics. By itself it is the autopilot of a vehicle that has none.
type Crane struct {
	Plant
	Launch float64 // m/s that it gives the vehicle before it lets go
	helm
	heading float64
	holding bool
}

// Heading implements [Autopilot].
func (c *Crane) Heading() float64 { return c.heading }

// Settle implements [Autopilot].
func (c *Crane) Settle(heading float64) {
	c.helm, c.heading, c.holding = helm{fresh: true}, heading, false
	clear(c.Commands)
}

// Park holds a vehicle that was just put in place. One that is under way goes on as with centred sticks.
func (c *Crane) Park() {
	c.grip = max(c.grip, parked)
	c.holding = c.holding || c.fresh
}

// Latch implements [Autopilot].
func (c *Crane) Latch() {
	c.grip = latched
	c.holding = true
}

// Glide implements [Autopilot].
func (c *Crane) Glide(s *Sense, to r3.Vec, heading, duration float64) float64 {
	c.glide = newGlide(s.Position, wish{velocity: s.Velocity}, c.heading, to, heading, duration, 1)
	c.Latch()
	return c.glide.travel.duration
}

// Track implements [Autopilot].
func (c *Crane) Track(s *Sense) {
	s.Held, c.holding, c.fresh = false, false, false
	if s.Attitude.Up().Z > -0.5 {
		c.heading = s.Attitude.Heading()
	}
}

// Update implements [Autopilot].
func (c *Crane) Update(s *Sense, sticks Sticks, _ *Config) { c.free(s, sticks) }

// free reports whether the vehicle moves by itself, and whether the pilot has it.
func (c *Crane) free(s *Sense, sticks Sticks) (free, piloted bool) {
	const catapult, righting = 15, 4 // m/s², 1/s
	piloted, dt := c.taken(sticks), c.Interval
	ahead := new(Compass).Turn(r3.Vec{X: 1}, c.heading)
	speed := max(0, r3.Dot(s.Velocity, ahead))
	if !c.holding || piloted && (speed >= c.Launch || c.Launch == 0) {
		c.Track(s)
		return true, piloted
	}
	turn := 0.0
	s.Held, s.Velocity = true, r3.Vec{}
	switch {
	case piloted:
		s.Velocity = r3.Scale(speed+catapult*dt, ahead)
	case c.glide.running():
		place, _, heading := c.glide.advance(dt)
		s.Velocity = r3.Scale(1/dt, r3.Sub(place, s.Position))
		turn = geom.WrapAngle(heading-c.heading) / dt
	}
	s.Spin = r3.Scale(min(righting, 1/dt), s.Attitude.Inverse().Mul(geom.FromEuler(0, 0, c.heading)).Vector())
	s.Spin.Z, c.heading = s.Spin.Z+turn, geom.WrapAngle(c.heading+turn*dt)
	return false, piloted
}
