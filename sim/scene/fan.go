package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const fanSlack = 1e-6 // m

// Fan casts rays that leave one point within one half plane. It searches the scene once for all of them.
// The zero value is ready for [Fan.Aim].
type Fan struct {
	in                *Instant
	from              r3.Vec
	ahead, up, normal r3.Vec // the first two lie in the half plane
	reach             float64
	cut               []cutBody // of each group, roughly the nearest first
}

// cutBody is a body whose bounds the half plane cuts.
type cutBody struct {
	*Placed
	ahead     float64 // where the cut begins
	low, high float64 // the slopes between which a ray may meet it
}

// Aim chooses the half plane, by the unit direction that leads straight out from its edge and by its unit normal.
func (f *Fan) Aim(in *Instant, from, ahead, normal r3.Vec, reach float64) {
	*f = Fan{in, from, ahead, r3.Cross(ahead, normal), normal, reach, f.cut[:0]}
	spreadAhead, spreadAcross := r3.Scale(0.5, abs(ahead)), r3.Scale(0.5, abs(normal))
	begins := func(b *r3.Box) float64 {
		size := r3.Sub(b.Max, b.Min)
		centre := geom.Along(r3.Sub(b.Min, from), size, 0.5)
		middle, half := r3.Dot(centre, ahead), r3.Dot(size, spreadAhead)+fanSlack
		if middle < -half || math.Abs(r3.Dot(centre, normal)) > r3.Dot(size, spreadAcross)+fanSlack {
			return math.MaxFloat64
		}
		return middle - half
	}
	for _, g := range in.groups {
		g.tree.search(&reach, begins, func(item int32) {
			if b := &g.bodies[item]; in.Hidden == nil || !in.Hidden(b) {
				f.cut = append(f.cut, f.cutOf(b))
			}
		})
	}
}

func (f *Fan) cutOf(b *Placed) cutBody {
	half := r3.Scale(0.5, r3.Sub(b.Bounds.Max, b.Bounds.Min))
	centre := r3.Add(r3.Sub(b.Bounds.Min, f.from), half)
	// Within the plane, adding any of its normal to a direction measures the same. So add as much as leaves out
	// the box's longest side, or a wall that runs past the eye would seem to begin there.
	ahead := f.ahead
	if x, y := half.X*math.Abs(f.normal.X), half.Y*math.Abs(f.normal.Y); x > y {
		ahead = geom.Along(ahead, f.normal, -ahead.X/f.normal.X)
	} else if y > 0 {
		ahead = geom.Along(ahead, f.normal, -ahead.Y/f.normal.Y)
	}
	if !(r3.Norm2(ahead) < 1e6) { // rounding would pass the slack
		ahead = f.ahead
	}
	middle, spread := r3.Dot(centre, ahead), r3.Dot(half, abs(ahead))+fanSlack
	height, thickness := r3.Dot(centre, f.up), r3.Dot(half, abs(f.up))+fanSlack
	perNear, perFar := 1/geom.AtLeast(middle-spread, 1e-30), 1/geom.AtLeast(middle+spread, 1e-30)
	bottom, top := height-thickness, height+thickness
	lowest, highest := geom.AtMost(bottom*perNear, bottom*perFar), geom.AtLeast(top*perNear, top*perFar)
	return cutBody{b, middle - spread, lowest, highest}
}

// Cast is [Instant.Cast] for a direction in the half plane.
func (f *Fan) Cast(along r3.Vec) (Surface, float64) {
	var r ray
	found, nearest := f.in.castFloor(&r, f.from, along, f.reach)
	progress := r3.Dot(along, f.ahead)
	slope := r3.Dot(along, f.up) / progress
	if progress < 1e-6 { // along the edge a slope tells nothing
		slope = math.NaN()
	}
	for i := range f.cut {
		b := &f.cut[i]
		if slope < b.low || slope > b.high || b.ahead > nearest*progress {
			continue
		}
		if r.reach(&b.Bounds) < nearest {
			b.cast(&r, &nearest, &found)
		}
	}
	return found.seen(along, nearest, f.reach)
}
