package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const (
	nearPlane = 0.05 // m
	viewAngle = 0.75 // rad across the narrower side of the views that we choose ourselves
)

// View projects the world onto the screen.
type View struct {
	Area Rect // lines are cut off at its edges

	eye      r3.Vec
	attitude geom.Rotation
	centre   Point
	focal    float64 // pixels for a metre at a depth of a metre; in a plan, at any depth
	plan     bool
	flat     bool    // it is that of a [Flat]
	reach    float64 // m of depth at which lines have faded by half; 0 for no fading
}

// Through returns the view of a camera, with its field of view across the width of the area.
func Through(shot sim.Shot, stage r3.Box, area Rect) View {
	return View{
		Area: area, eye: shot.Position, attitude: shot.Attitude, centre: area.Centre(),
		focal: area.W / 2 / math.Tan(shot.FOV/2), reach: geom.Length(stage.Size()),
	}
}

// looking returns the view from an eye toward a target, which appears in the middle of frame.
func looking(eye, target r3.Vec, reach float64, area, frame Rect) View {
	return View{
		Area: area, eye: eye, attitude: geom.Facing(r3.Sub(target, eye)), centre: frame.Centre(),
		focal: min(0.8*frame.W, frame.H) / 2 / math.Tan(viewAngle/2), reach: reach,
	}
}

// Orbit is a viewpoint that a person drags round a subject. The zero value is the usual one.
type Orbit struct{ turn, rise, zoom float64 }

// Drag turns the view with a pointer that has moved by some pixels.
func (o *Orbit) Drag(right, down float64) {
	const perPixel = 0.006 // rad
	o.turn, o.rise = o.turn-right*perPixel, geom.Clamp(o.rise+down*perPixel, -0.3, 1.2)
}

// Zoom moves closer by some notches of a wheel.
func (o *Orbit) Zoom(notches float64) { o.zoom = geom.Clamp(o.zoom+0.12*notches, -1.2, 3) }

// View shows a box. It fills area, and is composed for frame: the part that no panel covers.
// Zooming in slides the middle of the picture toward a point of interest.
func (o Orbit) View(subject r3.Box, interest r3.Vec, area, frame Rect) View {
	radius, closeness := geom.Length(subject.Size())/2, math.Exp(-o.zoom)
	middle := geom.Along(subject.Center(), r3.Vec{Z: subject.Size().Z}, -0.12)
	target := geom.Between(interest, middle, min(1, closeness*closeness))
	distance := closeness * radius / math.Tan(viewAngle/2)
	pitch := 0.33 + o.rise
	eye := geom.Along(target, geom.FromEuler(0, pitch, 1.95+o.turn).Apply(r3.Vec{X: 1}), -distance)
	view := looking(eye, target, distance+radius, area, frame)
	view.focal *= magnification(subject.Size(), pitch, frame)
	return view
}

// magnification returns how much a low box can be enlarged, since it leaves much of the sphere round it empty.
func magnification(size r3.Vec, pitch float64, frame Rect) float64 {
	const margin, most = 1.23, 1.4
	sin, cos := math.Sincos(pitch)
	across := math.Hypot(size.X, size.Y)
	needed := margin * max(size.Z*cos+across*sin, across*min(0.8, frame.H/max(1, frame.W)))
	return geom.Clamp(geom.Length(size)/needed, 1, most)
}

// Chase returns the view from behind and above a drone.
func Chase(d *sim.DroneState, stage r3.Box, area, frame Rect) View {
	ahead := geom.FromEuler(0, 0, d.Heading).Apply(r3.Vec{X: 1})
	scale := max(1, 1.4*d.Shape.Size)
	eye := geom.Along(geom.Along(d.Position, ahead, -4*scale), r3.Vec{Z: 1.5}, scale)
	return looking(eye, geom.Along(d.Position, ahead, scale), geom.Length(stage.Size()), area, frame)
}

// Audience returns the view from a seat that has the whole stage in sight.
func Audience(stage r3.Box, area, frame Rect) View {
	size, middle := stage.Size(), stage.Center()
	distance := 0.55 * max(size.Z, size.X*min(0.8*frame.W, frame.H)/frame.W) / math.Tan(viewAngle/2)
	eye := r3.Vec{X: middle.X, Y: stage.Min.Y - distance, Z: stage.Min.Z + max(1.7, size.Z/6)}
	return looking(eye, middle, distance+size.Y, area, frame)
}

// Plan returns the view from straight above, with the audience at the bottom.
func Plan(stage r3.Box, area Rect) View {
	const margin = 10 // pixels
	return View{
		Area: area, eye: stage.Center(), attitude: geom.FromEuler(0, math.Pi/2, math.Pi/2), centre: area.Centre(), plan: true,
		focal: min((area.W-2*margin)/stage.Size().X, (area.H-2*margin)/stage.Size().Y),
	}
}

// Lens returns a camera that sees what a view with perspective does, with some pixels for each of the view's, and
// where its picture belongs. That reaches past the area where the view is not composed for its middle.
func (v *View) Lens(density float64) (scene.Lens, Rect) {
	pixels := func(centre, from, length float64) float64 {
		const slack = 1e-6 // so that a whole number is not rounded up
		return max(1, math.Ceil(2*max(centre-from, from+length-centre)*density-slack))
	}
	width := pixels(v.centre.X, v.Area.X, v.Area.W)
	height := pixels(v.centre.Y, v.Area.Y, v.Area.H)
	lens := scene.Lens{
		Position: v.eye, Attitude: v.attitude, Focal: v.focal * density, Width: int(width), Height: int(height),
	}
	return lens, Rect{X: v.centre.X, Y: v.centre.Y}.Inset(-width/density/2, -height/density/2)
}

// Project returns where a point appears, and whether that is in the area and in front of the eye.
func (v *View) Project(p r3.Vec) (Point, bool) {
	local := v.local(p)
	at := v.flatten(local)
	return at, (v.plan || local.X >= nearPlane) && v.Area.Contains(at)
}

// ProjectLine returns where the part of a line that is in sight appears, and whether there is one.
func (v *View) ProjectLine(a, b r3.Vec) (from, to Point, visible bool) {
	a, b, visible = v.clip(v.local(a), v.local(b))
	return v.flatten(a), v.flatten(b), visible
}

// Ray returns the line of the points that appear at a place. A step of its direction goes a metre deeper.
func (v *View) Ray(at Point) (origin, direction r3.Vec) {
	aside := v.attitude.Apply(r3.Vec{Y: (v.centre.X - at.X) / v.focal, Z: (v.centre.Y - at.Y) / v.focal})
	ahead := v.attitude.Apply(r3.Vec{X: 1})
	if v.plan {
		return r3.Add(v.eye, aside), ahead
	}
	return v.eye, r3.Add(ahead, aside)
}

// local returns a point in the eye's frame: X is depth, Y is left and Z is up.
func (v *View) local(p r3.Vec) r3.Vec { return v.attitude.Undo(r3.Sub(p, v.eye)) }

func (v *View) pixelsPerMetre(depth float64) float64 {
	if v.plan {
		return v.focal
	}
	return v.focal / max(depth, nearPlane)
}

// Metres returns the length at a point that takes some pixels.
func (v *View) Metres(pixels float64, at r3.Vec) float64 {
	return pixels / v.pixelsPerMetre(v.local(at).X)
}

func (v *View) flatten(local r3.Vec) Point {
	scale := v.pixelsPerMetre(local.X)
	return v.centre.Add(-local.Y*scale, -local.Z*scale)
}

func (v *View) fade(depth float64) float64 {
	if v.reach == 0 {
		return 1
	}
	share := depth / v.reach
	return 1 / (1 + share*share*share)
}

// clip returns the part of a segment, in the eye's frame, that is past the near plane and in the area.
// It cuts before projecting, since a point behind the eye would appear mirrored.
func (v *View) clip(a, b r3.Vec) (from, to r3.Vec, visible bool) {
	inside := func(p r3.Vec) [5]float64 { // how far within each plane
		near, depth := p.X-nearPlane, p.X
		if v.plan {
			near, depth = 1, 1
		}
		x, y := (v.centre.X-v.Area.X)*depth-p.Y*v.focal, (v.centre.Y-v.Area.Y)*depth-p.Z*v.focal
		return [5]float64{near, x, y, v.Area.W*depth - x, v.Area.H*depth - y}
	}
	start, end, first, last := inside(a), inside(b), 0.0, 1.0
	for i := range start {
		switch {
		case start[i] < 0 && end[i] < 0:
			return a, b, false
		case start[i] < 0:
			first = max(first, start[i]/(start[i]-end[i]))
		case end[i] < 0:
			last = min(last, start[i]/(start[i]-end[i]))
		}
	}
	return geom.Between(a, b, first), geom.Between(a, b, last), first < last
}

// pen draws in the world.
type pen struct {
	canvas *Canvas
	*View
}

func (p pen) line(a, b r3.Vec, width float64, colour Colour) {
	if a, b, visible := p.clip(p.local(a), p.local(b)); visible {
		p.canvas.gradient(p.flatten(a), p.flatten(b), width, colour.Fade(p.fade(a.X)), colour.Fade(p.fade(b.X)))
	}
}

// loop draws a closed outline.
func (p pen) loop(width float64, colour Colour, corners ...r3.Vec) {
	for i, corner := range corners {
		p.line(corner, corners[(i+1)%len(corners)], width, colour)
	}
}

// circle draws a circle in the XY plane of an attitude.
func (p pen) circle(centre r3.Vec, attitude geom.Rotation, radius, width float64, colour Colour) {
	const sides = 16
	step := geom.FromVector(r3.Scale(2*math.Pi/sides, attitude.Up()))
	spoke := attitude.Apply(r3.Vec{X: radius})
	for range sides {
		next := step.Apply(spoke)
		p.line(r3.Add(centre, spoke), r3.Add(centre, next), width, colour)
		spoke = next
	}
}

func (p pen) arrow(from, to r3.Vec, width float64, colour Colour) {
	p.line(from, to, width, colour)
	tail, _ := p.Project(from)
	if tip, visible := p.Project(to); visible {
		length := math.Hypot(tip.X-tail.X, tip.Y-tail.Y)
		size := min(8, length/2) / max(length, 1e-9)
		x, y := (tip.X-tail.X)*size, (tip.Y-tail.Y)*size
		head := []Point{tip.Add(x/3, y/3), tip.Add(-x*0.7-y/2, -y*0.7+x/2), tip.Add(-x*0.7+y/2, -y*0.7-x/2)}
		p.canvas.Polygon(head, colour)
	}
}

// label writes text at a point, moved down by some pixels. A plan is too small for any.
func (p pen) label(at r3.Vec, down float64, text string, colour Colour) {
	if point, visible := p.Project(at); visible && !p.plan {
		p.canvas.Text(point.Add(0, down), text, Small, Centre, colour)
	}
}
