package airsim

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// table is a JSON object.
type table = map[string]any

// roster is what the settings string says of a vehicle.
type roster struct {
	name   string
	kind   string    // its VehicleType
	start  pose      // from the player's start
	listed bool      // the file has it
	extra  []fitting // that the file does not have
}

// settingsString returns the settings as AirSim's own parser needs them, since its ROS wrappers learn from them what
// there is. They have the vehicles that there are now. A file that needs no change is returned as it was written.
func (s *server) settingsString(context.Context) (string, error) {
	var fleet []roster
	var m *sensor.Moment
	s.world(func(w *sim.World) {
		m = s.moment(w)
		for _, a := range s.agents {
			fleet = append(fleet, s.roster(visit{a, w, w.Drone(a.index)}))
		}
	})

	document := cloneTable(s.Settings.document)
	written, _ := document["Vehicles"].(table)
	vehicles := table{}
	for _, r := range fleet {
		vehicles[r.name] = r.describe(written[r.name], m)
	}
	mode := s.Settings.mode
	for other, kind := range usualTypes {
		if mode == "" && kind == fleet[0].kind {
			mode = other
		}
	}
	document["SimMode"] = mode
	if _, given := document["SettingsVersion"]; !given {
		document["SettingsVersion"] = 2.0
	}
	implied := table{usualTypes[mode]: table{"VehicleType": usualTypes[mode]}}
	if written != nil || !reflect.DeepEqual(vehicles, implied) {
		document["Vehicles"] = vehicles
	}
	dropUnserved(document, "DefaultSensors")

	var asWritten table
	if json.Unmarshal([]byte(s.Settings.text), &asWritten) == nil && reflect.DeepEqual(asWritten, document) {
		return s.Settings.text, nil
	}
	text, err := json.MarshalIndent(document, "", "  ")
	return string(text), err
}

// cloneTable returns a copy of an object, or an empty one for anything else.
func cloneTable(value any) table {
	clone := table{}
	original, _ := value.(table)
	maps.Copy(clone, original)
	return clone
}

func (s *server) roster(v visit) roster {
	home := v.drone.Home()
	at := sensor.Pose{Position: home.Position.Vec(), Attitude: geom.FromEuler(0, 0, geom.Radians(home.Heading))}
	r := roster{name: v.alias, kind: "SimpleFlight"}
	r.start = poseOf(at, v.world.Settings().Stage.HomePlace().Position.Vec())
	if v.floating {
		r.kind = "ComputerVision"
	} else if !v.hovers {
		r.kind = "PhysXCar"
	}
	_, r.listed = s.Settings.vehicles[r.name]
	for _, f := range v.fittings[len(v.described.fittings):] {
		ofHost := slices.ContainsFunc(s.Sensors, func(spec sensor.Spec) bool {
			return spec.Drone == f.Drone && spec.Name == f.Name
		})
		front := !r.listed && f.alias == "0"
		usual := s.Settings.text == "" && f.Kind != sensor.Camera && f.Kind != echoKind
		if ofHost || front || usual {
			r.extra = append(r.extra, *f)
		}
	}
	return r
}

// describe returns a vehicle's keys, given those that the file has under its name.
func (r roster) describe(written any, m *sensor.Moment) table {
	keys := cloneTable(written)
	if !r.listed {
		keys = poseKeys(r.start)
	}
	if _, given := keys["VehicleType"]; !given {
		keys["VehicleType"] = r.kind
	}
	dropUnserved(keys, "Sensors")
	for _, f := range r.extra {
		section := "Sensors"
		if f.Kind == sensor.Camera {
			section = "Cameras"
		}
		all := cloneTable(keys[section])
		if all[f.Name] == nil {
			all[f.Name] = f.describe(m)
		}
		keys[section] = all
	}
	return keys
}

// dropUnserved takes the sensors of other types than ours out of a section, so that nobody asks for them.
func dropUnserved(keys table, section string) {
	if keys[section] == nil {
		return
	}
	sensors := cloneTable(keys[section])
	maps.DeleteFunc(sensors, func(_ string, value any) bool {
		keys, _ := value.(table)
		number, _ := keys["SensorType"].(float64)
		return sensorTypes[number] == ""
	})
	keys[section] = sensors
}

func (f fitting) describe(m *sensor.Moment) table {
	keys := poseKeys(mountingOf(&f.Spec))
	if f.Kind == sensor.Camera {
		keys["CaptureSettings"] = []table{f.captureKeys(m, sceneImage), f.captureKeys(m, depthPlanar)}
		return keys
	}
	for number, kind := range sensorTypes {
		if kind == f.Kind && number != gpuLidarType {
			keys["SensorType"], keys["Enabled"] = number, true
		}
	}
	if f.Kind == sensor.Lidar {
		keys["DataFrame"] = "SensorLocalFrame"
	}
	return keys
}

func (f fitting) captureKeys(m *sensor.Moment, kind int) table {
	f.fitLens(kind)
	l := m.Lens(&f.Spec)
	fov, _ := fieldsOfView(l)
	return table{"ImageType": kind, "Width": l.Width, "Height": l.Height, "FOV_Degrees": tidy(fov)}
}

func poseKeys(p pose) table {
	angles := geom.Rotation(*p.Orientation).Degrees()
	return table{
		"X": tidy(p.Position.X), "Y": tidy(p.Position.Y), "Z": tidy(p.Position.Z),
		"Roll": tidy(angles[0]), "Pitch": tidy(angles[1]), "Yaw": tidy(angles[2]),
	}
}

// tidy takes off the errors of rounding, and the sign of a zero.
func tidy(value float64) float64 { return math.Round(value*1e6)/1e6 + 0 }
