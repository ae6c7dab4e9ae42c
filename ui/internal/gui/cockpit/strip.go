package cockpit

import (
	"fmt"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// drawStrip draws the few lines that stay on top of a full-screen visualizer.
func (c *Cockpit) drawStrip(screen render.Rect) {
	c.Surface("strip", screen)
	c.Fill(screen, widget.Panel)
	rest := screen.Inset(12, 5)
	top, middle, bottom := rest.CutTop(22), rest.CutTop(widget.RowHeight), rest.CutTop(20)
	if c.overlay.question != nil {
		c.Say(top, c.overlay.question.text, render.Strong, render.Left, widget.Ink)
		c.drawAnswers(middle.Add(0, space))
		return
	}

	c.Display.Strip = !c.Button(top.CutRight(96), "Full window", false)
	flight := c.session.Document.Show().Flight
	d := c.session.Flight.Drone()
	c.Say(top.CutLeft(96), fmt.Sprintf("%s ×%s", flight.Mode, setting.Format(c.session.Flight.Gear())), render.Strong, render.Left, widget.Accent)
	for i, figure := range [...]string{
		"X " + metres(d.Position.X), "Y " + metres(d.Position.Y), "Z " + metres(d.Position.Z),
		"Yaw " + text.Fixed(geom.Degrees(d.Heading), 0) + "°", "FOV " + text.Fixed(geom.Degrees(d.Camera.FOV), 0) + "°",
	} {
		c.Say(top.Column(i, 5, 0), figure, render.Body, render.Left, widget.Ink)
	}
	if label := c.recordingLabel(); label != "" {
		c.Say(middle.CutRight(96), label, render.Strong, render.Right, widget.Bad)
	} else if c.session.Transport.Reel != nil {
		c.Say(middle.CutRight(96), text.Clock(c.session.Transport.Time), render.Strong, render.Right, widget.Dim)
	}
	c.drawOutput(middle)

	text, colour := c.controller()
	if status := c.session.Remote.AutopilotStatus; status != "" && colour != widget.Amber {
		text, colour = "PX4: "+status, widget.Accent
	}
	if notices := c.session.Notices.Shown(); len(notices) > 0 {
		text, colour = notices[len(notices)-1].Text, widget.Ink
		if notices[len(notices)-1].Warning {
			colour = widget.Amber
		}
	}
	c.Say(bottom, text, render.Body, render.Left, colour)
}
