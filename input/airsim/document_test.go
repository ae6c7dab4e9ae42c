package airsim

import (
	"encoding/json"
	"strings"
	"testing"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// parsed is what AirSim's ROS wrappers take from the settings.
type parsed struct {
	SimMode  string
	Vehicles map[string]struct {
		VehicleType string
		X           float64
		Cameras     map[string]struct{ CaptureSettings []struct{ ImageType int } }
		Sensors     map[string]struct{ SensorType int }
	}
}

// askAsTheWrapper reads each camera and sensor that the settings string names.
func (c *client) askAsTheWrapper() (text string, p parsed) {
	text = decoded[string](c.call("getSettingsString"))
	must(0, json.Unmarshal([]byte(text), &p))
	kinds := []string{1: "Barometer", "Imu", "Gps", "Magnetometer", "DistanceSensor", "Lidar", "Echo"}
	for vehicle, keys := range p.Vehicles {
		c.call("simGetGroundTruthEnvironment", vehicle)
		for name := range keys.Cameras {
			c.call("simGetCameraInfo", name, vehicle)
		}
		for name, s := range keys.Sensors {
			c.call("get"+kinds[s.SensorType]+"Data", name, vehicle)
		}
	}
	return text, p
}

func TestTheSettingsStringIsStrictAndNamesOnlyWhatExists(t *testing.T) {
	text, p := serve(t, `{ // as people write it
		"simmode": "multirotor",
		"vehicles": {
			"A": {"X": NaN, "cameras": {"c": {"captureSettings": {"imagetype": 1}}},
				"Sensors": {"radio": {"SensorType": 10, "Enabled": true}, "echo": {"sensortype": 7, "enabled": True}}},
			"Spare": {"AutoCreate": false},
		}}`).connect().askAsTheWrapper()
	for _, want := range []string{
		`"SimMode": "Multirotor"`, `"Vehicles"`, `"CaptureSettings": [`, `"ImageType"`, `"Enabled"`,
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "null") {
			t.Errorf("%s lacks %s, or has a null", text, want)
		}
	}
	if a := p.Vehicles["A"]; len(p.Vehicles) != 1 || len(a.Sensors) != 1 || a.VehicleType != "SimpleFlight" {
		t.Errorf("got %s", text)
	}
}

func TestSettingsThatNeedNoChangeComeBackAsTheyWereWritten(t *testing.T) {
	for _, want := range []string{
		`{"SettingsVersion": 1.2,  "SimMode": "Car"}`,
		`{"SimMode": "Multirotor", "SettingsVersion": 2, "Vehicles": {"b": {"VehicleType": "simpleflight", "Own": 1}}}`,
	} {
		if got, _ := serve(t, want).connect().askAsTheWrapper(); got != want {
			t.Errorf("%s came back as %s", want, got)
		}
	}
}

func TestTheSettingsStringHasAnAddedVehicleWithTheDefaultSensors(t *testing.T) {
	c := serve(t, fitted(2, 5, `"MaxDistance": 7`)).connect()
	c.runner.Do(func(w *sim.World) {
		settings := w.Settings().Clone()
		settings.Fleet.Count++
		settings.Fleet.Drones = append(settings.Fleet.Drones, sim.Member{Home: &sim.Place{Position: geom.XYZ{0, 3, 0}}})
		must(0, w.Configure(settings))
	})
	text, p := c.askAsTheWrapper()
	if added := p.Vehicles["Drone_2"]; len(p.Vehicles) != 2 || added.X != 3 || len(added.Cameras) != 1 {
		t.Errorf("got %s", text)
	}
	if got := decoded[distanceData](c.call("getDistanceSensorData", "s", "Drone_2")); got.Most != 7 {
		t.Errorf("its ranger is %+v", got)
	}
}

func TestWithNoFileTheSettingsStringHasTheUsualSensorsAndThoseOfTheShow(t *testing.T) {
	own := sensor.New(sensor.Camera)
	host := Host{Runner: sim.NewRunner(must(sim.NewWorld(sim.DefaultSettings()))), Sensors: []sensor.Spec{own}}
	var p parsed
	must(0, json.Unmarshal([]byte(must(newServer(host).settingsString(t.Context()))), &p))
	if v := p.Vehicles["Drone_1"]; p.SimMode != "Multirotor" || len(v.Sensors) != 6 || len(v.Cameras) != 2 {
		t.Errorf("got %+v", p)
	}
}
