package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Level is what the X and Y of a [Goal] are.
type Level uint8

// The levels, from the innermost loop.
const (
	Rates        Level = iota // rad/s about the body's axes; so is Yaw
	Angles                    // roll and pitch, rad
	BodyVelocity              // m/s forward and left of the heading
	Velocity                  // m/s in the world
	Position                  // m in the world
)

// Rise is what the Z of a [Goal] is.
type Rise uint8

// The ways to give Z.
const (
	Thrust Rise = iota // a share of the full thrust; only with Rates or Angles
	Climb              // m/s
	Height             // m
)

// Goal is a setpoint for the cascade, at any of its levels.
type Goal struct {
	Level        Level
	Rise         Rise
	X, Y, Z, Yaw float64
	Facing       bool    // Yaw is a heading, and not a rate
	Speed        float64 // m/s at most toward a position or a height; 0 for that of the feel
	Gains        *Gains  // nil for the vehicle's own
}

// Pursue is [Hover.Update] for a vehicle that flies to a goal instead of by the sticks. It may land.
func (h *Hover) Pursue(s *Sense, g *Goal, cfg *Config) {
	c, a := &h.cascade, &h.assist
	var w wish
	if g.Gains == nil {
		c.observe(s)
	} else {
		w.retuned = h.retune(s, g.Gains)
	}
	if h.law != pursuing {
		a.resume(s, c)
	}
	if g.Level == Rates && g.Rise == Thrust {
		h.pursueRates(s, g)
		return
	}
	feel, bounds := &c.firm, cfg.Bounds
	bounds.Min.Z = math.Inf(-1)
	h.turnFor(s, g, feel)
	position, velocity := c.lead(s)
	h.wishFor(g, position, velocity, feel, &w)
	accel := a.accelerate(c.tuning, position, velocity, &w, feel, &bounds)
	if g.Level >= BodyVelocity {
		h.serve(s, g, c.accelerate(s, accel, a.heading, a.turn.Value))
		return
	}

	a.level = channel{accel: geom.Limit(geom.Flat(c.accel), maxAccel)}
	up := s.Attitude.Up().Z
	d := demand{c.lift(max(0, accel.Z-c.outside.Z+geom.Gravity), up), r3.Vec{X: g.X, Y: g.Y, Z: g.Yaw}}
	if g.Rise == Thrust {
		d.thrust = g.Z * c.full
		a.rise = channel{accel: r3.Vec{Z: geom.Clamp(c.accel.Z, -maxFall, maxAccel)}}
	}
	if g.Level == Angles { // the tilt is the airframe's own, whichever way it faces yet
		_, _, yaw := s.Attitude.Euler()
		d.spin = c.point(s, geom.FromEuler(g.X, g.Y, yaw).Up(), up, geom.WrapAngle(a.heading-yaw), 0)
		d.spin = geom.Along(d.spin, s.Attitude.Undo(r3.Vec{Z: 1}), a.turn.Value)
	}
	h.serve(s, g, d)
}

// serve hands what a goal demands to the rate loop.
func (h *Hover) serve(s *Sense, g *Goal, d demand) {
	if g.Gains != nil {
		d.spin = h.retuned.spin(s, g, d.spin)
	}
	h.follow(pursuing, s, d)
}

// pursueRates serves a goal that needs none of the outer loops. They are only kept ready to take over.
func (h *Hover) pursueRates(s *Sense, g *Goal) {
	c := &h.cascade
	h.track(s, c.facing)
	h.assist.coast(c)
	h.serve(s, g, demand{g.Z * c.full, r3.Vec{X: g.X, Y: g.Y, Z: g.Yaw}})
}

// turnFor moves the heading, the short way round.
func (h *Hover) turnFor(s *Sense, g *Goal, feel *gait) {
	switch a, c := &h.assist, &h.cascade; {
	case g.Level == Rates:
		h.Track(s)
	case g.Facing:
		a.turnAt(s, c, geom.Clamp(geom.WrapAngle(g.Yaw-a.heading)*feel.gain*0.55, -feel.Turn, feel.Turn), 4*feel.gain)
	default:
		a.turnAt(s, c, g.Yaw, 4*feel.gain)
	}
}

// wishFor is the position loop. It heads straight for what the goal gives of a place, and brakes in time.
func (h *Hover) wishFor(g *Goal, position, velocity r3.Vec, feel *gait, w *wish) {
	var way, closing r3.Vec
	switch g.Level {
	case BodyVelocity:
		w.velocity = h.assist.compass.Turn(r3.Vec{X: g.X, Y: g.Y}, h.assist.heading+h.assist.turn.Value*h.cascade.tiltLag)
		w.accel = r3.Cross(r3.Vec{Z: h.assist.turn.Value}, w.velocity)
	case Velocity:
		w.velocity = r3.Vec{X: g.X, Y: g.Y}
	case Position:
		way, closing = r3.Vec{X: g.X - position.X, Y: g.Y - position.Y}, geom.Flat(velocity)
	case Rates, Angles:
	}
	switch g.Rise {
	case Height:
		way.Z, closing.Z = g.Z-position.Z, velocity.Z
	case Climb:
		w.velocity.Z = g.Z
	case Thrust:
	}
	if w.retuned != nil {
		way, closing = w.retuned.way(g, way, closing)
	}
	top, distance := g.Speed, geom.Length(way)
	if top == 0 {
		top = feel.Speed
	}
	approach := braking{0.6 * maxFall * geom.AtMost(h.cascade.rise, 2*h.cascade.level), 0.7 * feel.gain}
	speed, slope := approach.speed(distance)
	if speed > top {
		speed, slope = top, 0
	}
	w.velocity = geom.Along(w.velocity, way, speed/geom.AtLeast(distance, 1e-12))
	w.accel = geom.Along(w.accel, closing, -slope)
}
