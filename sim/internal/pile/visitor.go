package pile

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/vehicle"
)

// Hit is the hardest contact of a vehicle with a loose body in a step. Its normal points toward the vehicle.
type Hit struct {
	Touch
	Vehicle int     // as it was given to [Pile.Visit]
	Body    int     // its place among those of [Pile.Set]
	Speed   float64 // m/s at which they met
}

// visitor is a vehicle as a body, for one step.
type visitor struct {
	Body
	craft  *vehicle.Vehicle
	number int
}

// Visit has a vehicle, which has made its own move, take part in the next step if it is near a body.
func (p *Pile) Visit(number int, craft *vehicle.Vehicle) {
	reach := craft.Design.Reach
	margin := (geom.Length(craft.Velocity) + geom.Length(craft.Spin)*reach) * craft.Step
	if !slices.ContainsFunc(p.bodies, func(b *Body) bool { return b.near(craft.Position, reach+margin) }) {
		return
	}
	last := len(p.visitors)
	p.visitors = slices.Grow(p.visitors, 1)[:last+1]
	if p.visitors[last] == nil {
		p.visitors[last] = new(visitor)
	}
	v, hull := p.visitors[last], craft.Design.Hull
	v.craft, v.number = craft, number
	v.Body = Body{
		mass: *craft.Mass(), reach: reach + geom.Length(craft.Mass().Centre),
		grain: craft.Design.Thinnest, margin: margin,
		own: v.own[:0], placed: slices.Grow(v.placed[:0], len(hull))[:len(hull)],
	}
	for _, sphere := range hull {
		v.own = append(v.own, solid{centre: r3.Sub(sphere.Position.Vec(), v.mass.Centre), radius: sphere.Radius})
	}
	v.setState(&craft.State)
	v.place()
}

// meet adds the contacts of a visitor, and wakes what it touches.
func (p *Pile) meet(v *visitor, around *Surroundings) {
	met := false
	for _, b := range p.bodies {
		if b.near(v.centre, v.reach+v.margin) && p.touch(&v.Body, b) {
			p.wake(b)
			met = true
		}
	}
	if met { // so that no body presses it through the floor. Its own step has had the friction.
		p.rest(&v.Body, around, 0)
	}
}

// dismiss hands a vehicle what the step has done to it. One that nothing has pushed is left exactly as it was.
func (p *Pile) dismiss(v *visitor, dt float64, hit func(Hit)) {
	var hardest *contact
	force := 0.0
	for i := range p.contacts.now {
		c := &p.contacts.now[i]
		if c.bodies[0] == &v.Body && c.bodies[1] != &p.fixed && c.impulse[0]+c.shove > force {
			hardest, force = c, c.impulse[0]+c.shove
		}
	}
	if hardest == nil {
		return
	}
	v.advance(v.shove, dt)
	v.craft.State = v.State()
	hit(Hit{hardest.Touch, v.number, slices.Index(p.bodies, hardest.bodies[1]), hardest.impact})
}
