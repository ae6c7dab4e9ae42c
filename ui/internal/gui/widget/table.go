package widget

import (
	"math"
	"strconv"

	"drone-sim/render"
	"drone-sim/sim/geom"
)

// Table is the scroll position of a list of rows of one height. Its zero value shows the top.
type Table struct {
	scroll  scroll
	wanted  int // the row to bring into sight, counted from 1
	inSight int
}

// Reveal scrolls as little as brings a row into sight.
func (t *Table) Reveal(index int) { t.wanted = index + 1 }

// RowsInSight returns how many whole rows fitted when the table was last described.
func (t *Table) RowsInSight() int { return t.inSight }

// Table begins a surface that holds any number of rows. Only those that are in sight are described.
func (u *UI) Table(name string, area render.Rect, t *Table, rows int, describe func(index int, row render.Rect)) {
	u.Surface(name, area)
	t.inSight = int(area.H / RowHeight)
	t.scroll.height = float64(rows) * RowHeight
	if t.wanted > 0 {
		bottom := float64(t.wanted) * RowHeight
		t.scroll.offset = geom.Clamp(t.scroll.offset, bottom-area.H, bottom-RowHeight)
		t.wanted = 0
	}
	u.scrollBar(area, &t.scroll)
	if t.scroll.height > area.H {
		area.CutRight(margin)
	}

	first := int(t.scroll.offset / RowHeight)
	end := min(rows, int(math.Ceil((t.scroll.offset+area.H)/RowHeight)))
	for i := first; i < end; i++ {
		describe(i, area.Top(RowHeight).Add(0, float64(i)*RowHeight-t.scroll.offset))
	}
}

// TableRow draws the background of a row that can be selected. It reports a press on the row, and whether
// that press makes a double click.
func (u *UI) TableRow(area render.Rect, name string, selected bool) (pressed, double bool) {
	c := u.addControl(area, name, strconv.FormatBool(selected))
	if selected {
		u.Rounded(area, corner, Accent.Fade(0.18))
	} else if c.hovered {
		u.Rounded(area, corner, Ink.Fade(0.05))
	}
	return c.pressed, c.pressed && c.presses%2 == 0
}
