package cockpit

import (
	"fmt"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/widget"
)

// drawBar draws the menu and the tabs, and says which show is open and what flies.
func (c *Cockpit) drawBar(bar render.Rect) {
	c.Surface("bar", bar)
	c.Fill(bar, widget.Panel)
	c.Fill(bar.CutBottom(1), widget.Edge)
	bar = bar.Inset(14, 6)
	c.Label(bar.CutLeft(86), "drone-sim", render.Large, render.Left, widget.Ink)
	cell := func(title string) render.Rect { return bar.CutLeft(c.Width(title, render.Body) + 24) }
	if file := cell("File"); c.Tab(file, "File", c.overlay.menu) {
		c.overlay.menu = true
		c.overlay.menuBelow = file
	}
	for _, group := range c.groups {
		open := group == c.openGroup()
		if clicked := c.Tab(cell(group.Title), group.Title, open); clicked && open {
			c.leaveFor(nil)
		} else if clicked {
			c.leaveFor(group.Last)
		}
	}
	if c.Tab(cell("Help"), "Help", c.overlay.help) {
		c.actions.Press(action.ToggleHelp)
	}

	if c.session.Document.Show().Lock {
		badge := bar.CutRight(64).Inset(0, 3)
		c.Rounded(badge, 4, widget.Amber.Fade(0.18))
		c.Say(badge, "LOCKED", render.Small, render.Centre, widget.Amber)
		bar.CutRight(space)
	}
	bar.CutLeft(2 * space)
	name, colour := c.controller()
	c.Say(bar.CutRight(min(c.Width(name, render.Body), 0.6*bar.W)), name, render.Body, render.Right, colour)
	c.Say(bar.Inset(space, 0), c.showName(), render.Body, render.Centre, widget.Dim)
}

// controller returns the name of what flies, or what holds it back.
func (c *Cockpit) controller() (string, render.Colour) {
	pilot := &c.session.Flight.Pilot
	pad := pilot.Flying()
	if c.session.Flight.Drone().Latched && c.controls.command.Sticks != (sim.Sticks{}) {
		return "Stopped: centre the sticks", widget.Amber
	}
	if pace := c.session.Pace; pace.Slow {
		return fmt.Sprintf("The world runs slow: %.0f%% of real time", 100*pace.Share), widget.Amber
	}
	if pad == nil {
		return "Mouse and keyboard", widget.Dim
	}
	if waiting := pilot.Waiting(pad.Device, c.session.Document.Show().Flight.Mode.Manual()); waiting != "" {
		return waiting, widget.Amber
	}
	return pad.Name, widget.Good
}
