package keyview

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/gui/widget"
)

// Sizes of the handles, in pixels where they are seen squarely.
const (
	arrowLength = 58
	planeNear   = 16
	planeFar    = 30
)

// leastSquareness is the sine of the angle below which an axis or a plane is seen too thinly to drag by.
const leastSquareness = 0.25

// handle is an arrow along an axis, or a small square in a plane.
type handle struct {
	freedom freedom
	colour  render.Colour
	arrow   bool
	corners [4]render.Point // an arrow has only its tail and its tip
}

// handlesOf returns those that a view offers at a position, from the bottom to the top.
func handlesOf(view *render.View, position r3.Vec) (handles []handle) {
	centre, visible := view.Project(position)
	if !visible {
		return nil
	}
	perPixel := view.Metres(1, position)
	var steps [3]render.Point // over the screen, for a pixel's worth of each axis
	for axis := range axes {
		to, _ := view.Project(geom.Along(position, axes[axis], perPixel))
		steps[axis] = to.Add(-centre.X, -centre.Y)
	}
	step := func(from render.Point, axis int, count float64) render.Point {
		return from.Add(count*steps[axis].X, count*steps[axis].Y)
	}
	direction := geom.XYZOf(sight(view, position))
	for axis, colour := range render.AxisColours() {
		corner := func(a, b float64) render.Point { return step(step(centre, (axis+1)%3, a), (axis+2)%3, b) }
		if math.Abs(direction[axis]) >= leastSquareness {
			handles = append(handles, handle{freedom: across(axis), colour: colour, corners: [4]render.Point{
				corner(planeNear, planeNear), corner(planeFar, planeNear),
				corner(planeFar, planeFar), corner(planeNear, planeFar),
			}})
		}
	}
	for axis, colour := range render.AxisColours() {
		if math.Sqrt(1-direction[axis]*direction[axis]) >= leastSquareness {
			length := max(arrowLength, 0.7*arrowLength/distance(steps[axis], render.Point{})) // long enough to take hold of
			ends := [4]render.Point{centre, step(centre, axis, length)}
			handles = append(handles, handle{freedom: along(axis), colour: colour, arrow: true, corners: ends})
		}
	}
	return handles
}

// handleAt returns the freedom of the handle that is nearest to a place, or none.
func handleAt(handles []handle, at render.Point) (found freedom) {
	least := float64(reach)
	for _, h := range handles {
		pixels := distance(at, h.grip())
		if h.arrow {
			pixels = min(pixels, 1+distanceToLine(at, h.corners[0], h.corners[1])) // a shaft may cross another's grip
		}
		if pixels < least {
			least = pixels
			found = h.freedom
		}
	}
	return found
}

// grip returns the tip of an arrow, or the middle of a square.
func (h *handle) grip() render.Point {
	if h.arrow {
		return h.corners[1]
	}
	return render.Point{X: (h.corners[0].X + h.corners[2].X) / 2, Y: (h.corners[0].Y + h.corners[2].Y) / 2}
}

// name returns "X" or "XY", say.
func (f freedom) name() (letters string) {
	for axis, free := range f {
		if free {
			letters += "XYZ"[axis : axis+1]
		}
	}
	return letters
}

func (h *handle) draw(u *widget.UI, lit bool) {
	u.Landmark(h.grip(), "Move in "+h.freedom.name())
	colour := h.colour
	if lit {
		colour = widget.Ink
	}
	if h.arrow {
		h.drawArrow(u, colour)
		return
	}
	a, b, c, d := h.corners[0], h.corners[1], h.corners[2], h.corners[3]
	if anticlockwise := (b.X-a.X)*(d.Y-a.Y) < (b.Y-a.Y)*(d.X-a.X); anticlockwise {
		b, d = d, b
	}
	corners := []render.Point{a, b, c, d}
	u.Polygon(corners, colour.Fade(0.35))
	outline(u, corners, 1, colour)
}

func (h *handle) drawArrow(u *widget.UI, colour render.Colour) {
	tail, tip := h.corners[0], h.corners[1]
	length := distance(tail, tip)
	x, y := (tip.X-tail.X)/length, (tip.Y-tail.Y)/length
	at := func(ahead, aside float64) render.Point { return tip.Add(ahead*x-aside*y, ahead*y+aside*x) }
	u.Line(at(reach-length, 0), tip, 2, colour)
	u.Polygon([]render.Point{at(6, 0), at(-5, 4.5), at(-5, -4.5)}, colour)
	u.Text(at(14, 0), h.freedom.name(), render.Small, render.Centre, colour)
}

func outline(u *widget.UI, corners []render.Point, width float64, colour render.Colour) {
	for i, corner := range corners {
		u.Line(corner, corners[(i+1)%len(corners)], width, colour)
	}
}
