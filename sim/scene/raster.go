package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// fewVertices is the most that a mesh has if going through all of its triangles is quicker than its tree.
const fewVertices = 160

// painter draws triangles into a band, the nearest first, and skips whatever is hidden or falls between
// samples. It works on each sample's ray, so nothing needs clipping and depths are exact.
type painter struct {
	lens        *Lens
	band        *Band
	whole       rectangle            // the band's columns and lines
	shifts      [FineSamples]float64 // columns by which each line's samples lie to the right, in turn
	fixedShifts [FineSamples]int64   // the same in fixed point
	margin      float64              // the largest of them
	closest     float64              // m of depth within which nothing is drawn
	world       Transform            // from the world to a frame where Y/X and Z/X are the column and the line

	view Transform // the same from the present frame
	area rectangle // of the box that was last judged
	body *Placed
	back float64 // the sign of the volume of a triangle that faces away and cannot show; 0 if all can

	corners [fewVertices]viewed
}

// rectangle is a range of columns and lines, both ends included.
type rectangle struct{ left, right, top, bottom int }

// viewed is a vertex in the view.
type viewed struct {
	r3.Vec
	line float64 // NaN if it is not in front
}

func (p *painter) paint(in *Instant) {
	for _, g := range in.groups {
		p.view = p.world
		p.descend(g.tree, 0, func(item int32) {
			if body := &g.bodies[item]; in.Hidden == nil || !in.Hidden(body) {
				p.paintBody(body)
				p.view = p.world
			}
		})
	}
}

func (p *painter) paintBody(body *Placed) {
	mesh := body.Mesh
	p.body = body
	p.view = p.world.After(body.Place)
	p.back = 0
	if outside := gap(p.lens.Position, &body.Bounds) > 4*p.closest*p.closest; mesh.closed && outside {
		p.back = math.Copysign(1, p.view.volume())
	}
	if len(mesh.vertices) > fewVertices {
		p.descend(mesh.tree, 0, func(item int32) {
			t := &mesh.triangles[item]
			a, b, c := p.corner(mesh.vertices[t[0]]), p.corner(mesh.vertices[t[1]]), p.corner(mesh.vertices[t[2]])
			p.triangle(item, &a, &b, &c)
		})
		return
	}
	for i, v := range mesh.vertices {
		p.corners[i] = p.corner(v)
	}
	for i, t := range mesh.triangles {
		p.triangle(int32(i), &p.corners[t[0]], &p.corners[t[1]], &p.corners[t[2]])
	}
}

func (p *painter) corner(vertex r3.Vec) viewed {
	v := p.view.Point(vertex)
	if v.X > p.closest {
		return viewed{v, v.Z / v.X}
	}
	return viewed{v, math.NaN()}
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
		ahead := r3.Vec{X: p.view.X.X, Y: p.view.Y.X, Z: p.view.Z.X}
		if r3.Dot(r3.Sub(t[far].Center(), t[near].Center()), ahead) < 0 {
			near, far = far, near
		}
		p.descend(t, near, visit)
		p.descend(t, far, visit)
	}
}

// shows reports whether a box covers a sample that has nothing nearer yet.
func (p *painter) shows(box *r3.Box) bool {
	v := &p.view
	half := r3.Scale(0.5, r3.Sub(box.Max, box.Min))
	middle := v.Point(r3.Add(box.Min, half))
	depths := r3.Vec{X: v.X.X, Y: v.Y.X, Z: v.Z.X}
	thickness := r3.Dot(abs(depths), half)
	if middle.X+thickness < p.closest {
		return false
	}
	closest := 1 / geom.AtLeast(middle.X-thickness, p.closest)
	farthest := 1 / (middle.X + thickness)
	perDepth := 1 / geom.AtLeast(middle.X, p.closest)
	// Measuring each offset from the box's own direction keeps its rectangle tight.
	extent := func(place float64, axes r3.Vec, margin float64, first, last int) (int, int) {
		about := geom.Clamp(place*perDepth, float64(first), float64(last))
		offset := place - about*middle.X
		reach := r3.Dot(abs(geom.Along(axes, depths, -about)), half)
		low := geom.AtMost((offset-reach)*closest, (offset-reach)*farthest)
		high := geom.AtLeast((offset+reach)*closest, (offset+reach)*farthest)
		return between(about+low-margin, about+high+margin, first, last)
	}
	a := &p.area
	a.top, a.bottom = extent(middle.Z, r3.Vec{X: v.X.Z, Y: v.Y.Z, Z: v.Z.Z}, 0, p.whole.top, p.whole.bottom)
	if a.top > a.bottom {
		return false
	}
	a.left, a.right = extent(middle.Y, r3.Vec{X: v.X.Y, Y: v.Y.Y, Z: v.Z.Y}, p.margin, 0, p.whole.right)
	return a.left <= a.right && p.open(float32(closest*(1+1e-6)))
}

// open reports whether a sample of the area has less than a nearness.
func (p *painter) open(nearness float32) bool {
	a := &p.area
	for line := a.top; line <= a.bottom; line++ {
		for _, drawn := range p.band.Nearness[(line-p.whole.top)*p.lens.Width:][a.left : a.right+1] {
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

func (p *painter) triangle(item int32, a, b, c *viewed) {
	area := p.area
	if inFront := !math.IsNaN(a.line + b.line + c.line); inFront {
		highest := geom.AtMost(a.line, geom.AtMost(b.line, c.line))
		lowest := geom.AtLeast(a.line, geom.AtLeast(b.line, c.line))
		if area.top, area.bottom = between(highest, lowest, area.top, area.bottom); area.top > area.bottom {
			return
		}
	}
	// With a sample as (1, column, line), its product with each edge is positive inside, and their sum is its nearness.
	opposite := r3.Cross(b.Vec, c.Vec)
	volume := r3.Dot(a.Vec, opposite)
	if math.Abs(volume) < 1e-20 || volume*p.back > 0 {
		return
	}
	edges := [3]r3.Vec{opposite, r3.Cross(c.Vec, a.Vec), r3.Cross(a.Vec, b.Vec)}
	plane := r3.Scale(1/volume, r3.Add(edges[0], r3.Add(edges[1], edges[2])))
	var o outline
	o.set(&edges, volume, &area)
	if p.fill(&o, &area, plane) && p.band.Seen != nil {
		p.band.Surfaces = append(p.band.Surfaces, p.surface(item))
	}
}

func (p *painter) surface(item int32) Surface {
	s := Surface{Body: p.body, triangle: item}
	a, b, c := s.Corners()
	n := r3.Cross(r3.Sub(b, a), r3.Sub(c, a))
	s.Normal = r3.Scale(math.Copysign(1/geom.Length(n), r3.Dot(n, r3.Sub(p.lens.Position, a))), n)
	return s
}
