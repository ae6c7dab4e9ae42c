package widget

import (
	"strconv"

	"drone-sim/render"
)

const buttonHeight = RowHeight + 2

// Push adds a button as wide as the form.
func (f *Form) Push(label string) bool { return f.ButtonRow(1).Button(label) }

// FileButton adds a labelled button that shows the name of a file, or a prompt to choose one.
// Its [Spot] has what is shown as its value.
func (f *Form) FileButton(label, shown string) bool {
	area := f.Labelled(label)
	c := f.addControl(area, label, shown)
	f.drawButton(area, c, "", false, Raised)
	inner := area.Inset(8, 0)
	f.FolderIcon(inner.CutRight(IconSize).Centre(), Dim)
	inner.CutRight(Gap)
	f.Label(inner, shown, render.Body, render.Left, Ink)
	if c.clicked {
		f.noteUse(c.id, Use{Name: label})
	}
	return c.clicked
}

// ButtonRow is a row of buttons of one width, which are added from the left.
type ButtonRow struct {
	form  *Form
	area  render.Rect
	count int
	added int
}

// ButtonRow begins a row with room for some buttons. Add them before the next row.
func (f *Form) ButtonRow(count int) *ButtonRow {
	return &ButtonRow{form: f, area: f.Row(buttonHeight), count: count}
}

func (r *ButtonRow) nextCell() render.Rect {
	r.added++
	return r.area.Column(r.added-1, r.count, Gap)
}

// Button adds a button, and reports a click.
func (r *ButtonRow) Button(label string) bool { return r.DimmedButton(label, false) }

// DimmedButton adds a button that may be dimmed as [Form.Frozen] dims a row. It still answers.
func (r *ButtonRow) DimmedButton(label string, dimmed bool) bool {
	cell := r.nextCell()
	clicked := r.form.Button(cell, label, false)
	if dimmed && !r.form.rowFrozen {
		r.form.dim(cell)
	}
	return clicked
}

// ConfirmButton adds a button that destroys something. At a first click it asks "Really?", and it reports
// the second. The use of any other control withdraws the question.
func (r *ButtonRow) ConfirmButton(label string) bool {
	u := r.form.UI
	cell := r.nextCell()
	c := u.interact(cell, label)
	asking := u.confirming == c.id
	u.addSpot(cell, label, strconv.FormatBool(asking))
	shown := label
	if asking {
		shown = "Really?"
	}
	u.drawButton(cell, c, shown, asking, Raised)
	if !c.clicked {
		return false
	}
	u.noteUse(c.id, Use{Name: label, Button: true})
	if !asking {
		u.confirming = c.id
	}
	return asking
}

// Listing adds a row that has a title at the left and a detail at the right, and reports a click on it.
func (f *Form) Listing(title, detail string, chosen bool) bool {
	row := f.Row(buttonHeight)
	clicked := f.NamedButton(row, title, "", chosen)
	row = row.Inset(8, 0)
	titleWidth := min(f.Width(title, render.Body), 0.65*row.W)
	detailWidth := min(f.Width(detail, render.Small), row.W-titleWidth-Gap)
	f.Say(row.CutRight(detailWidth), detail, render.Small, render.Right, Dim)
	f.Label(row, title, render.Body, render.Left, Ink)
	return clicked
}
