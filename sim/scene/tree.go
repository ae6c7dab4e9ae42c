package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// maxDepth bounds the stack of a search, whatever the geometry.
const maxDepth = 48

// tree is a bounding volume hierarchy. Its first node is the root; an empty one has none.
type tree []node

// node is a leaf with count items from first on, or else has its two children at first.
type node struct {
	r3.Box
	first, count int32
}

// newTree splits by the surface area heuristic. It returns the order in which its leaves count the boxes.
func newTree(boxes []r3.Box, leaf int) (tree, []int32) {
	order := make([]int32, len(boxes))
	for i := range order {
		order[i] = int32(i)
	}
	if len(boxes) == 0 {
		return nil, order
	}
	t := make(tree, 1, 2*len(boxes)/leaf+1)
	var build func(at, first, end, depth int)
	build = func(at, first, end, depth int) {
		n := node{Box: nowhere, first: int32(first), count: int32(end - first)}
		for _, i := range order[first:end] {
			grow(&n.Box, boxes[i].Min, boxes[i].Max)
		}
		t[at] = n
		if end-first <= leaf || depth == maxDepth-1 {
			return
		}
		middle, children := first+split(boxes, order[first:end]), len(t)
		t[at].first, t[at].count, t = int32(children), 0, append(t, node{}, node{})
		build(children, first, middle, depth+1)
		build(children+1, middle, end, depth+1)
	}
	build(0, 0, len(boxes), 0)
	return t, order
}

// split reorders some items into two groups, and returns the size of the first.
func split(boxes []r3.Box, items []int32) int {
	const bins = 12
	centres := nowhere
	for _, i := range items {
		grow(&centres, boxes[i].Center(), boxes[i].Center())
	}
	size := centres.Size()
	var along r3.Vec // gives the bin of a centre
	least, cut := math.Inf(1), 0
	for _, axis := range [...]r3.Vec{{X: bins / size.X}, {Y: bins / size.Y}, {Z: bins / size.Z}} {
		if !(r3.Norm2(axis) < 1e20) {
			continue
		}
		var counts [bins]float64
		var bounds [bins]r3.Box
		for b := range bounds {
			bounds[b] = nowhere
		}
		for _, i := range items {
			b := min(bins-1, int(r3.Dot(r3.Sub(boxes[i].Center(), centres.Min), axis)))
			counts[b]++
			grow(&bounds[b], boxes[i].Min, boxes[i].Max)
		}
		if cost, at := cheapestCut(counts[:], bounds[:]); cost < least {
			least, cut, along = cost, at, axis
		}
	}
	first := 0
	for at, i := range items {
		if int(r3.Dot(r3.Sub(boxes[i].Center(), centres.Min), along)) < cut {
			items[at], items[first], first = items[first], i, first+1
		}
	}
	if first == 0 || first == len(items) {
		return len(items) / 2
	}
	return first
}

func cheapestCut(counts []float64, bounds []r3.Box) (least float64, cut int) {
	cost := func(b r3.Box, count float64) float64 {
		s := b.Size()
		return count * (s.X*s.Y + s.Y*s.Z + s.Z*s.X)
	}
	var after [16]float64
	box, count := nowhere, 0.0
	for i := len(counts) - 1; i > 0; i-- {
		grow(&box, bounds[i].Min, bounds[i].Max)
		count += counts[i]
		after[i] = cost(box, count)
	}
	box, count, least = nowhere, 0, math.Inf(1)
	for i := 1; i < len(counts); i++ {
		grow(&box, bounds[i-1].Min, bounds[i-1].Max)
		count += counts[i-1]
		if cost(box, count)+after[i] < least {
			least, cut = cost(box, count)+after[i], i
		}
	}
	return least, cut
}

// search visits the items of the leaves whose box, and whose parents' boxes, have a key below a limit that
// visit may lower. Of two children it takes the one with the lower key first.
func (t tree) search(limit *float64, key func(*r3.Box) float64, visit func(item int32)) {
	type entry struct {
		node int32
		key  float64
	}
	if len(t) == 0 {
		return
	}
	var stack [maxDepth + 1]entry
	stack[0] = entry{0, key(&t[0].Box)}
	for top := 0; top >= 0; top-- {
		n := &t[stack[top].node]
		if !(stack[top].key < *limit) {
			continue
		}
		for item := n.first; item < n.first+n.count; item++ {
			visit(item)
		}
		if n.count == 0 {
			far := entry{n.first, key(&t[n.first].Box)}
			near := entry{n.first + 1, key(&t[n.first+1].Box)}
			if far.key < near.key {
				far, near = near, far
			}
			stack[top], stack[top+1], top = far, near, top+2
		}
	}
}

// ray is a half line, whose direction need not be of unit length.
type ray struct{ from, along, per r3.Vec }

func (r *ray) set(from, along r3.Vec) {
	per := func(v float64) float64 { // never infinite, which would give NaN on a box's face
		if v*v < 1e-200 {
			return 1e100
		}
		return 1 / v
	}
	r.from = from
	r.along = along
	r.per = r3.Vec{X: per(along.X), Y: per(along.Y), Z: per(along.Z)}
}

// span returns how far along the ray it is inside a box, if enter is not past leave.
func (r *ray) span(b *r3.Box) (enter, leave float64) {
	x0, x1 := (b.Min.X-r.from.X)*r.per.X, (b.Max.X-r.from.X)*r.per.X
	y0, y1 := (b.Min.Y-r.from.Y)*r.per.Y, (b.Max.Y-r.from.Y)*r.per.Y
	z0, z1 := (b.Min.Z-r.from.Z)*r.per.Z, (b.Max.Z-r.from.Z)*r.per.Z
	return max(min(x0, x1), min(y0, y1), min(z0, z1)), min(max(x0, x1), max(y0, y1), max(z0, z1))
}

// reach returns how far along the ray it meets a box, or a great distance. It is span with a way out after
// two axes, which is where most boxes are missed.
func (r *ray) reach(b *r3.Box) float64 {
	const slack = 1 + 1e-12
	x0, x1, y0, y1 := b.Min.X, b.Max.X, b.Min.Y, b.Max.Y
	if r.per.X < 0 {
		x0, x1 = x1, x0
	}
	if r.per.Y < 0 {
		y0, y1 = y1, y0
	}
	enter := max((x0-r.from.X)*r.per.X, (y0-r.from.Y)*r.per.Y)
	leave := min((x1-r.from.X)*r.per.X, (y1-r.from.Y)*r.per.Y)
	if leave < 0 || enter > leave*slack {
		return math.MaxFloat64
	}
	z0, z1 := b.Min.Z, b.Max.Z
	if r.per.Z < 0 {
		z0, z1 = z1, z0
	}
	enter, leave = max(enter, (z0-r.from.Z)*r.per.Z), min(leave, (z1-r.from.Z)*r.per.Z)
	if leave < 0 || enter > leave*slack {
		return math.MaxFloat64
	}
	return enter
}
