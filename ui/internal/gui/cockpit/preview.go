package cockpit

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/panel"
)

// preview renders the sensors that the window shows, beside it and no more often than they would sample.
type preview struct {
	busy    atomic.Bool
	began   time.Time
	picture atomic.Pointer[image.RGBA]
	cloud   atomic.Pointer[[]render.Dot]

	// These belong to the goroutine that is at work.
	shot   sensor.Picture
	scan   sensor.Scan
	layers []sensor.Layer
	opened []*sensor.Annotation
}

func (p *preview) update(s *session.Session, d panel.Display, pixels int) {
	const interval = 50 * time.Millisecond
	shooting := d.Inset && d.Image != panel.Wireframe
	wanted := shooting || d.Lidar
	due := s.Now.Sub(p.began) >= interval
	if !wanted || !due || p.busy.Load() {
		return
	}
	p.busy.Store(true)
	p.began = s.Now
	settings := s.Document.Show()
	drone := s.Flight.Selected() + 1
	now := s.Snapshot
	now.Drones = slices.Clone(now.Drones)
	go func() {
		defer p.busy.Store(false)
		if !show.Equal(p.layers, settings.Layers) {
			p.layers = settings.Layers
			p.opened, _ = settings.OpenLayers() // one that cannot be read shows nothing; capture says why
		}
		m := settings.Moment(&now)
		if shooting {
			p.picture.Store(p.shoot(m, chosen(settings, sensor.Camera, d.Camera, drone), d.Image, pixels))
		}
		if d.Lidar {
			p.cloud.Store(new(p.sweep(settings.Moment(&now), chosen(settings, sensor.Lidar, "", drone))))
		}
	}()
}

// chosen returns the show's camera with a name or its first lidar, or else the usual one on a drone.
func chosen(s *show.Show, kind sensor.Kind, name string, drone int) *sensor.Spec {
	wanted := func(spec sensor.Spec) bool { return spec.Kind == kind && (kind == sensor.Lidar || spec.Name == name) }
	if i := slices.IndexFunc(s.Sensors, wanted); i >= 0 {
		return new(s.Sensors[i]) // a copy, whose size is changed
	}
	usual := sensor.New(kind)
	usual.Drone = drone
	return &usual
}

func (p *preview) layer(name string) *sensor.Annotation {
	if i := slices.IndexFunc(p.opened, func(l *sensor.Annotation) bool { return l != nil && l.Name == name }); i >= 0 {
		return p.opened[i]
	}
	return nil
}

func (p *preview) shoot(m *sensor.Moment, camera *sensor.Spec, kind panel.Image, width int) *image.RGBA {
	camera.Resolution = [2]int{width, min(max(width*camera.Resolution[1]/camera.Resolution[0], 1), 2*width)}
	if name, ok := strings.CutPrefix(string(kind), panel.LayerPrefix); ok {
		return m.Annotate(camera, cmp.Or(p.layer(name), &sensor.Annotation{}))
	}
	p.shot.Colour = nil // the window may still be showing the last
	m.Shoot(camera, &p.shot)
	nearness := func(depths []float32) *image.RGBA {
		return p.shot.Paint(func(i int) scene.Colour { return sensor.Grey(math.Exp(-float64(depths[i]) / 15)) })
	}
	switch kind {
	case panel.Depth:
		return nearness(p.shot.Depth)
	case panel.Range:
		return nearness(p.shot.Ranges())
	case panel.Normals:
		return p.shot.Normals()
	case panel.Segmentation:
		return p.shot.Segmentation()
	default:
		return p.shot.Colour
	}
}

func (p *preview) sweep(m *sensor.Moment, lidar *sensor.Spec) (dots []render.Dot) {
	const most = 10000
	m.Sweep(lidar, p.layer(lidar.Layer), &p.scan)
	for i := 0; i < len(p.scan.Points); i += 1 + len(p.scan.Points)/most {
		if point := &p.scan.Points[i]; point.ID != sensor.Sky {
			inWorld := r3.Add(p.scan.Position, p.scan.Attitude.Apply(point.Position))
			dots = append(dots, render.Dot{Position: inWorld, Colour: point.Label})
		}
	}
	return dots
}
