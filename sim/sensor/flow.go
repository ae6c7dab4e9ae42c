package sensor

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

// UnknownFlow is both parts of the flow of a point that is behind the other camera. A .flo file marks it the same way.
const UnknownFlow = 1e10

// Flow returns the optical flow of a picture from [Moment.Shoot]: for each pixel, how many pixels further right and
// down a camera has the same point at another moment, whether or not it is hidden there. That moment may be earlier or
// later. A body that it lacks counts as standing still, and the sky is infinitely far.
func (p *Picture) Flow(other *Moment, camera *Spec) [][2]float32 {
	lens, bodies := other.optics(camera), rollOf(other.view(camera, nil))
	flow := make([][2]float32, len(p.Depth))
	share.Each(p.Height, p.workers(), func(_, row int) {
		var last scene.Surface
		move := scene.Scaling(1)
		for column := range p.Width {
			i := row*p.Width + column
			var to r2.Vec
			var ahead bool
			if surface, ok := p.surface(i); ok {
				if surface != last {
					last, move = surface, bodies.move(&surface)
				}
				to, ahead = lens.project(move.Point(p.point(i)))
			} else {
				to, ahead = lens.pixel(lens.Attitude.Undo(p.Attitude.Apply(p.bentRay(column, row))))
			}
			flow[i] = [2]float32{float32(to.X - float64(column)), float32(to.Y - float64(row))}
			if !ahead || math.IsNaN(to.X+to.Y) {
				flow[i] = [2]float32{UnknownFlow, UnknownFlow}
			}
		}
	})
	return flow
}

// roll finds the bodies of one instant again in another. An index changes when an earlier body is removed, and a
// name may be shared, so it goes by both.
type roll struct {
	byIndex map[int]*scene.Placed
	byName  map[string]*scene.Placed
}

func rollOf(view *scene.Instant) roll {
	r := roll{map[int]*scene.Placed{}, map[string]*scene.Placed{}}
	for b := range view.Bodies() {
		r.byIndex[b.Index] = b
		r.byName[b.Name] = b
	}
	return r
}

// move returns the transform that takes the points of a surface to the roll's instant.
func (r roll) move(s *scene.Surface) scene.Transform {
	if s.Body == nil {
		return scene.Scaling(1)
	}
	same := r.byIndex[s.Body.Index]
	if same == nil || same.Name != s.Body.Name {
		same = r.byName[s.Body.Name]
	}
	if same == nil {
		return scene.Scaling(1)
	}
	return s.Follow(same)
}
