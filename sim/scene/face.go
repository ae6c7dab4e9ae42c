package scene

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"
)

// maxCutSteps bounds the work on the concave faces of one file, which grows with the square of their corners.
// It is enough for a face of 10,000 corners, or for 10,000 faces of 100.
const maxCutSteps = 200_000_000

var errIntricate = errors.New("its concave faces have too many corners; export the mesh as triangles")

// faceCutter cuts faces into triangles. Its zero value is ready, and it keeps its memory from face to face.
type faceCutter struct {
	ring   []corner
	inward []int // the corners that are not convex; only they can lie within an ear
	steps  int
	cuts   [][3]int // the triangles of the last face, by the places of their corners in it
}

// corner is a vertex of a face, in a plane in which the face runs anticlockwise.
type corner struct {
	r2.Vec
	vertex        int32
	before, after int
}

// appendTriangles adds the triangles that cover a face, and no more than that face.
func (c *faceCutter) appendTriangles(to [][3]int32, vertices []r3.Vec, face []int32) ([][3]int32, error) {
	c.cuts = c.cuts[:0]
	if len(face) == 3 {
		c.cuts = append(c.cuts, [3]int{0, 1, 2})
		return append(to, [3]int32(face)), nil
	}
	c.flatten(vertices, face)
	at, left := 1, len(face)
	// A whole round with no ear means that the face crosses itself. Any cut is then as good as another.
	for misses := 0; left >= 3; {
		here := c.ring[at]
		if left == 3 || misses > left || c.isEar(at) {
			to = append(to, [3]int32{c.ring[here.before].vertex, here.vertex, c.ring[here.after].vertex})
			c.cuts = append(c.cuts, [3]int{here.before, at, here.after})
			c.ring[here.before].after = here.after
			c.ring[here.after].before = here.before
			if misses <= left {
				misses = 0
			}
			left--
			c.inward = slices.DeleteFunc(c.inward, func(i int) bool { return i == at || c.turn(i) > 0 })
		} else {
			misses++
		}
		if c.steps += 1 + len(c.inward); c.steps > maxCutSteps {
			return to, errIntricate
		}
		at = here.after
	}
	return to, nil
}

// flatten makes the ring of a face, as seen along the axis that is nearest to its normal.
func (c *faceCutter) flatten(vertices []r3.Vec, face []int32) {
	var normal r3.Vec
	origin := vertices[face[0]]
	for i := 2; i < len(face); i++ {
		normal = r3.Add(normal, r3.Cross(r3.Sub(vertices[face[i-1]], origin), r3.Sub(vertices[face[i]], origin)))
	}
	across, up := r3.Vec{X: 1}, r3.Vec{Y: 1}
	if size := abs(normal); size.X > max(size.Y, size.Z) {
		across = r3.Vec{Z: 1}
	} else if size.Y > size.Z {
		up = r3.Vec{Z: 1}
	}
	if r3.Dot(r3.Cross(across, up), normal) < 0 {
		across, up = up, across
	}
	c.ring = c.ring[:0]
	for i, vertex := range face {
		p := r3.Sub(vertices[vertex], origin)
		flat := r2.Vec{X: r3.Dot(p, across), Y: r3.Dot(p, up)}
		c.ring = append(c.ring, corner{flat, vertex, (i + len(face) - 1) % len(face), (i + 1) % len(face)})
	}
	c.inward = c.inward[:0]
	for i := range c.ring {
		if c.turn(i) <= 0 {
			c.inward = append(c.inward, i)
		}
	}
}

// leftOf is positive if p is to the left of the line from a to b.
func leftOf(a, b, p r2.Vec) float64 { return r2.Cross(r2.Sub(b, a), r2.Sub(p, a)) }

// turn is positive at a convex corner.
func (c *faceCutter) turn(at int) float64 {
	here := &c.ring[at]
	return leftOf(c.ring[here.before].Vec, here.Vec, c.ring[here.after].Vec)
}

// isEar reports whether the triangle of a corner and its neighbours can be cut off.
func (c *faceCutter) isEar(at int) bool {
	if turn := c.turn(at); turn <= 0 {
		return turn == 0 // it has no area
	}
	before, tip, after := c.ring[c.ring[at].before].Vec, c.ring[at].Vec, c.ring[c.ring[at].after].Vec
	for _, i := range c.inward {
		p := c.ring[i].Vec
		within := leftOf(after, before, p) >= 0 && leftOf(before, tip, p) >= 0 && leftOf(tip, after, p) >= 0
		if within && p != before && p != tip && p != after { // a face with a hole passes some points twice
			return false
		}
	}
	return true
}
