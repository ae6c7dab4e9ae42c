package airsim

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// sightMargin is left out at each end of a line of sight, in metres, so that a point on a surface can be seen.
const sightMargin = 0.01

func (s *server) sightMethods() rpc.Methods {
	return rpc.Methods{
		"simTestLineOfSightToPoint": func(_ context.Context, to geoPoint, name string) (bool, error) {
			var from r3.Vec
			m, err := with(s, name, func(v visit) (*sensor.Moment, error) {
				from = v.state.Position
				return s.moment(v.world), nil
			})
			if err != nil {
				return false, err
			}
			return inSight(m, from, s.point(to))
		},
		"simTestLineOfSightBetweenPoints": func(_ context.Context, from, to geoPoint) (bool, error) {
			return inSight(s.present(), s.point(from), s.point(to))
		},
		"simGetWorldExtents": s.extents,
	}
}

func (s *server) point(p geoPoint) r3.Vec {
	return s.Origin.Point(sensor.Geo{Latitude: p.Latitude, Longitude: p.Longitude, Altitude: p.Altitude})
}

// visible returns all that a camera can see.
func visible(m *sensor.Moment) *scene.Instant {
	return m.Scene.Seen(m.SceneTime(), m.Bounds.Min.Z, m.Vehicles())
}

// inSight reports whether nothing lies between two points. A vehicle does not hide a point that is on board.
func inSight(m *sensor.Moment, from, to r3.Vec) (bool, error) {
	if max(r3.Norm(from), r3.Norm(to)) > farthest {
		return false, errors.New("a point is over 1000 km from the origin")
	}
	if min(from.Z, to.Z) < m.Bounds.Min.Z-sightMargin {
		return false, nil
	}
	way := r3.Sub(to, from)
	reach := r3.Norm(way) - 2*sightMargin
	if reach <= 0 {
		return true, nil
	}
	view := visible(m)
	view.Hidden = func(b *scene.Placed) bool {
		drone := b.Index - len(m.Scene.Bodies) - 1
		return 0 <= drone && drone < len(m.Drones) && (carries(&m.Drones[drone], from) || carries(&m.Drones[drone], to))
	}
	along := r3.Unit(way)
	_, distance := view.Cast(geom.Along(from, along, sightMargin), along, reach)
	return math.IsInf(distance, 1), nil
}

func carries(d *sim.DroneState, point r3.Vec) bool {
	own := d.Attitude.Undo(r3.Sub(point, d.Position))
	return r3.Norm(own) < sightMargin || geom.Inside(own, d.Shape.Bounds) == own
}

// extents returns the lowest and the highest corner of the box round the stage and all that can be seen.
func (s *server) extents(context.Context) ([]geoPoint, error) {
	m := s.present()
	box := m.Bounds
	for b := range visible(m).Bodies() {
		box = box.Union(b.Bounds)
	}
	return []geoPoint{geoPointOf(s.Origin.At(box.Min)), geoPointOf(s.Origin.At(box.Max))}, nil
}
