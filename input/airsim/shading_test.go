package airsim

import (
	"bytes"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/rig"
	"drone-sim/sim/sensor"
)

// shelved returns the lit pictures that the server keeps.
func (f field) shelved() []*sensor.Picture {
	shelf := &f.server.litPictures
	shelf.mutex.Lock()
	defer shelf.mutex.Unlock()
	return slices.Clone(shelf.pictures)
}

func TestOnlyASceneImageIsLitAndItsPictureOutlivesTheCollector(t *testing.T) {
	c := serve(t, "{}", wall).connect()
	for _, kind := range []int{depthPlanar, depthPerspective, depthVis, segmentation, surfaceNormals, infrared} {
		c.picture(kind, false, "")
	}
	if len(c.shelved()) != 0 {
		t.Fatal("a lit picture was drawn")
	}
	c.picture(sceneImage, false, "")
	first := c.shelved()
	runtime.GC()
	runtime.GC()
	c.picture(sceneImage, false, "")
	if len(first) != 1 || !slices.Equal(c.shelved(), first) {
		t.Errorf("it kept %d pictures, and then %d", len(first), len(c.shelved()))
	}
}

func TestTheHostsBeamsLightASceneImageUnlessItsShadingIsFlat(t *testing.T) {
	onWall := func(*sim.Snapshot) []rig.Beam {
		return []rig.Beam{{From: r3.Vec{Z: 8}, To: r3.Vec{Y: 10, Z: 1}, Width: 4}}
	}
	for shading, wantLight := range map[sensor.Shading]bool{"": true, sensor.Flat: false} {
		c := serve(t, "{}", wall).connect()
		c.server.world(func(*sim.World) { c.server.Shading = shading })
		dark := c.picture(sceneImage, false, "")
		c.server.world(func(*sim.World) { c.server.Beams = onWall })
		if lit := c.picture(sceneImage, false, ""); bytes.Equal(dark.Bytes, lit.Bytes) == wantLight {
			t.Errorf("%q: the wall is %v, and %v in a beam", shading, dark.above(), lit.above())
		}
	}
}

func TestSceneryIsListedLastAndTakesAnID(t *testing.T) {
	backdrop := wall
	backdrop.Scenery = true
	c := serve(t, "{}", backdrop).connect()
	names := decoded[[]string](c.call("simListInstanceSegmentationObjects"))
	id := decoded[int](c.call("simGetSegmentationObjectID", "wall"))
	if names[len(names)-1] != "wall" || c.picture(segmentation, false, "").above() != sensor.IDColour(id) {
		t.Errorf("%q, with the ID %d", names, id)
	}
	c.call("simSetSegmentationObjectID", ".*", 42, true)
	if got := c.picture(segmentation, false, "").above(); got != sensor.IDColour(42) {
		t.Errorf("it is %v", got)
	}
}
