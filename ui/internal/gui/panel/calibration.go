package panel

import (
	"fmt"
	"slices"

	"drone-sim/dmx"
	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// calibration finds where one head hangs, while a person aims it at known points.
type calibration struct {
	head      int // its index
	aim       rig.Aim
	point     geom.XYZ
	sightings []rig.Sighting

	fitted   rig.Head
	residual float64 // m
	problem  error   // why there is no fit
}

// describe reports whether the calibration has ended, with the result kept or not.
func (k *calibration) describe(f *widget.Form, c *Context) (ended bool) {
	if k.head >= len(c.draft.Output.Heads) {
		return true // another show has been opened
	}
	head := &c.draft.Output.Heads[k.head]
	f.Heading("Calibrate " + head.Name)
	f.Note("Put the real beam on a point whose place you know, with the sliders or the right stick, and record it. "+
		"Use %d or more, far apart.", rig.LeastSightings)
	const stickSpeed = 0.4 // degrees a tick
	pan := travel(head.Pan)
	tilt := travel(head.Tilt)
	k.aim.Pan = geom.Clamp(k.aim.Pan-c.Command.Sticks.Roll*stickSpeed, pan.Min, pan.Max)
	k.aim.Tilt = geom.Clamp(k.aim.Tilt+c.Command.Sticks.Pitch*stickSpeed, tilt.Min, tilt.Max)
	f.Range("Pan", &k.aim.Pan, pan)
	f.Range("Tilt", &k.aim.Tilt, tilt)
	widget.Fields(f, "Point X, Y, Z", k.point[:], limits.Place)
	c.Output.Hold(k.head, k.aim)

	count := len(k.sightings)
	row := f.ButtonRow(3)
	if row.Button("Record point") {
		k.sightings = append(k.sightings, rig.Sighting{Point: k.point.Vec(), Aim: k.aim})
	}
	if row.Button("Drop last") {
		k.sightings = slices.Delete(k.sightings, max(0, count-1), count)
	}
	if row.Button("Cancel") {
		return true
	}
	if len(k.sightings) != count {
		k.fitted, k.residual, k.problem = rig.Calibrate(head.Head, k.sightings)
	}
	ended = k.describeFit(f, head)
	c.name("Calibrate " + head.Name)
	if len(k.sightings) > 0 {
		f.Heading("Recorded")
	}
	for _, s := range k.sightings {
		f.Note("%s m at pan %.2f°, tilt %.2f°", text.Triple(geom.XYZOf(s.Point), 2), s.Aim.Pan, s.Aim.Tilt)
	}
	return ended
}

func (k *calibration) describeFit(f *widget.Form, head *dmx.Head) (kept bool) {
	const goodResidual = 0.15 // m
	if len(k.sightings) < rig.LeastSightings {
		return false
	}
	if k.problem != nil {
		f.Warning(text.Sentence(k.problem.Error()))
		return false
	}
	colour := widget.Good
	if k.residual > goodResidual {
		colour = widget.Amber
	}
	f.Write(fmt.Sprintf("Residual: the beams miss by %.1f cm (RMS).", 100*k.residual), render.Body, colour)
	f.Note("Position %s m. Mounting %s°.", text.Triple(k.fitted.Position, 2), text.Triple(k.fitted.Mounting, 1))
	if k.fitted.Pan != head.Pan {
		f.Note("Pan runs the other way, so its range will be swapped.")
	}
	kept = f.Push("Use this fit")
	if kept {
		head.Head = k.fitted
		head.Position = head.Position.Round(3)
		head.Mounting = head.Mounting.Round(3)
	}
	return kept
}

func travel(ends [2]float64) setting.Range {
	return setting.Range{Min: min(ends[0], ends[1]), Max: max(ends[0], ends[1]), Unit: "°"}
}
