package preview

import (
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

// Lidar keeps the points of a sweep up to date.
type Lidar struct {
	orderedAt time.Time
	cloud     []render.Dot
	lane      lane[[]render.Dot]

	// These belong to the lane.
	scan   sensor.Scan
	layers layers
}

// Ask returns the newest points of a show's first lidar, or else of the usual one on a drone, counted from 1.
func (l *Lidar) Ask(now time.Time, s *show.Show, snapshot *sim.Snapshot, drone int) []render.Dot {
	const between = 50 * time.Millisecond
	if cloud, _ := l.lane.takeResult(); cloud != nil {
		l.cloud = *cloud
	}
	if now.Sub(l.orderedAt) >= between {
		l.orderedAt = now
		m := s.Moment(copyOf(snapshot))
		l.lane.submit(func() *[]render.Dot { return new(l.sweep(m, s, drone)) })
	}
	return l.cloud
}

func (l *Lidar) sweep(m *sensor.Moment, s *show.Show, drone int) (dots []render.Dot) {
	const most = 10000
	lidar := chosen(s, sensor.Lidar, "", drone)
	m.Sweep(lidar, l.layers.named(s, lidar.Layer), &l.scan)
	for i := 0; i < len(l.scan.Points); i += 1 + len(l.scan.Points)/most {
		if point := &l.scan.Points[i]; point.ID != sensor.Sky {
			inWorld := r3.Add(l.scan.Position, l.scan.Attitude.Apply(point.Position))
			dots = append(dots, render.Dot{Position: inWorld, Colour: point.Label})
		}
	}
	return dots
}
