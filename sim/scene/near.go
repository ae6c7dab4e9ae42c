package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Facet is a triangle in the world.
type Facet struct {
	a, b, c  r3.Vec
	Body     int // its index
	Velocity r3.Vec
}

// Corners returns its three.
func (f *Facet) Corners() [3]r3.Vec { return [3]r3.Vec{f.a, f.b, f.c} }

// Nearest returns its point that is nearest to p.
func (f *Facet) Nearest(p r3.Vec) r3.Vec {
	normal, nearest, least := r3.Cross(r3.Sub(f.b, f.a), r3.Sub(f.c, f.a)), p, math.Inf(1)
	for _, side := range [...][2]*r3.Vec{{&f.a, &f.b}, {&f.b, &f.c}, {&f.c, &f.a}} {
		along, out := r3.Sub(*side[1], *side[0]), r3.Sub(p, *side[0])
		if r3.Dot(r3.Cross(along, out), normal) > 0 {
			continue
		}
		q := geom.Along(*side[0], along, geom.Clamp(r3.Dot(out, along)/r3.Norm2(along), 0, 1))
		if r3.Norm2(r3.Sub(p, q)) < least {
			nearest, least = q, r3.Norm2(r3.Sub(p, q))
		}
	}
	if math.IsInf(least, 1) {
		return geom.Along(p, normal, -r3.Dot(r3.Sub(p, f.a), normal)/r3.Norm2(normal))
	}
	return nearest
}

// Clearance returns a distance from a point, up to most, within which no body ever comes.
func (s *Scene) Clearance(p r3.Vec, most float64) float64 {
	least := most * most
	for g := range s.groups {
		g.tree.search(&least, func(b *r3.Box) float64 { return gap(p, b) }, func(i int32) {
			least = min(least, gap(p, &g.bodies[i].Bounds))
		})
	}
	return math.Sqrt(least)
}

// Facets calls visit for the triangles that may lie within a radius of a point at a time. It does not allocate.
// With nearest set it visits only the nearest of each body.
func (s *Scene) Facets(p r3.Vec, radius, seconds float64, nearest bool, visit func(Facet)) {
	limit := radius * radius
	for g := range s.groups {
		g.tree.search(&limit, func(b *r3.Box) float64 { return gap(p, b) }, func(i int32) {
			g.bodies[i].facets(p, limit, seconds, nearest, visit)
		})
	}
}

func (b *Placed) facets(p r3.Vec, limit, seconds float64, nearest bool, visit func(Facet)) {
	const moment = 0.001 // s over which its velocity is found
	m, place, later := b.Mesh, b.At(seconds), b.At(seconds+moment)
	var best Facet
	key := func(box *r3.Box) float64 {
		middle, half := place.spread(box)
		out := r3.Sub(abs(r3.Sub(p, middle)), half)
		return r3.Norm2(r3.Vec{X: geom.AtLeast(out.X, 0), Y: geom.AtLeast(out.Y, 0), Z: geom.AtLeast(out.Z, 0)})
	}
	m.tree.search(&limit, key, func(i int32) {
		t := m.triangles[i]
		f := Facet{
			a:    place.Point(m.vertices[t[0]]),
			b:    place.Point(m.vertices[t[1]]),
			c:    place.Point(m.vertices[t[2]]),
			Body: b.Index,
		}
		squared := r3.Norm2(r3.Sub(p, f.Nearest(p)))
		if !(squared < limit) {
			return
		}
		const fastest = 20 // m/s; more is a jump, as when goods come round on a conveyor
		if moved := r3.Sub(later.Point(m.vertices[t[0]]), f.a); geom.Length(moved) < fastest*moment {
			f.Velocity = r3.Scale(1/moment, moved)
		}
		if nearest {
			best, limit = f, squared
		} else {
			visit(f)
		}
	})
	if best.Body != 0 {
		visit(best)
	}
}
