package widget

import (
	"fmt"
	"slices"

	"drone-sim/render"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
)

const labelWidth = 92

// ValueWidth is that of the field beside a slider.
const ValueWidth = 84

// Form lays controls out in rows, from the top down. Each reports whether it was used at this tick.
type Form struct {
	*UI
	// Frozen dims the controls of the rows that are begun while it is set. They still answer, so that
	// whoever tries one can be told why it is refused.
	Frozen bool

	rest      render.Rect // its height means nothing
	hasRows   bool
	rowStart  int // how many of the tick's controls came before this row
	rowTop    float64
	rowFrozen bool
}

// Row returns the area of the next row.
func (f *Form) Row(height float64) render.Rect {
	f.endRow()
	f.rest.CutTop(Gap)
	f.hasRows = true
	f.rowTop = f.rest.Y
	f.rowFrozen = f.Frozen
	return f.rest.CutTop(height)
}

// endRow dims a frozen row, and writes beneath a row why one of its controls was refused.
func (f *Form) endRow() {
	controls := f.controls[f.rowStart:]
	f.rowStart = len(f.controls)
	if f.rowFrozen && len(controls) > 0 {
		f.dim(render.Rect{X: f.rest.X, Y: f.rowTop, W: f.rest.W, H: f.rest.Y - f.rowTop})
	}
	if !slices.Contains(controls, f.refusal.by) {
		return
	}
	f.rest.CutTop(2)
	height := f.Paragraph(f.rest, text.Sentence(f.refusal.reason), render.Small, Bad)
	area := f.rest.CutTop(height)
	if !f.refusal.revealed {
		f.reveal(area)
		f.refusal.revealed = true
	}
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
	if f.hasRows {
		f.Row(2)
	}
	row := f.Row(LineHeight)
	title := row.CutLeft(min(row.W, f.Width(text, render.Strong)+8))
	f.Say(title, text, render.Strong, render.Left, Ink)
	f.Fill(row.Inset(0, row.H/2-0.5), Edge)
}

// Write adds a paragraph.
func (f *Form) Write(text string, font render.Font, colour render.Colour) {
	height := f.Paragraph(f.Row(0), text, font, colour)
	f.rest.CutTop(height)
}

// Note adds a paragraph of small print.
func (f *Form) Note(format string, args ...any) {
	f.Write(fmt.Sprintf(format, args...), render.Small, Dim)
}

// Aside writes small print in a part of a row.
func (f *Form) Aside(area render.Rect, text string) {
	f.Label(area, text, render.Small, render.Left, Faint)
}

// Warning adds a paragraph that stands out.
func (f *Form) Warning(text string) { f.Write(text, render.Small, Amber) }

// Toggle adds a switch.
func (f *Form) Toggle(label string, on *bool) bool { return f.Switch(f.Row(RowHeight), label, on) }

// Range adds a slider with a field beside it.
func (f *Form) Range(label string, value *float64, span setting.Range) bool {
	row := f.Labelled(label)
	typed := NumberField(f.UI, row.CutRight(ValueWidth), label, value, span)
	row.CutRight(Gap)
	dragged := f.slider(row, label+" slider", label, value, span)
	return typed || dragged
}

// Entry adds a text field.
func (f *Form) Entry(label string, value *string, placeholder string) bool {
	return f.TextField(f.Labelled(label), label, value, placeholder)
}

// Field adds a number field.
func Field[T Number](f *Form, label string, value *T, span setting.Range) bool {
	return NumberField(f.UI, f.Labelled(label), label, value, span)
}

// Fields adds a row of number fields. Each is named by the label and its number, from 1.
func Fields[T Number](f *Form, label string, values []T, span setting.Range) (used bool) {
	row := f.Labelled(label)
	for i := range values {
		cell := numberField(row.Column(i, len(values), 4), fmt.Sprint(label, " ", i+1), &values[i], span)
		cell.label = label
		if f.field(cell) {
			used = true
		}
	}
	return used
}
