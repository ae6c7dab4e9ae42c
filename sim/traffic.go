package sim

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/vehicle"
)

// leeway is how far, in metres, a drone may move before the neighbours are listed anew.
const leeway = 0.6

// traffic makes vehicles collide. It lists the pairs that are near each other, and keeps that list for as
// long as no other pair can have met.
type traffic struct {
	stale  atomic.Bool
	sorted []berth
	pairs  [][2]*Drone
}

// berth is where a drone was listed.
type berth struct {
	at           r3.Vec
	along, reach float64
	drone        *Drone
}

func (t *traffic) step(w *World) {
	if len(w.drones) == 1 || w.formation != nil || w.settings.Flight.FlyThrough { // a formation keeps itself apart
		return
	}
	if t.stale.Swap(false) {
		t.list(w.drones)
	}
	for _, pair := range t.pairs {
		if a, b := pair[0], pair[1]; !a.replayed && !b.replayed && !a.craft.Held && !b.craft.Held {
			bump(a, b)
		}
	}
}

func (t *traffic) list(drones []*Drone) {
	slant := r3.Unit(r3.Vec{X: 1, Y: math.Sqrt2, Z: math.Phi}) // no grid lies across it
	if len(t.sorted) != len(drones) {
		t.sorted = t.sorted[:0]
		for _, d := range drones {
			t.sorted = append(t.sorted, berth{drone: d})
		}
	}
	for i := range t.sorted {
		b := &t.sorted[i]
		craft := b.drone.craft
		b.at = craft.Position
		b.reach = craft.Design.Reach + leeway + geom.Length(craft.Velocity)*craft.Step
		b.drone.listedAt = craft.Position
		b.along = r3.Dot(b.at, slant) - b.reach
	}
	slices.SortFunc(t.sorted, func(a, b berth) int {
		if a.along == b.along {
			return a.drone.index - b.drone.index
		}
		return cmp.Compare(a.along, b.along)
	})
	t.pairs = t.pairs[:0]
	for i := range t.sorted {
		a := &t.sorted[i]
		for j := i + 1; j < len(t.sorted) && t.sorted[j].along < a.along+2*a.reach; j++ {
			if b := &t.sorted[j]; r3.Norm2(r3.Sub(a.at, b.at)) < (a.reach+b.reach)*(a.reach+b.reach) {
				t.pairs = append(t.pairs, [2]*Drone{a.drone, b.drone})
			}
		}
	}
}

// bump finds the first instant of the last step at which two hulls met, and makes them collide there.
func bump(a, b *Drone) {
	p, q, dt := a.craft, b.craft, a.world.dt
	apart, closing := r3.Sub(p.Position, q.Position), r3.Scale(dt, r3.Sub(p.Velocity, q.Velocity))
	if a.ghost || b.ghost || geom.Length(apart) > p.Design.Reach+q.Design.Reach+geom.Length(closing) {
		return
	}
	stops := min(1000, math.Ceil(2*geom.Length(closing)/(p.Design.Thinnest+q.Design.Thinnest)+1e-9))
	for stop := 1.0; stop <= stops; stop++ {
		back := dt * (stop/stops - 1)
		c, met := overlap(p, q, r3.Scale(back/dt, closing))
		if !met {
			continue
		}
		p.Position = geom.Along(p.Position, p.Velocity, back)
		q.Position = geom.Along(q.Position, q.Velocity, back)
		c.Point = r3.Add(c.Point, q.Position)
		speed := body.Bump(p.Mass(), q.Mass(), &p.State, &q.State, &c)
		first := len(a.world.scene.Bodies) + 1
		a.report(Contact{
			Object: b.badge.Name, Index: first + b.index,
			Point: c.Point, Normal: c.Normal, Depth: c.Depth, Speed: speed,
		})
		b.report(Contact{
			Object: a.badge.Name, Index: first + a.index,
			Point: c.Point, Normal: r3.Scale(-1, c.Normal), Depth: c.Depth, Speed: speed,
		})
		a.confine()
		b.confine()
		return
	}
}

// overlap returns the deepest contact of p, if it were shifted, on q. Its point is from q's origin.
func overlap(p, q *vehicle.Vehicle, shift r3.Vec) (deepest body.Contact, met bool) {
	for _, own := range p.Design.Hull {
		centre := r3.Add(r3.Add(r3.Sub(p.Position, q.Position), shift), p.Attitude.Apply(own.Position.Vec()))
		for _, other := range q.Design.Hull {
			out := r3.Sub(centre, q.Attitude.Apply(other.Position.Vec()))
			if depth := own.Radius + other.Radius - geom.Length(out); depth > deepest.Depth && r3.Norm2(out) > 0 {
				deepest = body.Contact{Point: geom.Along(centre, r3.Unit(out), -own.Radius), Normal: r3.Unit(out), Depth: depth}
				met = true
			}
		}
	}
	return deepest, met
}
