package capture

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// boards captures two frames of two boards, 5 m and 10 m ahead of a camera that moves 0.5 m to the left. The near one
// hides half of the far one at first. It returns a reader of the files.
func boards(t *testing.T, options Options) func(name string) []byte {
	s := show.Default()
	camera := sensor.New(sensor.Camera)
	camera.Mount, camera.FOV, camera.Resolution = "level", 90, [2]int{100, 60}
	s.Sensors = []sensor.Spec{camera}
	options.Folder, options.Seconds = t.TempDir(), 0.1
	c := sure(Start(&s, options))

	var now sim.Snapshot
	sure(sim.NewWorld(s.Settings)).Snapshot(&now)
	near := scene.Object{Name: "board 1", Shape: "box", Chance: 1, Colour: scene.Colour{200, 90, 90}}
	near.Position, near.Size = geom.XYZ{5, 1, 5}, geom.XYZ{0.001, 2, 2}
	far := near
	far.Position, far.Tags = geom.XYZ{10, 0, 5}, []string{"sign"}
	now.Scene = scene.New(sure(scene.Build([]scene.Object{near, far}, 1)))
	for _, left := range []float64{0, 0.5} {
		now.Drones[0].Position, now.Drones[0].Heading = r3.Vec{Y: left, Z: 5}, 0
		sure(0, c.Sample(&now))
	}
	sure(0, c.Close())
	return func(name string) []byte {
		content, _ := os.ReadFile(filepath.Join(options.Folder, name))
		return content
	}
}

func TestLabelsSayHowMuchIsVisibleAndTheCOCOFileAgrees(t *testing.T) {
	read := boards(t, Options{Labels: true})
	var first labels
	sure(0, json.Unmarshal(read("labels/000000.json"), &first))
	far := first.Objects[1]
	if far.Class != "sign" || far.Visible != 0.5 || far.Occluded != 0.5 || far.Truncated != 0 ||
		far.VisibleBox != [4]int{50, 25, 55, 35} || far.InCamera.Position != (geom.XYZ{10, 0, 0}) {
		t.Errorf("the far board is %+v", far)
	}

	var set struct {
		Images      []cocoImage
		Categories  []cocoCategory
		Annotations []cocoAnnotation
	}
	sure(0, json.Unmarshal(read("coco.json"), &set))
	a := set.Annotations[1]
	if a.Box != [4]int{50, 25, 5, 10} || a.Area != 50 || set.Categories[a.Category-1].Name != "sign" ||
		len(set.Images) != 2 || set.Images[a.Image-1].File != "rgb/000000.png" {
		t.Errorf("the far board is %+v", a)
	}
	if fromPycocotools := "an2:b10000000cc2"; a.Mask != (cocoMask{[2]int{60, 100}, fromPycocotools}) {
		t.Errorf("its mask is %v", a.Mask)
	}
}

func TestFlowLeadsFromEachFrameToTheNext(t *testing.T) {
	read := boards(t, Options{Flow: true})
	file := read("flow/000000.flo")
	var flo struct {
		Mark          [4]byte
		Width, Height int32
		Flow          [60][100][2]float32
	}
	sure(binary.Decode(file, binary.LittleEndian, &flo))
	onNearBoard := flo.Flow[30][40]
	miss := math.Hypot(float64(onNearBoard[0]-5), float64(onNearBoard[1]))
	if string(flo.Mark[:]) != "PIEH" || flo.Width != 100 || miss > 0.01 {
		t.Errorf("the file starts with %q, and the near board moves by %v", file[:12], onNearBoard)
	}
	if read("flow/000001.flo") != nil || bytes.Count(read("index.json"), []byte(".flo")) != 1 {
		t.Error("the last frame has flow, or the index does not list the first's")
	}
}

func TestVaryingChangesTheColoursAndNoLabel(t *testing.T) {
	usual, varied := boards(t, Options{Labels: true}), boards(t, Options{Labels: true, Vary: true})
	for _, name := range []string{"rgb/000001.png", "depth/000001.pfm", "labels/000001.json", "coco.json"} {
		if same := slices.Equal(usual(name), varied(name)); same == (name == "rgb/000001.png") {
			t.Errorf("%s is the same: %v", name, same)
		}
	}
}
