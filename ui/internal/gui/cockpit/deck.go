package cockpit

import (
	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/widget"
)

// drawDeck draws the output between the two on-screen sticks, and returns where those are held.
func (c *Cockpit) drawDeck(deck render.Rect) (sticks [2]input.Stick) {
	const stickSize = 98
	c.Surface("deck", deck)
	c.Fill(deck, widget.Panel)
	c.Fill(deck.CutTop(1), widget.Edge)
	deck = deck.Inset(12, 7)
	mapping := c.session.Flight.Pilot.Mapping()
	for i, column := range [...]render.Rect{deck.CutLeft(stickSize), deck.CutRight(stickSize)} {
		well := column.CutTop(stickSize)
		shown := c.controls.command.Shown[i]
		sticks[i].X, sticks[i].Y = c.Stick(well, [...]string{"Left stick", "Right stick"}[i])
		c.DrawStick(well, shown.X, shown.Y)
		c.Label(column.Inset(-8, 0).Add(0, 2), mapping.Labels()[i], render.Small, render.Centre, widget.Dim)
	}
	deck = deck.Inset(16, 0)
	c.drawOutput(deck.CutTop(widget.RowHeight))
	c.Say(deck.CutBottom(14).Add(0, 1), c.hints(), render.Small, render.Centre, widget.Dim)
	c.drawChannels(deck.Inset(0, 6))
	return sticks
}

// drawOutput draws the switch, and the lamps.
func (c *Cockpit) drawOutput(row render.Rect) {
	lamps := c.session.Output.Status.Lamps
	on := len(lamps) > 0
	if switched := c.Switch(row.CutLeft(88), "Sending", &on); switched && on {
		c.actions.Press(action.OutputOn)
	} else if switched {
		c.actions.Press(action.OutputOff)
	}
	row.CutLeft(14)
	c.drawLamps(row, barLamps(lamps, c.Display.Strip))
}
