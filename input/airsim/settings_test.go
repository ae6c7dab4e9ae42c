package airsim

import (
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
)

const asPeopleWriteIt = `{
  "SeeDocsAt": "https://example.org/settings", // not a comment inside the text
  "settingsversion": 2.0, /* any case */
  "ClockSpeed": 2, "MoveWorldOrigin": True,
  "Wind": {"X": 3, "Z": -1},
  "OriginGeopoint": {"Latitude": 51.5, "Longitude": -0.1},
  "Vehicles": {
    "Lead": {"VehicleType": "SimpleFlight", "X": 4, "Y": NaN, "Yaw": 90, "RC": {"RemoteControlID": 0},
      "Cameras": {"down": {"Pitch": -90, "CaptureSettings": [{"ImageType": 0, "Width": 640, "MotionBlurAmount": 0},]}},
      "Sensors": {"Lidar": {"SensorType": 6, "Enabled": true}, "Radio": {"SensorType": 10, "Enabled": true}}},
    "Van": {"VehicleType": "PhysXCar"},
  },
}`

func TestSettingsReadAsPeopleWriteThemAndNameWhatIsIgnored(t *testing.T) {
	s := must(parseSettings(files.Text{Content: asPeopleWriteIt}))
	if lead := s.Fleet[0]; len(s.Fleet) != 2 || lead.Home.Position != (geom.XYZ{0, 4, 0}) ||
		lead.Home.Heading != 0 || s.Fleet[1].Vehicle != "car" {
		t.Errorf("the fleet is %+v", s.Fleet)
	}
	if s.ClockSpeed != 2 || *s.Wind != (geom.XYZ{0, 3, 1}) || s.Origin.Latitude != 51.5 || !s.moveOrigin {
		t.Errorf("got %+v", s)
	}
	for _, key := range []string{
		"SeeDocsAt", "Vehicles.Lead.RC", "Vehicles.Lead.Cameras.down.CaptureSettings.1.MotionBlurAmount",
		"Vehicles.Lead.Sensors.Radio",
	} {
		if !slices.Contains(s.Ignored, key) || len(s.Ignored) != 4 {
			t.Errorf("%s is not one of the four in %v", key, s.Ignored)
		}
	}
}

func TestWrongSettingsAreRefusedWithThePlace(t *testing.T) {
	for text, place := range map[string]string{
		"{\n\n\"A\" 1}":                                             "settings.json:3",
		`{"ClockSpeed": "fast"}`:                                    "ClockSpeed: must be a number",
		"{\"X\": 1,\n\"Wind\": {\n\"X\": true}}":                    "settings.json:3: Wind.X",
		`{"Vehicles": {"A": {"VehicleType": "Zeppelin"}}}`:          "Vehicles.A.VehicleType",
		`{"CameraDefaults": {"CaptureSettings": [{"Width": 1e9}]}}`: "CameraDefaults.CaptureSettings.1",
	} {
		if _, err := parseSettings(must(files.DecodeText("settings.json", []byte(text)))); err == nil ||
			!strings.Contains(err.Error(), place) {
			t.Errorf("%s gave %v, which lacks %s", text, err, place)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(asPeopleWriteIt)
	f.Add(`{"SettingsVersion": 1.2, "Annotation": [{"Name": "a"}], "ExternalCameras": {"c": {"Roll": 3}},
		"DefaultSensors": {"l": {"SensorType": 6, "Enabled": true, "NumberOfChannels": 4}}}`)
	f.Add(`{"PassiveEchoBeacons": {"b": {"InitialDirections": -9}},
		"DefaultSensors": {"e": {"SensorType": 7, "Enabled": true, "UpdateLatency": 1}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parseSettings(files.Text{Content: text})
		for _, vehicle := range s.vehicles {
			for _, fitted := range vehicle.fittings {
				if err == nil && validate(fitted.Spec) != nil {
					t.Fatalf("accepted %v", validate(fitted.Spec))
				}
			}
		}
	})
}
