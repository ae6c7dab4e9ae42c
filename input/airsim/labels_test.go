package airsim

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// bollard stands north and east of the start.
func bollard(name string, north, east float64) scene.Object {
	return scene.Object{
		Name: name, Shape: "cylinder", Position: geom.XYZ{east, north, 1}, Size: geom.XYZ{1, 1, 2}, Chance: 1,
	}
}

const pair = `{"Vehicles": {"A": {}, "B 2": {"X": 2, "Y": -1}}}`

func (c *client) segmentationIDs() (ids []int) {
	seen := map[scene.Colour]bool{{}: true} // the sky
	for pixel := range slices.Chunk(c.picture(segmentation, false, "").Bytes, 3) {
		if colour := scene.Colour(pixel); !seen[colour] {
			seen[colour] = true
			ids = append(ids, sensor.ColourID(colour))
		}
	}
	slices.Sort(ids)
	return ids
}

func TestThePatternForAnyWordRelabelsEverything(t *testing.T) {
	c := serve(t, pair, bollard("rack 1/pöst", 6, 2)).connect()
	c.call("simSetSegmentationObjectID", `[\w]*`, 9, true)
	c.call("reset")
	if ids := c.segmentationIDs(); !slices.Equal(ids, []int{9}) {
		t.Errorf("the picture has the IDs %v", ids)
	}
	c.call("simSetSegmentationObjectID", `ground[\w]*`, 20, true)
	c.call("simSetSegmentationObjectID", "B 2", 21, false)
	c.call("simSetSegmentationObjectID", "rack_1_p_st", 22, false)
	if ids := c.segmentationIDs(); !slices.Equal(ids, []int{20, 21, 22}) {
		t.Errorf("the picture has the IDs %v", ids)
	}
	for name, want := range map[string]int{"floor": 20, "Ground": 20, "b_2": 21, "A": 9, "nothing": -1} {
		if got := decoded[int](c.call("simGetSegmentationObjectID", name)); got != want {
			t.Errorf("%s has the ID %d", name, got)
		}
	}
}

func TestALidarReadsTheFloorsNewID(t *testing.T) {
	c := serve(t, "{}").connect()
	c.call("simSetSegmentationObjectID", "floor", 20, false)
	if ids := slices.Compact(decoded[lidarData](c.call("getLidarData", "", "")).IDs); !slices.Equal(ids, []int32{20}) {
		t.Errorf("it reads %v", ids)
	}
}

func TestAnObjectsOwnNameCountsBeforeAnotherSpelling(t *testing.T) {
	c := serve(t, "{}", bollard("Ground", 6, 0)).connect()
	c.call("simSetSegmentationObjectID", "Ground", 20, false)
	if ids := c.segmentationIDs(); !slices.Equal(ids, []int{0, 20}) {
		t.Errorf("the picture has the IDs %v", ids)
	}
}

func (c *client) detected(camera string, kind int) (names string) {
	for _, d := range decoded[[]detection](c.call("simGetDetections", camera, kind, "", false)) {
		names += d.Name + ";"
	}
	return names
}

func TestEachCameraAndImageTypeDetectsWhatItsOwnFilterAllows(t *testing.T) {
	c := serve(t, pair, bollard("near post", 4, 2), bollard("far (post)", 8, 0),
		bollard("hidden post", 14, 0), wall).connect()
	expect := func(want string) {
		t.Helper()
		if got := c.detected("front_center", sceneImage); got != want {
			t.Errorf("it detects %q, and not %q", got, want)
		}
	}
	expect("")
	c.call("simAddDetectionFilterMeshName", "0", sceneImage, "Cylinder*", "", false)
	expect("near post;far (post);")
	if others := c.detected("0", depthPlanar) + c.detected("1", sceneImage); others != "" {
		t.Errorf("other filters detect %q", others)
	}
	c.call("simSetDetectionFilterRadius", "0", sceneImage, 600, "", "")
	expect("near post;")
	c.call("simSetDetectionFilterRadius", "0", sceneImage, 6000, "", "")
	c.call("simClearDetectionMeshNames", "0", sceneImage, "", "")
	expect("")
	c.call("simAddDetectionFilterMeshName", "0", sceneImage, "FAR (p?st)", "", "")
	c.call("simAddDetectionFilterMeshName", "0", sceneImage, "vehicle", "", "")
	expect("far (post);B 2;")
}

func TestASpawnedObjectIsDetectedByTheNameOfItsAsset(t *testing.T) {
	c := serve(t, "{}").connect()
	for _, asset := range []string{"Cube", "Cylinder", "Sphere", "Cone", "Person", "Tree"} {
		c.call("simSpawnObject", "thing", asset, pose{&vector{9, 0, -1}, &quaternion{Real: 1}}, vector{1, 1, 1}, false)
		c.call("simAddDetectionFilterMeshName", "0", sceneImage, asset, "", false)
		if c.detected("0", sceneImage) != "thing;" {
			t.Errorf("a %s is not detected", asset)
		}
		c.call("simClearDetectionMeshNames", "0", sceneImage, "", false)
		c.call("simDestroyObject", "thing")
	}
}

func TestADetectionIsInTheCamerasFrame(t *testing.T) {
	c := serve(t, "{}", bollard("post", 2, 10)).connect()
	east := quaternion(geom.FromEuler(0, 0, math.Pi/2))
	c.call("simSetCameraPose", "0", pose{&vector{0, 0, -3}, &east}, "")
	c.call("simAddDetectionFilterMeshName", "0", sceneImage, "post", "", false)
	d := decoded[[]detection](c.call("simGetDetections", "0", sceneImage, "", false))[0]
	_, _, yaw := geom.Rotation(*d.Pose.Orientation).Euler()
	if apart(*d.Pose.Position, vector{10, -2, 2}) > 0.2 || math.Abs(yaw+math.Pi/2) > 1e-6 {
		t.Errorf("it is at %v, turned by %v", *d.Pose.Position, yaw)
	}
	if apart(d.Box3D.Min, vector{9.5, -1.5, 3}) > 0.2 || apart(d.Box3D.Max, vector{10.5, -2.5, 1}) > 0.2 {
		t.Errorf("its box is %v", d.Box3D)
	}
	if box := d.Box2D; box.Max.X > 128 || box.Min.Y < 72 || d.Place.Longitude <= sensor.DefaultOrigin().Longitude {
		t.Errorf("it shows in %v, and lies at %v", box, d.Place)
	}
}

func TestAFilterRefusesWhatItCannotUse(t *testing.T) {
	c := serve(t, "{}").connect()
	for _, call := range [][]any{
		{"simGetDetections", "nose", sceneImage, "", false},
		{"simGetDetections", "0", 99, "", false},
		{"simGetDetections", "0", annotation, "", "no layer"},
		{"simSetDetectionFilterRadius", "0", sceneImage, -1, "", false},
		{"simAddDetectionFilterMeshName", "0", sceneImage, strings.Repeat("*", 257), "", false},
	} {
		if _, err := c.begin(call[0].(string), call[1:]...).wait(); err == nil {
			t.Errorf("%v is accepted", call)
		}
	}
}

func TestATextureIsFoundByTheNameOfItsMesh(t *testing.T) {
	var file bytes.Buffer
	folder, texture := t.TempDir(), image.NewGray(image.Rect(0, 0, 1, 1))
	texture.Pix[0] = 77
	must(0, cmp.Or(png.Encode(&file, texture),
		os.WriteFile(filepath.Join(folder, "worn-Cube.png"), file.Bytes(), 0o600)))
	settings := fmt.Sprintf(
		`{"Annotation": [{"Name": "skin", "Type": 2, "TexturePath": %q, "TexturePrefix": "worn"}]}`, folder)
	c := serve(t, settings, wall, bollard("post", -5, 0)).connect()

	if _, err := c.begin("simEnableAnnotationObjectTextureByPath", "skin", "post", false).wait(); err == nil {
		t.Error("a texture that is missing is accepted")
	}
	c.call("simEnableAnnotationObjectTextureByPath", "skin", "wa.*", true)
	if got := c.picture(annotation, false, "skin").above(); got != (scene.Colour{77, 77, 77}) {
		t.Errorf("the texture is drawn as %v", got)
	}
}

func FuzzWildcardsMatchThemselves(f *testing.F) {
	f.Add(`Cyl?nder* (\*) [a|b]`)
	f.Fuzz(func(t *testing.T, wildcard string) {
		if pattern, err := wildcardPattern([]string{wildcard}); err == nil && !pattern.MatchString(wildcard) {
			t.Errorf("%v does not match", pattern)
		}
	})
}
