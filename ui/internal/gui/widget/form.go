package widget

import (
	"fmt"
	"strings"

	"drone-sim/render"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
)

const (
	labelWidth = 92
	valueWidth = 84 // of the field beside a slider
)

// Form lays controls out in rows, from the top down. Each reports whether it was used at this tick.
type Form struct {
	*UI
	// Frozen dims the controls of the rows that are begun while it is set. They still answer, so that
	// whoever tries one can be told why it is refused.
	Frozen bool

	rest     render.Rect // its height means nothing
	rowStart int         // the index of the last control before this row
	rowTop   float64
	dimmed   bool // this row
	begun    bool
}

// Row returns the area of the next row.
func (f *Form) Row(height float64) render.Rect {
	f.endRow()
	f.rest.CutTop(Gap)
	f.begun, f.rowTop, f.dimmed = true, f.rest.Y, f.Frozen
	return f.rest.CutTop(height)
}

// endRow dims a frozen row, and writes beneath a row why one of its controls was refused.
func (f *Form) endRow() {
	if f.dimmed && f.last.index > f.rowStart {
		f.dim(f.rowArea())
	}
	if r := &f.refusal; r.by.surface == f.last.surface && f.rowStart < r.by.index && r.by.index <= f.last.index {
		f.rest.CutTop(2)
		area := f.rest.CutTop(f.Paragraph(f.rest, text.Sentence(r.reason), render.Small, Bad))
		if r.fresh {
			f.reveal(area)
			r.fresh = false
		}
	}
	f.rowStart = f.last.index
}

func (f *Form) rowArea() render.Rect {
	return render.Rect{X: f.rest.X, Y: f.rowTop, W: f.rest.W, H: f.rest.Y - f.rowTop}
}

func (f *Form) dim(area render.Rect) { f.Fill(area.Inset(-1, -1), Panel.Fade(0.6)) }

// Labelled begins a row with a label, and returns the rest of it.
func (f *Form) Labelled(label string) render.Rect {
	row := f.Row(RowHeight)
	if label != "" {
		f.Label(row.CutLeft(labelWidth), label, render.Body, render.Left, Dim)
	}
	return row
}

// Heading begins a group of rows.
func (f *Form) Heading(text string) {
	if f.begun {
		f.Row(2)
	}
	row := f.Row(LineHeight)
	f.Say(row.CutLeft(min(row.W, f.Width(text, render.Strong)+8)), text, render.Strong, render.Left, Ink)
	f.Fill(row.Inset(0, row.H/2-0.5), Edge)
}

// Write adds a paragraph.
func (f *Form) Write(text string, font render.Font, colour render.Colour) {
	f.rest.CutTop(f.Paragraph(f.Row(0), text, font, colour))
}

// Note adds a paragraph of small print.
func (f *Form) Note(format string, args ...any) {
	f.Write(fmt.Sprintf(format, args...), render.Small, Dim)
}

// Warning adds a paragraph that stands out.
func (f *Form) Warning(text string) { f.Write(text, render.Small, Amber) }

// Toggle adds a switch.
func (f *Form) Toggle(label string, on *bool) bool { return f.Switch(f.Row(RowHeight), label, on) }

// Range adds a slider with a field beside it.
func (f *Form) Range(label string, value *float64, span setting.Range) bool {
	row := f.Labelled(label)
	typed := NumberField(f.UI, row.CutRight(valueWidth), label, value, span)
	row.CutRight(Gap)
	return f.Slider(row, label+" slider", value, span) || typed
}

// Entry adds a text field.
func (f *Form) Entry(label string, value *string, placeholder string) bool {
	return f.TextField(f.Labelled(label), label, value, placeholder)
}

// Buttons adds a row of buttons, and returns the label of the one that was clicked, or nothing.
func (f *Form) Buttons(labels ...string) (clicked string) {
	row := f.Row(RowHeight + 2)
	for i, label := range labels {
		if f.Button(row.Column(i, len(labels), Gap), label, false) {
			clicked = label
		}
	}
	return clicked
}

// Pair is a row of two buttons, of which the first alone may be dimmed as [Form.Frozen] dims a row.
func (f *Form) Pair(first string, frozen bool, second string) (clicked string) {
	clicked = f.Buttons(first, second)
	if frozen {
		f.dim(f.rowArea().Column(0, 2, Gap))
	}
	return clicked
}

// Really is a row of buttons whose last one asks once more, since it destroys something.
func (f *Form) Really(labels ...string) (clicked string) {
	row, last := f.Row(RowHeight+2), len(labels)-1
	for i, label := range labels {
		next, shown := id{f.last.surface, f.last.index + 1}, label
		doubted := f.doubted == next
		if doubted {
			shown = "Really?"
		}
		if !f.button(row.Column(i, len(labels), Gap), label, shown, doubted, Raised) {
			continue
		}
		if i < last || doubted {
			clicked = label
		} else {
			f.doubted = next
		}
	}
	return clicked
}

// List is a list in which one item at a time is open. In its zero value none is.
type List struct{ open int } // counted from 1

// Open opens the item with an index.
func (l *List) Open(index int) { l.open = index + 1 }

// Item adds an entry of a list, and reports whether it is the open one.
func (f *Form) Item(list *List, index int, title, detail string) bool {
	row, sign, open := f.Row(RowHeight+2), "+", list.open == index+1
	f.dimmed = false // opening one changes nothing
	if f.button(row, title, "", open, Raised) {
		list.Open(index)
		if open {
			*list = List{}
		}
	}
	row = row.Inset(8, 0)
	if open {
		sign = "–"
	}
	f.Label(row.CutLeft(14), sign, render.Body, render.Left, Dim)
	f.Say(row.CutRight(min(0.7*row.W, f.Width(detail, render.Small))), detail, render.Small, render.Right, Dim)
	f.Label(row, title, render.Body, render.Left, Ink)
	return open
}

// Field adds a number field.
func Field[T Number](f *Form, label string, value *T, span setting.Range) bool {
	return NumberField(f.UI, f.Labelled(label), label, value, span)
}

// Fields adds a row of number fields.
func Fields[T Number](f *Form, label string, values []T, span setting.Range) (used bool) {
	row := f.Labelled(label)
	for i := range values {
		used = NumberField(f.UI, row.Column(i, len(values), 4), fmt.Sprint(label, " ", i+1), &values[i], span) || used
	}
	return used
}

// Choice adds a button for each choice. Each row of them is stretched to fill the width.
func Choice[T comparable](f *Form, label string, value *T, choices []T) (used bool) {
	const gap, padding = 4, 12
	row := f.Labelled(label)
	for len(choices) > 0 {
		count, spare := 0, row.W+gap
		for ; count < len(choices); count++ {
			width := f.Width(fmt.Sprint(choices[count]), render.Body) + padding + gap
			if count > 0 && width > spare {
				break
			}
			spare -= width
		}
		cells := row
		for _, choice := range choices[:count] {
			text := fmt.Sprint(choice)
			cell := cells.CutLeft(f.Width(text, render.Body) + padding + spare/float64(count))
			cells.CutLeft(gap)
			if f.button(cell, strings.TrimSpace(label+" "+text), text, choice == *value, Raised) {
				*value, used = choice, true
			}
		}
		choices = choices[count:]
		if len(choices) > 0 {
			row.Y = f.rest.CutTop(gap+RowHeight).Y + gap
		}
	}
	return used
}

// Select adds a button that shows the value, and the choices beneath it once it is clicked.
func Select[T comparable](f *Form, label string, value *T, choices []T) (used bool) {
	row := f.Labelled(label)
	clicked, self := f.button(row, label, fmt.Sprint(*value), false, Raised), f.last
	tip := render.Point{X: row.X + row.W - 12, Y: row.Centre().Y + 3}
	f.Polygon([]render.Point{tip, tip.Add(-4, -5), tip.Add(4, -5)}, Dim)
	if f.opened == self {
		f.endRow()
		used = Choice(f, "", value, choices)
	}
	// The choices' numbers are reserved, so that opening them renames no control below.
	f.last.index = self.index + len(choices)
	if used {
		f.edited, f.opened = self, id{}
	} else if clicked && f.opened == self {
		f.opened = id{}
	} else if clicked {
		f.opened = self
	}
	return used
}
