package render

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"
)

func TestALensPutsEachPointWhereItsViewDoes(t *testing.T) {
	stage := r3.Box{Min: r3.Vec{X: -10, Y: -10}, Max: r3.Vec{X: 10, Y: 10, Z: 10}}
	area := Rect{Y: 38, W: 1280, H: 554}
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, least, most float64) float64 { return rapid.Float64Range(least, most).Draw(t, name) }
		var orbit Orbit
		orbit.Drag(number("turn", -500, 500), number("rise", -100, 100))
		frame := Rect{X: number("left", 0, 400), Y: 46, W: number("width", 300, 800), H: number("height", 200, 500)}
		view := orbit.View(stage, r3.Vec{}, area, frame)
		lens, covers := view.Lens(number("density", 0.2, 2))
		if shared := covers.Intersect(area); shared.W < area.W-0.01 || shared.H < area.H-0.01 {
			t.Fatalf("the picture covers only %v", covers)
		}

		point := r3.Vec{X: number("x", -10, 10), Y: number("y", -10, 10), Z: number("z", 0, 10)}
		want, _ := view.Project(point)
		projection := lens.Projection()
		pixel := projection.Point(point)
		x := covers.X + (pixel.Y/pixel.X+0.5)*covers.W/float64(lens.Width)
		y := covers.Y + (pixel.Z/pixel.X+0.5)*covers.H/float64(lens.Height)
		if math.Hypot(x-want.X, y-want.Y) > 0.01 {
			t.Fatalf("the picture has it at %.2f, %.2f, and the view at %v", x, y, want)
		}
	})
}
