package keyview

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/geom"
)

// freedom says along which of X, Y and Z something may move: one for an axis, or two for a plane.
type freedom [3]bool

var none freedom

var axes = [3]r3.Vec{{X: 1}, {Y: 1}, {Z: 1}}

func along(axis int) (f freedom) {
	f[axis] = true
	return f
}

// across returns the plane at right angles to an axis.
func across(axis int) freedom {
	f := freedom{true, true, true}
	f[axis] = false
	return f
}

// keep returns the part of a movement that is allowed.
func (f freedom) keep(v r3.Vec) r3.Vec {
	kept := geom.XYZOf(v)
	for axis, free := range f {
		if !free {
			kept[axis] = 0
		}
	}
	return kept.Vec()
}

// sight returns the direction in which a view sees a position, with a length of 1.
func sight(view *render.View, position r3.Vec) r3.Vec {
	at, _ := view.Project(position)
	_, direction := view.Ray(at)
	return r3.Unit(direction)
}

// facingPlane returns the one of the three planes through a position that a view sees most squarely.
func facingPlane(view *render.View, position r3.Vec) freedom {
	direction := geom.XYZOf(sight(view, position))
	best := 0
	for axis := range direction {
		if math.Abs(direction[axis]) > math.Abs(direction[best]) {
			best = axis
		}
	}
	return across(best)
}

// slide turns the pointer's movement into that of a point, along an axis or in a plane.
type slide struct {
	view    render.View
	start   r3.Vec
	freedom freedom
}

// offset returns the movement that takes the point some pixels over the screen, or as near to that as its freedom
// allows. Toward the horizon a pixel is ever more metres, so the point stops before it gets there.
func (s *slide) offset(right, down float64) r3.Vec {
	if right == 0 && down == 0 {
		return r3.Vec{}
	}
	normal := s.normal()
	for axis := range axes {
		if s.freedom == along(axis) {
			right, down = s.alongScreen(axes[axis], right, down)
		}
	}
	if offset, inRange := s.meet(normal, right, down); inRange {
		return offset
	}
	var furthest r3.Vec
	share := 0.0
	for step := 0.5; step > 1e-6; step /= 2 {
		if offset, inRange := s.meet(normal, (share+step)*right, (share+step)*down); inRange {
			share += step
			furthest = offset
		}
	}
	return furthest
}

// normal returns that of the plane to move in. Of the planes that hold an axis, it is the one that faces the eye.
func (s *slide) normal() r3.Vec {
	direction := sight(&s.view, s.start)
	return r3.Sub(direction, s.freedom.keep(direction))
}

// alongScreen returns the part of a movement over the screen that follows an axis as it appears.
func (s *slide) alongScreen(axis r3.Vec, right, down float64) (x, y float64) {
	from, _ := s.view.Project(s.start)
	to, _ := s.view.Project(geom.Along(s.start, axis, s.view.Metres(1, s.start)))
	x, y = to.X-from.X, to.Y-from.Y
	share := (right*x + down*y) / (x*x + y*y)
	return share * x, share * y
}

// meet returns the movement in a plane that takes the point some pixels, and whether that keeps it in range.
func (s *slide) meet(normal r3.Vec, right, down float64) (offset r3.Vec, inRange bool) {
	const nearest, furthest = 0.2, 3 // times its depth at the start
	from, _ := s.view.Project(s.start)
	depthAt := func(at render.Point) (float64, r3.Vec) {
		origin, direction := s.view.Ray(at)
		depth := r3.Dot(r3.Sub(s.start, origin), normal) / r3.Dot(direction, normal)
		return depth, geom.Along(origin, direction, depth)
	}
	before, _ := depthAt(from)
	depth, met := depthAt(from.Add(right, down))
	return s.freedom.keep(r3.Sub(met, s.start)), nearest*before <= depth && depth <= furthest*before
}
