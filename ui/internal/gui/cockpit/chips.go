package cockpit

import (
	"drone-sim/render"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// drawChips shows the mode, the gear and the view, in as many rows as they need from the top of an area.
// A click steps to the next.
func (c *Cockpit) drawChips(area *render.Rect) {
	const widest, alarmWidth, narrow = 200, 92, 440
	gap := 4.0
	padding := 18.0
	if area.W < narrow { // so that a sequence's chips stay in one row in the smallest window
		gap = 2
		padding = 10
	}
	row := area.CutTop(widget.RowHeight)
	cell := func(width float64) render.Rect {
		if width > row.W {
			area.CutTop(gap)
			row = area.CutTop(widget.RowHeight)
		}
		cut := row.CutLeft(width)
		row.CutLeft(gap)
		return cut
	}
	chip := func(label string, on bool) bool {
		return c.Button(cell(min(widest, c.Width(label, render.Body)+padding)), label, on)
	}

	mode := c.session.Document.Show().Flight.Mode
	if chip("Mode: "+string(mode), false) {
		c.actions.Press(action.NextMode)
	}
	if chip("View: "+string(c.Display.View), false) {
		c.actions.Press(action.NextView)
	}
	if solid := c.Display.Solid(); solid != nil && chip("Solid", *solid) {
		*solid = !*solid
	}
	inCamera := c.Display.View == panel.ViewCamera
	insetCanShow := !inCamera || !c.Display.InsetIsStreamed()
	if insetCanShow && chip("Inset", c.Display.Inset) {
		c.actions.Press(action.ToggleInset)
	}
	if label := c.recordingLabel(); label != "" && c.Alarm(cell(alarmWidth), label) {
		c.actions.Press(action.Record)
	}
	if len(c.session.Snapshot.Drones) > 1 && chip(c.session.Flight.Drone().Name, false) {
		c.actions.Press(action.NextDrone)
	}
	gear := c.session.Flight.Gear()
	geared := gear != 1 && !mode.Manual()
	if geared && chip("Gear ×"+setting.Format(gear), true) {
		c.leaveFor(c.groups[0].Panels[0]) // which has the gears
	}
	if inCamera {
		chooseGuides(&c.Display.Guides, chip)
		return
	}
	if c.session.Transport.Sequence == nil {
		return
	}
	for _, view := range panel.FlatViews {
		if chip(flatSides[view].label, c.Display.View == view) {
			c.toggleView(view)
		}
	}
	if c.Display.View.Flat() && chip("Show all", false) {
		delete(c.flats.framed, c.Display.View)
	}
}

func chooseGuides(guides *panel.Guides, chip func(label string, on bool) bool) {
	if chip(guides.Frame.Name, false) {
		guides.Frame = action.After(panel.Frames, guides.Frame)
	}
	if chip("Thirds", guides.Thirds) {
		guides.Thirds = !guides.Thirds
	}
	if chip("Safe", guides.Safe) {
		guides.Safe = !guides.Safe
	}
}
