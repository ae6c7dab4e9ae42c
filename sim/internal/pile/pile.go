// Package pile moves loose bodies, which fall, slide, stack and are pushed. It finds the impulses of their contacts
// by relaxing each in turn.
package pile

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/scene"
)

const (
	rounding   = 1e-6 // m
	friction   = 0.5  // Coulomb coefficient
	rolling    = 0.05 // the same for a ball that rolls
	maxSpeed   = 50   // m/s
	maxSpin    = 50   // rad/s
	calmSpeed  = 0.01 // m/s
	sleepAfter = 0.5  // s of calm, from which a body stands exactly still
	maxFacets  = 1024 // near one body in one step; the rest of a very fine mesh adds nothing
)

// Surroundings are what bodies rest on, and cannot move.
type Surroundings struct {
	Scene *scene.Scene
	Time  float64 // s, of the scene
	Floor float64 // its height
}

// Pile is some loose bodies. Its zero value has none.
type Pile struct {
	bodies   []*Body
	visitors []*visitor // of this step, and beyond its length the memory of earlier ones
	contacts contacts
	fixed    Body // stands for the surroundings
	steps    int

	touches  []Touch // scratch
	triangle solid   // scratch
}

// Set replaces the bodies, and wakes them all, since what bore them may have gone.
func (p *Pile) Set(bodies []*Body) {
	*p = Pile{bodies: bodies, fixed: Body{attitude: geom.Identity(), grain: math.Inf(1)}}
	for _, b := range bodies {
		b.calm = 0
	}
}

// Step advances the bodies by some seconds, with the vehicles that have been given to [Pile.Visit] since the last
// step. It reports whether any body is awake, and so may have moved.
func (p *Pile) Step(around *Surroundings, dt float64, hit func(Hit)) (awake bool) {
	p.contacts.next()
	p.wakeDisturbed(around)
	for _, v := range p.visitors {
		p.meet(v, around)
	}
	for i, b := range p.bodies {
		if b.asleep() {
			continue
		}
		awake = true
		b.motion.linear.Z -= geom.Gravity * dt
		for _, other := range p.bodies[:i] {
			if !other.asleep() && b.near(other.centre, other.reach+other.margin) {
				p.touch(b, other)
			}
		}
		p.rest(b, around, friction)
	}
	p.contacts.solve(dt)
	p.resistRolling()
	for _, v := range p.visitors {
		p.dismiss(v, dt, hit)
	}
	p.visitors = p.visitors[:0]
	for _, b := range p.bodies {
		if !b.asleep() {
			b.move(around.Floor, dt)
		}
	}
	return awake
}

// wakeDisturbed wakes the bodies round each that moves, and those that something in the scene comes up to.
func (p *Pile) wakeDisturbed(around *Surroundings) {
	const turns = 8 // steps from one look of a sleeping body to the next
	p.steps++
	for i, b := range p.bodies {
		approached := false
		if b.asleep() && (p.steps+i)%turns == 0 {
			around.Scene.Facets(b.centre, b.reach+body.Skin, around.Time, true, func(f scene.Facet) {
				approached = approached || f.Velocity != r3.Vec{}
			})
		}
		if b.stirred || approached {
			p.wake(b)
		}
	}
}

// wake spreads from neighbour to neighbour, so bodies that may lean on each other sleep and wake together.
func (p *Pile) wake(b *Body) {
	b.calm = 0
	for _, other := range p.bodies {
		if other.calm > 0 && b.near(other.centre, other.reach+other.margin) {
			p.wake(other)
		}
	}
}

// touch adds the contacts of two bodies, and reports whether there are any.
func (p *Pile) touch(a, b *Body) bool {
	p.touches = p.touches[:0]
	for i := range a.placed {
		p.touches = appendTouches(p.touches, &a.placed[i], &b.placed[0], body.Skin+a.margin+b.margin)
	}
	p.contacts.add([2]*Body{a, b}, p.touches, r3.Vec{}, friction)
	return len(p.touches) > 0
}

// rest adds the contacts of a body with the floor and the scene.
func (p *Pile) rest(b *Body, around *Surroundings, friction float64) {
	pair := [2]*Body{b, &p.fixed}
	margin := body.Skin + b.margin
	for i := range b.placed {
		p.touches = appendFloor(p.touches[:0], &b.placed[i], around.Floor, margin)
		p.contacts.add(pair, p.touches, r3.Vec{}, friction)
	}
	facets := 0
	around.Scene.Facets(b.centre, b.reach+margin, around.Time, false, func(f scene.Facet) {
		facets++
		if facets > maxFacets || !p.triangle.setTriangle(f.Corners()) {
			return
		}
		for i := range b.placed {
			p.touches = appendTouches(p.touches[:0], &b.placed[i], &p.triangle, margin)
			p.contacts.add(pair, p.touches, f.Velocity, friction)
		}
	})
}

// resistRolling slows the spin of each body by how hard it is pressed, or a ball would roll for ever.
func (p *Pile) resistRolling() {
	for i := range p.contacts.now {
		c := &p.contacts.now[i]
		for _, b := range c.bodies {
			if isBall := len(b.own) == 1 && b.own[0].radius > 0; isBall {
				most := geom.Length(b.spun(r3.Vec{Z: rolling * b.reach * c.impulse[0]}))
				b.motion.angular = r3.Sub(b.motion.angular, geom.Limit(b.motion.angular, most))
			}
		}
	}
}

// move ends the step of a loose body.
func (b *Body) move(floor, dt float64) {
	b.motion = twist{geom.Limit(b.motion.linear, maxSpeed), geom.Limit(b.motion.angular, maxSpin)}
	b.advance(b.motion, dt)
	b.advance(b.shove, dt)
	b.centre.Z = max(b.centre.Z, floor) // whatever weighs on it
	b.place()
	speed := b.speed(b.motion)
	b.margin = (speed + geom.Gravity*dt) * dt
	b.stirred = speed+b.speed(b.shove) > calmSpeed
	b.shove = twist{}
	b.calm += dt
	if b.asleep() {
		b.motion = twist{}
	}
}
