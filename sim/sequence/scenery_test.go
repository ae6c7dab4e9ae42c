package sequence

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func TestATargetFollowsSceneryUnlessSomethingSolidHasItsName(t *testing.T) {
	stage, err := scene.Set{Objects: []scene.Object{
		{Name: "prop", Shape: "box", Chance: 1, Position: geom.XYZ{1, 0, 0}, Scenery: true},
		{Name: "prop", Shape: "box", Chance: 1, Position: geom.XYZ{2, 0, 0}},
		{Name: "banner", Shape: "box", Chance: 1, Position: geom.XYZ{3, 0, 0}, Scenery: true},
	}}.Build(1)
	if err != nil {
		t.Fatal(err)
	}
	tracks, err := Tracks([]Target{{Name: "a", Object: "prop"}, {Name: "b", Object: "Banner"}}, stage)
	if err != nil {
		t.Fatal(err)
	}
	if a, b := tracks["a"](0), tracks["b"](0); a != (r3.Vec{X: 2}) || b != (r3.Vec{X: 3}) {
		t.Errorf("they are at %v and %v", a, b)
	}
}
