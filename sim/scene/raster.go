package scene

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// nearest is the least depth that a camera sees, in metres.
const nearest = 0.02

// Lens is a pinhole camera, which looks along its X with its Z up.
type Lens struct {
	Position      r3.Vec
	Attitude      geom.Rotation
	Focal         float64 // pixels
	Width, Height int
}

// Ray returns the direction through the middle of a pixel, in the camera's frame, at a depth of 1.
func (l *Lens) Ray(column, row int) r3.Vec {
	return r3.Vec{X: 1, Y: (float64(l.Width-1)/2 - float64(column)) / l.Focal, Z: (float64(l.Height-1)/2 - float64(row)) / l.Focal}
}

// Band is some rows of a picture.
type Band struct {
	Top, Rows int
	Nearness  []float32 // the reciprocal of each pixel's depth; 0 or less for the sky
	Seen      []int32   // its place in Surfaces
	Surfaces  []Surface // the first is the floor
}

// painter draws triangles into a band, the nearest first, and skips whatever is hidden or falls between
// pixels. It works on each pixel's ray, so nothing needs clipping and depths are exact.
type painter struct {
	*Lens
	*Band
	view Transform // from the present frame to one where Y/X and Z/X are the column and the row
	area rectangle // of the box that was last judged
}

// rectangle is a range of columns and rows, both ends included.
type rectangle struct{ left, right, top, bottom int }

// Draw fills a band, and reuses its memory.
func (in *Instant) Draw(l *Lens, b *Band) {
	pixels := b.Rows * l.Width
	b.Nearness, b.Seen = slices.Grow(b.Nearness[:0], pixels)[:pixels], slices.Grow(b.Seen[:0], pixels)[:pixels]
	b.Surfaces = append(b.Surfaces[:0], Surface{Normal: r3.Vec{Z: 1}})
	clear(b.Seen)
	down := r3.Scale(-1/geom.AtLeast(l.Position.Z-in.floor, 1e-3), l.Attitude.Undo(r3.Vec{Z: 1}))
	for row := range b.Rows {
		first := r3.Dot(l.Ray(0, b.Top+row), down)
		step := -down.Y / l.Focal
		line := b.Nearness[row*l.Width:][:l.Width]
		for i := range line {
			line[i] = float32(first + step*float64(i))
		}
	}

	pose := Placing(l.Position, l.Attitude, r3.Vec{X: 1, Y: 1, Z: 1})
	project := Transform{
		X: r3.Vec{X: 1, Y: float64(l.Width-1) / 2, Z: float64(l.Height-1) / 2}, Y: r3.Vec{Y: -l.Focal}, Z: r3.Vec{Z: -l.Focal},
	}
	world := project.After(pose.inverse())
	p := painter{Lens: l, Band: b}
	for _, g := range in.groups {
		p.view = world
		p.descend(g.tree, 0, func(item int32) {
			if body := &g.bodies[item]; in.Hidden == nil || !in.Hidden(body) {
				p.view = world.After(body.Place)
				p.descend(body.Mesh.tree, 0, func(item int32) { p.triangle(body, &body.Mesh.triangles[item]) })
				p.view = world
			}
		})
	}
}

// descend visits the items of the leaves that may show.
func (p *painter) descend(t tree, at int32, visit func(item int32)) {
	if len(t) == 0 || !p.shows(&t[at].Box) {
		return
	}
	n := &t[at]
	for item := n.first; item < n.first+n.count; item++ {
		visit(item)
	}
	if n.count == 0 {
		near, far := n.first, n.first+1
		if apart := r3.Sub(t[far].Center(), t[near].Center()); apart.X*p.view.X.X+apart.Y*p.view.Y.X+apart.Z*p.view.Z.X < 0 {
			near, far = far, near
		}
		p.descend(t, near, visit)
		p.descend(t, far, visit)
	}
}

// shows reports whether a box covers the middle of a pixel that has nothing nearer yet.
func (p *painter) shows(box *r3.Box) bool {
	middle, half := p.view.spread(box)
	if middle.X+half.X < nearest {
		return false
	}
	// Measuring each offset from the box's own direction keeps its rectangle tight.
	h := r3.Scale(0.5, box.Size())
	closest := 1 / geom.AtLeast(middle.X-half.X, nearest)
	farthest := 1 / (middle.X + half.X)
	extent := func(of func(r3.Vec) float64, first, last int) (int, int) {
		about := geom.Clamp(of(middle)/geom.AtLeast(middle.X, nearest), float64(first), float64(last))
		off := func(v r3.Vec) float64 { return of(v) - about*v.X }
		reach := math.Abs(off(p.view.X))*h.X + math.Abs(off(p.view.Y))*h.Y + math.Abs(off(p.view.Z))*h.Z
		low, high := off(middle)-reach, off(middle)+reach
		return between(about+min(low*closest, low*farthest), about+max(high*closest, high*farthest), first, last)
	}
	a := &p.area
	a.top, a.bottom = extent(func(v r3.Vec) float64 { return v.Z }, p.Top, p.Top+p.Rows-1)
	if a.top > a.bottom {
		return false
	}
	a.left, a.right = extent(func(v r3.Vec) float64 { return v.Y }, 0, p.Width-1)
	nearness := float32(closest * (1 + 1e-6))
	for row := a.top; row <= a.bottom && a.left <= a.right; row++ {
		for _, drawn := range p.Nearness[(row-p.Top)*p.Width:][a.left : a.right+1] {
			if drawn < nearness {
				return true
			}
		}
	}
	return false
}

// between returns the first and the last whole number from low to high that is also from first to last.
func between(low, high float64, first, last int) (int, int) {
	const slack = 1e-7
	if low > float64(first) {
		first = last + 1 - int(geom.AtLeast(float64(last+1)-low+slack, 0))
	}
	if high < float64(last) {
		last = int(geom.AtLeast(high+1+slack, 0)) - 1
	}
	return first, last
}

func (p *painter) triangle(body *Placed, t *[3]int32) {
	vertices := body.Mesh.vertices
	a := p.view.Point(vertices[t[0]])
	b := p.view.Point(vertices[t[1]])
	c := p.view.Point(vertices[t[2]])
	// With a pixel as (1, column, row), its product with each of these is positive inside, and their sum is its nearness.
	edges := [3]r3.Vec{r3.Cross(b, c), r3.Cross(c, a), r3.Cross(a, b)}
	volume, area := r3.Dot(a, edges[0]), p.area
	if math.Abs(volume) < 1e-20 {
		return
	}
	if a.X > nearest && b.X > nearest && c.X > nearest {
		u, v, w := a.Z/a.X, b.Z/b.X, c.Z/c.X
		area.top, area.bottom = between(min(u, v, w), max(u, v, w), area.top, area.bottom)
	}
	plane := r3.Scale(1/volume, r3.Add(edges[0], r3.Add(edges[1], edges[2])))
	surface := int32(len(p.Surfaces))
	drawn := false
	for row := area.top; row <= area.bottom; row++ {
		low, high := spanOf(&edges, volume, float64(row))
		first, last := between(low, high, area.left, area.right)
		drawn = first <= last && p.fill((row-p.Top)*p.Width, first, last, plane.X+plane.Z*float64(row), plane.Y, surface) || drawn
	}
	if drawn {
		corner := body.Place.Point(vertices[t[0]])
		n := r3.Cross(r3.Sub(body.Place.Point(vertices[t[1]]), corner), r3.Sub(body.Place.Point(vertices[t[2]]), corner))
		p.Surfaces = append(p.Surfaces, Surface{body, r3.Scale(math.Copysign(1/geom.Length(n), r3.Dot(n, r3.Sub(p.Position, corner))), n)})
	}
}

// spanOf returns the columns of a row that lie inside all three edges.
func spanOf(edges *[3]r3.Vec, side, row float64) (low, high float64) {
	low, high = -1, math.MaxInt32
	for i := range edges {
		switch level, slope := edges[i].X+edges[i].Z*row, edges[i].Y; {
		case slope*side > 0:
			low = geom.AtLeast(low, -level/slope)
		case slope*side < 0:
			high = geom.AtMost(high, -level/slope)
		case level*side < 0:
			high = -1
		}
	}
	return low, high
}

func (p *painter) fill(start, first, last int, level, slope float64, surface int32) (drawn bool) {
	line, seen := p.Nearness[start+first:start+last+1], p.Seen[start+first:start+last+1]
	exact := level + slope*float64(first)
	for i, before := range line {
		if nearness := float32(exact); nearness > before && nearness < 1/nearest {
			line[i], seen[i], drawn = nearness, surface, true
		}
		exact += slope
	}
	return drawn
}
