package cockpit

import (
	"fmt"
	"slices"

	"drone-sim/dmx"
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

// drawOutput draws the switch, and a lamp for each target. Those that fail come first.
func (c *Cockpit) drawOutput(row render.Rect) {
	lamps := slices.Clone(c.session.Output.Status.Lamps)
	on := len(lamps) > 0
	if switched := c.Switch(row.CutLeft(88), "Sending", &on); switched && on {
		c.actions.Press(action.OutputOn)
	} else if switched {
		c.actions.Press(action.OutputOff)
	}
	row.CutLeft(14)
	if len(lamps) == 0 {
		c.drawLamp(&row, "Off: nothing is sent", widget.Amber)
	}
	slices.SortStableFunc(lamps, func(a, b dmx.Lamp) int { return len(b.Fault) - len(a.Fault) })
	for i, lamp := range lamps {
		name := lamp.String()
		if i > 0 || len(lamps) > 3 || c.Display.Strip {
			name = string(lamp.Protocol)
		}
		if lamp.Fault != "" {
			c.drawLamp(&row, name+": "+lamp.Fault, widget.Bad)
		} else {
			c.drawLamp(&row, fmt.Sprintf("%s · %.0f Hz", name, lamp.Rate), widget.Good)
		}
	}
}

// drawLamp takes its room from the left of a row.
func (c *Cockpit) drawLamp(row *render.Rect, text string, colour render.Colour) {
	if row.W < 50 {
		return
	}
	centre := row.CutLeft(16).Centre()
	ink := colour
	c.Disc(centre, 7, colour.Fade(0.2))
	c.Disc(centre, 4, colour)
	if colour == widget.Good {
		ink = widget.Ink
	}
	row.CutLeft(4)
	c.Say(row.CutLeft(min(row.W, c.Width(text, render.Body)+14)), text, render.Body, render.Left, ink)
}
