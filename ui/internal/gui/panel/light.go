package panel

import (
	"cmp"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
)

const lightShape scene.Shape = "light"

// describeSurroundings shows the values in force. The show states only those that a person changes.
func describeSurroundings(f *widget.Form, c *Context) {
	stated := &c.draft.Scene.Surroundings
	now := c.draft.Surroundings()
	ranges := scene.ConditionLimits()
	f.Heading("Light and air")
	if f.Range("Time of day", &now.Hour, ranges.Hour) {
		stated.Hour = new(now.Hour)
	}
	if f.Range("Fill light", &now.Fill, ranges.Fill) {
		stated.Fill = new(now.Fill)
	}
	if unlit(now, c.Snapshot.Scene) {
		f.Warning(unlitHint(c))
	}
	if f.Range("Haze", &now.Haze, ranges.Haze) {
		stated.Haze = new(now.Haze)
	}
	describeFog(f, stated, now.Fog)
	if *stated != (scene.Conditions{}) && f.Push("Use the scene's own") {
		c.name("Reset light and air")
		*stated = scene.Conditions{}
	}
	f.Note("These show in solid views, videos and sensors' images.")
}

// unlit reports whether a scene has next to no light in some surroundings: from the sky, the fill or a lamp.
func unlit(now scene.Surroundings, built *scene.Scene) bool {
	const dawn, dusk, faint = 5.5, 18.5, 0.05
	night := now.Hour < dawn || now.Hour > dusk
	shines := func(b scene.Body) bool { return b.Light != nil }
	if !night || now.Fill >= faint {
		return false
	}
	return !slices.ContainsFunc(built.Scenery, shines) && !slices.ContainsFunc(built.Bodies, shines)
}

func unlitHint(c *Context) string {
	hint := "It is night and the scene has no lights, so it is black. "
	if base := c.draft.Scene.Base; len(base.Heads)+len(base.Patch) > 0 {
		hint += "A rig's fixtures give no light. "
	}
	return hint + "Raise Fill light, or add a light below."
}

func describeFog(f *widget.Form, stated *scene.Conditions, visibility float64) {
	const firstVisibility = 80 // m
	foggy := visibility > 0
	if f.Toggle("Fog", &foggy) {
		stated.Fog = new(0.0)
		if foggy {
			*stated.Fog = firstVisibility
		}
	}
	visibilities := scene.ConditionLimits().Fog
	visibilities.Min = 1
	if visibility > 0 && f.Range("Visibility", &visibility, visibilities) {
		stated.Fog = new(visibility)
	}
}

// lightAhead returns a new spot that hangs in front of a place, and shines down at a point.
func lightAhead(from sim.Place, aim geom.XYZ) scene.Object {
	const height = 5 // m above that point
	o := objectAhead(lightShape, from)
	o.Size = geom.XYZ{}
	o.Colour = scene.Colour{255, 244, 228}
	o.Intensity = 1
	o.Angle = 30
	o.Position[2] = geom.Round(aim[2]+height, 0)
	o.Aim = &aim
	return o
}

// describeLight has the rows of an object that is a light.
func describeLight(f *widget.Form, o *scene.Object) {
	aim := o.Position
	aim[2]--
	if o.Aim != nil {
		aim = *o.Aim
	}
	if widget.Fields(f, "Shines at", aim[:], limits.Place) {
		o.Aim = &aim
	}
	if intensity := cmp.Or(o.Intensity, 1); f.Range("Intensity", &intensity, setting.Range{Min: 0.01, Max: 100}) {
		o.Intensity = intensity
	}
	if angle := cmp.Or(o.Angle, 20); f.Range("Beam angle", &angle, setting.Range{Min: 1, Max: 360, Unit: "°"}) {
		o.Angle = angle
	}
	levels := []int{int(o.Colour[0]), int(o.Colour[1]), int(o.Colour[2])}
	if widget.Fields(f, "Colour R, G, B", levels, setting.Range{Max: 255}) {
		o.Colour = scene.Colour{uint8(levels[0]), uint8(levels[1]), uint8(levels[2])}
	}
}
