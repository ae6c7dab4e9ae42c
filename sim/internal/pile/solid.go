package pile

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// plane bounds a solid. Its normal points out.
type plane struct {
	normal r3.Vec
	offset float64
}

func planeThrough(point, normal r3.Vec) plane {
	normal = r3.Scale(1/geom.Length(normal), normal)
	return plane{normal, r3.Dot(normal, point)}
}

// height returns how far outside it a point is.
func (p *plane) height(point r3.Vec) float64 { return r3.Dot(p.normal, point) - p.offset }

// solid is a convex shape: a ball if it has a radius, and otherwise a polyhedron.
type solid struct {
	centre r3.Vec
	radius float64

	corners []r3.Vec
	edges   [][2]int
	faces   []plane
	rims    int // how many of the last faces only bound a flat solid, and push nothing
}

// column returns a prism, or a pyramid, that fills a size about a middle. Four sides make a box.
func column(middle, size r3.Vec, sides int, pointed bool) (s solid) {
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(sides))
		if sides == 4 {
			sin, cos = math.Copysign(1, sin), math.Copysign(1, cos)
		}
		s.corners = append(s.corners, geom.Along(middle, r3.Vec{X: cos * size.X, Y: sin * size.Y, Z: -size.Z}, 0.5))
	}
	s.faces = append(s.faces, planeThrough(s.corners[0], r3.Vec{Z: -1}))
	if pointed {
		s.corners = append(s.corners, r3.Add(middle, r3.Vec{Z: size.Z / 2}))
	} else {
		for i := range sides {
			s.corners = append(s.corners, r3.Add(s.corners[i], r3.Vec{Z: size.Z}))
			s.edges = append(s.edges, [2]int{sides + i, sides + (i+1)%sides})
		}
		s.faces = append(s.faces, planeThrough(s.corners[sides], r3.Vec{Z: 1}))
	}
	for i := range sides {
		next := (i + 1) % sides
		above := min(sides+i, len(s.corners)-1)
		s.edges = append(s.edges, [2]int{i, next}, [2]int{i, above})
		side := r3.Triangle{s.corners[i], s.corners[next], s.corners[above]}
		s.faces = append(s.faces, planeThrough(s.corners[i], side.Normal()))
	}
	return s
}

var triangleEdges = [][2]int{{0, 1}, {1, 2}, {2, 0}}

// setTriangle makes s a flat solid, in the memory that it has. It reports false for a sliver that rounding has left
// with no area, and so with no normal.
func (s *solid) setTriangle(t r3.Triangle) bool {
	normal := t.Normal()
	if r3.Norm2(normal) == 0 {
		return false
	}
	s.corners = append(s.corners[:0], t[:]...)
	s.edges = triangleEdges
	s.faces = append(s.faces[:0], planeThrough(t[0], normal), planeThrough(t[0], r3.Scale(-1, normal)))
	for _, edge := range triangleEdges {
		s.faces = append(s.faces, planeThrough(t[edge[0]], r3.Cross(r3.Sub(t[edge[1]], t[edge[0]]), normal)))
	}
	s.rims = len(triangleEdges)
	return true
}

// setPlaced makes s another solid, turned and moved, in the memory that it has.
func (s *solid) setPlaced(own *solid, position r3.Vec, attitude geom.Rotation) {
	s.centre = r3.Add(position, attitude.Apply(own.centre))
	s.radius = own.radius
	s.edges = own.edges
	s.corners = s.corners[:0]
	for _, corner := range own.corners {
		s.corners = append(s.corners, r3.Add(position, attitude.Apply(corner)))
	}
	s.faces = s.faces[:0]
	for _, face := range own.faces {
		normal := attitude.Apply(face.normal)
		s.faces = append(s.faces, plane{normal, face.offset + r3.Dot(normal, position)})
	}
}

// lowest returns the least height of a polyhedron over a plane.
func (s *solid) lowest(over *plane) float64 {
	least := math.Inf(1)
	for _, corner := range s.corners {
		least = geom.AtMost(least, over.height(corner))
	}
	return least
}

// highestFace returns the face of a polyhedron that a point is furthest outside, and by how much.
func (s *solid) highestFace(point r3.Vec) (face *plane, height float64) {
	face, height = &s.faces[0], math.Inf(-1)
	for i := range s.faces {
		if h := s.faces[i].height(point); h > height {
			face, height = &s.faces[i], h
		}
	}
	return face, height
}

// away returns the direction from a solid to a point, and their distance, which is negative inside it.
func (s *solid) away(point r3.Vec) (direction r3.Vec, distance float64) {
	if s.radius > 0 {
		direction, distance = split(r3.Sub(point, s.centre))
		return direction, distance - s.radius
	}
	face, height := s.highestFace(point)
	if _, beside := s.highestFace(geom.Along(point, face.normal, -height)); height <= 0 || beside < rounding {
		return face.normal, height
	}
	shortest := r3.Vec{X: math.Inf(1)}
	for _, edge := range s.edges {
		along := r3.Sub(s.corners[edge[1]], s.corners[edge[0]])
		out := r3.Sub(point, s.corners[edge[0]])
		out = geom.Along(out, along, -geom.Clamp(r3.Dot(out, along)/r3.Norm2(along), 0, 1))
		if r3.Norm2(out) < r3.Norm2(shortest) {
			shortest = out
		}
	}
	return split(shortest)
}

// split returns the direction and the length of a vector. One with no length gets a slant, so that balls which
// start in one place spill apart instead of making a tower.
func split(v r3.Vec) (direction r3.Vec, length float64) {
	if length = geom.Length(v); length < rounding {
		return r3.Vec{X: 0.48, Y: 0.64, Z: 0.6}, length
	}
	return r3.Scale(1/length, v), length
}
