package panel

import (
	"cmp"
	"fmt"
	"slices"

	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
)

// Sensors sets up cameras, lidars and the rest, and what the window shows of them.
type Sensors struct{ sensor widget.List }

// Title names the panel.
func (*Sensors) Title() string { return "Sensors" }

func (p *Sensors) describe(f *widget.Form, c *Context) {
	describePreview(f, c)
	f.Heading("The show's sensors")
	sensors := &c.draft.Sensors
	for i := range indexes(sensors) {
		spec := &(*sensors)[i]
		if !f.Item(&p.sensor, i, spec.Name, string(spec.Kind)) {
			continue
		}
		c.about(f, spec.Name, func() { describeSensor(f, spec) })
		if f.Push("Delete") {
			c.name("Delete " + spec.Name)
			*sensors = slices.Delete(*sensors, i, i+1)
			p.sensor = widget.List{}
		}
	}
	if kind := sensor.Kind("choose a kind"); widget.Select(f, "Add a sensor", &kind, sensor.Kinds()) {
		spec := sensor.New(kind)
		namesake := func(other sensor.Spec) bool { return other.Name == spec.Name }
		for number := 2; slices.ContainsFunc(*sensors, namesake); number++ {
			spec.Name = fmt.Sprint(kind, "_", number)
		}
		c.name("Add " + spec.Name)
		p.sensor.Open(len(*sensors))
		*sensors = append(*sensors, spec)
	}
	f.Note("The command “drone-sim capture” writes what the show's sensors read.")
}

func describePreview(f *widget.Form, c *Context) {
	const own = "the drone's own"
	f.Heading("In this window")
	images := []Image{Wireframe, Colour, Depth, Range, Normals, Segmentation}
	for _, layer := range c.draft.Layers {
		images = append(images, Image(LayerPrefix+layer.Name))
	}
	if widget.Select(f, "Inset shows", &c.Display.Image, images) {
		c.Display.Inset = true
	}
	cameras := []string{own}
	for _, spec := range c.draft.Sensors {
		if spec.Kind == sensor.Camera {
			cameras = append(cameras, spec.Name)
		}
	}
	if name := cmp.Or(c.Display.Camera, own); len(cameras) > 1 && widget.Select(f, "From camera", &name, cameras) {
		c.Display.Camera = name
		if name == own {
			c.Display.Camera = ""
		}
	}
	f.Toggle("Show the lidar's points", &c.Display.Lidar)
}

func describeSensor(f *widget.Form, s *sensor.Spec) {
	f.Entry("Name", &s.Name, "")
	widget.Field(f, "On drone", &s.Drone, setting.Range{Max: limits.Count.Max})
	widget.Choice(f, "Turns with", &s.Mount, sensor.Mounts())
	widget.Fields(f, "Offset", s.Offset[:], limits.Place)
	widget.Fields(f, "Roll, pitch, yaw", s.Rotation[:], limits.Heading)
	if rate := s.SampleRate(); widget.Field(f, "Rate", &rate, setting.Range{Max: 10000, Unit: "Hz"}) {
		s.Rate = rate
	}
	if s.Kind == sensor.Camera {
		widget.Fields(f, "Pixels", s.Resolution[:], setting.Range{Min: 1, Max: 8192})
		widget.Field(f, "Field of view", &s.FOV, setting.Range{Max: 175, Unit: "°"})
		if s.FOV > 0 { // with 0 it follows the streamed camera
			describeFocalLength(f, &s.FOV, setting.Range{Min: 1, Max: 175})
		}
	}
	f.Note("Drone 0 fixes it in the world.")
}
