package pile

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// contact keeps two bodies from moving into each other at a point, and from sliding there.
type contact struct {
	Touch
	bodies   [2]*Body
	surface  r3.Vec // the velocity of what the second stands for, if that is the surroundings
	friction float64

	axes    [3]axis // the normal, and two across it
	impulse [3]float64
	shove   float64 // the impulse that parts the bodies
	impact  float64 // m/s at which they met
}

// axis is what an impulse along a direction does at a contact.
type axis struct {
	along       r3.Vec
	arms, spins [2]r3.Vec // for each body: the moment of a unit impulse, and the spin that it gives
	kg          float64   // that the impulse meets
}

// prepare finds its axes.
func (c *contact) prepare() {
	aside := r3.Vec{X: 1}
	if math.Abs(c.Normal.X) > 0.7 {
		aside = r3.Vec{Y: 1}
	}
	across, _ := split(r3.Cross(c.Normal, aside))
	for i, along := range [...]r3.Vec{c.Normal, across, r3.Cross(c.Normal, across)} {
		x := &c.axes[i]
		x.along = along
		give := 0.0
		for k, b := range c.bodies {
			x.arms[k] = r3.Cross(r3.Sub(c.Point, b.centre), along)
			x.spins[k] = b.spun(x.arms[k])
			give += b.mass.PerKg + r3.Dot(x.arms[k], x.spins[k])
		}
		x.kg = 1 / give
	}
	c.impact = max(0, -c.parting(0))
}

// speed returns how fast the first of two twists leaves the second along the axis.
func (x *axis) speed(a, b *twist) float64 {
	return r3.Dot(x.along, r3.Sub(a.linear, b.linear)) + r3.Dot(x.arms[0], a.angular) - r3.Dot(x.arms[1], b.angular)
}

// push gives an impulse along an axis to a twist of the first body, and its opposite to one of the second.
func (c *contact) push(x *axis, a, b *twist, impulse float64) {
	a.linear = geom.Along(a.linear, x.along, impulse*c.bodies[0].mass.PerKg)
	a.angular = geom.Along(a.angular, x.spins[0], impulse)
	b.linear = geom.Along(b.linear, x.along, -impulse*c.bodies[1].mass.PerKg)
	b.angular = geom.Along(b.angular, x.spins[1], -impulse)
}

// parting returns how fast the first body leaves the second along an axis.
func (c *contact) parting(axis int) float64 {
	x := &c.axes[axis]
	return x.speed(&c.bodies[0].motion, &c.bodies[1].motion) - r3.Dot(x.along, c.surface)
}

// setImpulse makes the impulse of this step along an axis a new one.
func (c *contact) setImpulse(axis int, impulse float64) {
	if change := impulse - c.impulse[axis]; change != 0 {
		c.push(&c.axes[axis], &c.bodies[0].motion, &c.bodies[1].motion, change)
		c.impulse[axis] = impulse
	}
}

// relax comes nearer to the impulses that let the bodies close their gap in a step and no more, with no bounce.
func (c *contact) relax(dt float64) {
	closing := -c.parting(0) - geom.AtLeast(-c.Depth, 0)/dt
	c.setImpulse(0, geom.AtLeast(c.impulse[0]+closing*c.axes[0].kg, 0))
	var rub r3.Vec
	if c.impulse[0] > 0 {
		rub = r3.Vec{X: c.impulse[1] - c.parting(1)*c.axes[1].kg, Y: c.impulse[2] - c.parting(2)*c.axes[2].kg}
		rub = geom.Limit(rub, c.friction*c.impulse[0])
	}
	c.setImpulse(1, rub.X)
	c.setImpulse(2, rub.Y)
}

// part comes nearer to the shove that takes the bodies some of the way out of each other.
func (c *contact) part(dt float64) {
	const (
		slop    = 0.0005 // m of depth that is left, so that a contact lasts
		share   = 0.2    // of the rest, in a step
		fastest = 3      // m/s
	)
	x, a, b := &c.axes[0], &c.bodies[0].shove, &c.bodies[1].shove
	wanted := geom.AtMost(share*(c.Depth-slop)/dt, fastest)
	if shove := geom.AtLeast(c.shove+(wanted-x.speed(a, b))*x.kg, 0); shove != c.shove {
		c.push(x, a, b, shove-c.shove)
		c.shove = shove
	}
}

// beside reports whether two touches push the same way, from within a distance of one line.
func (t *Touch) beside(other *Touch, distance float64) bool {
	const alike = 0.9 // cosine
	return r3.Dot(t.Normal, other.Normal) > alike &&
		r3.Norm2(r3.Cross(r3.Sub(t.Point, other.Point), t.Normal)) < distance*distance
}

// contacts are those of the present step. They start from the impulses of the last, so that a stack finds its balance.
type contacts struct {
	now, last []contact
	first     map[[2]*Body]int // where those of each pair begin in the last
}

// next begins a step.
func (cs *contacts) next() {
	cs.now, cs.last = cs.last[:0], cs.now
	if cs.first == nil {
		cs.first = map[[2]*Body]int{}
	}
	clear(cs.first)
	for i := len(cs.last) - 1; i >= 0; i-- {
		cs.first[cs.last[i].bodies] = i
	}
}

// add adds some touches of a pair, and keeps the deeper of any two that lie together. A pair's must come in a run.
func (cs *contacts) add(bodies [2]*Body, touches []Touch, surface r3.Vec, friction float64) {
	grain := min(bodies[0].grain, bodies[1].grain)
	for _, t := range touches {
		i := len(cs.now) - 1
		for i >= 0 && cs.now[i].bodies == bodies && !t.beside(&cs.now[i].Touch, grain) {
			i--
		}
		if i < 0 || cs.now[i].bodies != bodies {
			cs.now = append(cs.now, contact{Touch: t, bodies: bodies, surface: surface, friction: friction})
		} else if t.Depth > cs.now[i].Depth+rounding {
			cs.now[i].Touch = t
			cs.now[i].surface = surface
		}
	}
}

// solve changes the motions and the shoves of the bodies.
func (cs *contacts) solve(dt float64) {
	const passes = 10
	for i := range cs.now {
		cs.now[i].prepare()
	}
	for i := range cs.now {
		cs.resume(&cs.now[i])
	}
	for range passes / 2 { // there and back, which favours no side
		for i := range cs.now {
			cs.now[i].relax(dt)
			cs.now[i].part(dt)
		}
		for i := range slices.Backward(cs.now) {
			cs.now[i].relax(dt)
		}
	}
}

// resume gives a contact the impulses that it had in the last step, unless those were of a blow.
func (cs *contacts) resume(c *contact) {
	const blow = 0.5 // m/s
	grain := min(c.bodies[0].grain, c.bodies[1].grain)
	for i := cs.first[c.bodies]; i < len(cs.last) && cs.last[i].bodies == c.bodies; i++ {
		if old := &cs.last[i]; old.impulse[0] > 0 && old.impact < blow && c.beside(&old.Touch, grain) {
			for axis, impulse := range old.impulse {
				c.setImpulse(axis, impulse)
			}
			old.impulse[0] = 0 // so that no other takes it
			return
		}
	}
}
