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
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// wall has its face 10 m north of the start.
var wall = scene.Object{
	Name: "wall", Shape: "box", Position: geom.XYZ{0, 10.5, 5}, Size: geom.XYZ{60, 1, 10}, Chance: 1,
}

func (c *client) picture(kind int, floats bool, layer string) imageResponse {
	return decoded[[]imageResponse](c.call("simGetImages",
		[]imageRequest{{Camera: "0", Type: kind, AsFloat: floats, Layer: &layer}}, ""))[0]
}

// above returns the colour a little above the middle.
func (r imageResponse) above() scene.Colour {
	return scene.Colour(r.Bytes[3*(r.Width*(r.Height/2-5)+r.Width/2):])
}

func TestDepthIsInMetresFromTheCamerasReportedPose(t *testing.T) {
	c := serve(t, `{"CameraDefaults": {"CaptureSettings": [{"ImageType": 1, "Width": 64, "Height": 48}]}}`,
		wall).connect()
	c.call("simSetCameraPose", "0", pose{&vector{2, 0, -3}, &quaternion{Real: 1}}, "")
	r := c.picture(depthPlanar, true, "")
	if depth := r.Floats[r.Width*r.Height/2+3]; r.Width != 64 ||
		math.Abs(float64(depth)-8) > 1e-3 || apart(*r.Position, vector{2, 0, -3}) > 1e-3 {
		t.Errorf("%v m from %v, %d wide", depth, *r.Position, r.Width)
	}
	for _, kind := range []int{
		sceneImage, depthPlanar, depthPerspective, depthVis, segmentation, surfaceNormals, infrared,
	} {
		_, err := png.Decode(bytes.NewReader(decoded[[]byte](c.call("simGetImage", "front_center", kind, ""))))
		if err != nil {
			t.Errorf("type %d: %v", kind, err)
		}
	}
}

func TestAnImageIsTheSameWhateverIsRenderedBeforeAndAfterIt(t *testing.T) {
	c := serve(t, "{}", wall).connect()
	var requests []imageRequest
	for _, kind := range []int{
		sceneImage, depthPlanar, depthVis, segmentation, sceneImage, depthPlanar, depthVis, segmentation,
	} {
		requests = append(requests, imageRequest{
			Camera: "0", Type: kind, AsFloat: kind == depthPlanar || kind == depthVis,
		})
	}
	images := decoded[[]imageResponse](c.call("simGetImages", requests, ""))
	for i, first := range images[:4] {
		if again := images[i+4]; !bytes.Equal(first.Bytes, again.Bytes) || !slices.Equal(first.Floats, again.Floats) {
			t.Errorf("type %d differs the second time", first.Type)
		}
	}
	if slices.Equal(images[1].Floats, images[2].Floats) {
		t.Error("the depths in metres were overwritten by those to be shown")
	}
}

func TestLabelsThatAreSetShowInImages(t *testing.T) {
	c := serve(t, `{"Annotation": [{"Name": "parts", "Type": 0}]}`, wall).connect()
	c.call("simSetSegmentationObjectID", "wa.*", 42, true)
	c.call("simSetAnnotationObjectColor", "parts", "wall", 9, 80, 200, false)
	if got := c.picture(segmentation, false, "").above(); got != sensor.IDColour(42) ||
		decoded[int](c.call("simGetSegmentationObjectID", "wall")) != 42 {
		t.Errorf("the wall's ID is drawn as %v", got)
	}
	if got := c.picture(annotation, false, "parts").above(); got != (scene.Colour{9, 80, 200}) {
		t.Errorf("the wall's label is drawn as %v", got)
	}
}

func TestATextureAndAGreyThatAreSetShowInImagesAndReadBack(t *testing.T) {
	var file bytes.Buffer
	texture := image.NewGray(image.Rect(0, 0, 1, 1))
	path := filepath.Join(t.TempDir(), "texture.png")
	texture.Pix[0] = 77
	must(0, cmp.Or(png.Encode(&file, texture), os.WriteFile(path, file.Bytes(), 0o600)))

	c := serve(t, `{"Annotation": [{"Name": "skin", "Type": 2}, {"Name": "heat", "Type": 1}]}`, wall).connect()
	c.call("simSetAnnotationObjectTextureByPath", "skin", "wall", path, false)
	c.call("simSetAnnotationObjectValue", "heat", "wall", 0.2, false)
	skin := c.picture(annotation, false, "skin").above()
	heat := c.picture(annotation, false, "heat").above()
	if skin != (scene.Colour{77, 77, 77}) || heat != (scene.Colour{51, 51, 51}) {
		t.Errorf("the texture is drawn as %v, and the grey as %v", skin, heat)
	}
	if got := decoded[string](c.call("simGetAnnotationObjectTexturePath", "skin", "wall")); got != path {
		t.Errorf("the texture reads back as %q", got)
	}
}

func TestAMovedWorldOriginIsTheFirstVehiclesStart(t *testing.T) {
	for moved, north := range map[bool]float64{false: 10.5, true: 7.5} {
		c := serve(t, fmt.Sprintf(`{"MoveWorldOrigin": %v, "Vehicles": {"A": {"X": 3}}}`, moved), wall).connect()
		if at := decoded[pose](c.call("simGetObjectPose", "wall")).Position; math.Abs(at.X-north) > 1e-6 {
			t.Errorf("with MoveWorldOrigin %v the wall is at %v", moved, *at)
		}
	}
}

func TestSensorsReadInForwardRightDown(t *testing.T) {
	c := serve(t, `{"DefaultSensors": {"L": {"SensorType": 6, "Enabled": true,
		"VerticalFOVLower": 5, "VerticalFOVUpper": 10}}}`, wall).connect()
	c.step(1)
	if imu := decoded[imuData](c.call("getImuData", "", "")); apart(imu.Accel, vector{Z: -geom.Gravity}) > 0.3 {
		t.Errorf("at rest the IMU reads %v", imu.Accel)
	}
	if d := decoded[distanceData](c.call("getDistanceSensorData", "", "")); math.Abs(d.Distance-10) > 0.7 {
		t.Errorf("the wall is %v m away", d.Distance)
	}
	points := decoded[lidarData](c.call("getGPULidarData", "L", "")).Points
	for p := range slices.Chunk(points, 5) {
		if math.Abs(float64(p[0])-10) > 0.3 || p[2] > 0 {
			t.Fatalf("%v is not on the wall, above the sensor", p)
		}
	}
	if len(points) == 0 {
		t.Error("the lidar sees nothing")
	}
}

func TestASpawnedObjectIsListedMeshedHitAndDestroyed(t *testing.T) {
	c := serve(t, "{}").connect().takeOff()
	at := pose{&vector{5, 1, -2}, &quaternion{Real: 1}}
	c.call("simSpawnObject", "crate", "Cube", at, vector{2, 6, 4}, false)
	if got := decoded[pose](c.call("simGetObjectPose", "crate")); apart(*got.Position,
		*at.Position) > 1e-9 || math.Abs(got.Orientation.Real) < 0.9999 {
		t.Errorf("it is at %v, turned by %v", *got.Position, *got.Orientation)
	}
	for v := range slices.Chunk(decoded[[]meshBuffers](c.call("simGetMeshPositionVertexBuffers"))[0].Vertices, 3) {
		if corner := (vector{
			math.Abs(float64(v[0]) - 500), math.Abs(float64(v[1]) - 100), math.Abs(float64(v[2]) - 200),
		}); apart(corner, vector{100, 300, 200}) > 0.01 {
			t.Fatalf("%v is no corner in Unreal's frame", v)
		}
	}
	c.begin("moveByVelocity", 3, 0, 0, 3, 0, yawMode{}, "")
	c.step(2)
	if hit := decoded[collision](c.call("simGetCollisionInfo", "")); !hit.HasCollided ||
		hit.Object != "crate" || math.Abs(hit.Point.X-4) > 0.01 || hit.Normal.X > -0.99 {
		t.Errorf("the collision is %+v", hit)
	}
	c.call("simDestroyObject", "crate")
	if names := decoded[[]string](c.call("simListSceneObjects", ".*")); slices.Contains(names,
		"crate") || !slices.Contains(names, "SimpleFlight") {
		t.Errorf("the objects are %v", names)
	}
}
