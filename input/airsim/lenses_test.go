package airsim

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// stake is 1 m wide. Its face is 10 m north of the start, and its middle 3 m east.
var stake = scene.Object{
	Name: "stake", Shape: "box", Position: geom.XYZ{3, 10.005, 5}, Size: geom.XYZ{1, 0.01, 10}, Chance: 1,
}

// lookFrom fixes the first camera 3 m up, some metres east of the start.
func (c *client) lookFrom(east float64) {
	c.call("simSetCameraPose", "0", pose{&vector{0, east, -3}, &quaternion{Real: 1}}, "")
}

// stakeColumn returns the middle of what is near in the middle row of the depths.
func (c *client) stakeColumn() float64 {
	r, sum, count := c.picture(depthPlanar, true, ""), 0.0, 0.0
	for column, depth := range r.Floats[r.Width*(r.Height/2):][:r.Width] {
		if depth < 11 {
			sum += float64(column) + 0.5
			count++
		}
	}
	return sum / count
}

func TestTheFocalLengthAndTheFilmbackSetWhatEachImageSees(t *testing.T) {
	const settings = `{"CameraDefaults": {"CaptureSettings": [{"ImageType": 1, "Width": 400, "Height": 40}]}}`
	c := serve(t, settings, stake).connect()
	c.lookFrom(0)
	for _, step := range []struct {
		method        string
		args          []any
		length, width float64
	}{
		{"simSetFocalLength", []any{20}, 20, 23.76},
		{"simSetFilmbackSettings", []any{30, 20}, 20, 30},
		{"simSetPresetFilmbackSettings", []any{"Full Frame DSLR"}, 20, 36},
		{"simSetPresetLensSettings", []any{"24-70mm Zoom f/2.8"}, 24, 36},
		{"simSetFocalLength", []any{5}, 24, 36},
	} {
		c.call(step.method, append(step.args, "0", "")...)
		column, want := c.stakeColumn(), 200+0.3*400*step.length/step.width
		length := decoded[float64](c.call("simGetFocalLength", "0", "", false))
		fov := decoded[cameraInfo](c.call("simGetCameraInfo", "0", "")).FOV
		if math.Abs(column-want) > 0.6 || length != step.length ||
			math.Abs(math.Tan(geom.Radians(fov)/2)-step.width/2/step.length) > 1e-9 {
			t.Errorf("after %s the stake is at %v, not %v, with %v mm and %v°", step.method, column, want, length, fov)
		}
	}
	if got := decoded[float64](c.call("simGetFocalLength", "1", "")); got != 11.88 {
		t.Errorf("another camera has %v mm", got)
	}
}

// AirSim's own examples find a pixel this way.
func TestTheProjectionMatrixLeadsToThePixelAsAirSimsDoes(t *testing.T) {
	c := serve(t, "{}", stake).connect()
	c.lookFrom(0)
	m := decoded[cameraInfo](c.call("simGetCameraInfo", "0", "")).Projection.Matrix
	if got, want := 256*(1-3*m[0][1]/(10*m[3][0]))/2, c.stakeColumn(); math.Abs(got-want) > 0.6 {
		t.Errorf("the stake projects to %v, and shows at %v", got, want)
	}
}

func TestDistortionMovesAPixelByAirSimsPolynomial(t *testing.T) {
	c := serve(t, "{}", stake).connect()
	c.lookFrom(-5)
	c.call("simSetDistortionParam", "0", "K1", 0.8, "", false)
	if x := c.stakeColumn()/256 - 0.5; math.Abs(x*(1+0.8*x*x)-0.4) > 0.004 {
		t.Errorf("the stake is %v widths from the middle", x)
	}
	refused := c.refusal("simSetDistortionParam", "0", "K2", -9, "")
	got := decoded[[]float64](c.call("simGetDistortionParams", "0", ""))
	if !strings.Contains(refused, "fold") || !slices.Equal(got, []float64{0.8, 0, 0, 0, 0}) {
		t.Errorf("%q left %v", refused, got)
	}
}

func TestWhatACameraCannotDoIsRefused(t *testing.T) {
	const settings = `{"CameraDefaults": {"CaptureSettings": [{"ImageType": 5, "ProjectionMode": "Orthographic"}]}}`
	c := serve(t, settings).connect()
	for want, call := range map[string][]any{
		"out of range":        {"simSetFocalLength", 0, "0", ""},
		"would see":           {"simSetFilmbackSettings", 0.01, 1, "0", ""},
		"Universal Zoom":      {"simSetPresetLensSettings", "fisheye", "0", ""},
		"K1":                  {"simSetDistortionParam", "0", "K4", 1, ""},
		"image type":          {"simGetImage", "0", 12, ""},
		"orthographic":        {"simGetImage", "0", segmentation, ""},
		"simSetFocusDistance": {"simSetFocusDistance", 1, "0", ""},
	} {
		if got := c.refusal(call[0].(string), call[1:]...); !strings.Contains(got, want) {
			t.Errorf("%v: %q", call, got)
		}
	}
}

func TestDisparityIsTheShiftSeenFromAQuarterOfAMetreAside(t *testing.T) {
	c := serve(t, "{}", stake).connect()
	c.lookFrom(3)
	r := c.picture(disparity, true, "")
	if got := float64(r.Floats[72*256+128]) * 256; math.Abs(got-128*0.25/10) > 1e-3 || r.Floats[0] != 0 {
		t.Errorf("the stake has %v pixels, and the sky %v", got, r.Floats[0])
	}
}

func TestFlowIsTheMotionSinceTheLastImageOfItsType(t *testing.T) {
	const middle = 72*256 + 128
	c := serve(t, "{}", wall).connect()
	c.lookFrom(0)
	first := c.picture(opticalFlow, true, "")
	c.picture(opticalFlowVis, false, "")
	c.call("simSetCameraPose", "0", pose{&vector{0, 2, -2}, &quaternion{Real: 1}}, "") // right and down
	r := c.picture(opticalFlow, true, "")
	up := math.Float32frombits(binary.LittleEndian.Uint32(r.Bytes[8*middle+4:]))
	if math.Hypot(float64(r.Floats[middle])+0.1, float64(up)-12.8/144) > 1e-5 || len(r.Floats) != 256*144 {
		t.Errorf("the wall went %v right and %v up", r.Floats[middle], up)
	}
	if got := c.picture(opticalFlowVis, false, "").above(); got != (scene.Colour{255, 0, 177}) { // a hue of 318°
		t.Errorf("that is shown as %v", got)
	}
	c.lookFrom(0)
	c.call("reset")
	for _, still := range []imageResponse{first, c.picture(opticalFlow, true, "")} {
		if still.Message == "" || slices.Max(still.Floats) != 0 || slices.Min(still.Floats) != 0 {
			t.Error("a first image has flow, or does not say why not")
		}
	}
}

func TestNoiseSettingsGiveOnlyTheirCameraGrain(t *testing.T) {
	const settings = `{"Vehicles": {"a": {"Cameras": {"0":
		{"NoiseSettings": [{"Enabled": true, "RandContrib": 0.1}]}}}}}`
	c := serve(t, settings).connect()
	c.server.Shading = "flat"
	deviation := func(camera string) float64 {
		images := decoded[[]imageResponse](c.call("simGetImages", []imageRequest{{Camera: camera}}, ""))
		sky := images[0].Bytes[:3*256*20]
		squares := 0.0
		for i := 3; i < len(sky); i++ {
			squares += math.Pow(float64(sky[i])-float64(sky[i-3]), 2)
		}
		return math.Sqrt(squares / 2 / float64(len(sky)))
	}
	if own, other := deviation("0"), deviation("1"); math.Abs(own-7.36) > 0.3 || math.Abs(other-2) > 0.2 {
		t.Errorf("the deviations are %v and %v", own, other)
	}
}

func TestLightingShowsNoColourOfABody(t *testing.T) {
	red, blue := wall, wall
	red.Colour, blue.Colour = scene.Colour{255, 0, 0}, scene.Colour{0, 0, 255}
	first, second := serve(t, "{}", red).connect(), serve(t, "{}", blue).connect()
	if !bytes.Equal(first.picture(oldAnnotation, false, "").Bytes, second.picture(oldAnnotation, false, "").Bytes) {
		t.Error("the colour shows")
	}
	if first.picture(sceneImage, false, "").above() == second.picture(sceneImage, false, "").above() {
		t.Error("the Scene image has lost it too")
	}
}

func TestLightingShowsAnObjectWithPhysics(t *testing.T) {
	c := serve(t, "{}").connect()
	before := c.picture(oldAnnotation, false, "").Bytes
	c.call("simSpawnObject", "box", "Cube", levelAt(3, 0, -1), vector{1, 1, 1}, true, false)
	if bytes.Equal(before, c.picture(oldAnnotation, false, "").Bytes) {
		t.Error("it is missing")
	}
}
