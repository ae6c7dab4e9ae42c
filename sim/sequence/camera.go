package sequence

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// Setting is what a sequence plays in. Its zero value has no targets, and does not bank.
type Setting struct {
	Tracks map[string]Track
	Feel   sim.Feel // whose speed and lean say how a shot banks
	Colour sim.Colour
}

// Camera reads a sequence. It is quickest when time runs on, never allocates, and is for one goroutine.
type Camera struct {
	sequence *Sequence
	setting  Setting

	shot        int
	from, until float64 // s between which the span holds
	still       bool    // before a shot's first key, or after its last
	span        span
}

// NewCamera returns a reader of a valid sequence that has a shot. The sequence must not change meanwhile.
func NewCamera(s *Sequence, in Setting) *Camera { return &Camera{sequence: s, setting: in} }

// seek makes the span that of a time, and returns the share of it that has gone.
func (c *Camera) seek(seconds float64) float64 {
	if seconds < c.from || seconds >= c.until {
		c.enter(seconds)
	}
	if c.still {
		return 0
	}
	return geom.Clamp((seconds-c.span.start)/c.span.curve.seconds, 0, 1)
}

func (c *Camera) enter(seconds float64) {
	shots := c.sequence.Shots
	c.shot = c.sequence.ShotAt(seconds)
	keys := shots[c.shot].Keys
	i := sort.Search(len(keys), func(i int) bool { return keys[i].Time > seconds+rounding }) - 1
	atEnd := seconds <= keys[len(keys)-1].Time+rounding
	if i == len(keys)-1 && i > 0 && atEnd { // where it may still be moving
		i--
	}
	c.still = i < 0 || i == len(keys)-1
	if c.still {
		c.hold(keys[max(0, i)], seconds)
		return
	}
	c.span.set(keys, i, c.setting.Tracks)
	c.from = keys[i].Time
	c.until = keys[i+1].Time - rounding
}

// hold stands at a key for one instant, since its target may be moving.
func (c *Camera) hold(k Key, seconds float64) {
	k.Moving = false
	k.Time = seconds
	pair := [2]Key{k, k}
	pair[1].Time++
	c.span.set(pair[:], 0, c.setting.Tracks)
	c.from = seconds
	c.until = seconds
}

// PositionAt returns the position at a time, and the velocity.
func (c *Camera) PositionAt(seconds float64) (position, velocity r3.Vec) {
	share := c.seek(seconds)
	position, m := c.span.curve.at(share)
	return position, m.velocity
}

// At returns the pose at a time. Its count of jumps is the shot's index, so nothing is interpolated across a cut.
func (c *Camera) At(seconds float64) sim.Pose {
	share := c.seek(seconds)
	position, m := c.span.curve.at(share)
	a, freedom := c.span.aimAt(share, position)
	roll := c.span.roll.at(share)
	if c.sequence.Shots[c.shot].Mount == sim.MountBanked {
		a.tilt, roll = c.setting.bank(a, roll, m.velocity, freedom)
	}
	return sim.Pose{
		Position: position, Velocity: m.velocity, Attitude: airframe(a.heading, m.acceleration),
		Camera: geom.FromEuler(0, -a.tilt, a.heading).Mul(a.yield).Mul(geom.FromEuler(roll, 0, 0)),
		FOV:    c.span.fov.at(share), Focus: a.focus, Colour: c.setting.Colour, Jumps: c.shot,
	}
}

// bank leans as the flown camera does: nose down going forward, and sideways going sideways. On a target it only rolls.
func (s *Setting) bank(a aim, roll float64, velocity r3.Vec, freedom float64) (tilt, banked float64) {
	if s.Feel.Speed == 0 {
		return a.tilt, roll
	}
	own := geom.FromEuler(0, 0, a.heading).Undo(velocity)
	lean := r3.Scale(geom.Radians(s.Feel.Lean), geom.Limit(r3.Scale(1/s.Feel.Speed, own), 1))
	tilt = geom.Clamp(a.tilt-freedom*lean.X, -math.Pi/2, math.Pi/2)
	fade := geom.Smooth((math.Pi/2 - math.Abs(tilt)) / (math.Pi / 6)) // toward the vertical, a bank only turns the picture
	return tilt, roll - fade*lean.Y
}

// airframe returns the attitude at which a quad has an acceleration.
func airframe(heading float64, acceleration r3.Vec) geom.Rotation {
	thrust := geom.FromEuler(0, 0, heading).Undo(r3.Add(acceleration, r3.Vec{Z: geom.Gravity}))
	roll := math.Atan2(-thrust.Y, math.Hypot(thrust.X, thrust.Z))
	return geom.FromEuler(roll, math.Atan2(thrust.X, thrust.Z), heading)
}
