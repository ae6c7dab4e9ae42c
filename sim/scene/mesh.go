package scene

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Mesh is a surface of triangles, which are seen from both sides. It never changes, and bodies may share it.
type Mesh struct {
	vertices  []r3.Vec
	triangles [][3]int32
	faces     []Face      // one for each triangle, or none
	Edges     [][2]r3.Vec // where it creases or ends, the longest first

	tree   tree
	cube   bool // it is the unit cube, which a ray can meet without its triangles
	closed bool // it is made of solids whose triangles run anticlockwise, seen from outside
}

// NewMesh joins vertices that coincide, and drops triangles with no area.
func NewMesh(vertices []r3.Vec, triangles [][3]int32) (*Mesh, error) {
	return NewFacedMesh(vertices, triangles, nil)
}

// NewFacedMesh is [NewMesh] with a face for each triangle, or with none.
func NewFacedMesh(vertices []r3.Vec, triangles [][3]int32, faces []Face) (*Mesh, error) {
	const farthest = 1e9
	if faces != nil && len(faces) != len(triangles) {
		return nil, errors.New("has not as many faces as triangles")
	}
	if slices.ContainsFunc(vertices, func(v r3.Vec) bool { return !(geom.Length(v) < farthest) }) {
		return nil, errors.New("has a vertex that is not finite, or is far too far away")
	}
	for _, t := range triangles {
		if min(t[0], t[1], t[2]) < 0 || int(max(t[0], t[1], t[2])) >= len(vertices) {
			return nil, errors.New("has a face with a vertex that does not exist")
		}
	}
	m := newJoiner(vertices).mesh(slices.Clone(triangles), slices.Clone(faces), len(triangles) > manyTriangles)
	if m == nil {
		return nil, errors.New("has no faces")
	}
	return m, nil
}

// Triangles returns how many it has.
func (m *Mesh) Triangles() int { return len(m.triangles) }

// Bounds returns the box round it.
func (m *Mesh) Bounds() r3.Box { return m.tree[0].Box }

// normal is as long as twice the triangle's area.
func (m *Mesh) normal(t [3]int32) r3.Vec {
	a := m.vertices[t[0]]
	return r3.Cross(r3.Sub(m.vertices[t[1]], a), r3.Sub(m.vertices[t[2]], a))
}

// cast lowers reach to where a ray meets the mesh, if it does so sooner, and then returns the normal there.
func (m *Mesh) cast(r *ray, reach *float64) (normal r3.Vec, hit bool) {
	if m.cube {
		return castCube(r, &m.tree[0].Box, reach)
	}
	m.tree.search(reach, r.reach, func(item int32) {
		const slack = 1e-9 // so that no ray slips between two triangles
		t := &m.triangles[item]
		a := m.vertices[t[0]]
		ab, ac, out := r3.Sub(m.vertices[t[1]], a), r3.Sub(m.vertices[t[2]], a), r3.Sub(r.from, a)
		n, turn := r3.Cross(ab, ac), r3.Cross(out, r.along)
		per := -1 / r3.Dot(r.along, n)
		u, v, distance := r3.Dot(ac, turn)*per, -r3.Dot(ab, turn)*per, r3.Dot(out, n)*per
		if u >= -slack && v >= -slack && u+v <= 1+slack && distance >= 0 && distance < *reach {
			*reach, normal, hit = distance, n, true
		}
	})
	return normal, hit
}

func castCube(r *ray, cube *r3.Box, reach *float64) (normal r3.Vec, hit bool) {
	distance, leave := r.span(cube)
	if distance > leave {
		return normal, false
	}
	if distance < 0 {
		distance = leave
	}
	if distance < 0 || distance >= *reach {
		return normal, false
	}
	*reach = distance
	switch p := abs(geom.Along(r.from, r.along, distance)); {
	case p.X >= p.Y && p.X >= p.Z:
		return r3.Vec{X: 1}, true
	case p.Y >= p.Z:
		return r3.Vec{Y: 1}, true
	}
	return r3.Vec{Z: 1}, true
}
