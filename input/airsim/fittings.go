package airsim

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// fitting is a sensor as the API knows it.
type fitting struct {
	sensor.Spec
	alias  string       // a camera's number
	lenses map[int]lens // by image type, where they differ from the spec's
	cine   cine
	grain  float64 // levels of noise that the settings give a camera's Scene image

	timing          timing
	samples         samples
	noise           *noise    // nil for the kind's usual noise
	scanner         scanner   // of a lidar
	sonar           *sonar    // of an echo sensor
	dilution        *dilution // of a GPS; nil if its fix is always good
	nearest         float64   // m: the least distance that a ranger is rated for
	reportsMounting bool      // as its pose, in place of where it is
}

// equip gives a new agent its sensors, and starts those that always measure.
func (s *server) equip(a *agent, w *sim.World) {
	usual := s.Settings.usualFittings(a.state.Shape.Size, !a.hovers)
	a.fittings = s.fittings(a.index+1, a.described.fittings, usual)
	a.alias = a.state.Name
	if _, listed := s.Settings.vehicles[a.alias]; !listed {
		a.alias = strings.ReplaceAll(a.alias, " ", "_")
	}
	for _, f := range a.fittings {
		if f.timing.always {
			s.sampler.start(w, a, f)
		}
	}
}

// fittings returns the sensors of a drone with a number, or the fixed ones for 0: those that the settings describe,
// those of the host, and then the usual ones.
func (s *server) fittings(drone int, described, usual []fitting) []*fitting {
	var hosts []fitting
	for _, spec := range s.Sensors {
		if spec.Drone == drone {
			hosts = append(hosts, fitting{Spec: spec})
		}
	}
	all := pointers(slices.Concat(described, hosts, usual))
	for _, f := range all {
		if f.Drone != 0 {
			f.Drone = drone
		}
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

func (s Settings) usualSensor(kind sensor.Kind, onCar bool) fitting {
	f := fitting{Spec: sensor.New(kind)}
	height := 0.1 // m
	f.Vertical = [2]float64{-45, -15}
	if onCar {
		height = 1
		f.Vertical = [2]float64{-10, 10}
	}
	switch kind {
	case sensor.Lidar:
		f.Offset[2] = height
		f.scanner = scanner{inertial: s.firstFork, hitsOnly: s.firstFork}
	case sensor.Distance:
		f.Offset[2] = height
		f.nearest = 0.2
	case echoKind:
		f.Offset[2] = height
		f.Rate, f.Range, f.sonar = 10, 10, &usualSonar
		f.reportsMounting = true
	case sensor.GPS:
		f.Rate = 50
	default:
	}
	return f
}

// usualFittings returns AirSim's five cameras round a vehicle of a size, the streamed camera, and a sensor of
// each kind.
func (s Settings) usualFittings(size float64, onCar bool) (all []fitting) {
	for i, name := range []string{"front_center", "front_right", "front_left", "bottom_center", "back_center"} {
		camera := s.usualCamera(name)
		place := [...]geom.XYZ{{1, 0, 0.3}, {1, -0.5, 0.3}, {1, 0.5, 0.3}, {0, 0, 0.1}, {-1, 0, 0.3}}[i]
		camera.alias = fmt.Sprint(i)
		camera.Offset = geom.XYZOf(r3.Scale(size, place.Vec()))
		if s.mode == "ComputerVision" { // there is no airframe to look past, and the stereo pair is 25 cm apart
			camera.Offset = geom.XYZ{0, 0.25 * place[1], 0}
		}
		camera.Rotation = [...]geom.XYZ{3: {0, 90, 0}, 4: {0, 0, 180}}[i]
		all = append(all, camera)
	}
	streamed := s.usualCamera("streamed")
	streamed.Mount, streamed.FOV = "streamed", 0
	streamed.Gimbal = sensor.Gimbal{}
	all = append(all, streamed)
	for _, kind := range append(sensor.Kinds()[1:], echoKind) {
		all = append(all, s.usualSensor(kind, onCar))
	}
	return all
}
