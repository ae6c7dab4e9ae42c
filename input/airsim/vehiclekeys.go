package airsim

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// vehicleTypes are our vehicles for AirSim's.
var vehicleTypes = map[string]string{
	"simpleflight": "generic_quad", "px4multirotor": "generic_quad", "computervision": "generic_quad", "physxcar": "car", "boxcar": "car",
}

type vehicleSettings struct {
	fittings []fitting
	floating bool
}

func (s Settings) vehicle(name string) vehicleSettings { return s.vehicles[name] }

func (s *Settings) readVehicles(root object) {
	mode := strings.ToLower(strings.TrimSpace(read(root, "SimMode", "")))
	usual, known := map[string]string{
		"": "SimpleFlight", "multirotor": "SimpleFlight", "car": "PhysXCar", "computervision": "ComputerVision",
	}[mode]
	if !known {
		root.fail("SimMode", "use Multirotor, Car or ComputerVision")
	}
	s.visionOnly = mode == "computervision"
	vehicles := root.object("Vehicles")
	shared := s.readSensors(root.object("DefaultSensors"), mode == "car")
	names := vehicles.keys()
	if len(names) == 0 {
		names = []string{usual}
	}
	if len(names)*len(shared) > maxJSONObjects { // each vehicle gets a copy of them
		root.fail("DefaultSensors", fmt.Sprintf("make more than the limit of %d sensors on all vehicles", maxJSONObjects))
		return
	}
	for _, name := range names {
		o := vehicles.object(name)
		kind := strings.ToLower(read(o, "VehicleType", usual))
		if vehicleTypes[kind] == "" {
			o.fail(o.path+"VehicleType", "use one of "+strings.Join(slices.Sorted(maps.Keys(vehicleTypes)), ", "))
		} else if !read(o, "AutoCreate", true) || mode != "" && (mode == "car") != (vehicleTypes[kind] == "car") {
			continue
		} else if kind == "px4multirotor" {
			s.Autopilots = append(s.Autopilots, Autopilot{len(s.Fleet), readLink(o, len(s.Autopilots))})
		}
		home := &sim.Place{Position: geom.XYZOf(ned.World(position(o, r3.Vec{}))), Heading: math.Remainder(90-read(o, "Yaw", 0.0), 360)}
		s.Fleet = append(s.Fleet, sim.Member{
			Badge: sim.Badge{Name: name, Colour: sim.Fleet{}.Badge(len(s.Fleet)).Colour}, Vehicle: vehicleTypes[kind], Home: home,
		})
		own := slices.Concat(s.readSensors(o.object("Sensors"), vehicleTypes[kind] == "car"), shared, s.readCameras(o.object("Cameras")))
		s.vehicles[name] = vehicleSettings{own, kind == "computervision"}
	}
}
