package sensor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// Scan is one sweep of a lidar, at one instant. Its points run round each channel in turn, from the lowest.
type Scan struct {
	Pose
	Points []Point
}

// Point is what one ray found.
type Point struct {
	Position  r3.Vec  // in the sensor's frame; zeros for a miss
	Name      string  // of the body
	ID        int32   // [Sky] for a miss
	Intensity float32 // 0 to 1: the lightness of the surface, times the cosine of the angle to it
	Label     scene.Colour
}

// Sweep scans on all cores, and reuses the memory of the scan that it is given. With no layer, labels are [IDColour].
func (m *Moment) Sweep(s *Spec, layer *Annotation, scan *Scan) {
	const deviation = 0.02 // m
	count, view, reach := s.Channels*s.Points, m.view(s, layer), s.Reach()
	scan.Pose, scan.Points = m.Pose(s), slices.Grow(scan.Points[:0], count)[:count]
	bearings := make([]r3.Vec, s.Points)
	for i := range bearings {
		bearings[i].Y, bearings[i].X = math.Sincos(geom.Radians(geom.Lerp(s.Horizontal[0], s.Horizontal[1], (float64(i)+0.5)/float64(s.Points))))
	}
	inParallel(s.Channels, count > 2000, func(channel int) {
		share, noise, label := 0.5, m.noise(s, channel), idLabeller()
		if s.Channels > 1 {
			share = float64(channel) / float64(s.Channels-1)
		}
		if layer != nil {
			label = layer.labeller()
		}
		sin, cos := math.Sincos(geom.Radians(geom.Lerp(s.Vertical[0], s.Vertical[1], share)))
		for i, bearing := range bearings {
			own, p := r3.Vec{X: cos * bearing.X, Y: cos * bearing.Y, Z: sin}, &scan.Points[channel*s.Points+i]
			along := scan.Attitude.Apply(own)
			surface, distance := view.Cast(scan.Position, along, reach)
			if distance > reach {
				*p = Point{ID: Sky}
				continue
			}
			colour := floorColour
			if p.Name, p.ID = scene.FloorName, 0; surface.Body != nil {
				p.Name, p.ID, colour = surface.Body.Name, int32(surface.Body.ID), surface.Body.Colour
			}
			p.Position, p.Label = r3.Scale(distance+noise(deviation), own), label(surface, geom.Along(scan.Position, along, distance))
			p.Intensity = float32(math.Abs(r3.Dot(surface.Normal, along)) * float64(int(colour[0])+int(colour[1])+int(colour[2])) * (1.0 / 765))
		}
	})
}

func idLabeller() func(scene.Surface, r3.Vec) scene.Colour {
	last, colour := 0, IDColour(0)
	return func(s scene.Surface, _ r3.Vec) scene.Colour {
		id := 0
		if s.Body != nil {
			id = s.Body.ID
		}
		if id != last {
			last, colour = id, IDColour(id)
		}
		return colour
	}
}

// Distance returns the metres to what lies straight ahead of a sensor, or its range if nothing does.
func (m *Moment) Distance(s *Spec) float64 {
	const deviation = 0.02 // m
	pose := m.Pose(s)
	_, distance := m.view(s, nil).Cast(pose.Position, pose.Attitude.Apply(r3.Vec{X: 1}), s.Reach())
	return geom.Clamp(distance+m.noise(s, 0)(deviation), 0, s.Reach())
}
