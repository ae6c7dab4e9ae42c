package sim

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func TestALongSlideInsideAVastBodyIsRefused(t *testing.T) {
	settings := DefaultSettings()
	settings.Stage.Open = true
	w, err := NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	w.SetScene(scene.New([]scene.Body{{Name: "hall", Mesh: scene.Cube(), Place: scene.Scaling(1e5)}}))
	err = w.Drone(0).Slide(Motion{Position: r3.Vec{X: 4e4, Z: 4}, Attitude: geom.Identity()})
	if err == nil || !strings.Contains(err.Error(), "shorter moves") {
		t.Errorf("it gives %v", err)
	}
}
