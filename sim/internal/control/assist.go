package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const (
	sinkSlope    = 1.5  // tan 56°: sinking gives way to steering before the tilt passes this
	climbSlope   = 3.0  // tan 72°: the same for ending a climb, where the ceiling leaves less to give
	holdGain     = 0.8  // of the position loop, as a share of the velocity gain
	settledSpeed = 0.05 // m/s: below this, a released axis starts holding its place
	headingLeash = 1.0  // rad that the commanded heading may run ahead of the airframe
)

// Feel is how the assisted modes answer the sticks.
type Feel struct {
	Speed    float64 // m/s, horizontal, at full stick
	Climb    float64 // m/s
	Turn     float64 // rad/s
	Response float64 // s from rest to about 90% of full speed
}

func accelFor(speed, gain float64) float64 { return 0.3 * speed * gain }

// assist is the position and velocity loops: it turns wishes into a smooth, safe acceleration.
type assist struct {
	level, rise channel // horizontal and vertical, which move and hold separately
	heading     float64 // rad, commanded; a stabilised camera points along it
	turn        Ease    // rad/s
	compass     Compass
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
	accel    r3.Vec   // the rate of change of velocity, where that is known
	retuned  *retuned // nil for the vehicle's own gains
}

// resume takes over from whatever the vehicle is doing now.
func (a *assist) resume(s *Sense, c *cascade) {
	a.coast(c)
	a.turn = Ease{}
	if s.Attitude.Up().Z > 0.5 {
		a.turn = EaseAt(geom.Clamp(s.Spin.Z, -math.Pi, math.Pi))
	}
}

// coast lets go of any place, and takes the vehicle's present acceleration as the last command.
func (a *assist) coast(c *cascade) {
	a.level = channel{accel: geom.Limit(geom.Flat(c.accel), maxAccel)}
	a.rise = channel{accel: r3.Vec{Z: geom.Clamp(c.accel.Z, -maxFall, maxAccel)}}
}

// hold makes the position loop keep a place.
func (a *assist) hold(place r3.Vec) {
	a.level.anchor, a.level.holding = geom.Flat(place), true
	a.rise.anchor, a.rise.holding = upright(place), true
}

// steer reads the sticks as a velocity relative to the heading, and moves the heading.
func (a *assist) steer(s *Sense, c *cascade, sticks Sticks, feel *gait, cfg *Config) (velocity, accel r3.Vec) {
	ahead := geom.Limit(r3.Vec{X: sticks.Pitch, Y: -sticks.Roll}, 1)
	ahead = r3.Scale(feel.Speed, ahead)
	turn, curve := -sticks.Yaw*feel.Turn, 0.0
	if cfg.Circle {
		turn, curve = a.circle(s, &ahead, feel, cfg.Centre)
	}
	a.turnAt(s, c, turn, 4*feel.gain)
	velocity = a.compass.Turn(ahead, a.heading+curve*c.tiltLag) // the wish applies to the lead state
	accel = r3.Vec{X: -curve * velocity.Y, Y: curve * velocity.X}
	velocity.Z = sticks.Throttle * feel.Climb
	return velocity, accel
}

// turnAt moves the heading on at a rate that it eases into, and keeps it near the airframe's.
func (a *assist) turnAt(s *Sense, c *cascade, rate, gain float64) {
	a.heading = geom.WrapAngle(a.heading + a.turn.Follow(rate, gain, c.dt)*c.dt)
	behind := geom.WrapAngle(a.heading - c.facing)
	if math.Abs(behind) > headingLeash && s.Attitude.Up().Z > 0 && c.mixer.yaws {
		a.heading -= (behind - math.Copysign(headingLeash, behind)) * min(1, 10*c.dt)
	}
}

// circle keeps the nose on the centre, so that flying sideways is an orbit. It slows the orbit to
// what the acceleration allows, and returns the turn to make and the orbit's own rate, in rad/s.
func (a *assist) circle(s *Sense, ahead *r3.Vec, feel *gait, centre r3.Vec) (turn, orbit float64) {
	const nearest = 0.3 // m: overhead there is no bearing to keep
	to := geom.Flat(r3.Sub(centre, s.Position))
	radius := geom.Length(to)
	if radius < nearest {
		return 0, 0
	}
	fastest := min(math.Sqrt(0.7*min(accelFor(feel.Speed, feel.gain), maxAccel)*radius), 0.8*feel.Turn*radius)
	ahead.Y = geom.Clamp(ahead.Y, -fastest, fastest)
	// Slow down toward the centre instead of flying over it and whipping round.
	ahead.X = min(ahead.X, max(0, radius-3*nearest)*feel.gain/4)
	orbit = r3.Cross(s.Velocity, to).Z / (radius * radius)
	behind := geom.WrapAngle(math.Atan2(to.Y, to.X) - a.heading)
	return geom.Clamp(orbit+behind*feel.gain/2, -feel.Turn, feel.Turn), orbit
}

// accelerate returns the acceleration that serves a wish from the lead state.
func (a *assist) accelerate(t *tuning, position, velocity r3.Vec, w *wish, feel *gait, bounds *r3.Box) r3.Vec {
	a.accelerateLevel(t, geom.Flat(position), geom.Flat(velocity), w, feel, bounds)
	a.accelerateRise(t, position.Z, velocity.Z, w, feel, bounds)
	return r3.Add(a.level.accel, a.rise.accel)
}

func (a *assist) accelerateLevel(t *tuning, position, velocity r3.Vec, w *wish, feel *gait, bounds *r3.Box) {
	gain := feel.gain
	speed := geom.Length(velocity)
	distance := nearestSide(position, bounds)
	// A vehicle that is faster than this feel ever flies still stops within the response time.
	limit := geom.AtMost(accelFor(geom.AtLeast(speed, feel.Speed), gain), maxAccel*t.level)
	wanted := a.level.want(position, velocity, geom.Flat(w.velocity), geom.Flat(w.accel), gain)
	if w.retuned != nil {
		wanted = w.retuned.levelAccel(wanted)
	}
	accel := geom.Limit(wanted, limit)
	if soft := (braking{0.7 * limit, 0.6 * gain}); !soft.spares(limit, speed, distance) {
		accel = soft.walls(accel, position, velocity, bounds)
	}
	accel = a.level.slew(accel, limit, gain, t.dt)
	if !t.hard.spares(maxSafeAccel, speed, distance) {
		accel = t.hard.walls(accel, position, velocity, bounds)
	}
	a.level.accel = geom.Limit(accel, maxSafeAccel*t.level)
}

func (a *assist) accelerateRise(t *tuning, height, climb float64, w *wish, feel *gait, bounds *r3.Box) {
	gain := feel.riseGain
	speed := math.Abs(climb)
	limit := geom.AtMost(accelFor(geom.AtLeast(speed, feel.Climb), gain), maxFall*t.rise)
	wanted := a.rise.want(r3.Vec{Z: height}, r3.Vec{Z: climb}, upright(w.velocity), upright(w.accel), gain)
	if w.retuned != nil {
		wanted = w.retuned.riseAccel(wanted)
	}
	accel := geom.Clamp(wanted.Z, -limit, limit)
	hard, slope := t.hardUp, 1/climbSlope
	if climb < 0 { // rotors stop a descent harder than gravity stops a climb
		limit, hard, slope = 1.7*limit, t.hardDown, 1/sinkSlope
	}
	below := height - bounds.Min.Z - t.Clearance
	above := bounds.Max.Z - height
	distance := geom.AtMost(below, above)
	if soft := (braking{0.75 * limit, 0.7 * gain}); !soft.spares(math.Abs(accel), speed, distance) {
		accel = soft.bend(accel, climb, below, above)
	}
	accel = a.rise.slew(r3.Vec{Z: accel}, limit, gain, t.dt).Z
	if accel < 0 {
		accel = geom.AtLeast(accel, geom.AtMost(geom.Length(a.level.accel)*slope-geom.Gravity, 0))
	}
	if !hard.spares(math.Abs(accel), speed, distance) {
		accel = hard.bend(accel, climb, below, above)
	}
	a.rise.accel.Z = geom.Clamp(accel, -maxFall, maxSafeAccel)
}

// want runs the position loop, when the channel holds a place, and the velocity loop.
func (c *channel) want(position, velocity, wanted, ahead r3.Vec, gain float64) r3.Vec {
	const settled = settledSpeed * settledSpeed
	switch {
	case wanted != r3.Vec{}:
		c.holding = false
	case !c.holding && r3.Norm2(velocity) < settled && r3.Norm2(c.accel) < 4*settled*gain*gain:
		// This is where the velocity loop would come to rest, so holding it changes nothing now.
		c.anchor, c.holding = geom.Along(position, velocity, 1/gain), true
	}
	if c.holding {
		wanted, ahead = pursue(r3.Sub(c.anchor, position), velocity, r3.Vec{}, r3.Vec{}, gain)
	}
	return geom.Along(ahead, r3.Sub(wanted, velocity), gain)
}

// pursue is the position loop: it corrects the velocity and acceleration of a moving target by the way to it.
func pursue(way, velocity, targetVelocity, targetAccel r3.Vec, gain float64) (wanted, ahead r3.Vec) {
	const reach = 1 // m: a greater error pulls no harder
	return geom.Along(targetVelocity, geom.Limit(way, reach), holdGain*gain),
		geom.Along(targetAccel, r3.Sub(targetVelocity, velocity), holdGain*gain)
}

// slew limits acceleration and jerk. The jerk is just enough for the velocity loop to let go of the
// full acceleration in time, so the speed never overshoots.
func (c *channel) slew(accel r3.Vec, limit, gain, dt float64) r3.Vec {
	const shed = 8 // 1/s: how fast acceleration left over from a livelier feel is dropped
	jerk := 1.2 * gain * limit
	if r3.Norm2(c.accel) > limit*limit {
		jerk += shed * (geom.Length(c.accel) - limit)
	}
	return r3.Add(c.accel, geom.Limit(r3.Sub(geom.Limit(accel, limit), c.accel), jerk*dt))
}

func upright(v r3.Vec) r3.Vec { return r3.Vec{Z: v.Z} }
