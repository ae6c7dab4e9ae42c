package scene

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Mesh is a surface of triangles, which are seen from both sides. It never changes, and bodies may share it.
type Mesh struct {
	vertices  []r3.Vec
	triangles [][3]int32
	Edges     [][2]r3.Vec // where it creases or ends, the longest first

	tree tree
	cube bool // it is the unit cube, which a ray can meet without its triangles
}

// NewMesh joins vertices that coincide, and drops triangles with no area.
func NewMesh(vertices []r3.Vec, triangles [][3]int32) (*Mesh, error) {
	const farthest = 1e9
	m, joined, known := &Mesh{}, make([]int32, len(vertices)), make(map[r3.Vec]int32, len(vertices))
	for i, v := range vertices {
		if !(geom.Length(v) < farthest) {
			return nil, errors.New("has a vertex that is not finite, or is far too far away")
		}
		index, seen := known[v]
		if !seen {
			index = int32(len(m.vertices))
			known[v] = int32(len(m.vertices))
			m.vertices = append(m.vertices, v)
		}
		joined[i] = index
	}
	var kept [][3]int32
	var boxes []r3.Box
	for _, t := range triangles {
		if min(t[0], t[1], t[2]) < 0 || int(max(t[0], t[1], t[2])) >= len(vertices) {
			return nil, errors.New("has a face with a vertex that does not exist")
		}
		t = [3]int32{joined[t[0]], joined[t[1]], joined[t[2]]}
		if r3.Norm2(m.normal(t)) > 0 {
			box := nowhere
			for _, i := range t {
				grow(&box, m.vertices[i], m.vertices[i])
			}
			kept, boxes = append(kept, t), append(boxes, box)
		}
	}
	if len(kept) == 0 {
		return nil, errors.New("has no faces")
	}
	var order []int32
	m.tree, order = newTree(boxes, 4)
	for _, i := range order {
		m.triangles = append(m.triangles, kept[i])
	}
	m.findEdges()
	return m, nil
}

// normal is as long as twice the triangle's area.
func (m *Mesh) normal(t [3]int32) r3.Vec {
	a := m.vertices[t[0]]
	return r3.Cross(r3.Sub(m.vertices[t[1]], a), r3.Sub(m.vertices[t[2]], a))
}

func (m *Mesh) findEdges() {
	const crease, most = 0.85, 2000 // the cosine of 32°
	type side struct {
		ends     uint64
		triangle int32
	}
	sides := make([]side, 0, 3*len(m.triangles))
	for i, t := range m.triangles {
		for j, from := range t {
			sides = append(sides, side{uint64(min(from, t[(j+1)%3]))<<32 | uint64(max(from, t[(j+1)%3])), int32(i)})
		}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.ends, b.ends) })
	for i := 0; i < len(sides); {
		first, count := sides[i], 0
		flat, normal := true, r3.Unit(m.normal(m.triangles[first.triangle]))
		for ; i < len(sides) && sides[i].ends == first.ends; i, count = i+1, count+1 {
			flat = flat && math.Abs(r3.Dot(normal, r3.Unit(m.normal(m.triangles[sides[i].triangle])))) > crease
		}
		if count == 1 || !flat {
			m.Edges = append(m.Edges, [2]r3.Vec{m.vertices[first.ends>>32], m.vertices[uint32(first.ends)]})
		}
	}
	if len(m.Edges) == 0 { // it is smooth all over
		for i := 0; i < len(m.triangles); i += 1 + len(m.triangles)/200 {
			m.Edges = append(m.Edges, [2]r3.Vec{m.vertices[m.triangles[i][0]], m.vertices[m.triangles[i][1]]})
		}
	}
	m.sortEdges()
	m.Edges = slices.Clone(m.Edges[:min(most, len(m.Edges))])
}

func (m *Mesh) sortEdges() {
	slices.SortStableFunc(m.Edges, func(a, b [2]r3.Vec) int {
		return cmp.Compare(r3.Norm2(r3.Sub(b[0], b[1])), r3.Norm2(r3.Sub(a[0], a[1])))
	})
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
