package scene

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Fan casts rays that leave one point within one half plane. It searches the scene once for all of them.
// The zero value is ready for [Fan.Aim].
type Fan struct {
	in          *Instant
	from, ahead r3.Vec
	reach       float64
	cut         []cutBody // the nearest first
}

// cutBody is a body whose bounds the half plane cuts, and how far ahead they begin.
type cutBody struct {
	*Placed
	ahead float64
}

// Aim chooses the half plane, by the unit direction that leads straight out from its edge and by its unit normal.
func (f *Fan) Aim(in *Instant, from, ahead, normal r3.Vec, reach float64) {
	const slack = 1e-6 // m
	*f = Fan{in, from, ahead, reach, f.cut[:0]}
	spreadAhead, spreadAcross := r3.Scale(0.5, abs(ahead)), r3.Scale(0.5, abs(normal))
	begins := func(b *r3.Box) float64 {
		size := r3.Sub(b.Max, b.Min)
		centre := geom.Along(r3.Sub(b.Min, from), size, 0.5)
		middle, half := r3.Dot(centre, ahead), r3.Dot(size, spreadAhead)+slack
		if middle < -half || math.Abs(r3.Dot(centre, normal)) > r3.Dot(size, spreadAcross)+slack {
			return math.MaxFloat64
		}
		return middle - half
	}
	for _, g := range in.groups {
		g.tree.search(&reach, begins, func(item int32) {
			if b := &g.bodies[item]; in.Hidden == nil || !in.Hidden(b) {
				f.cut = append(f.cut, cutBody{b, begins(&b.Bounds)})
			}
		})
	}
	slices.SortFunc(f.cut, func(a, b cutBody) int { return cmp.Compare(a.ahead, b.ahead) })
}

// Cast is [Instant.Cast] for a direction in the half plane.
func (f *Fan) Cast(along r3.Vec) (Surface, float64) {
	var r ray
	found, nearest := f.in.castFloor(&r, f.from, along, f.reach)
	progress := r3.Dot(along, f.ahead)
	for _, b := range f.cut {
		if b.ahead > nearest*progress {
			break
		}
		if r.reach(&b.Bounds) < nearest {
			b.cast(&r, &nearest, &found)
		}
	}
	return found.seen(along, nearest, f.reach)
}
