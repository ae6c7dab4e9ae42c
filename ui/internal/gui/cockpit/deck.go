package cockpit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// drawDeck draws the output between the two on-screen sticks, and returns where those are held.
func (c *Cockpit) drawDeck(deck render.Rect) (sticks [2]input.Stick) {
	const stickSize = 98
	c.Surface("deck", deck)
	c.Fill(deck, widget.Panel)
	c.Fill(deck.CutTop(1), widget.Edge)
	deck = deck.Inset(12, 7)
	mapping := c.session.Pilot.Mapping()
	for i, column := range [...]render.Rect{deck.CutLeft(stickSize), deck.CutRight(stickSize)} {
		well, shown := column.CutTop(stickSize), c.command.Shown[i]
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
	lamps := slices.Clone(c.session.Status.Lamps)
	if on := len(lamps) > 0; c.Switch(row.CutLeft(88), "Sending", &on) {
		c.switchOutput(on)
	}
	row.CutLeft(14)
	if len(lamps) == 0 {
		c.drawLamp(&row, "Off: nothing is sent", widget.Amber)
	}
	slices.SortStableFunc(lamps, func(a, b dmx.Lamp) int { return len(b.Fault) - len(a.Fault) })
	for i, lamp := range lamps {
		name := lamp.String()
		if len(lamps) > 1 && i > 0 || len(lamps) > 3 || c.Display.Strip {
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
	centre, ink := row.CutLeft(16).Centre(), colour
	c.Disc(centre, 7, colour.Fade(0.2))
	c.Disc(centre, 4, colour)
	if colour == widget.Good {
		ink = widget.Ink
	}
	row.CutLeft(4)
	c.Say(row.CutLeft(min(row.W, c.Width(text, render.Body)+14)), text, render.Body, render.Left, ink)
}

func (c *Cockpit) switchOutput(on bool) {
	set := func() {
		c.session.Adjust(func(s *show.Show) {
			if on && !s.Output.AnyOn() {
				s.Output.SACN.On = true
			}
			s.Output.Muted = !on
		})
	}
	if on {
		set()
	} else {
		c.guard("Switch the output off?", "Switch off", set)
	}
}

// drawChannels draws as many channels as fit, as a receiver decodes them.
func (c *Cockpit) drawChannels(row render.Rect) {
	const narrowest, widest, gap = 72, 170, 4
	readings, ink := c.session.Status.Readings, widget.Ink
	if len(c.session.Status.Lamps) == 0 {
		ink = widget.Faint
	}
	if fit := int(row.W / narrowest); len(readings) > fit {
		c.Say(row.CutRight(narrowest), fmt.Sprint(len(readings)-fit+1, " more"), render.Small, render.Centre, widget.Dim)
		readings = readings[:max(0, fit-1)]
	}
	row = row.Inset(max(0, row.W-widest*float64(len(readings)))/2, 0)
	for i, r := range readings {
		cell := row.Column(i, len(readings), gap)
		c.Rounded(cell, 4, widget.Well)
		cell = cell.Inset(7, 4)
		c.Meter(cell.CutBottom(4).Top(2), 0, float64(r.Word)/float64(r.Channel.Top()), widget.Accent)
		title, slots := cell.CutTop(17), text.Slots(r.Slot, r.Channel.Bits/8)
		c.Say(title.CutRight(c.Width(slots, render.Small)), slots, render.Small, render.Right, widget.Faint)
		c.Say(title, r.Channel.Label(), render.Strong, render.Left, ink)
		c.Say(cell.CutTop(17), strconv.Itoa(r.Word), render.Body, render.Left, ink)
		c.Say(cell.CutTop(14), c.meaning(r, cell.W), render.Small, render.Left, widget.Dim)
	}
}

// meaning returns the value of a channel, after its source if that fits in a width.
func (c *Cockpit) meaning(r dmx.Reading, width float64) string {
	source := r.Channel.Source
	value := text.Fixed(r.Value, 1) + source.Unit()
	if strings.HasPrefix(source.Unit(), "m") {
		value = text.Fixed(r.Value, 2) + " " + source.Unit()
	}
	name := strings.TrimPrefix(string(source), "stage_")
	if c.Width(name+" -000.0°", render.Small) > width {
		return value
	}
	return name + " " + value
}

// hints names the controls that a newcomer needs first.
func (c *Cockpit) hints() string {
	pad := c.session.Pilot.Flying()
	hints := []string{"W/S climb", "A/D turn", "Arrows move"}
	buttons := pad != nil && pad.Standard && !pad.Radio()
	if buttons {
		hints = []string{"Triggers zoom"}
	}
	for _, b := range input.Bindings() {
		verb := map[input.Action]string{input.Stop: "stop", input.Home: "home", input.NextView: "view", input.ToggleHelp: "help"}[b.Action]
		control := b.KeyLabel()
		if buttons && b.PadLabel() != "" {
			control = b.PadLabel()
		} else if b.Action == input.Record { // the pad's chord is too long for the row
			verb = "record"
		}
		if verb != "" {
			hints = append(hints, control+" "+verb)
		}
	}
	return strings.Join(append(hints, "Drag to orbit"), "   ·   ")
}
