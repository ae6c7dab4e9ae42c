package widget

import (
	"drone-sim/render"
	"drone-sim/sim/geom"
)

const (
	margin        = 12 // round a form; the scroll bar is in the right one
	wheelStep     = 45 // pixels a notch
	shortestThumb = 20
)

// scroll is how far some content is scrolled, and how tall it is.
type scroll struct{ offset, height float64 }

// Scroll begins a surface that holds a form of any height. Each name keeps its own place.
func (u *UI) Scroll(name string, area render.Rect, describe func(*Form)) {
	u.Surface(name, area)
	s := u.scrolls[name] // with the height of the last tick
	u.scrollBar(area, &s)
	u.scrolls[name] = s

	top := area.Y - s.offset
	form := Form{UI: u, rowStart: len(u.controls)}
	form.rest = render.Rect{X: area.X + margin, Y: top + margin - Gap, W: area.W - 2*margin}
	describe(&form)
	form.endRow()

	s = u.scrolls[name] // a row may have been revealed
	s.height = form.rest.Y - top + margin
	u.scrolls[name] = s
}

// scrollBar scrolls an area by the wheel, and by a bar at its right.
func (u *UI) scrollBar(area render.Rect, s *scroll) {
	bar := render.Rect{X: area.X + area.W - margin, Y: area.Y + Gap, W: margin, H: area.H - 2*Gap}
	moved, _ := u.Drag(bar, "Scroll bar")
	hidden := s.height - area.H
	if hidden <= 0 {
		s.offset = 0
		return
	}
	thumb := bar.Inset(4, 0)
	thumb.H = max(shortestThumb, bar.H*area.H/s.height)
	travel := max(1, bar.H-thumb.H)
	s.offset += moved.Y * hidden / travel
	if u.pointsAt(area) {
		s.offset -= u.in.Wheel * wheelStep
	}
	s.offset = geom.Clamp(s.offset, 0, hidden)
	u.Rounded(thumb.Add(0, travel*s.offset/hidden), 2, Faint)
}

// reveal scrolls the present form, if there is one, so that an area is in sight from the next tick.
func (u *UI) reveal(area render.Rect) {
	s, scrolls := u.scrolls[u.surface.name]
	if !scrolls {
		return
	}
	sight := u.surface.area.Inset(0, Gap)
	below := max(0, area.Y+area.H-sight.Y-sight.H)
	above := max(0, sight.Y-area.Y)
	s.offset += below - above
	u.scrolls[u.surface.name] = s
}
