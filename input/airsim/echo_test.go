package airsim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func TestAnEchoComesOnlyFromWhatFacesTheSensorWithinItsReach(t *testing.T) {
	const keys = `"Z": -2, "NumberOfTraces": 20000, "ReflectionLimit": 1,
		"SensorLowerElevationLimit": -30, "AttenuationPerReflection": -3, `
	data := sense[echoData](serve(t, fitted(2, 7, keys+`"DistanceLimit": 25`), wall).connect(), "getEchoData")
	for i, p := range slices.Collect(slices.Chunk(data.Points, 6)) {
		off := geom.Degrees(math.Atan2(math.Hypot(float64(p[1]), float64(p[2])), float64(p[0])))
		if math.Abs(float64(p[0])-10) > 0.01 || off > 5.01 || math.Abs(float64(p[3])+23) > 0.1 || p[5] != 1 ||
			data.Names[i] != "wall" {
			t.Fatalf("%v is from %s", p, data.Names[i])
		}
	}
	if len(data.Names) < 80 || len(data.Names) > 120 { // a cone of 5° is a 197th of the beam
		t.Errorf("there are %d echoes", len(data.Names))
	}
	for _, limit := range []string{`"DistanceLimit": 19`, `"DistanceLimit": 25, "AttenuationLimit": -25`} {
		far := sense[echoData](serve(t, fitted(2, 7, keys+limit), wall).connect(), "getEchoData")
		if len(far.Names) > 0 {
			t.Errorf("with %s there are %d echoes", limit, len(far.Names))
		}
	}
}

func TestACornerSendsAnEchoBackAfterTwoReflections(t *testing.T) {
	c := serve(t, fitted(2, 7, `"Z": -2, "NumberOfTraces": -200, "DistanceLimit": 40, "ReflectionDistanceLimit": 1,
		"SensorLowerAzimuthLimit": 30, "SensorUpperAzimuthLimit": 60`), room...).connect()
	points := sense[echoData](c, "getEchoData").Points
	for p := range slices.Chunk(points, 6) {
		if p[0] < 9 || p[1] < 9 || p[5] != 2 {
			t.Errorf("%v is not from the north-east corner", p)
		}
	}
	if len(points) == 0 {
		t.Error("there is no echo")
	}
}

func TestAPassiveSensorHearsABeaconsReflectionsThatItCanSee(t *testing.T) {
	const text = `{"PassiveEchoBeacons": {"leak": {"X": 9, "Z": -5, "InitialDirections": 100, "DistanceLimit": 2}},
		"DefaultSensors": {"s": {"SensorType": 7, "Enabled": true, "SenseActive": false, "SensePassive": true, %s}}}`
	screen := wall
	screen.Name, screen.Position[1] = "screen", 5
	for _, test := range []struct {
		keys    string
		objects []scene.Object
		heard   bool
	}{
		{`"PassiveRadius": 20`, room, true},
		{`"PassiveRadius": 9`, room, false},
		{`"PassiveRadius": 20, "Yaw": 180`, room, false},
		{`"PassiveRadius": 20`, []scene.Object{wall, screen}, false},
	} {
		data := sense[echoData](serve(t, fmt.Sprintf(text, test.keys), test.objects...).connect(), "getEchoData")
		if heard := len(data.BeaconPoints) > 0; heard != test.heard || len(data.Points) > 0 {
			t.Fatalf("with %s and %d objects it hears %v", test.keys, len(test.objects), data.BeaconNames)
		}
		if p := data.BeaconPoints; test.heard && (p[4] < 0.99 || p[4] > 1.01 || p[6] > -0.99 ||
			!slices.Equal(data.BeaconNames[:2], []string{"wall", "leak"})) {
			t.Errorf("the first is %v, of %v", p[:9], data.BeaconNames[:2])
		}
	}
}
