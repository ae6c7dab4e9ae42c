package keyview

import (
	"slices"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/gui/widget"
)

const (
	ringRadius = 6  // pixels
	mostNamed  = 50 // targets in sight; more names would hide the stage
)

// ring is the mark of a target on the screen.
type ring struct {
	at   render.Point
	name string
}

// drawNames writes the name of each ring on a plate, with a line to it. A name for which there is no clear place
// is left out.
func (p *painter) drawNames(free render.Rect) {
	const padding = 6 // pixels
	rings := slices.DeleteFunc(p.rings, func(r ring) bool { return !free.Contains(r.at) })
	rings = rings[:min(len(rings), mostNamed)]
	taken := p.keptClear(rings)
	for _, r := range rings {
		plate, found := placeBeside(r.at, p.ui.Width(r.name, render.Small)+padding, free, taken)
		if !found {
			continue
		}
		taken = append(taken, plate)
		nearSide := render.Point{X: geom.Clamp(r.at.X, plate.X, plate.X+plate.W), Y: plate.Centre().Y}
		p.ui.Line(r.at, nearSide, 1, targetColour.Fade(0.7))
		p.ui.Rounded(plate, 3, widget.Night.Fade(0.7))
		p.ui.Say(plate, r.name, render.Small, render.Centre, targetColour)
	}
}

// keptClear returns what no name may cover: the rings, and the grips of the handles.
func (p *painter) keptClear(rings []ring) (areas []render.Rect) {
	round := func(at render.Point, radius float64) render.Rect {
		return render.Rect{X: at.X, Y: at.Y}.Inset(-radius, -radius)
	}
	for _, r := range rings {
		areas = append(areas, round(r.at, ringRadius))
	}
	if position, exists := p.anchor.position(p.editor); exists {
		for _, h := range handlesOf(&p.view, position) {
			areas = append(areas, round(h.grip(), reach))
		}
	}
	return areas
}

// placeBeside returns a plate of some width near a point, which is within an area and clear of what is taken.
func placeBeside(at render.Point, width float64, within render.Rect, taken []render.Rect) (render.Rect, bool) {
	const height, aside = 14, 18 // pixels
	for _, rows := range [...]float64{0, 1, -1, 2, -2, 3, -3} {
		for _, left := range [...]float64{at.X + aside, at.X - aside - width} {
			plate := render.Rect{X: left, Y: at.Y - height/2 + rows*(height+1), W: width, H: height}
			covers := func(other render.Rect) bool {
				shared := plate.Intersect(other)
				return shared.W > 0 && shared.H > 0
			}
			inside := within.Contains(render.Point{X: plate.X, Y: plate.Y}) &&
				within.Contains(render.Point{X: plate.X + plate.W, Y: plate.Y + plate.H})
			if inside && !slices.ContainsFunc(taken, covers) {
				return plate, true
			}
		}
	}
	return render.Rect{}, false
}
