package widget

import (
	"strconv"

	"drone-sim/render"
)

const (
	menuPadding   = 5  // round the rows
	menuIndent    = 10 // of the text in a row
	menuHintGap   = 28 // at least, between a label and its hint
	narrowestMenu = 150
	widestMenu    = 460
)

// Menu is a column of things to choose from.
type Menu struct {
	ui        *UI
	measuring bool        // rows are not drawn, but only added to the size
	size      render.Rect // of the rows so far
	rest      render.Rect
	chosen    bool
}

// Menu shows a menu below an area, or as near to that as fits on the screen. Describe it after all that it
// covers. It reports that an item was chosen or that a button was pressed outside it, and the caller then
// stops describing it.
//
// The function is called twice: first to measure the menu, when no item answers.
func (u *UI) Menu(name string, below, screen render.Rect, describe func(*Menu)) (closed bool) {
	measured := Menu{ui: u, measuring: true}
	describe(&measured)
	card := placeMenu(measured.size, below, screen)

	u.Surface(name+" outside", screen)
	outside := u.addControl(screen, "Outside", "")
	dismissed := outside.pressed || u.in.RightPressed && u.pointsAt(screen)
	for spread := 1.0; spread <= 4; spread++ { // a soft shadow
		u.Rounded(card.Inset(-spread, -spread).Add(0, 2), 8+spread, render.Colour{A: 0.12})
	}
	u.Card(name, card)
	menu := Menu{ui: u, rest: card.Inset(menuPadding, menuPadding)}
	describe(&menu)
	return menu.chosen || dismissed
}

func placeMenu(rows, below, screen render.Rect) render.Rect {
	const gap = 2
	card := render.Rect{X: below.X, Y: below.Y + below.H + gap}
	card.W = min(max(narrowestMenu, rows.W+2*menuPadding), widestMenu, screen.W)
	card.H = rows.H + 2*menuPadding
	if card.Y+card.H > screen.Y+screen.H {
		card.Y = below.Y - gap - card.H
	}
	card.X = max(screen.X, min(card.X, screen.X+screen.W-card.W))
	card.Y = max(screen.Y, card.Y)
	return card
}

// row returns the area of the next row, which has text of a width.
func (m *Menu) row(textWidth, height float64) render.Rect {
	m.size.W = max(m.size.W, textWidth+2*menuIndent)
	m.size.H += height
	return m.rest.CutTop(height)
}

// Item adds something to choose, and reports that it was chosen. The hint, such as "Ctrl+S", is at the right.
// Its [Spot] has the value "true" if it is enabled.
func (m *Menu) Item(label, hint string, enabled bool) bool {
	u := m.ui
	hintWidth := 0.0
	if hint != "" {
		hintWidth = min(u.Width(hint, render.Small)+menuHintGap, widestMenu/2)
	}
	row := m.row(u.Width(label, render.Body)+hintWidth, RowHeight)
	if m.measuring {
		return false
	}

	c := u.addControl(row, label, strconv.FormatBool(enabled))
	labelInk := Ink
	hintInk := Dim
	if !enabled {
		labelInk = Faint
		hintInk = Faint.Fade(0.7)
	} else if c.hovered {
		u.Rounded(row, corner, Accent.Fade(0.18))
	}
	row = row.Inset(menuIndent, 0)
	if hint != "" {
		u.Say(row.CutRight(hintWidth-menuHintGap), hint, render.Small, render.Right, hintInk)
		row.CutRight(menuHintGap)
	}
	u.Label(row, label, render.Body, render.Left, labelInk)

	if !enabled || !c.clicked {
		return false
	}
	m.chosen = true
	u.noteUse(c.id, Use{Name: label, Button: true})
	return true
}

// Heading adds a title for the items that follow.
func (m *Menu) Heading(text string) {
	row := m.row(m.ui.Width(text, render.Small), LineHeight+4)
	if !m.measuring {
		m.ui.Say(row.Inset(menuIndent, 0), text, render.Small, render.Left, Dim)
	}
}

// Separator adds a line between two groups of items.
func (m *Menu) Separator() {
	row := m.row(0, 9)
	if !m.measuring {
		m.ui.Fill(row.Inset(menuIndent/2, 4), Edge)
	}
}
