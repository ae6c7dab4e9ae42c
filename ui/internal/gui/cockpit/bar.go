package cockpit

import (
	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/ui/internal/gui/widget"
)

// drawBar draws the tabs, and says what flies.
func (c *Cockpit) drawBar(bar render.Rect) {
	c.Surface("bar", bar)
	c.Fill(bar, widget.Panel)
	c.Fill(bar.CutBottom(1), widget.Edge)
	bar = bar.Inset(14, 6)
	c.Label(bar.CutLeft(86), "drone-sim", render.Large, render.Left, widget.Ink)
	tab := func(title string, open bool) bool {
		return c.Tab(bar.CutLeft(c.Width(title, render.Body)+16), title, open)
	}
	for _, p := range c.panels {
		if !tab(p.Title(), p == c.open) {
			continue
		}
		if p == c.open {
			p = nil
		}
		c.leaveFor(p)
	}
	c.help = tab("Help", c.help) != c.help

	if c.session.Show().Lock {
		badge := bar.CutRight(64).Inset(0, 3)
		c.Rounded(badge, 4, widget.Amber.Fade(0.18))
		c.Say(badge, "LOCKED", render.Small, render.Centre, widget.Amber)
		bar.CutRight(space)
	}
	bar.CutLeft(space)
	name, colour := c.controller()
	c.Say(bar, name, render.Body, render.Right, colour)
}

// controller returns the name of what flies, or what it waits for.
func (c *Cockpit) controller() (string, render.Colour) {
	pilot := &c.session.Pilot
	pad := pilot.Flying()
	if c.session.Drone().Latched && c.command.Sticks != (sim.Sticks{}) {
		return "Stopped: centre the sticks", widget.Amber
	}
	if pad == nil {
		return "Mouse and keyboard", widget.Dim
	}
	if waiting := pilot.Waiting(pad.Device, c.session.Show().Flight.Mode.Manual()); waiting != "" {
		return waiting, widget.Amber
	}
	return pad.Name, widget.Good
}
