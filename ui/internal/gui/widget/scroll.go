package widget

import (
	"drone-sim/render"
	"drone-sim/sim/geom"
)

const (
	margin    = 12 // round a form
	wheelStep = 45 // pixels a notch
)

// scroll is how far a form is scrolled, and how tall it was at the last tick.
type scroll struct{ offset, height float64 }

// Scroll begins a surface that holds a form of any height. Each name keeps its own place.
func (u *UI) Scroll(name string, area render.Rect, describe func(*Form)) {
	u.Surface(name, area)
	if u.scrolls == nil {
		u.scrolls = map[string]scroll{}
	}
	s := u.scrolls[name]
	bar := render.Rect{X: area.X + area.W - margin, Y: area.Y + Gap, W: margin, H: area.H - 2*Gap}
	moved, _ := u.Drag(bar, "Scroll bar")
	s.offset += moved.Y * s.height / bar.H
	if u.pointsAt(area) {
		s.offset -= u.in.Wheel * wheelStep
	}
	s.offset = geom.Clamp(s.offset, 0, max(0, s.height-area.H))
	u.scrolls[name] = s
	if s.height > area.H {
		u.Rounded(render.Rect{X: bar.X + 4, Y: bar.Y + bar.H*s.offset/s.height, W: 4, H: bar.H * area.H / s.height}, 2, Faint)
	}

	top := area.Y - s.offset
	form := Form{UI: u, rest: render.Rect{X: area.X + margin, Y: top + margin - Gap, W: area.W - 2*margin}, rowStart: u.last.index}
	describe(&form)
	form.endRow()
	u.scrolls[name] = scroll{u.scrolls[name].offset, form.rest.Y - top + margin}
}

// reveal scrolls the present form, if there is one, so that an area is in sight from the next tick.
func (u *UI) reveal(area render.Rect) {
	if s, scrolls := u.scrolls[u.last.surface]; scrolls {
		s.offset += max(0, area.Y+area.H+Gap-u.clip.Y-u.clip.H) - max(0, u.clip.Y+Gap-area.Y)
		u.scrolls[u.last.surface] = s
	}
}
