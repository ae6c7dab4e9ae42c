package shade

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// housing is how far ahead of a light things begin to cast shadows, in metres. A head shines from inside its own body.
const housing = 0.6

// shadow is the nearness of what a light sees.
type shadow struct {
	nearness            []float32
	side                int
	texel               float32 // m across one, for each metre of depth
	depth, column, line gauge   // the last two are times the depth
}

func newShadow(lens *scene.Lens, eye r3.Vec, nearness []float32) *shadow {
	t := lens.Projection()
	at := t.Point(eye)
	return &shadow{
		nearness: nearness, side: lens.Width, texel: float32(1 / lens.Focal),
		depth:  newGauge(r3.Vec{X: t.X.X, Y: t.Y.X, Z: t.Z.X}, r3.Vec{}, at.X),
		column: newGauge(r3.Vec{X: t.X.Y, Y: t.Y.Y, Z: t.Z.Y}, r3.Vec{}, at.Y),
		line:   newGauge(r3.Vec{X: t.X.Z, Y: t.Y.Z, Z: t.Z.Z}, r3.Vec{}, at.Z),
	}
}

// passes returns the share of the light that reaches a point on a surface. It weighs three by three texels, so
// an edge is soft. The point is lifted off its surface, which would else shade itself.
func (s *shadow) passes(point, normal vec) float32 {
	const lift = 1.6 // texels
	texel := s.texel * s.depth.at(point)
	point = point.along(normal, lift*texel)
	depth := s.depth.at(point)
	per := 1 / depth
	column, line := s.column.at(point)*per-0.5, s.line.at(point)*per-0.5
	last := float32(s.side - 2)
	if inside := column >= 0 && column < last && line >= 0 && line < last; !inside {
		return 1
	}
	left, top := int(column), int(line)
	own := per * (1 + s.texel)
	first := top*s.side + left
	upper := [3]float32(s.nearness[first:])
	middle := [3]float32(s.nearness[first+s.side:])
	lower := [3]float32(s.nearness[first+2*s.side:])
	if upper[0] < own && upper[2] < own && middle[1] < own && lower[0] < own && lower[2] < own {
		return 1
	}
	across, down := tent(column-float32(left)), tent(line-float32(top))
	return vec{openness(&upper, own, across), openness(&middle, own, across), openness(&lower, own, across)}.dot(down)
}

// tent returns the weights of three texels, at a share of the way through the middle one.
func tent(share float32) vec {
	first, last := 0.5*(1-share)*(1-share), 0.5*share*share
	return vec{first, 1 - first - last, last}
}

// openness sums the weights of those of three texels that are not nearer than a point.
func openness(texels *[3]float32, own float32, weights vec) (sum float32) {
	if texels[2] < own {
		sum += weights.z
	}
	if texels[1] < own {
		sum += weights.y
	}
	if texels[0] < own {
		sum += weights.x
	}
	return sum
}

// spotLens returns the lens that takes in the whole of a beam.
func spotLens(s *Source) scene.Lens {
	const texelsPerRadian, least, most = 600, 96, 384
	side := geom.Clamp(texelsPerRadian*s.Angle, least, most)
	if s.Moves { // all of it is drawn for each frame
		side = geom.Clamp(side/2, least, most/2)
	}
	focal := (side/2 - 3) / math.Tan(s.Angle/2)
	attitude := geom.Facing(s.Along)
	return scene.Lens{Position: s.From, Attitude: attitude, Focal: focal, Width: int(side), Height: int(side)}
}

// sunLens returns a lens that takes in a box from so far away that its rays are as good as parallel.
func sunLens(box r3.Box, toSun r3.Vec, most float64) scene.Lens {
	const finest, remote = 0.02, 100 // m in a texel; radii of the box
	radius := max(geom.Length(box.Size())/2, 1)
	// Whole steps of size and place keep the texels still under a box that moves, so edges do not crawl.
	texel := finest * math.Pow(1.25, math.Ceil(math.Log(max(2*radius/(most-8)/finest, 1))/math.Log(1.25)))
	side := 2 * (int(radius/texel) + 4)
	attitude := geom.Facing(r3.Scale(-1, toSun))
	middle := attitude.Undo(box.Center())
	middle.Y -= math.Remainder(middle.Y, texel)
	middle.Z -= math.Remainder(middle.Z, texel)
	distance := remote * texel * most / 2
	position := geom.Along(attitude.Apply(middle), toSun, distance)
	return scene.Lens{Position: position, Attitude: attitude, Focal: distance / texel, Width: side, Height: side}
}

// boundsNear returns the box round the bodies, as far as they are within the sun's reach of a point.
func boundsNear(in *scene.Instant, point r3.Vec) (box r3.Box, found bool) {
	const reach = 120 // m
	corner := r3.Vec{X: reach, Y: reach, Z: reach}
	near := r3.Box{Min: r3.Sub(point, corner), Max: r3.Add(point, corner)}
	for b := range in.Bodies() {
		part := r3.Box{Min: geom.Inside(b.Bounds.Min, near), Max: geom.Inside(b.Bounds.Max, near)}
		overlaps := geom.Inside(part.Min, b.Bounds) == part.Min
		if !overlaps || hides(in, b) {
			continue
		}
		if !found {
			box, found = part, true
		}
		box.Min = r3.Vec{X: min(box.Min.X, part.Min.X), Y: min(box.Min.Y, part.Min.Y), Z: min(box.Min.Z, part.Min.Z)}
		box.Max = r3.Vec{X: max(box.Max.X, part.Max.X), Y: max(box.Max.Y, part.Max.Y), Z: max(box.Max.Z, part.Max.Z)}
	}
	return box, found
}
