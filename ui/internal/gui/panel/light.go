package panel

import (
	"cmp"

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

// lightAhead returns a new spot that hangs in front of a place, and shines at the floor beyond.
func lightAhead(from sim.Place, floor float64) scene.Object {
	const height = 6 // m
	o := objectAhead(lightShape, from)
	o.Size = geom.XYZ{}
	o.Colour = scene.Colour{255, 244, 228}
	o.Intensity = 1
	o.Angle = 30
	o.Position[2] = floor + height
	from.Position = o.Position
	o.Aim = new(objectAhead(lightShape, from).Position)
	o.Aim[2] = floor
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
