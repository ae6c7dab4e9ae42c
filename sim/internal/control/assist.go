package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
)

const (
	maxAccel     = 12.5               // m/s², horizontal, that a pilot may ask for
	maxSafeAccel = 15.0               // m/s², horizontal, that the fence may ask for
	maxFall      = 0.7 * body.Gravity // m/s²: the rest of the weight stays on the rotors, to steer with
	sinkSlope    = 1.5                // tan 56°: sinking gives way to steering before the tilt passes this
	climbSlope   = 3.0                // tan 72°: the same for ending a climb, where the ceiling leaves less to give
	holdGain     = 0.8                // of the position loop, as a share of the velocity gain
	settledSpeed = 0.05               // m/s: below this, a released axis starts holding its place
	headingLeash = 1.0                // rad that the commanded heading may run ahead of the airframe
)

// Braking that the airframe can always deliver, whatever the feel.
var (
	hardBraking     = braking{accel: 9.5, gain: 3.5}
	hardBrakingRise = braking{accel: 0.85 * maxFall, gain: 3.5}
)

// Feel is how the assisted modes answer the sticks.
type Feel struct {
	Speed    float64 // m/s, horizontal, at full stick
	Climb    float64 // m/s
	Turn     float64 // rad/s
	Response float64 // s from rest to about 90% of full speed
}

// gain returns the velocity loop's gain in 1/s. With accelFor it sets the response time.
func (f Feel) gain() float64 { return 4.5 / f.Response }

func (f Feel) accelFor(speed float64) float64 { return 1.35 * speed / f.Response }

// assist is the position and velocity loops: it turns wishes into a smooth, safe acceleration.
type assist struct {
	level, rise channel // horizontal and vertical, which move and hold separately
	heading     float64 // rad, commanded; a stabilised camera points along it
	turn        Ease    // rad/s
}

// channel is the state of either the horizontal or the vertical motion.
type channel struct {
	accel   r3.Vec // m/s², last command
	anchor  r3.Vec // m, the place that is held
	holding bool
}

// wish is what a pilot or a glide asks of the outer loops, in the world frame.
type wish struct {
	velocity r3.Vec
	accel    r3.Vec // the rate of change of velocity, where that is known
}

// resume takes over from whatever the vehicle is doing now.
func (a *assist) resume(s *Sense) {
	a.level = channel{accel: geom.Limit(geom.Flat(s.Accel.Linear), maxAccel)}
	a.rise = channel{accel: r3.Vec{Z: geom.Clamp(s.Accel.Linear.Z, -maxFall, maxAccel)}}
	a.turn = Ease{}
	if s.Attitude.Up().Z > 0.5 {
		a.turn = EaseAt(geom.Clamp(s.Spin.Z, -math.Pi, math.Pi))
	}
}

// hold makes the position loop keep a place.
func (a *assist) hold(place r3.Vec) {
	a.level.anchor, a.level.holding = geom.Flat(place), true
	a.rise.anchor, a.rise.holding = upright(place), true
}

// steer reads the sticks as a velocity relative to the heading, and moves the heading.
func (a *assist) steer(s *Sense, sticks Sticks, cfg *Config, dt float64) wish {
	feel := cfg.Feel
	ahead := geom.Limit(r3.Vec{X: sticks.Pitch, Y: -sticks.Roll}, 1)
	ahead = r3.Scale(feel.Speed, ahead)
	turn, curve := -sticks.Yaw*feel.Turn, 0.0
	if cfg.Circle {
		turn, curve = a.circle(s, &ahead, cfg)
	}
	a.turn.Follow(turn, 4*feel.gain(), dt)
	a.heading = geom.WrapAngle(a.heading + a.turn.Value*dt)
	if behind := geom.WrapAngle(a.heading - s.Attitude.Heading()); math.Abs(behind) > headingLeash && s.Attitude.Up().Z > 0 {
		a.heading -= (behind - math.Copysign(headingLeash, behind)) * 10 * dt
	}

	direction := a.heading + curve/tiltGain // the wish applies to the lead state
	sin, cos := math.Sincos(direction)
	velocity := r3.Vec{X: cos*ahead.X - sin*ahead.Y, Y: sin*ahead.X + cos*ahead.Y}
	accel := r3.Cross(r3.Vec{Z: curve}, velocity)
	velocity.Z = sticks.Throttle * feel.Climb
	return wish{velocity, accel}
}

// circle keeps the nose on the centre, so that flying sideways is an orbit. It slows the orbit to
// what the acceleration allows, and returns the turn to make and the orbit's own rate, in rad/s.
func (a *assist) circle(s *Sense, ahead *r3.Vec, cfg *Config) (turn, orbit float64) {
	const nearest = 0.3 // m: overhead there is no bearing to keep
	to := geom.Flat(r3.Sub(cfg.Centre, s.Position))
	radius := geom.Length(to)
	if radius < nearest {
		return 0, 0
	}
	fastest := min(math.Sqrt(0.7*min(cfg.Feel.accelFor(cfg.Feel.Speed), maxAccel)*radius), 0.8*cfg.Feel.Turn*radius)
	ahead.Y = geom.Clamp(ahead.Y, -fastest, fastest)
	// Slow down toward the centre instead of flying over it and whipping round.
	ahead.X = min(ahead.X, max(0, radius-3*nearest)*cfg.Feel.gain()/4)
	orbit = r3.Cross(s.Velocity, to).Z / (radius * radius)
	behind := geom.WrapAngle(math.Atan2(to.Y, to.X) - a.heading)
	return geom.Clamp(orbit+behind*cfg.Feel.gain()/2, -cfg.Feel.Turn, cfg.Feel.Turn), orbit
}

// accelerate returns the acceleration that serves a wish from the lead state.
func (a *assist) accelerate(position, velocity r3.Vec, w wish, feel Feel, bounds *r3.Box, dt float64) r3.Vec {
	gain := feel.gain()
	// A vehicle that is faster than this feel ever flies still stops within the response time.
	levelLimit := min(feel.accelFor(max(feel.Speed, geom.Length(geom.Flat(velocity)))), maxAccel)
	riseLimit := min(feel.accelFor(max(feel.Climb, math.Abs(velocity.Z))), maxFall)

	level := a.level.want(geom.Flat(position), geom.Flat(velocity), wish{geom.Flat(w.velocity), geom.Flat(w.accel)}, gain)
	level = braking{0.7 * levelLimit, 0.6 * gain}.fence(geom.Limit(level, levelLimit), position, velocity, bounds)
	level = a.level.slew(geom.Flat(level), levelLimit, gain, dt)
	level = geom.Limit(geom.Flat(hardBraking.fence(level, position, velocity, bounds)), maxSafeAccel)

	rise := a.rise.want(upright(position), upright(velocity), wish{upright(w.velocity), upright(w.accel)}, gain)
	rise, hard, slope := geom.Limit(rise, riseLimit), hardBrakingRise, climbSlope
	if velocity.Z < 0 { // rotors stop a descent harder than gravity stops a climb
		riseLimit, hard, slope = 1.7*riseLimit, hardBraking, sinkSlope
	}
	rise = braking{0.75 * riseLimit, 0.7 * gain}.fence(rise, position, velocity, bounds)
	rise = a.rise.slew(upright(rise), riseLimit, gain, dt)
	rise.Z = max(rise.Z, min(0, geom.Length(level)/slope-body.Gravity))
	rise = r3.Vec{Z: geom.Clamp(hard.fence(rise, position, velocity, bounds).Z, -maxFall, maxSafeAccel)}

	a.level.accel, a.rise.accel = level, rise
	return r3.Add(level, rise)
}

// want runs the position loop, when the channel holds a place, and the velocity loop.
func (c *channel) want(position, velocity r3.Vec, w wish, gain float64) r3.Vec {
	switch {
	case w.velocity != r3.Vec{}:
		c.holding = false
	case !c.holding && geom.Length(velocity) < settledSpeed && geom.Length(c.accel) < 2*settledSpeed*gain:
		// This is where the velocity loop would come to rest, so holding it changes nothing now.
		c.anchor, c.holding = geom.Along(position, velocity, 1/gain), true
	}
	if c.holding {
		w = pursue(position, velocity, c.anchor, wish{}, gain)
	}
	return geom.Along(w.accel, r3.Sub(w.velocity, velocity), gain)
}

// pursue is the position loop: it corrects the wish of a moving target by the distance to it.
func pursue(position, velocity, target r3.Vec, w wish, gain float64) wish {
	const reach = 1 // m: a greater error pulls no harder
	return wish{
		velocity: geom.Along(w.velocity, geom.Limit(r3.Sub(target, position), reach), holdGain*gain),
		accel:    geom.Along(w.accel, r3.Sub(w.velocity, velocity), holdGain*gain),
	}
}

// slew limits acceleration and jerk. The jerk is just enough for the velocity loop to let go of the
// full acceleration in time, so the speed never overshoots.
func (c *channel) slew(accel r3.Vec, limit, gain, dt float64) r3.Vec {
	const shed = 8 // 1/s: how fast acceleration left over from a livelier feel is dropped
	jerk := 1.2*gain*limit + shed*max(0, geom.Length(c.accel)-limit)
	return r3.Add(c.accel, geom.Limit(r3.Sub(geom.Limit(accel, limit), c.accel), jerk*dt))
}

func upright(v r3.Vec) r3.Vec { return r3.Vec{Z: v.Z} }
