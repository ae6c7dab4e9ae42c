package preview

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/panel"
)

// camera is what lasts from one frame of a picture to the next.
type camera struct {
	shot   sensor.Picture
	layers layers
}

// draw returns the picture of an order. It may use an image of the lens's size.
func (c *camera) draw(o *Order, lens scene.Lens, blank *image.RGBA) *image.RGBA {
	m := &sensor.Moment{Snapshot: o.Snapshot}
	m.SetBeams(o.Beams)
	framing := sensor.Framing{Lens: lens, Drone: o.Drone, Cutaway: o.Cutaway, Spare: 1}
	c.shot.Colour = blank
	if o.Sensor.Show != nil {
		spec := o.Sensor.Spec(o.Drone)
		if o.Sensor.Image != panel.Colour {
			spec.Resolution = [2]int{lens.Width, lens.Height}
			return c.measure(m, spec, o.Sensor)
		}
		framing.Shading = cmp.Or(spec.Shading, o.Sensor.Show.Shading)
	}
	m.Film(framing, &c.shot)
	return c.shot.Colour
}

// measure returns an image of any kind but the colour.
func (c *camera) measure(m *sensor.Moment, spec *sensor.Spec, wanted Sensor) *image.RGBA {
	if name, ok := strings.CutPrefix(string(wanted.Image), panel.LayerPrefix); ok {
		return m.Annotate(spec, cmp.Or(c.layers.named(wanted.Show, name), &sensor.Annotation{}))
	}
	spec.Shading = sensor.Flat // nobody sees its colour
	m.Shoot(spec, &c.shot)
	nearness := func(depths []float32) *image.RGBA {
		return c.shot.Paint(func(i int) scene.Colour { return sensor.Grey(math.Exp(-float64(depths[i]) / 15)) })
	}
	switch wanted.Image {
	case panel.Depth:
		return nearness(c.shot.Depth)
	case panel.Range:
		return nearness(c.shot.Ranges())
	case panel.Normals:
		return c.shot.Normals()
	default:
		return c.shot.Segmentation()
	}
}

// Spec returns a copy of the show's camera with that name, or else the usual one on a drone.
func (s Sensor) Spec(drone int) *sensor.Spec { return chosen(s.Show, sensor.Camera, s.Camera, drone) }

// chosen returns the show's camera with a name or its first lidar, or else the usual one on a drone.
func chosen(s *show.Show, kind sensor.Kind, name string, drone int) *sensor.Spec {
	wanted := func(spec sensor.Spec) bool { return spec.Kind == kind && (kind == sensor.Lidar || spec.Name == name) }
	if i := slices.IndexFunc(s.Sensors, wanted); i >= 0 {
		return new(s.Sensors[i])
	}
	usual := sensor.New(kind)
	usual.Drone = drone
	return &usual
}

// layers keeps those of a show open.
type layers struct {
	described []sensor.Layer
	opened    []*sensor.Annotation
}

// named returns nil for a layer that the show lacks, or that cannot be read: capture says why.
func (l *layers) named(s *show.Show, name string) *sensor.Annotation {
	if !show.Equal(l.described, s.Layers) {
		l.described = s.Layers
		l.opened, _ = s.OpenLayers()
	}
	if i := slices.IndexFunc(l.opened, func(a *sensor.Annotation) bool { return a != nil && a.Name == name }); i >= 0 {
		return l.opened[i]
	}
	return nil
}
