package cockpit

import (
	"math"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

var (
	skyColour    = render.RGB(0x1d4f73)
	groundColour = render.RGB(0x4a3a26)
)

// drawInstruments draws the plan, the figures, the attitude, the motors and the zoom in one card.
func (c *Cockpit) drawInstruments(scene *render.Scene, column render.Rect) {
	const padding, figures, dials, zoom = 10, 3 * 19, 58, 38
	const below = figures + dials + zoom + 3*space
	const smallestPlan = 40
	side := min(column.W-2*padding, column.H-2*padding-below)
	if side < smallestPlan { // above the timeline of a sequence, in a low window
		side = -space
	}
	column.H = side + below + 2*padding
	c.Card("instruments", column)
	rest := column.Inset(padding, padding)
	d := c.session.Flight.Drone()

	if side > 0 {
		plan := rest.CutTop(side).Inset((rest.W-side)/2, 0)
		c.Rounded(plan, 4, widget.Well)
		scene.Draw(&c.Canvas, render.Plan(scene.Stage, plan))
		rest.CutTop(space)
	}
	c.drawFigures(rest.CutTop(figures), d)
	rest.CutTop(space)
	row := rest.CutTop(dials)
	c.drawAttitude(row.CutLeft(dials).Centre(), dials/2, d.Attitude)
	row.CutLeft(12)
	c.drawMotors(row, d.Rotors)
	rest.CutTop(space)
	c.drawZoom(rest)
}

func (c *Cockpit) drawFigures(area render.Rect, d *sim.DroneState) {
	roll, pitch, yaw := d.Attitude.Euler()
	rows := [3][2][2]string{
		{{"X", metres(d.Position.X)}, {"Roll", degrees(roll)}},
		{{"Y", metres(d.Position.Y)}, {"Pitch", degrees(pitch)}},
		{{"Z", metres(d.Position.Z)}, {"Yaw", degrees(yaw)}},
	}
	for i, cells := range rows {
		row := area.CutTop(19)
		for j, colour := range [...]render.Colour{render.AxisColours()[i], widget.Dim} {
			cell := row.Column(j, 2, 18)
			c.Label(cell, cells[j][0], render.Small, render.Left, colour)
			c.Say(cell, cells[j][1], render.Body, render.Right, widget.Ink)
		}
	}
}

func degrees(radians float64) string { return text.Fixed(geom.Degrees(radians), 0) + "°" }

func metres(value float64) string {
	if math.Abs(value) >= 100 {
		return text.Fixed(value, 0) + " m"
	}
	return text.Fixed(value, 2) + " m"
}

// drawAttitude draws an artificial horizon, whose rim is straight up or down.
func (c *Cockpit) drawAttitude(centre render.Point, radius float64, attitude geom.Rotation) {
	roll, pitch, _ := attitude.Euler()
	c.Disc(centre, radius, skyColour)
	if sweep := 2 * math.Acos(-math.Sin(pitch)); sweep > 0.1 {
		c.Segment(centre, radius, math.Pi/2-roll, min(sweep, 2*math.Pi-0.1), groundColour)
	}
	c.Ring(centre, radius, 1, widget.Edge)
	for _, side := range [...]float64{-1, 1} {
		c.Line(centre.Add(side*6, 0), centre.Add(side*radius*0.7, 0), 2, widget.Amber)
	}
	c.Disc(centre, 2, widget.Amber)
}

func (c *Cockpit) drawMotors(area render.Rect, rotors []sim.Rotor) {
	speed := area.CutTop(widget.LineHeight)
	c.Label(speed, "Speed", render.Small, render.Left, widget.Dim)
	d := c.session.Flight.Drone()
	c.Say(speed, text.Fixed(geom.Length(d.Velocity), 1)+" m/s", render.Body, render.Right, widget.Ink)
	area.CutTop(widget.Gap)
	if fuel := d.Fuel; fuel >= 0 {
		gauge := area.CutBottom(14)
		c.Label(gauge.CutLeft(44), "Fuel", render.Small, render.Left, widget.Dim)
		c.Meter(gauge.Inset(0, 4), 0, fuel, widget.Amber)
	}
	if len(rotors) > 0 {
		c.Label(area.CutLeft(44), "Motors", render.Small, render.Left, widget.Dim)
	}
	for i, r := range rotors {
		bar := area.Column(i, len(rotors), 20/float64(len(rotors)))
		c.Fill(bar, widget.Edge)
		c.Fill(bar.CutBottom(bar.H*geom.Clamp(math.Abs(r.Speed)/r.MaxSpeed, 0, 1)), widget.Accent.Fade(0.75))
	}
}

func (c *Cockpit) drawZoom(area render.Rect) {
	lens := c.session.Flight.Lens()
	fov := lens.FOV
	title := area.CutTop(widget.LineHeight)
	if d := c.session.Flight.Drone(); d.Replayed {
		fov = geom.Degrees(d.Camera.FOV)
	}
	c.Label(title, "Field of view", render.Small, render.Left, widget.Dim)
	c.Say(title, panel.LensText(fov), render.Body, render.Right, widget.Ink)
	if c.Slider(area, "Zoom", &fov, sim.SettingLimits().FOV) {
		lens.FOV = fov
		c.session.Flight.SetLens(lens)
	}
}
