package render

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
)

var (
	flatStage = r3.Box{Min: r3.Vec{X: -30, Y: -10}, Max: r3.Vec{X: 30, Y: 10, Z: 12}}
	flatFrame = Rect{100, 50, 600, 300}
)

func TestAFlatViewHoldsItsSubjectAndShowsNoPerspective(t *testing.T) {
	front := NewFlat(geom.FromEuler(0, 0, math.Pi/2), flatStage, flatFrame)
	view := front.View(flatFrame, flatFrame)
	for _, corner := range flatStage.Vertices() {
		at, visible := view.Project(corner)
		behind, _ := view.Project(r3.Add(corner, r3.Vec{Y: 50}))
		if !visible || math.Hypot(at.X-behind.X, at.Y-behind.Y) > 0.05 {
			t.Errorf("%v is at %v, and what is behind it at %v", corner, at, behind)
		}
	}
}

func TestEveryPointOfARayAppearsAtItsPlace(t *testing.T) {
	top := NewFlat(geom.FromEuler(0, math.Pi/2, math.Pi/2), flatStage, flatFrame)
	views := []View{
		top.View(flatFrame, flatFrame), Plan(flatStage, flatFrame), Orbit{}.View(flatStage, r3.Vec{}, flatFrame, flatFrame),
	}
	rapid.Check(t, func(t *rapid.T) {
		view := rapid.SampledFrom(views).Draw(t, "view")
		want := Point{rapid.Float64Range(0, 900).Draw(t, "x"), rapid.Float64Range(0, 500).Draw(t, "y")}
		origin, direction := view.Ray(want)
		got, _ := view.Project(geom.Along(origin, direction, rapid.Float64Range(100, 1e6).Draw(t, "depth")))
		if math.Hypot(got.X-want.X, got.Y-want.Y) > 1e-3 {
			t.Fatalf("it appears at %v, not %v", got, want)
		}
	})
}
