package scene

import (
	"iter"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// OwnBounds returns the box round the body along its own axes, in metres from its origin.
func (p *Placed) OwnBounds() r3.Box {
	frame := standing(p.Place.Origin, p.Place.Attitude())
	own := frame.inverse().After(p.Place)
	return own.bounds(p.Mesh.tree[0].Box)
}

// CornersIn yields the corners of the body's triangles in the world, after cutting them to the view of a lens.
func (p *Placed) CornersIn(l *Lens) iter.Seq[r3.Vec] {
	across, up := float64(l.Width)/2/l.Focal, float64(l.Height)/2/l.Focal
	inwards := [...]r3.Vec{{X: 1}, {X: across, Y: 1}, {X: across, Y: -1}, {X: up, Z: 1}, {X: up, Z: -1}}
	offsets := [len(inwards)]float64{nearest}
	camera := standing(l.Position, l.Attitude)
	view := camera.inverse().After(p.Place)
	return func(yield func(r3.Vec) bool) {
		var polygon, spare []r3.Vec
		for _, t := range p.Mesh.triangles {
			polygon = polygon[:0]
			for _, vertex := range t {
				polygon = append(polygon, view.Point(p.Mesh.vertices[vertex]))
			}
			for i, inward := range inwards {
				polygon, spare = appendCut(spare[:0], polygon, inward, offsets[i]), polygon
			}
			for _, corner := range polygon {
				if !yield(camera.Point(corner)) {
					return
				}
			}
		}
	}
}

// appendCut appends the part of a convex polygon whose product with a direction is at least an offset.
func appendCut(kept, polygon []r3.Vec, inward r3.Vec, offset float64) []r3.Vec {
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		a, b := r3.Dot(from, inward)-offset, r3.Dot(to, inward)-offset
		if a >= 0 {
			kept = append(kept, from)
		}
		if (a >= 0) != (b >= 0) {
			kept = append(kept, geom.Between(from, to, a/(a-b)))
		}
	}
	return kept
}

// Covers counts the pixels that the body would cover alone, in the picture that lies some whole pictures right of a
// lens's own and some below it. It needs a zero for each pixel to draw on, and leaves them zeros.
func (p *Placed) Covers(l *Lens, right, below int, zeros []float32) (pixels int) {
	shift := Scaling(1)
	shift.X.Y, shift.X.Z = float64(-right*l.Width), float64(-below*l.Height)
	world := shift.After(l.Projection())
	alone := painter{lens: l, band: &Band{Nearness: zeros}, world: world, view: world, closest: nearest}
	alone.whole = rectangle{right: l.Width - 1, bottom: l.Height - 1}
	if !alone.shows(&p.Bounds) {
		return 0
	}
	area := alone.area
	alone.paintBody(p)
	// The boxes of a turned mesh's tree may reach past the area, but its triangles do so only by rounding.
	for line := max(area.top-1, 0); line <= min(area.bottom+1, l.Height-1); line++ {
		drawn := zeros[line*l.Width:][max(area.left-1, 0):min(area.right+2, l.Width)]
		for _, nearness := range drawn {
			if nearness > 0 {
				pixels++
			}
		}
		clear(drawn)
	}
	return pixels
}
