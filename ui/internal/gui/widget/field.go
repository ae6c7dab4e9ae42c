package widget

import (
	"errors"
	"math"
	"strconv"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// field is one line of text that a person can edit.
type field struct {
	name, text  string
	short       string // shown while it is not edited, if the text is too exact to read
	placeholder string
	unit        string
	take        func(text string) error
}

// field reports that a text was taken: on Enter, or when the field is left with a change in it.
func (u *UI) field(area render.Rect, f field) (taken bool) {
	t, e := u.control(area, f.name, f.text), &u.edit
	e.drawn = append(e.drawn, u.last)
	switch {
	case e.field == u.last:
		taken = u.runEditor(area, f, t)
	case e.field == id{} && (t.held || e.next == u.last):
		e.focus(u.last, f.text)
		u.reveal(area)
	}
	u.drawField(area, f, t)
	return taken
}

func (u *UI) runEditor(area render.Rect, f field, t touch) (taken bool) {
	e := &u.edit
	for _, char := range u.in.Typed {
		e.insert(char)
	}
	leaving, entered := u.in.Pressed && !t.held, false
	if u.in.Pressed && t.held {
		e.caret, e.selected = u.caretAt(area, f), false
	}
	for _, key := range u.in.Keys {
		switch key {
		case Escape:
			e.field, u.refusal = id{}, refusal{}
			return false
		case Enter:
			entered = true
		case Tab:
			e.from, e.step, leaving = e.field, 1, true
		case BackTab:
			e.from, e.step, leaving = e.field, -1, true
		default:
			e.strike(key)
		}
	}
	if text := string(e.text); entered || leaving && text != e.original {
		u.use()
		err := f.take(text)
		u.Refuse(err)
		if err != nil && entered {
			e.selected = true
			return false
		}
		taken = err == nil
	}
	if entered || leaving {
		e.field = id{}
	}
	return taken
}

// textArea returns where a field's text goes, and where it starts so that the caret is in sight.
func (u *UI) textArea(area render.Rect, f field) (inner render.Rect, start float64) {
	inner = area.Inset(6, 0)
	if f.unit != "" {
		inner.W -= u.Width(f.unit, render.Small) + 2
	}
	if u.edit.field != u.last {
		return inner, inner.X
	}
	return inner, inner.X - max(0, u.Width(string(u.edit.text[:u.edit.caret]), render.Body)-inner.W+1)
}

func (u *UI) caretAt(area render.Rect, f field) int {
	_, x := u.textArea(area, f)
	for i, char := range u.edit.text {
		width := u.Width(string(char), render.Body)
		x += width
		if u.in.Pointer.X < x-width/2 {
			return i
		}
	}
	return len(u.edit.text)
}

func (u *UI) drawField(area render.Rect, f field, t touch) {
	e, edge := &u.edit, Edge
	switch {
	case u.refusal.by == u.last:
		edge = Bad
	case e.field == u.last:
		edge = Accent
	case t.over:
		edge = Faint
	}
	u.Rounded(area, corner, edge)
	u.Rounded(area.Inset(1, 1), corner-1, Well)
	u.Label(area.Inset(5, 0), f.unit, render.Small, render.Right, Faint)
	inner, start := u.textArea(area, f)
	switch {
	case e.field == u.last:
		before := u.Clip(inner.Inset(-1, 0).Intersect(u.clip))
		mark := render.Rect{X: start + u.Width(string(e.text[:e.caret]), render.Body), Y: inner.Y + 4, W: 1, H: inner.H - 8}
		u.Fill(mark, Ink)
		if e.selected {
			u.Fill(render.Rect{X: start, Y: mark.Y, W: u.Width(string(e.text), render.Body), H: mark.H}, Accent.Fade(0.35))
		}
		u.Text(render.Point{X: start, Y: inner.Centre().Y}, string(e.text), render.Body, render.Left, Ink)
		u.Clip(before)
	case f.text == "":
		u.Label(inner, f.placeholder, render.Body, render.Left, Faint)
	case f.short != "" && u.Width(f.text, render.Body) > inner.W:
		u.Label(inner, f.short, render.Body, render.Left, Ink)
	default:
		u.Label(inner, f.text, render.Body, render.Left, Ink)
	}
}

// TextField edits a line of text.
func (u *UI) TextField(area render.Rect, name string, value *string, placeholder string) bool {
	return u.field(area, field{name: name, text: *value, placeholder: placeholder, take: func(text string) error {
		*value = text
		return nil
	}})
}

// Number is what a number field can edit.
type Number interface{ int | int64 | float64 }

// NumberField edits a number. It takes a decimal comma, and refuses anything outside the range.
func NumberField[T Number](u *UI, area render.Rect, name string, value *T, span setting.Range) bool {
	now := float64(*value)
	f := field{name: name, text: setting.Format(now), short: strconv.FormatFloat(now, 'g', 4, 64), unit: span.Unit}
	if math.Abs(now) >= 0.1 {
		f.short = setting.Format(geom.Round(now, 1))
	}
	f.take = func(text string) error {
		number, err := setting.ParseNumber(text)
		if err == nil {
			err = span.Check(name, number)
		}
		if err == nil && float64(T(number)) != number {
			err = errors.New("use a whole number")
		}
		if err == nil {
			*value = T(number)
		}
		return err
	}
	return u.field(area, f)
}
