package scene

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// sculptor gathers the triangles of rounded solids, each with its normals and its material. It is quick enough
// to make a figure's next pose while a frame is drawn.
type sculptor struct {
	material uint16 // of what is added next

	vertices  []r3.Vec
	normals   [][3]float32 // of the vertices
	triangles [][3]int32
	faces     []Face
	pieces    []int // the first triangle of each
}

// reserve makes room for some triangles.
func (s *sculptor) reserve(triangles int) {
	s.vertices = slices.Grow(s.vertices, triangles*2/3)
	s.normals = slices.Grow(s.normals, triangles*2/3)
	s.triangles = slices.Grow(s.triangles, triangles)
	s.faces = slices.Grow(s.faces, triangles)
}

// solid is [sculptor.skin] with a flat lid on each end that is not a point.
func (s *sculptor) solid(sides int, rings []ring) {
	first := int32(len(s.vertices))
	s.skin(sides, rings)
	last := int32(len(s.vertices) - sides)
	for i := int32(2); i < int32(sides) && !rings[len(rings)-1].isPoint(); i++ {
		s.flat(last, last+i-1, last+i)
	}
	for i := int32(2); i < int32(sides) && !rings[0].isPoint(); i++ {
		s.flat(first, first+i, first+i-1)
	}
}

// skin stretches a smooth surface with some sides over some rings. An open end must lie inside another solid, or
// meet another skin, since a triangle is not drawn from behind.
func (s *sculptor) skin(sides int, rings []ring) {
	s.pieces = append(s.pieces, len(s.triangles))
	lower := s.addRing(sides, rings, 0)
	for r := 1; r < len(rings); r++ {
		upper := s.addRing(sides, rings, r)
		for i := range int32(sides) {
			if !rings[r-1].isPoint() {
				s.smooth(lower.corner(i), lower.corner(i+1), upper.corner(i+1))
			}
			if !rings[r].isPoint() {
				s.smooth(lower.corner(i), upper.corner(i+1), upper.corner(i))
			}
		}
		lower = upper
	}
}

// loop is the vertices of a ring.
type loop struct{ first, count int32 }

func (l loop) corner(i int32) int32 { return l.first + i%l.count }

// addRing adds the vertices of one of some rings.
func (s *sculptor) addRing(sides int, rings []ring, index int) loop {
	first := int32(len(s.vertices))
	r := &rings[index]
	before := &rings[max(index-1, 0)]
	after := &rings[min(index+1, len(rings)-1)]
	if r.isPoint() { // only one neighbour is not the ring itself
		s.addVertex(r.middle, r3.Sub(r3.Cross(before.across, before.deep), r3.Cross(after.across, after.deep)))
		return loop{first, 1}
	}
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(sides))
		at := r.at(sin, cos)
		round := geom.Along(r3.Scale(cos, r.deep), r.across, -sin)
		along := r3.Add(towards(before.at(sin, cos), at), towards(at, after.at(sin, cos)))
		s.addVertex(at, r3.Cross(round, along))
	}
	return loop{first, int32(sides)}
}

// towards returns the unit direction from one point to another, or zero if they are one.
func towards(from, to r3.Vec) r3.Vec {
	way := r3.Sub(to, from)
	return r3.Scale(1/(geom.Length(way)+1e-30), way)
}

func (s *sculptor) addVertex(at, normal r3.Vec) {
	s.vertices = append(s.vertices, at)
	s.normals = append(s.normals, faceNormal(normal))
}

// faceNormal returns a direction as a [Face] keeps it.
func faceNormal(direction r3.Vec) [3]float32 {
	n := towards(r3.Vec{}, direction)
	return [3]float32{float32(n.X), float32(n.Y), float32(n.Z)}
}

func (s *sculptor) flat(a, b, c int32) {
	s.triangles = append(s.triangles, [3]int32{a, b, c})
	s.faces = append(s.faces, Face{Material: s.material})
}

func (s *sculptor) smooth(a, b, c int32) {
	s.flat(a, b, c)
	s.faces[len(s.faces)-1].Normals = [3][3]float32{s.normals[a], s.normals[b], s.normals[c]}
}

// box adds the unit cube, as a transform that does not mirror places it.
func (s *sculptor) box(t Transform) {
	s.pieces = append(s.pieces, len(s.triangles))
	first := int32(len(s.vertices))
	for _, v := range Cube().vertices {
		s.addVertex(t.Point(v), r3.Vec{})
	}
	for _, corners := range Cube().triangles {
		s.flat(first+corners[0], first+corners[1], first+corners[2])
	}
}

// dye gives a material to the triangles from one on whose middles pass a test.
func (s *sculptor) dye(first int, material uint16, where func(middle r3.Vec) bool) {
	for i := first; i < len(s.triangles); i++ {
		t := s.triangles[i]
		if where(r3.Triangle{s.vertices[t[0]], s.vertices[t[1]], s.vertices[t[2]]}.Centroid()) {
			s.faces[i].Material = material
		}
	}
}

// mesh returns one that only sensors see, and so has no edges to draw.
func (s *sculptor) mesh() *Mesh {
	m := &Mesh{vertices: s.vertices, triangles: s.triangles, faces: s.faces, closed: true}
	m.tree = make(tree, 1, 1+len(m.triangles)*2/5)
	m.treeInOrder(0, s.pieces, 0, len(m.triangles))
	return m
}

// treeInOrder fills the node of some triangles, among which some pieces begin. It needs no sorting, since what
// a sculptor adds in turn lies together: it halves the pieces, and then the triangles of each.
func (m *Mesh) treeInOrder(at int, pieces []int, first, end int) {
	const leaf = 8
	if end-first <= leaf {
		m.tree[at] = node{m.bounds(m.triangles[first:end]), int32(first), int32(end - first)}
		return
	}
	middle := (first + end) / 2
	half := len(pieces) / 2
	if half > 0 {
		middle = pieces[half]
	}
	children := len(m.tree)
	m.tree = append(m.tree, node{}, node{})
	m.treeInOrder(children, pieces[:half], first, middle)
	m.treeInOrder(children+1, pieces[half:], middle, end)
	m.tree[at] = node{Box: m.tree[children].Box, first: int32(children)}
	grow(&m.tree[at].Box, m.tree[children+1].Min, m.tree[children+1].Max)
}
