package panel

import (
	"cmp"
	"fmt"
	"slices"

	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
)

func (p *Camera) describeSensors(f *widget.Form, c *Context) {
	const own = "the drone's own"
	f.Heading("Sensors")
	images := []Image{Wireframe, "colour", "depth", "range", "normals", "segmentation"}
	cameras := []string{own}
	for _, layer := range c.draft.Layers {
		images = append(images, Image(LayerPrefix+layer.Name))
	}
	for _, spec := range c.draft.Sensors {
		if spec.Kind == sensor.Camera {
			cameras = append(cameras, spec.Name)
		}
	}
	c.Display.Inset = widget.Select(f, "Inset shows", &c.Display.Image, images) || c.Display.Inset
	if name := cmp.Or(c.Display.Camera, own); len(cameras) > 1 && widget.Select(f, "From camera", &name, cameras) {
		c.Display.Camera = name
	}
	f.Toggle("Show the lidar's points", &c.Display.Lidar)

	sensors := &c.draft.Sensors
	for i := range *sensors {
		if spec := &(*sensors)[i]; f.Item(&p.sensor, i, spec.Name, string(spec.Kind)) {
			describeSensor(f, spec)
			if f.Really("Delete") != "" {
				*sensors, p.sensor = slices.Delete(*sensors, i, i+1), widget.List{}
				break
			}
		}
	}
	if kind := sensor.Kind("choose a kind"); widget.Select(f, "Add a sensor", &kind, sensor.Kinds()) {
		spec := sensor.New(kind)
		for number := 2; slices.ContainsFunc(*sensors, func(s sensor.Spec) bool { return s.Name == spec.Name }); number++ {
			spec.Name = fmt.Sprint(kind, "_", number)
		}
		p.sensor.Open(len(*sensors))
		*sensors = append(*sensors, spec)
	}
	f.Note("drone-sim capture writes what the show's sensors read.")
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
	}
	f.Note("Drone 0 fixes it in the world.")
}
