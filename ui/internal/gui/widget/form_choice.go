package widget

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"drone-sim/render"
)

const (
	choiceGap     = 4
	choicePadding = 12 // at least, round the text of a choice
)

// List is a list in which one item at a time is open. In its zero value none is.
type List struct{ open int } // counted from 1

// Open opens the item with an index.
func (l *List) Open(index int) { l.open = index + 1 }

// Item adds an entry of a list, and reports whether it is the open one.
func (f *Form) Item(list *List, index int, title, detail string) bool {
	row := f.Row(buttonHeight)
	f.rowFrozen = false // opening one changes nothing
	open := list.open == index+1
	f.addSpot(row, title, strconv.FormatBool(open))
	// It is not known by its title, which the press on it changes if that ends the typing of a new name.
	c := f.interact(row, fmt.Sprint("item ", index))
	f.drawButton(row, c, "", open, Raised)
	if c.clicked {
		f.noteUse(c.id, Use{Name: title})
		list.Open(index)
		if open {
			*list = List{}
		}
	}

	sign := "+"
	if open {
		sign = "–"
	}
	row = row.Inset(8, 0)
	f.Label(row.CutLeft(14), sign, render.Body, render.Left, Dim)
	detailWidth := min(0.7*row.W, f.Width(detail, render.Small))
	f.Say(row.CutRight(detailWidth), detail, render.Small, render.Right, Dim)
	f.Label(row, title, render.Body, render.Left, Ink)
	return open
}

// Choice adds a button for each choice. Each row of them is stretched to fill the width.
func Choice[T comparable](f *Form, label string, value *T, choices []T) (used bool) {
	row := f.Labelled(label)
	texts := make([]string, len(choices))
	for i, choice := range choices {
		texts[i] = fmt.Sprint(choice)
	}
	for i, cell := range f.choiceCells(row, texts) {
		chosen := choices[i] == *value
		c := f.addButton(cell, strings.TrimSpace(label+" "+texts[i]), chosen)
		f.drawButton(cell, c, texts[i], chosen, Raised)
		if c.clicked {
			f.noteUse(c.id, Use{Name: cmp.Or(label, texts[i])})
			*value = choices[i]
			used = true
		}
	}
	return used
}

// choiceCells returns an area for each text. They begin in a row, which grows by as many lines as they need.
func (f *Form) choiceCells(row render.Rect, texts []string) (cells []render.Rect) {
	for len(texts) > 0 {
		widths, spare := f.fitChoices(texts, row.W)
		if leavesOne := len(widths) == len(texts)-1; leavesOne { // alone in its line, it would look like another control
			widths, spare = f.fitChoices(texts[:(len(texts)+1)/2], row.W)
		}
		line := row
		for _, width := range widths {
			cells = append(cells, line.CutLeft(width+spare/float64(len(widths))))
			line.CutLeft(choiceGap)
		}
		texts = texts[len(widths):]
		if len(texts) > 0 {
			f.rest.CutTop(choiceGap)
			row.Y = f.rest.CutTop(RowHeight).Y
		}
	}
	return cells
}

// fitChoices returns the widths of as many texts as fit in a line, at least one, and the room that is left.
func (f *Form) fitChoices(texts []string, room float64) (widths []float64, spare float64) {
	spare = room + choiceGap
	for _, text := range texts {
		width := f.Width(text, render.Body) + choicePadding
		if len(widths) > 0 && width+choiceGap > spare {
			break
		}
		widths = append(widths, width)
		spare -= width + choiceGap
	}
	return widths, spare
}

// Select adds a button that shows the value, and the choices beneath it once it is clicked.
func Select[T comparable](f *Form, label string, value *T, choices []T) (used bool) {
	row := f.Labelled(label)
	c := f.addButton(row, label, false)
	f.drawButton(row, c, fmt.Sprint(*value), false, Raised)
	tip := render.Point{X: row.X + row.W - 12, Y: row.Centre().Y + 3}
	f.Polygon([]render.Point{tip, tip.Add(-4, -5), tip.Add(4, -5)}, Dim)

	open := f.opened == c.id
	if open {
		f.Within(label, func() { used = Choice(f, "", value, choices) })
	}
	if used || c.clicked {
		f.noteUse(c.id, Use{Name: label}) // so a refusal is shown here, once the choices have gone
		f.opened = c.id
		if open {
			f.opened = nothing
		}
	}
	return used
}
