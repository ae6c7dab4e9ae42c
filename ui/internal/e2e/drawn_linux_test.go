package e2e

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// surveyedShow is the default stage with a head, and with two stored positions. Their marks tell a test where
// the view is in the window and how large, whatever cards lie round it.
const surveyedShow = `
positions = [{ name = "L", position = [-8, 0, 10] }, { name = "R", position = [8, 0, 10] }]

[[output.heads]]
name = "Spot"
universe = 2
address = 1
position = [0, 0, 16]
`

var (
	leftMark  = r3.Vec{X: -8, Z: 10}
	rightMark = r3.Vec{X: 8, Z: 10}
	spotHead  = r3.Vec{Z: 16}
)

// stagePicture is a picture of surveyedShow in the first view, which nobody has turned or zoomed.
type stagePicture struct {
	*image.RGBA
	t      testing.TB
	centre render.Point
	focal  float64 // pixels
}

// seeStage asserts that the grid, the walls, the beam and the drone are drawn in their places.
// The window shows surveyedShow, and the drone is still.
func (w *window) seeStage() {
	w.t.Helper()
	p := w.stagePicture()
	pose := w.pose()
	drone := r3.Vec{X: pose.x, Y: pose.y, Z: pose.z}
	p.see("the grid", 0x4a5a70, r3.Vec{X: 5, Y: -7.5}, r3.Vec{X: -5, Y: -7.5}, r3.Vec{X: 2.5, Y: -5})
	p.see("the walls", 0x6f86a6, r3.Vec{X: -10, Y: -10, Z: 12}, r3.Vec{X: 10, Y: 10, Z: 12}, r3.Vec{Y: 10, Z: 20})
	p.see("the beam", 0xffe9a8, spotHead, r3.Add(spotHead, r3.Scale(0.15, r3.Sub(drone, spotHead))))
	p.see("the drone", 0xeef3fa, drone, r3.Vec{X: drone.X, Y: drone.Y, Z: drone.Z / 2})
}

// seeTrail asserts that the trail passes through points where the drone has just been.
func (w *window) seeTrail(points ...r3.Vec) {
	w.t.Helper()
	w.stagePicture().see("the trail", 0xffb020, points...)
}

func (w *window) stagePicture() stagePicture {
	w.t.Helper()
	p := stagePicture{RGBA: w.picture(), t: w.t}
	marks := middles(p.solidPixels(color.RGBA{0xc7, 0x92, 0xff, 0xff}))
	for i, first := range marks {
		for _, second := range marks[i+1:] { // the plan has marks too, but those lie level
			p.focal = (second.X - first.X) / (firstView(rightMark).X - firstView(leftMark).X)
			p.centre = first.Add(-p.focal*firstView(leftMark).X, -p.focal*firstView(leftMark).Y)
			if p.focal > 100 && math.Abs(p.place(rightMark).Y-second.Y) < 1.5 {
				return p
			}
		}
	}
	w.t.Fatalf("the two marks are not among %v", marks)
	return p
}

// place returns where a point of the world must appear.
func (p stagePicture) place(point r3.Vec) render.Point {
	return p.centre.Add(p.focal*firstView(point).X, p.focal*firstView(point).Y)
}

// firstView projects a point of the default stage for a focal length of 1, with none of the program's code.
func firstView(point r3.Vec) render.Point {
	const yaw, pitch, halfAngle = 1.95, 0.33, 0.375 // rad
	ahead := r3.Vec{X: math.Cos(yaw) * math.Cos(pitch), Y: math.Sin(yaw) * math.Cos(pitch), Z: -math.Sin(pitch)}
	right := r3.Vec{X: math.Sin(yaw), Y: -math.Cos(yaw)}
	down := r3.Cross(ahead, right)
	stageRadius := 10 * math.Sqrt(3)
	point = r3.Sub(point, r3.Vec{Z: 7.6}) // from what the eye looks at
	depth := r3.Dot(point, ahead) + stageRadius/math.Tan(halfAngle)
	return render.Point{X: r3.Dot(point, right) / depth, Y: r3.Dot(point, down) / depth}
}

// solidPixels returns, from left to right, the pixels that have a colour and so do their four neighbours.
func (p stagePicture) solidPixels(want color.RGBA) (found []image.Point) {
	has := func(x, y int) bool { return p.RGBAAt(x, y) == want }
	for x := range p.Rect.Dx() {
		for y := range p.Rect.Dy() {
			if has(x, y) && has(x-1, y) && has(x+1, y) && has(x, y-1) && has(x, y+1) {
				found = append(found, image.Pt(x, y))
			}
		}
	}
	return found
}

// middles returns the middle of each group of pixels that touch, in the order of the pixels.
func middles(pixels []image.Point) (found []render.Point) {
	var groups []image.Rectangle
	for _, p := range pixels {
		pixel := image.Rect(p.X, p.Y, p.X+1, p.Y+1)
		if i := slices.IndexFunc(groups, pixel.Inset(-2).Overlaps); i >= 0 {
			groups[i] = groups[i].Union(pixel)
		} else {
			groups = append(groups, pixel)
		}
	}
	for _, g := range groups {
		found = append(found, render.Point{X: float64(g.Min.X+g.Max.X) / 2, Y: float64(g.Min.Y+g.Max.Y) / 2})
	}
	return found
}

// see asserts that there is ink of a colour, written 0xRRGGBB, at each of some points of the world.
func (p stagePicture) see(what string, hex uint32, points ...r3.Vec) {
	p.t.Helper()
	for _, point := range points {
		at := p.place(point)
		if !p.inkNear(image.Pt(int(at.X), int(at.Y)), render.RGB(hex)) {
			p.t.Errorf("nothing of %s is at %+v, which is pixel %.0f, %.0f", what, point, at.X, at.Y)
		}
	}
}

// inkNear reports whether a pixel near a place is a blend of the background and an ink.
func (p stagePicture) inkNear(at image.Point, ink render.Colour) bool {
	const (
		reach     = 2    // pixels
		faintest  = 0.08 // of the ink's strength
		tolerance = 0.1  // rad between the two colours
	)
	overNight := func(c render.Colour) r3.Vec {
		return r3.Vec{X: float64(c.R - widget.Night.R), Y: float64(c.G - widget.Night.G), Z: float64(c.B - widget.Night.B)}
	}
	want := overNight(ink)
	for y := at.Y - reach; y <= at.Y+reach; y++ {
		for x := at.X - reach; x <= at.X+reach; x++ {
			pixel := p.RGBAAt(x, y)
			got := overNight(render.Colour{R: float32(pixel.R) / 255, G: float32(pixel.G) / 255, B: float32(pixel.B) / 255})
			if r3.Norm(got) > faintest*r3.Norm(want) && r3.Cos(got, want) > math.Cos(tolerance) {
				return true
			}
		}
	}
	return false
}
