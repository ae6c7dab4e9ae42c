package airsim

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const midnight = `"TimeOfDay": {"Enabled": true, "StartDateTime": "2018-11-27 0:00:00"}`

var whiteWall = func() scene.Object {
	o := wall
	o.Colour = scene.Colour{255, 255, 255}
	o.Tags = []string{"wall", "north"}
	return o
}()

func (c *client) seen() []byte { return c.picture(sceneImage, false, "").Bytes }

func (c *client) wallColour() scene.Colour { return c.picture(sceneImage, false, "").above() }

func (c *client) toSun() r3.Vec {
	all := c.server.inventory()
	return all.Scene.Surroundings().ToSun(all.SceneTime())
}

func TestEachKindOfWeatherShowsAndLeavesDepthAndIDsAlone(t *testing.T) {
	c := serve(t, "{}", whiteWall).connect()
	c.call("simSetCameraPose", "0", pose{&vector{0, 0, -2}, &quaternion{Real: 1}}, "")
	measured := func() []byte {
		return slices.Concat(c.picture(depthVis, false, "").Bytes, c.picture(segmentation, false, "").Bytes)
	}
	pictures, truth := [][]byte{c.seen()}, measured()
	c.call("simSetWeatherParameter", 0, 1) // too soon
	c.call("simEnableWeather", true)
	for parameter := range weatherEnabled {
		c.call("simSetWeatherParameter", parameter, 0.5)
		now := c.seen()
		if slices.ContainsFunc(pictures, func(other []byte) bool { return bytes.Equal(now, other) }) {
			t.Errorf("parameter %d shows nothing of its own", parameter)
		}
		if !bytes.Equal(measured(), truth) {
			t.Errorf("parameter %d changed the depth or the IDs", parameter)
		}
		pictures = append(pictures, now)
		c.call("simSetWeatherParameter", parameter, 0)
	}
	c.call("simSetWeatherParameter", 0, 1)
	c.call("simEnableWeather", false)
	if !bytes.Equal(c.seen(), pictures[0]) {
		t.Error("weather that is off shows")
	}
	c.expectRefusal("from 0 to 8", "simSetWeatherParameter", 9, 1)
}

func TestRainFallsTheSameAfterAReset(t *testing.T) {
	c := serve(t, `{"SimMode": "ComputerVision"}`).connect()
	c.call("simEnableWeather", true)
	c.call("simSetWeatherParameter", 0, 1)
	first := c.seen()
	c.step(0.1)
	later := c.seen()
	c.call("reset")
	c.step(0.1)
	if bytes.Equal(first, later) || !bytes.Equal(c.seen(), later) {
		t.Error("the rain is not a function of the time")
	}
}

func TestTheSunKeepsToTheOriginsClockAndToSimulatedTime(t *testing.T) {
	c := serve(t, "{}").connect()
	usual := c.toSun()
	c.step(0.5)
	c.call("simSetTimeOfDay", true, "2024-06-21 13:10:00", true, 6*3600, 0.25, true) // the true noon in Redmond
	noon := c.toSun()
	if height := geom.Degrees(math.Asin(noon.Z)); math.Abs(height-65.8) > 0.1 || math.Abs(noon.X) > 0.01 || noon.Y > 0 {
		t.Errorf("at noon it is at %v", noon)
	}
	c.step(1.1)
	evening := c.toSun()
	if evening.X > -0.9 {
		t.Errorf("six hours later it is at %v", evening)
	}
	c.call("reset")
	if c.toSun() != noon {
		t.Errorf("after a reset it is at %v", c.toSun())
	}
	c.step(1.1)
	c.call("simSetTimeOfDay", true, "", false, 1000, 0, false)
	if c.step(0.5); c.toSun() != evening {
		t.Errorf("it was to stay, and is at %v", c.toSun())
	}
	if c.call("simSetTimeOfDay", false, "", false, 1, 60, true); c.toSun() != usual {
		t.Errorf("with no time of day it is at %v", c.toSun())
	}
	c.expectRefusal("is not a date", "simSetTimeOfDay", true, "noon", false, 1, 60, true)
}

func TestAWorldLightTakesItsSettingsAndItsUnit(t *testing.T) {
	c := serve(t, `{`+midnight+`, "WorldLights": {"lamp": {
		"X": 7, "Z": -1, "IntensityUnit": 2, "Intensity": 3, "Temperature": 2500}}}`, whiteWall).connect()
	warm := c.wallColour()
	if warm[0] < 120 || warm[2] > warm[0]/2 {
		t.Errorf("the wall is %v", warm)
	}
	if c.call("simSetWorldLightVisibility", "lamp", false); c.wallColour()[0] > 20 {
		t.Errorf("with the light off the wall is %v", c.wallColour())
	}
	c.call("simSetWorldLightVisibility", "lamp", true)
	if c.call("simSetWorldLightIntensity", "lamp", 3); c.wallColour() != warm {
		t.Errorf("at the same intensity the wall is %v, not %v", c.wallColour(), warm)
	}
	if decoded[bool](c.call("simSetWorldLightIntensity", "wall", 3)) {
		t.Error("a wall was taken for a light")
	}
}

func TestAVehiclesLightTurnsWithIt(t *testing.T) {
	c := serve(t, `{`+midnight+`, "SimMode": "ComputerVision", "Vehicles": {"eye": {"Lights": {
		"right": {"Z": -1, "Yaw": 90, "Intensity": 100, "AttenuationRadius": 5000}}}}}`, whiteWall).connect()
	ahead := c.wallColour()
	c.call("simSetVehiclePose", pose{&vector{}, new(quaternion(geom.FromEuler(0, 0, -math.Pi/2)))}, true, "")
	c.call("simSetCameraPose", "0", pose{&vector{}, new(quaternion(geom.FromEuler(0, 0, math.Pi/2)))}, "")
	turned := c.wallColour()
	c.call("simSetVehicleLightIntensity", "eye", "right", 20)
	dimmed := c.wallColour()
	c.call("simSetVehicleLightVisibility", "", "right", false)
	if off := c.wallColour(); ahead[0] > 20 || dimmed[0] < 40 || turned[0] < dimmed[0]+40 || off[0] > 20 {
		t.Errorf("the wall is %v, %v once turned, %v dimmed and %v off", ahead, turned, dimmed, off)
	}
}

func TestASpawnedLightCanBeDimmedMovedAndDestroyed(t *testing.T) {
	c := serve(t, `{`+midnight+`}`, whiteWall).connect()
	near := pose{&vector{6, 0, -3}, &quaternion{Real: 1}}
	name := decoded[string](c.call("simSpawnObject", "wall", "PointLightBP", near, vector{1, 1, 1}, false, true))
	usual := c.wallColour()
	c.call("simSetLightIntensity", name, 100)
	dim := c.wallColour()
	c.call("simSetObjectPose", name, pose{&vector{9, 0, -2}, nil}, true)
	nearer := c.wallColour()
	c.call("simDestroyObject", name)
	if gone := c.wallColour(); name != "wall1" || dim[0] >= usual[0] || nearer[0] <= dim[0] || gone[0] > 20 {
		t.Errorf("%q makes the wall %v, %v dimmed, %v nearer and %v once gone", name, usual, dim, nearer, gone)
	}
}

func TestBadLightsAreRefusedByTheirKey(t *testing.T) {
	for key, value := range map[string]string{"Type": "3", "ColorR": "256", "Temperature": "0", "X": "1e300"} {
		_, err := parseSettings(files.Text{Content: `{"WorldLights": {"a": {"` + key + `": ` + value + `}}}`})
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestMaterialsAreSetByNameAndSwappedByAllTags(t *testing.T) {
	c := serve(t, "{}", whiteWall).connect()
	plain := c.seen()
	if names := decoded[[]string](c.call("simSwapTextures", "wall, south", 1, 0, 0)); len(names) != 0 {
		t.Errorf("%q lack a tag", names)
	}
	names := decoded[[]string](c.call("simSwapTextures", "wall, north", -1, 0, 0))
	swapped := c.seen()
	c.call("simSetObjectMaterial", "wall", "wood", 0)
	if !slices.Equal(names, []string{"wall"}) || bytes.Equal(swapped, plain) || !bytes.Equal(c.seen(), swapped) {
		t.Errorf("%q did not get the last texture", names)
	}
	if decoded[bool](c.call("simSetObjectMaterial", "nothing", "wood", 0)) {
		t.Error("nothing was found")
	}
	c.expectRefusal("concrete", "simSetObjectMaterial", "wall", "/Game/Brick", 0)
	c.expectRefusal("component_id", "simSetObjectMaterial", "wall", "wood", 1)
}

// flag writes a picture whose left half is red and whose right half is blue.
func flag(t *testing.T) string {
	picture := image.NewRGBA(image.Rect(0, 0, 64, 1))
	for x := range 32 {
		picture.Set(x, 0, color.RGBA{R: 255, A: 255})
		picture.Set(32+x, 0, color.RGBA{B: 255, A: 255})
	}
	var content bytes.Buffer
	must(0, png.Encode(&content, picture))
	path := filepath.Join(t.TempDir(), "flag.png")
	must(0, os.WriteFile(path, content.Bytes(), 0o600))
	return path
}

func TestAPictureCoversASideOnceAndReadsFromOutside(t *testing.T) {
	c := serve(t, `{"SimMode": "ComputerVision"}`, whiteWall).connect()
	c.call("simSetObjectMaterialFromTexture", "wall", flag(t), 0)
	north, south := &quaternion{Real: 1}, &quaternion{Kmag: 1}
	for _, view := range []struct {
		from pose
		red  bool
	}{
		{pose{&vector{0, -25, -3}, north}, true},
		{pose{&vector{0, -5, -3}, north}, true},
		{pose{&vector{0, 5, -3}, north}, false},
		{pose{&vector{20, 5, -3}, south}, true},
	} {
		c.call("simSetVehiclePose", view.from, true, "")
		if got := c.wallColour(); got[0] > got[2] != view.red {
			t.Errorf("from %v it is %v", *view.from.Position, got)
		}
	}
}

func TestEveryTextureThatAClientNamesKeepsToTheAllowedFolder(t *testing.T) {
	inside, outside := flag(t), flag(t)
	folder := must(os.OpenRoot(filepath.Dir(inside)))
	defer folder.Close()
	for method, args := range map[string]func(path string) []any{
		"simSetObjectMaterialFromTexture":     func(path string) []any { return []any{"wall", path, 0} },
		"simSetAnnotationObjectTextureByPath": func(path string) []any { return []any{"skin", "wall", path, false} },
	} {
		c := serve(t, `{"Annotation": [{"Name": "skin", "Type": 2}]}`, whiteWall).connect()
		c.call(method, args(outside)...)
		if _, err := c.server.texture(t.Context(), inventory{}, outside); err == nil {
			t.Error("a caller that is not local may read any image")
		}
		if _, err := c.server.labelByTexture(t.Context(), "skin", "wall", outside, false); err != nil {
			t.Errorf("a released method is refused to a caller that is not local: %v", err)
		}

		c.server.world(func(*sim.World) { c.server.Folder = folder })
		c.call(method, args(inside)...)
		c.call(method, args("flag.png")...)
		c.expectRefusal("outside", method, args(outside)...)
		c.expectRefusal("not a file", method, args(".")...)
		if link := method + ".png"; os.Symlink(outside, filepath.Join(folder.Name(), link)) == nil {
			c.expectRefusal("cannot read", method, args(link)...)
		}
	}
}
