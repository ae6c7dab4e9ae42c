package pile

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Touch is a point at which two solids meet, or nearly do.
type Touch struct {
	Point  r3.Vec
	Normal r3.Vec  // toward the first solid
	Depth  float64 // m; negative for a gap
}

// appendTouches appends those of two solids whose gap is under a margin.
func appendTouches(found []Touch, a, b *solid, margin float64) []Touch {
	if a.radius == 0 && b.radius == 0 {
		return appendOverlap(found, a, b, margin)
	}
	ball, other, sign := a, b, 1.0
	if a.radius == 0 {
		ball, other, sign = b, a, -1
	}
	direction, distance := other.away(ball.centre)
	if distance > ball.radius+margin {
		return found
	}
	point := geom.Along(ball.centre, direction, -ball.radius)
	return append(found, Touch{point, r3.Scale(sign, direction), ball.radius - distance})
}

// appendFloor is [appendTouches] for a solid and the floor at a height.
func appendFloor(found []Touch, s *solid, floor, margin float64) []Touch {
	lowest := s.corners
	if s.radius > 0 {
		lowest = []r3.Vec{r3.Sub(s.centre, r3.Vec{Z: s.radius})}
	}
	for _, point := range lowest {
		if point.Z < floor+margin {
			found = append(found, Touch{point, r3.Vec{Z: 1}, floor - point.Z})
		}
	}
	return found
}

// appendOverlap appends the corners of the space that two polyhedra would share if they were closer by a margin.
// Those are the ends of the part of each edge that lies in the other polyhedron.
func appendOverlap(found []Touch, a, b *solid, margin float64) []Touch {
	normal, near := partingDirection(a, b, margin)
	if !near {
		return found
	}
	reverse := r3.Scale(-1, normal)
	topOfB := plane{normal, -b.lowest(&plane{normal: reverse})}
	bottomOfA := plane{reverse, -a.lowest(&plane{normal: normal})}
	for _, pair := range [...][2]*solid{{a, b}, {b, a}} {
		corners := pair[0].corners
		for _, edge := range pair[0].edges {
			ends, inside := pair[1].clip(corners[edge[0]], corners[edge[1]], normal, margin)
			for i := 0; inside && i < len(ends); i++ {
				found = append(found, Touch{ends[i], normal, a.exit(ends[i], &bottomOfA) + b.exit(ends[i], &topOfB)})
			}
		}
	}
	return found
}

// partingDirection returns the normal of the face along which a leaves b soonest, if they are within a margin.
// Of those that are nearly as good it takes the most upright, so that a body slides over the seams of what bears it.
func partingDirection(a, b *solid, margin float64) (normal r3.Vec, near bool) {
	const uprightBonus = 0.003 // m
	best := math.Inf(-1)
	for _, side := range [...]struct {
		own, other *solid
		sign       float64
	}{{b, a, 1}, {a, b, -1}} {
		for i := range side.own.faces {
			face := &side.own.faces[i]
			gap := side.other.lowest(face)
			if gap > margin {
				return normal, false
			}
			score := geom.AtMost(gap, 0) + uprightBonus*math.Abs(face.normal.Z)
			if score > best && i < len(side.own.faces)-side.own.rims {
				best, normal = score, r3.Scale(side.sign, face.normal)
			}
		}
	}
	return normal, true
}

// clip returns the part of a line that is in a polyhedron, if that is stretched by a margin along a direction.
func (s *solid) clip(from, to, direction r3.Vec, margin float64) (ends [2]r3.Vec, inside bool) {
	first, last := 0.0, 1.0
	for i := range s.faces {
		face := &s.faces[i]
		slack := rounding + margin*math.Abs(r3.Dot(face.normal, direction))
		start, end := face.height(from)-slack, face.height(to)-slack
		switch {
		case start > 0 && end > 0:
			return ends, false
		case start > 0:
			first = geom.AtLeast(first, start/(start-end))
		case end > 0:
			last = geom.AtMost(last, start/(start-end))
		}
	}
	return [2]r3.Vec{geom.Between(from, to, first), geom.Between(from, to, last)}, first <= last
}

// exit returns how far a point must go to leave a polyhedron, along the normal of a plane that bounds it.
func (s *solid) exit(point r3.Vec, bound *plane) float64 {
	const grazing = 0.3 // a cosine under which a face says little of the distance
	distance := -bound.height(point)
	for i := range s.faces {
		if cos := r3.Dot(s.faces[i].normal, bound.normal); cos > grazing {
			distance = geom.AtMost(distance, -s.faces[i].height(point)/cos)
		}
	}
	return distance
}
