package scene

import (
	"math/bits"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"
)

// manyTriangles is the count past which the best tree costs too much to build.
const manyTriangles = 200_000

func (m *Mesh) bounds(triangles [][3]int32) r3.Box {
	box := nowhere
	for _, t := range triangles {
		for _, i := range t {
			grow(&box, m.vertices[i], m.vertices[i])
		}
	}
	return box
}

// buildTree puts the triangles in the order of the tree that is best to search.
func (m *Mesh) buildTree() {
	boxes := make([]r3.Box, len(m.triangles))
	for i := range boxes {
		boxes[i] = m.bounds(m.triangles[i : i+1])
	}
	var order []int32
	m.tree, order = newTree(boxes, 4)
	m.reorder(order)
}

// reorder moves triangle order[i] and its face to place i. It uses up the order.
func (m *Mesh) reorder(order []int32) {
	if m.faces != nil {
		permute(m.faces, slices.Clone(order))
	}
	permute(m.triangles, order)
}

// permute moves item order[i] to place i, with no copy of them all. It uses up the order.
func permute[T any](items []T, order []int32) {
	for start := range order {
		held, at := items[start], start
		for int(order[at]) != start {
			from := int(order[at])
			items[at] = items[from]
			order[at] = int32(at)
			at = from
		}
		items[at] = held
		order[at] = int32(at)
	}
}

// quickBuilder halves space again and again, by sorting triangles along a Z-order curve.
type quickBuilder struct {
	mesh  *Mesh
	order []int32
	keys  []uint64 // each triangle's place on the curve, above its number in the low 32 bits
}

func (m *Mesh) buildQuickTree() {
	b := quickBuilder{m, make([]int32, len(m.triangles)), make([]uint64, len(m.triangles))}
	m.tree = make(tree, 1, 1+len(m.triangles)/4)
	b.build(0, 0, len(m.triangles), 0)
}

func (b *quickBuilder) build(at, first, end, depth int) {
	const leaf = 12
	m := b.mesh
	if end-first <= leaf || depth == maxDepth-1 {
		m.tree[at] = node{m.bounds(m.triangles[first:end]), int32(first), int32(end - first)}
		return
	}
	middle := b.split(first, end)
	children := len(m.tree)
	m.tree = append(m.tree, node{}, node{})
	b.build(children, first, middle, depth+1)
	b.build(children+1, middle, end, depth+1)
	m.tree[at] = node{Box: m.tree[children].Box, first: int32(children)}
	grow(&m.tree[at].Box, m.tree[children+1].Min, m.tree[children+1].Max)
}

// split returns where the second half of some triangles begins.
func (b *quickBuilder) split(first, end int) int {
	keys := b.keys[first:end]
	difference := func() uint64 { return (keys[0] ^ keys[len(keys)-1]) >> 32 }
	if difference() == 0 { // they share a cell of the curve, and need a finer one
		b.sort(first, end)
	}
	if difference() == 0 {
		return (first + end) / 2
	}
	highest := uint64(1) << (31 + bits.Len64(difference()))
	return first + sort.Search(len(keys), func(i int) bool { return keys[i]&highest != 0 })
}

// sort puts some triangles in the order of a curve through the cube round their middles.
func (b *quickBuilder) sort(first, end int) {
	part := Mesh{vertices: b.mesh.vertices, triangles: b.mesh.triangles[first:end]}
	if b.mesh.faces != nil {
		part.faces = b.mesh.faces[first:end]
	}
	middle := func(i int) r3.Vec { return part.bounds(part.triangles[i : i+1]).Center() }
	middles := nowhere
	for i := range part.triangles {
		p := middle(i)
		grow(&middles, p, p)
	}
	size := middles.Size()
	cell := max(size.X, size.Y, size.Z, 1e-9) / 1023
	keys, order := b.keys[first:end], b.order[first:end]
	for i := range keys {
		p := r3.Scale(1/cell, r3.Sub(middle(i), middles.Min))
		keys[i] = (everyThirdBit(p.X)<<2|everyThirdBit(p.Y)<<1|everyThirdBit(p.Z))<<32 | uint64(i)
	}
	slices.Sort(keys)
	for i, key := range keys {
		order[i] = int32(uint32(key))
	}
	part.reorder(order)
}

// everyThirdBit spreads out the ten bits of a number from 0 to 1023.
func everyThirdBit(number float64) uint64 {
	n := uint64(number)
	n = (n | n<<16) & 0x030000ff
	n = (n | n<<8) & 0x0300f00f
	n = (n | n<<4) & 0x030c30c3
	return (n | n<<2) & 0x09249249
}
