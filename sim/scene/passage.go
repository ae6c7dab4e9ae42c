package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Passage is the straight move of a point between two times, in seconds.
type Passage struct {
	From, To   r3.Vec
	Start, End float64
}

// Pierced calls visit for each body whose surface a passage crosses, and each box or cylinder in which it ends.
// Other meshes count as hollow, since one may be a whole hall. A walker counts where it is seen. It does not allocate.
func (s *Scene) Pierced(p Passage, visit func(*Body)) {
	const slack = 1e-6 // m², so that a point that stands still finds the bounds round it
	middle := geom.Between(p.From, p.To, 0.5)
	reach := r3.Norm2(r3.Sub(p.To, middle)) + slack
	for g := range s.groups {
		g.tree.search(&reach, func(b *r3.Box) float64 { return gap(middle, b) }, func(i int32) {
			if body := &g.bodies[i]; body.pierced(p) {
				visit(body.Body)
			}
		})
	}
}

// pierced works in the body's own frame, where a body that moves through the point is found too.
func (b *Placed) pierced(p Passage) bool {
	const fastest = 20 // m/s; more is a jump, as when goods come round on a conveyor
	first, last := b.inverse, b.inverse
	if b.Motion != nil {
		before, after := b.Shown(p.Start), b.Shown(p.End)
		if geom.Length(r3.Sub(after.Origin, before.Origin)) > fastest*(p.End-p.Start) {
			before = after
		}
		first, last = before.inverse(), after.inverse()
	}
	from, to := first.Point(p.From), last.Point(p.To)
	if b.Mesh.holds(to) {
		return true
	}
	if from == to {
		return false
	}
	var r ray
	r.set(from, r3.Sub(to, from))
	share := 1.0
	_, hit := b.Mesh.cast(&r, &share)
	return hit
}

// holds reports whether a point is inside a mesh that is known to be solid.
func (m *Mesh) holds(p r3.Vec) bool {
	const half = 0.5
	p = abs(p)
	switch m {
	case Cube():
		return max(p.X, p.Y, p.Z) < half
	case Cylinder():
		return max(math.Hypot(p.X, p.Y), p.Z) < half
	}
	return false
}
