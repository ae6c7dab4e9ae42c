package airsim

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// fitting is a sensor as the API knows it.
type fitting struct {
	sensor.Spec
	alias    string       // a camera's number
	lenses   map[int]lens // by image type, where they differ from the spec's
	cine     cine
	grain    float64 // levels of noise that the settings give a camera's Scene image
	inertial bool    // a lidar's points are in its vehicle's frame
	hitsOnly bool    // and its misses are left out
}

// fittings returns the sensors of a drone with a number and a size, or the fixed ones for 0: those that the
// settings describe, those of the host, and then the usual ones.
func (s *server) fittings(drone int, described []fitting, size float64) (all []*fitting) {
	for _, spec := range s.Sensors {
		if spec.Drone == drone {
			described = append(slices.Clip(described), fitting{Spec: spec})
		}
	}
	if drone > 0 {
		described = slices.Concat(described, s.Settings.usualFittings(size))
	}
	for _, f := range described {
		f.Drone = drone
		all = append(all, &f)
	}
	return all
}

func find(fittings []*fitting, kind sensor.Kind, name string) (*fitting, error) {
	if kind == sensor.Camera && name == "" {
		name = "0"
	}
	wanted := func(f *fitting) bool { return f.Kind == kind && (name == "" || name == f.Name || name == f.alias) }
	if i := slices.IndexFunc(fittings, wanted); i >= 0 {
		return fittings[i], nil
	}
	return nil, fmt.Errorf("there is no %s named %.60q", kind, name)
}

func pointers(fittings []fitting) (all []*fitting) {
	for i := range fittings {
		all = append(all, &fittings[i])
	}
	return all
}

func (s Settings) usualCamera(name string) fitting {
	camera := fitting{Spec: sensor.New(sensor.Camera)}
	camera.Mount, camera.Resolution, camera.FOV = "rigid", [2]int{256, 144}, 90
	if s.camera != nil {
		camera = *s.camera
	}
	camera.Name = name
	return camera
}

func (s Settings) usualSensor(kind sensor.Kind) fitting {
	f := fitting{Spec: sensor.New(kind), inertial: s.firstFork, hitsOnly: s.firstFork}
	f.Vertical = [2]float64{-45, -15}
	if kind == sensor.Lidar || kind == sensor.Distance {
		f.Offset[2] = 0.1
	}
	return f
}

// usualFittings returns AirSim's five cameras round a vehicle of a size, the streamed camera, and a sensor of each kind.
func (s Settings) usualFittings(size float64) (all []fitting) {
	for i, name := range []string{"front_center", "front_right", "front_left", "bottom_center", "back_center"} {
		camera := s.usualCamera(name)
		place := [...]geom.XYZ{{1, 0, 0.3}, {1, -0.5, 0.3}, {1, 0.5, 0.3}, {0, 0, 0.1}, {-1, 0, 0.3}}[i]
		camera.alias = fmt.Sprint(i)
		camera.Offset = geom.XYZOf(r3.Scale(size, place.Vec()))
		if s.visionOnly { // there is no airframe to look past, and the stereo pair is 25 cm apart
			camera.Offset = geom.XYZ{0, 0.25 * place[1], 0}
		}
		camera.Rotation = [...]geom.XYZ{3: {0, 90, 0}, 4: {0, 0, 180}}[i]
		all = append(all, camera)
	}
	streamed := s.usualCamera("streamed")
	streamed.Mount, streamed.FOV = "streamed", 0
	all = append(all, streamed)
	for _, kind := range sensor.Kinds()[1:] {
		all = append(all, s.usualSensor(kind))
	}
	return all
}
