package sensor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

// Scan is one sweep of a lidar, at one instant. Its points run round each channel in turn, in the order of the
// spec's vertical angles.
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
	const deviation, sector = 0.02, 64 // m, and bearings that one core takes at a time
	count, view, reach := s.Channels*s.Points, m.view(s, layer), s.Reach()
	scan.Pose, scan.Points = m.outlet(s, view), slices.Grow(scan.Points[:0], count)[:count]
	elevations := s.elevations()
	share.Each((s.Points+sector-1)/sector, workersIf(count > 2000), func(_, part int) {
		var fan scene.Fan
		noise, label := m.noise(s, part), idLabeller(m.FloorID)
		if layer != nil {
			label = layer.labeller()
		}
		for i := part * sector; i < min((part+1)*sector, s.Points); i++ {
			share := (float64(i) + 0.5) / float64(s.Points)
			sin, cos := math.Sincos(geom.Radians(geom.Lerp(s.Horizontal[0], s.Horizontal[1], share)))
			ahead := scan.Attitude.Apply(r3.Vec{X: cos, Y: sin})
			left := scan.Attitude.Apply(r3.Vec{X: -sin, Y: cos})
			fan.Aim(view, scan.Position, ahead, left, reach)
			for channel, e := range elevations {
				own := r3.Vec{X: e.X * cos, Y: e.X * sin, Z: e.Z}
				p := &scan.Points[channel*s.Points+i]
				along := scan.Attitude.Apply(own)
				var surface scene.Surface
				var distance float64
				if e.X >= 0 {
					surface, distance = fan.Cast(along)
				} else { // past straight up or down, a ray leaves the fan
					surface, distance = view.Cast(scan.Position, along, reach)
				}
				if distance > reach {
					*p = Point{ID: Sky}
				} else {
					p.Position = r3.Scale(distance+noise(deviation), own)
					p.Label = label(surface, geom.Along(scan.Position, along, distance))
					p.identify(surface, along, m.FloorID)
				}
			}
		}
	})
}

// outlet returns the pose that a sensor's rays leave from. One that hangs below its vehicle rests on whatever that
// stands on, instead of looking out from inside it.
func (m *Moment) outlet(s *Spec, view *scene.Instant) Pose {
	const gap = 0.001 // m
	pose, d := m.Pose(s), m.Carrier(s)
	if d == nil || pose.Position.Z >= d.Position.Z {
		return pose
	}
	above := pose.Position
	above.Z = d.Position.Z + gap
	if _, drop := view.Cast(above, r3.Vec{Z: -1}, above.Z-pose.Position.Z); !math.IsInf(drop, 1) {
		pose.Position.Z = above.Z - drop + gap
	}
	return pose
}

// elevations returns the direction of each channel when it looks straight ahead.
func (s *Spec) elevations() []r3.Vec {
	all := make([]r3.Vec, s.Channels)
	for i := range all {
		share := 0.5
		if s.Channels > 1 {
			share = float64(i) / float64(s.Channels-1)
		}
		all[i].Z, all[i].X = math.Sincos(geom.Radians(geom.Lerp(s.Vertical[0], s.Vertical[1], share)))
	}
	return all
}

// identify notes what a ray has struck.
func (p *Point) identify(surface scene.Surface, along r3.Vec, floorID int) {
	colour := floorColour
	p.Name, p.ID = scene.FloorName, int32(floorID)
	if surface.Body != nil {
		p.Name = surface.Body.Name
		p.ID = int32(surface.Body.ID)
		colour = surface.Body.Colour
	}
	const white = 3 * 255
	facing := math.Abs(r3.Dot(surface.Normal, along))
	brightness := float64(int(colour[0]) + int(colour[1]) + int(colour[2]))
	p.Intensity = float32(facing * brightness * (1.0 / white))
}

func idLabeller(floorID int) func(scene.Surface, r3.Vec) scene.Colour {
	type label struct {
		id     int
		colour scene.Colour
	}
	var recent [64]label // by the ID's low bits
	recent[0].colour = IDColour(0)
	return func(s scene.Surface, _ r3.Vec) scene.Colour {
		id := floorID
		if s.Body != nil {
			id = s.Body.ID
		}
		known := &recent[uint(id)%uint(len(recent))]
		if known.id != id {
			*known = label{id, IDColour(id)}
		}
		return known.colour
	}
}

// Distance returns the metres to what lies straight ahead of a sensor, or its range if nothing does.
func (m *Moment) Distance(s *Spec) float64 {
	const deviation = 0.02 // m
	view := m.view(s, nil)
	pose := m.outlet(s, view)
	_, distance := view.Cast(pose.Position, pose.Attitude.Apply(r3.Vec{X: 1}), s.Reach())
	return geom.Clamp(distance+m.noise(s, 0)(deviation), 0, s.Reach())
}
