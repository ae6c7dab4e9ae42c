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
	const tabsHeight = 36
	open := c.open
	c.Card("panel", card)
	tabs := card.CutTop(tabsHeight)
	c.Fill(tabs.CutBottom(1), widget.Edge)
	c.drawPanelTabs(tabs.Inset(space, 5))

	c.context.Pads = t.Pads
	c.context.Keys = t.Keys
	c.context.Command = c.controls.command
	c.Scroll(fmt.Sprint(open.Title(), c.busy()), card.Inset(1, 3), func(f *widget.Form) { c.context.Describe(open, f) })
}

func (c *Cockpit) drawPanelTabs(row render.Rect) {
	group := c.openGroup()
	if group == nil {
		closer := row.CutRight(56)
		c.Say(row.Inset(4, 0), c.open.Title(), render.Strong, render.Left, widget.Ink)
		if c.Tab(closer, "Close", false) {
			c.show(nil)
		}
		return
	}
	for i, p := range group.Panels {
		if c.Tab(row.Column(i, len(group.Panels), 2), p.Title(), p == c.open) && p != c.open {
			c.leaveFor(p)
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
