package cockpit

import (
	"fmt"
	"strings"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// drawStrip draws the few lines that stay on top of a full-screen visualizer.
func (c *Cockpit) drawStrip(screen render.Rect) {
	c.Surface("strip", screen)
	c.Fill(screen, widget.Panel)
	rest := screen.Inset(12, 5)
	top := rest.CutTop(22)
	middle := rest.CutTop(widget.RowHeight)
	bottom := rest.CutTop(20)
	if c.overlay.question != nil {
		c.Say(top, c.overlay.question.text, render.Strong, render.Left, widget.Ink)
		c.drawAnswers(middle.Add(0, space))
		return
	}

	c.Display.Strip = !c.Button(top.CutRight(96), "Full window", false)
	flight := c.session.Document.Show().Flight
	d := c.session.Flight.Drone()
	mode := fmt.Sprintf("%s ×%s", flight.Mode, setting.Format(c.session.Flight.Gear()))
	c.Say(top.CutLeft(96), mode, render.Strong, render.Left, widget.Accent)
	lens := panel.LensText(geom.Degrees(d.Camera.FOV))
	c.Say(top.CutRight(96), lens, render.Body, render.Left, widget.Ink)
	for i, figure := range [...]string{
		"X " + metres(d.Position.X), "Y " + metres(d.Position.Y), "Z " + metres(d.Position.Z), "Yaw " + degrees(d.Heading),
	} {
		c.Say(top.Column(i, 4, 0), figure, render.Body, render.Left, widget.Ink)
	}
	if label := c.recordingLabel(); label != "" {
		c.Say(middle.CutRight(96), label, render.Strong, render.Right, widget.Bad)
	} else if c.session.Transport.Sequence != nil {
		c.Say(middle.CutRight(96), c.session.Editor.Clock(c.session.Transport.Time), render.Strong, render.Right, widget.Ink)
	} else if c.session.Transport.Title() != "" {
		c.Say(middle.CutRight(96), text.Clock(c.session.Transport.Time), render.Strong, render.Right, widget.Dim)
	}
	c.drawOutput(middle)
	place := c.session.Editor.Place()
	if place != "" {
		width := min(c.Width(place, render.Strong)+space, bottom.W/2)
		c.Say(bottom.CutRight(width), place, render.Strong, render.Right, widget.Accent)
	}
	status, colour := c.stripStatus(place)
	c.Say(bottom, status, render.Body, render.Left, colour)
}

// stripStatus returns the one line for which there is room: the newest notice, or else what flies.
// It does not repeat the playhead's place, which stands beside it.
func (c *Cockpit) stripStatus(place string) (string, render.Colour) {
	if notices := c.session.Notices.Shown(); len(notices) > 0 {
		newest := notices[len(notices)-1]
		if newest.Warning {
			return newest.Text, widget.Amber
		}
		if newest.Text != place {
			return strings.TrimSuffix(newest.Text, ": "+place), widget.Ink
		}
	}
	name, colour := c.controller()
	if status := c.session.Remote.AutopilotStatus; status != "" && colour != widget.Amber {
		return "PX4: " + status, widget.Accent
	}
	return name, colour
}
