package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Columns are in fixed point while a triangle is filled, since whole numbers are compared without a branch.
const (
	fractionBits = 28
	oneColumn    = 1 << fractionBits
	flattest     = 1 << 18 // columns for each line; an edge past it counts as level
	offScreen    = 1 << 33 // columns from which no edge comes back
)

// outline is the edges of a triangle that bound its lines on the left, and those on the right.
type outline struct{ lefts, rights [3]slant }

// slant is an edge, as its column on the first line and the columns that it moves by in each.
type slant struct{ column, step int64 }

// set takes three edges whose insides have a sign. One that is level narrows the area instead.
func (o *outline) set(edges *[3]r3.Vec, sign float64, area *rectangle) {
	for i := range edges {
		if e := &edges[i]; level(e) {
			narrow(area, e, sign)
		}
	}
	for i := range edges {
		o.lefts[i].column = -offScreen * oneColumn
		o.rights[i].column = offScreen * oneColumn
		e := &edges[i]
		if level(e) {
			continue
		}
		per := -1 / e.Y
		column := geom.Clamp((e.X+e.Z*float64(area.top))*per, -offScreen, offScreen)
		s := slant{int64(column * oneColumn), int64(e.Z * per * oneColumn)}
		if e.Y*sign > 0 {
			o.lefts[i] = s
		} else {
			o.rights[i] = s
		}
	}
}

func level(edge *r3.Vec) bool { return math.Abs(edge.Y)*flattest <= math.Abs(edge.Z) }

// narrow keeps the lines on which any of the area is inside a level edge.
func narrow(area *rectangle, edge *r3.Vec, sign float64) {
	column := area.left
	if edge.Y*sign > 0 {
		column = area.right
	}
	base, slope := edge.X+edge.Y*float64(column), edge.Z
	switch {
	case slope*sign > 0:
		area.top, area.bottom = between(-base/slope, math.MaxInt32, area.top, area.bottom)
	case slope*sign < 0:
		area.top, area.bottom = between(-1, -base/slope, area.top, area.bottom)
	case base*sign < 0:
		area.bottom = area.top - 1
	}
}

// span returns the columns between the edges, some lines after the first.
func (o *outline) span(lines int64) (low, high int64) {
	l, r := &o.lefts, &o.rights
	low = max(l[0].column+l[0].step*lines, l[1].column+l[1].step*lines, l[2].column+l[2].step*lines)
	high = min(r[0].column+r[0].step*lines, r[1].column+r[1].step*lines, r[2].column+r[2].step*lines)
	return low, high
}

// fill draws a plane within an outline, and reports whether any of it shows.
func (p *painter) fill(o *outline, area *rectangle, plane r3.Vec) (drawn bool) {
	surface := int32(len(p.band.Surfaces))
	limit := float32(1 / p.closest)
	overlap := int64(32 + area.bottom - area.top) // more than rounding adds up to, so that neighbours leave no gap
	for line := area.top; line <= area.bottom; line++ {
		low, high := o.span(int64(line - area.top))
		fixed := p.fixedShifts[line&(FineSamples-1)]
		first := max(int((low-fixed-overlap+oneColumn-1)>>fractionBits), area.left)
		last := min(int((high-fixed+overlap)>>fractionBits), area.right)
		if first > last {
			continue
		}
		start := (line-p.whole.top)*p.lens.Width + first
		samples := p.band.Nearness[start:][:last-first+1]
		exact := plane.X + plane.Z*float64(line) + plane.Y*(float64(first)+p.shifts[line&(FineSamples-1)])
		if p.band.Seen == nil {
			raise(samples, exact, plane.Y, limit)
		} else if cover(samples, p.band.Seen[start:], exact, plane.Y, limit, surface) {
			drawn = true
		}
	}
	return drawn
}

// cover gives a surface those samples at which it is the nearest, and reports whether there were any.
func cover(samples []float32, seen []int32, exact, slope float64, limit float32, surface int32) (drawn bool) {
	seen = seen[:len(samples)]
	for i, before := range samples {
		if nearness := float32(exact); nearness > before && nearness < limit {
			samples[i] = nearness
			seen[i] = surface
			drawn = true
		}
		exact += slope
	}
	return drawn
}

// raise is cover for nearness alone.
func raise(samples []float32, exact, slope float64, limit float32) {
	for i, before := range samples {
		if nearness := float32(exact); nearness > before && nearness < limit {
			samples[i] = nearness
		}
		exact += slope
	}
}
