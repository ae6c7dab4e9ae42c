package scene

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

const maxEdges = 2000 // of one mesh

// side is one side of a triangle: three times the triangle's number, and the corner at which it starts.
type side int32

// ends returns the vertices of a side, the lower first.
func (m *Mesh) ends(s side) (low, high int32) {
	t := &m.triangles[s/3]
	from, to := t[s%3], t[(s+1)%3]
	return min(from, to), max(from, to)
}

// sortedSides returns every side, in the order of their ends. It counts them out by their lower end, which
// needs little memory.
func (m *Mesh) sortedSides() []side {
	sides := make([]side, 3*len(m.triangles))
	next := make([]int32, len(m.vertices)+1) // where the next side of each vertex goes
	for s := range side(len(sides)) {
		low, _ := m.ends(s)
		next[low+1]++
	}
	for i := range m.vertices {
		next[i+1] += next[i]
	}
	for s := range side(len(sides)) {
		low, _ := m.ends(s)
		sides[next[low]] = s
		next[low]++
	}
	first := int32(0)
	for _, end := range next {
		slices.SortFunc(sides[first:end], func(a, b side) int {
			_, highA := m.ends(a)
			_, highB := m.ends(b)
			return cmp.Compare(highA, highB)
		})
		first = end
	}
	return sides
}

// findEdges keeps the longest of the rims and creases.
func (m *Mesh) findEdges() {
	shortest := 0.0 // the square of the length that an edge must pass to be kept
	for sides := m.sortedSides(); len(sides) > 0; {
		low, high := m.ends(sides[0])
		count := 1
		for ; count < len(sides); count++ {
			if otherLow, otherHigh := m.ends(sides[count]); otherLow != low || otherHigh != high {
				break
			}
		}
		edge := [2]r3.Vec{m.vertices[low], m.vertices[high]}
		if squaredLength(edge) > shortest && (count == 1 || m.creased(sides[:count])) {
			m.Edges = append(m.Edges, edge)
		}
		if len(m.Edges) == 2*maxEdges {
			m.sortEdges()
			m.Edges = m.Edges[:maxEdges]
			shortest = squaredLength(m.Edges[maxEdges-1])
		}
		sides = sides[count:]
	}
	if len(m.Edges) == 0 { // it is smooth all over
		for i := 0; i < len(m.triangles); i += 1 + len(m.triangles)/200 {
			m.Edges = append(m.Edges, [2]r3.Vec{m.vertices[m.triangles[i][0]], m.vertices[m.triangles[i][1]]})
		}
	}
	m.sortEdges()
	m.Edges = slices.Clone(m.Edges[:min(maxEdges, len(m.Edges))])
}

// creased reports whether the triangles that share an edge meet at an angle.
func (m *Mesh) creased(sides []side) bool {
	const crease = 0.85 // the cosine of 32°
	normal := r3.Unit(m.normal(m.triangles[sides[0]/3]))
	return slices.ContainsFunc(sides[1:], func(s side) bool {
		return math.Abs(r3.Dot(normal, r3.Unit(m.normal(m.triangles[s/3])))) <= crease
	})
}

func squaredLength(edge [2]r3.Vec) float64 { return r3.Norm2(r3.Sub(edge[0], edge[1])) }

func (m *Mesh) sortEdges() {
	slices.SortStableFunc(m.Edges, func(a, b [2]r3.Vec) int { return cmp.Compare(squaredLength(b), squaredLength(a)) })
}
