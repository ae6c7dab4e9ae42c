package cockpit

import (
	"fmt"
	"slices"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// drawPanel draws the open panel under the tabs of its group.
func (c *Cockpit) drawPanel(card render.Rect, t Tick) {
	open := c.open
	c.Card("panel", card)
	card.CutTop(3)
	c.drawPanelTabs(&card)
	card.CutTop(3)
	c.Fill(card.CutTop(1), widget.Edge)

	c.context.Pads = t.Pads
	c.context.Keys = t.Keys
	c.context.Command = c.controls.command
	c.Scroll(fmt.Sprint(open.Title(), c.busy()), card.Inset(1, 3), func(f *widget.Form) { c.context.Describe(open, f) })
}

// drawPanelTabs takes its rows from the top of a card.
func (c *Cockpit) drawPanelTabs(card *render.Rect) {
	const rowHeight, mostInRow = 29, 5
	nextRow := func() render.Rect { return card.CutTop(rowHeight).Inset(space, 2) }
	group := c.openGroup()
	if group == nil {
		row := nextRow()
		closer := row.CutRight(56)
		c.Say(row.Inset(4, 0), c.open.Title(), render.Strong, render.Left, widget.Ink)
		if c.Tab(closer, "Close", false) {
			c.show(nil)
		}
		return
	}
	columns := len(group.Panels)
	if columns > mostInRow {
		columns = (columns + 1) / 2
	}
	for panels := range slices.Chunk(group.Panels, columns) {
		row := nextRow()
		for i, p := range panels {
			if c.Tab(row.Column(i, columns, 2), p.Title(), p == c.open) && p != c.open {
				c.leaveFor(p)
			}
		}
	}
}

// openGroup returns the group of the open panel, or nil.
func (c *Cockpit) openGroup() *panel.Group {
	for _, group := range c.groups {
		if slices.Contains(group.Panels, c.open) {
			return group
		}
	}
	return nil
}

// busy reports whether the open panel has taken the controls from the flight.
func (c *Cockpit) busy() bool {
	task, ok := c.open.(panel.Task)
	return ok && task.Busy()
}

// leaveFor is show for a click or a key, which may be a slip in the middle of a task.
func (c *Cockpit) leaveFor(p panel.Panel) {
	if c.busy() {
		giveUp := answer{"Give up", func() { c.show(p) }}
		c.ask("Give up this set-up?", "What you have entered so far will be lost.", giveUp)
	} else {
		c.show(p)
	}
}

// show opens a panel, or none for nil.
func (c *Cockpit) show(p panel.Panel) {
	if task, ok := c.open.(panel.Task); ok {
		task.Cancel(&c.context)
	}
	c.open = p
	c.offered = false
	if group := c.openGroup(); group != nil {
		group.Last = p
	}
}
