package airsim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// room has a wall 10 m from the start on each side.
var room = []scene.Object{
	wall,
	{Name: "south", Shape: "box", Position: geom.XYZ{0, -10.5, 5}, Size: geom.XYZ{60, 1, 10}, Chance: 1},
	{Name: "east", Shape: "box", Position: geom.XYZ{10.5, 0, 5}, Size: geom.XYZ{1, 60, 10}, Chance: 1},
	{Name: "west", Shape: "box", Position: geom.XYZ{-10.5, 0, 5}, Size: geom.XYZ{1, 60, 10}, Chance: 1},
}

// fitted returns settings whose vehicle has a sensor named s.
func fitted(version float64, sensorType int, keys string) string {
	return fmt.Sprintf(`{"SettingsVersion": %v, "DefaultSensors": {"s": {"SensorType": %d, "Enabled": true, %s}}}`,
		version, sensorType, keys)
}

func sense[T any](c *client, method string) T { return decoded[T](c.call(method, "s", "")) }

func (c *client) put(at vector) {
	c.call("simSetVehiclePose", pose{&at, &quaternion{Real: 1}}, true, "")
}

// bearingsOf returns the degrees to the right of each point, from -180 to 180.
func bearingsOf(cloud []float32) (all []float64) {
	for p := range slices.Chunk(cloud, 3) {
		all = append(all, math.Round(geom.Degrees(math.Atan2(float64(p[1]), float64(p[0])))))
	}
	return all
}

const levelLidar = `"NumberOfChannels": 1, "VerticalFOVUpper": 0, "Z": -1,
		"DataFrame": "SensorLocalFrame", `

func TestALidarsFieldOfViewWrapsThroughStraightAhead(t *testing.T) {
	for version, points := range map[float64]string{1.2: `"PointsPerSecond": 3600`, 2: `"MeasurementsPerCycle": 121`} {
		keys := levelLidar + points + `, "HorizontalFOVStart": 300, "HorizontalFOVEnd": 60`
		c := serve(t, fitted(version, 6, keys), room...).connect()
		got := bearingsOf(sense[lidarData](c, "getLidarData").Points)
		if len(got) != 121 || slices.Min(got) != -60 || slices.Max(got) != 60 {
			t.Errorf("version %v has points at %v", version, got)
		}
	}
}

func TestALidarsChannelsGoPastStraightDown(t *testing.T) {
	c := serve(t, fitted(1.2, 6, `"NumberOfChannels": 3, "PointsPerSecond": 30, "Z": -1,
		"DataFrame": "SensorLocalFrame",
		"VerticalFOVUpper": -70, "VerticalFOVLower": -110`),
		scene.Object{
			Name: "behind", Shape: "box", Position: geom.XYZ{0, -0.7, 0.1}, Size: geom.XYZ{1, 1, 0.2}, Chance: 1,
		},
	).connect()
	data := sense[lidarData](c, "getLidarData")
	var got []float64
	for p := range slices.Chunk(data.Points, 3) {
		got = append(got, math.Round(geom.Degrees(math.Atan2(float64(-p[2]), float64(p[0])))))
	}
	if !slices.Equal(got, []float64{-70, -90, -110}) || data.Names[2] != "behind" {
		t.Errorf("the channels are at %v, and see %v", got, data.Names)
	}
}

func TestALidarGivesWhatItSweptInItsLastInterval(t *testing.T) {
	c := serve(t, fitted(1.2, 6, levelLidar+`"PointsPerSecond": 900, "RotationsPerSecond": 2.5`), room...).connect()
	for i, want := range [][2]float64{{0, 89}, {0, 89}, {90, 179}, {90, 179}} {
		c.step([]float64{0.1, 0.05, 0.05, 0.05}[i])
		data := sense[lidarData](c, "getLidarData")
		got := bearingsOf(data.Points)
		if len(got) != 90 || got[0] != want[0] || got[89] != want[1] || data.Time != stamp(0.1*float64(1+i/2)) {
			t.Errorf("call %d has %v, at %d", i, got, data.Time)
		}
	}
}

func TestCosysLidarGivesEachWholeTurnBearingByBearingWithItsMounting(t *testing.T) {
	c := serve(t, fitted(2, 6, `"NumberOfChannels": 2, "MeasurementsPerCycle": 5, "RotationsPerSecond": 2, "Z": -1,
		"VerticalFOVUpper": 10, "VerticalFOVLower": 0`), room...).connect()
	c.put(vector{X: 3})
	c.step(0.9)
	data := sense[lidarData](c, "getLidarData")
	got := bearingsOf(data.Points)
	if len(got) != 10 || !slices.Equal(got[:4], []float64{0, 0, 90, 90}) || data.Points[2] > -1 {
		t.Errorf("the points are %v", data.Points)
	}
	if data.Time != stamp(0.5) || apart(*data.Pose.Position, vector{Z: -1}) > 1e-9 {
		t.Errorf("it is at %v, at %d", *data.Pose.Position, data.Time)
	}
}

func TestARangerBelowALandedVehicleReadsWhatThatStandsOn(t *testing.T) {
	deck := scene.Object{Shape: "box", Position: geom.XYZ{0, 5, 1}, Size: geom.XYZ{2, 2, 2}, Chance: 1}
	c := serve(t, fitted(1.2, 5, `"Z": 0.2, "Pitch": -90, "MaxDistance": 30`), deck).connect()
	for _, at := range []vector{{}, {X: 5, Z: -2.01}} {
		c.put(at)
		if got := sense[distanceData](c, "getDistanceSensorData").Distance; got > 0.1 {
			t.Errorf("at %v it reads %v m", at, got)
		}
	}
}

func TestAReadingComesAfterItsStartAndLatencyAtItsRateAndAgainAfterAReset(t *testing.T) {
	for kind, method := range map[int]string{
		1: "getBarometerData", 2: "getImuData", 3: "getGpsData", 4: "getMagnetometerData",
		5: "getDistanceSensorData", 6: "getLidarData", 7: "getEchoData",
	} {
		c := serve(t, fitted(1.2, kind, `"UpdateFrequency": 4, "UpdateLatency": 0.3, "StartupDelay": 0.5`),
			wall).connect()
		run := func() (replies string) {
			for _, want := range []uint64{0, 0, 0, stamp(0.5), stamp(0.5), stamp(0.75), stamp(1), stamp(1.25)} {
				c.step(0.2)
				reply := c.call(method, "s", "")
				if got := decoded[barometerData](reply).Time; got != want {
					t.Errorf("%s is of %d, not %d", method, got, want)
				}
				replies += string(reply)
			}
			return replies
		}
		first := run()
		c.call("reset")
		if run() != first {
			t.Errorf("%s differs after a reset", method)
		}
	}
}

func TestALateReadingIsOfWhereTheVehicleWas(t *testing.T) {
	c := serve(t, fitted(1.2, 5, `"UpdateLatency": 0.2`), wall).connect()
	c.step(1)
	c.put(vector{X: 4})
	for _, want := range []float64{10, 6} {
		c.step(0.15)
		if got := sense[distanceData](c, "getDistanceSensorData").Distance; math.Abs(got-want) > 0.1 {
			t.Errorf("it reads %v m, not %v", got, want)
		}
	}
}

func TestASensorWithNoStatedTimingSeesATeleportAndASpawnWhilePaused(t *testing.T) {
	c := serve(t, "{}", wall).connect()
	expect := func(want float64) {
		t.Helper()
		if got := decoded[distanceData](c.call("getDistanceSensorData", "", "")).Distance; math.Abs(got-want) > 0.1 {
			t.Errorf("it reads %v m, not %v", got, want)
		}
	}
	expect(10)
	c.put(vector{X: 4})
	expect(6)
	c.call("simSpawnObject", "crate", "Cube", pose{&vector{X: 7}, &quaternion{Real: 1}}, vector{2, 2, 2}, false)
	expect(2)
	c.step(2)
	c.runner.Do(func(*sim.World) {
		if len(c.server.sampler.running) != 0 {
			t.Error("it goes on measuring, though nobody reads it")
		}
	})
}

func TestNoiseHasTheDeviationThatItsKeysState(t *testing.T) {
	gyro := func(c *client) float64 { return sense[imuData](c, "getImuData").Spin.X }
	for text, test := range map[string]struct {
		read func(*client) float64
		want float64
	}{
		fitted(1.2, 2, `"AngularRandomWalk": 60`):                       {gyro, geom.Radians(math.Sqrt(240))},
		fitted(2, 2, `"AngularRandomWalk": 60, "GenerateNoise": true`):  {gyro, geom.Radians(math.Sqrt(240))},
		fitted(2, 2, `"AngularRandomWalk": 60, "GenerateNoise": false`): {gyro, 0},
		fitted(2, 1, `"UncorrelatedNoiseSigma": 50`): {
			func(c *client) float64 { return sense[barometerData](c, "getBarometerData").Pressure }, 50,
		},
		fitted(2, 4, `"NoiseSigma": 0.1`): {
			func(c *client) float64 { return sense[magnetometerData](c, "getMagnetometerData").Field.Y }, 0.1,
		},
		fitted(2, 6, levelLidar+`"MeasurementsPerCycle": 1, "Range": 20, "GenerateNoise": true,
			"MinNoiseStandardDeviation": 0.1, "NoiseDistanceScale": 5`): {
			func(c *client) float64 { return float64(sense[lidarData](c, "getLidarData").Points[0]) }, 0.3,
		},
	} {
		c := serve(t, text, wall).connect()
		c.step(1)
		var values []float64
		for range 100 {
			c.step(0.1)
			values = append(values, test.read(c))
		}
		if got := stat.StdDev(values, nil); math.Abs(got-test.want) > 0.25*test.want+1e-4 {
			t.Errorf("%s has a deviation of %v, not %v", text, got, test.want)
		}
	}
}

func TestAGPSFindsItsFixAsItsErrorSettles(t *testing.T) {
	c := serve(t, fitted(2, 3, `"EphInitial": 10, "EphFinal": 0, "EPH_TimeConstant": 1`)).connect()
	for _, want := range []int{0, 2, 3} {
		c.step(0.5)
		if got := sense[gpsData](c, "getGpsData").GNSS; got.Fix != want {
			t.Errorf("the fix is %d with an error of %v m, not %d", got.Fix, got.EPH, want)
		}
	}
}

func TestACarsLidarAndRangerAreAMetreUp(t *testing.T) {
	c := serve(t, `{"SimMode": "Car", "DefaultSensors": {"s": {"SensorType": 6, "Enabled": true}}}`).connect()
	lidar := sense[lidarData](c, "getLidarData").Pose.Position
	ranger := decoded[distanceData](c.call("getDistanceSensorData", "", "")).Pose.Position
	if apart(*lidar, vector{Z: -1}) > 1e-9 || apart(*ranger, vector{Z: -1}) > 1e-9 {
		t.Errorf("they are at %v and %v", *lidar, *ranger)
	}
}

func TestAGimbalHoldsTheAnglesThatItIsGivenInTheWorld(t *testing.T) {
	for gimbal, want := range map[string]geom.XYZ{
		`"Stabilization": 1, "Pitch": -60, "Roll": 0`:            {0, -60, 40},
		`"Stabilization": 1, "Pitch": -60, "Roll": 5, "Yaw": 10`: {5, -60, 10},
		`"Stabilization": 0.5, "Pitch": -60`:                     {10, -35, 40},
		`"Stabilization": 1`:                                     {0, 0, 40},
		`"Stabilization": 0, "Pitch": -60`:                       {10, -10, 40},
	} {
		c := serve(t, `{"Vehicles": {"v": {"VehicleType": "ComputerVision", "Z": -2,
			"Roll": 10, "Pitch": -10, "Yaw": 40,
			"Cameras": {"s": {"Gimbal": {`+gimbal+`}}}}}}`).connect()
		c.step(0.1)
		c.call("reset")
		got := geom.Rotation(*sense[cameraInfo](c, "simGetCameraInfo").Pose.Orientation).Degrees()
		if apart(vector(got.Vec()), vector(want.Vec())) > 1 {
			t.Errorf("with %s the camera is at %v, not %v", gimbal, got, want)
		}
	}
}

func TestSettingTheCamerasPoseAimsItsGimbal(t *testing.T) {
	c := serve(t, `{"Vehicles": {"v": {"Yaw": 40,
		"Cameras": {"s": {"Gimbal": {"Stabilization": 1, "Pitch": 0}}}}}}`).connect()
	want := geom.XYZ{0, -30, 100}
	c.call("simSetCameraPose", "s", pose{&vector{}, new(quaternion(geom.FromDegrees(want)))}, "")
	got := geom.Rotation(*sense[cameraInfo](c, "simGetCameraInfo").Pose.Orientation).Degrees()
	if apart(vector(got.Vec()), vector(want.Vec())) > 1e-6 {
		t.Errorf("the camera is at %v", got)
	}
}

func TestAVehicleWithNoCollisionsFliesThroughWallsAndVehicles(t *testing.T) {
	c := serve(t, `{"Vehicles": {"A": {"EnableCollisions": false}, "B": {"X": 0.05}}}`, wall).connect()
	c.step(0.5)
	if at := c.kinematics("B").Position; apart(*at, vector{}) > 0.01 {
		t.Errorf("the other is pushed to %v", *at)
	}
	c.takeOff().fly("moveToPosition", moveTo(vector{X: 14, Z: -2}, 5)...)
}
