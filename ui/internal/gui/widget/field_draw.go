package widget

import (
	"drone-sim/render"
	"drone-sim/sim/geom"
)

const caretWidth = 1

// textArea returns where a field's text goes.
func (u *UI) textArea(f field) render.Rect {
	inner := f.area.Inset(6, 0)
	if f.unit != "" {
		inner.W -= u.Width(f.unit, render.Small) + 2
	}
	return inner
}

func (u *UI) drawField(f field, c control) {
	edited := u.focus.field == c.id
	edge := Edge
	switch {
	case u.refusal.by == c.id:
		edge = Bad
	case edited:
		edge = Accent
	case c.hovered:
		edge = Faint
	}
	u.Rounded(f.area, corner, edge)
	u.Rounded(f.area.Inset(1, 1), corner-1, Well)
	u.Label(f.area.Inset(5, 0), f.unit, render.Small, render.Right, Faint)

	inner := u.textArea(f)
	switch {
	case edited:
		u.drawEditedText(inner, f.placeholder)
	case f.text == "":
		u.Label(inner, f.placeholder, render.Body, render.Left, Faint)
	case f.short != "" && u.Width(f.text, render.Body) > inner.W:
		u.Label(inner, f.short, render.Body, render.Left, Ink)
	default:
		u.Label(inner, f.text, render.Body, render.Left, Ink)
	}
}

// drawEditedText draws the text with its caret in sight. A composition stands, underlined, in place of the selection.
func (u *UI) drawEditedText(area render.Rect, placeholder string) {
	e := &u.focus
	text := e.text
	caret := e.caret
	from, to := e.selection()
	composition := u.in.Composition
	if composition.Text != "" {
		text = text[:from] + composition.Text + text[to:]
		to = from + len(composition.Text)
		caret = max(from, min(from+composition.Caret, to))
	}

	widthTo := func(place int) float64 { return u.Width(text[:place], render.Body) }
	room := area.W - caretWidth
	e.scrolled = geom.Clamp(e.scrolled, widthTo(caret)-room, widthTo(caret))
	e.scrolled = max(0, min(e.scrolled, widthTo(len(text))-room))
	start := area.X - e.scrolled

	outer := u.Clip(area.Inset(-1, 0).Intersect(u.surface.area))
	marked := area.Inset(0, area.H/2-LineHeight/2)
	marked.X = start + widthTo(from)
	marked.W = widthTo(to) - widthTo(from)
	u.requests.Caret = render.Rect{X: start + widthTo(caret), Y: marked.Y, W: caretWidth, H: marked.H}
	if composition.Text != "" {
		u.Fill(marked.CutBottom(1), Accent)
	} else {
		u.Fill(marked, Accent.Fade(0.35))
	}
	if text == "" {
		u.Label(area.Inset(2, 0), placeholder, render.Body, render.Left, Faint)
	}
	u.Text(render.Point{X: start, Y: area.Centre().Y}, text, render.Body, render.Left, Ink)
	u.Fill(u.requests.Caret, Ink)
	u.Clip(outer)
}
