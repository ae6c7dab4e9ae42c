package cockpit

import (
	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/widget"
)

// The heights of the deck, with its row of captions and hints and without.
const (
	fullDeck = 128
	bareDeck = 108
)

// deckHeight gives the row of hints to the stage where a low window has a sequence's timeline as well.
func (c *Cockpit) deckHeight(screen render.Rect) float64 {
	const lowWindow = 640
	if screen.H < lowWindow && c.session.Transport.Sequence != nil {
		return bareDeck
	}
	return fullDeck
}

// drawDeck draws the output between the two on-screen sticks, and returns where those are held.
func (c *Cockpit) drawDeck(deck render.Rect) (sticks [2]input.Stick) {
	hinted := deck.H > bareDeck
	c.Surface("deck", deck)
	c.Fill(deck, widget.Panel)
	c.Fill(deck.CutTop(1), widget.Edge)
	deck = deck.Inset(12, 7)
	stickSize := min(98, deck.H)
	mapping := c.session.Flight.Pilot.Mapping()
	for i, column := range [...]render.Rect{deck.CutLeft(stickSize), deck.CutRight(stickSize)} {
		well := column.CutTop(stickSize)
		shown := c.controls.command.Shown[i]
		sticks[i].X, sticks[i].Y = c.Stick(well, [...]string{"Left stick", "Right stick"}[i])
		c.DrawStick(well, shown.X, shown.Y)
		if hinted {
			c.Label(column.Inset(-8, 0).Add(0, 2), mapping.Labels()[i], render.Small, render.Centre, widget.Dim)
		}
	}
	deck = deck.Inset(16, 0)
	c.drawOutput(deck.CutTop(widget.RowHeight))
	deck.CutTop(widget.Gap)
	if hinted {
		c.Say(deck.CutBottom(14).Add(0, 1), c.hints(), render.Small, render.Centre, widget.Dim)
		deck.CutBottom(widget.Gap)
	}
	c.drawChannels(deck)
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
