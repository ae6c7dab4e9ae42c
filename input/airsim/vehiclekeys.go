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
	"simpleflight": "generic_quad", "px4multirotor": "generic_quad", "computervision": "generic_quad",
	"physxcar": "car", "boxcar": "car",
}

// usualTypes are the type and the name of the vehicle of each SimMode.
var usualTypes = map[string]string{
	"": "SimpleFlight", "Multirotor": "SimpleFlight", "Car": "PhysXCar", "ComputerVision": "ComputerVision",
}

type vehicleSettings struct {
	fittings    []fitting
	floating    bool
	traced      bool
	roll, pitch float64 // rad at its start, as in the body frame
}

// vehicle gives one that the file does not name the DefaultSensors.
func (s Settings) vehicle(name string, isCar bool) vehicleSettings {
	if described, named := s.vehicles[name]; named {
		return described
	}
	return vehicleSettings{fittings: s.shared[isCar]}
}

func readMode(root object) string {
	written := strings.TrimSpace(read(root, "SimMode", ""))
	for mode := range usualTypes {
		if strings.EqualFold(mode, written) {
			return mode
		}
	}
	root.fail("SimMode", "use Multirotor, Car or ComputerVision")
	return ""
}

// readEngine reports whether a script does the physics of the multirotors, and sets their poses.
func readEngine(root object) bool {
	return strings.EqualFold(read(root, "PhysicsEngineName", ""), "ExternalPhysicsEngine")
}

func (s *Settings) readVehicles(root object) {
	s.mode = readMode(root)
	s.posedOnly = readEngine(root)
	vehicles, defaults := root.object("Vehicles"), root.object("DefaultSensors")
	s.shared = map[bool][]fitting{false: s.readSensors(defaults, false), true: s.readSensors(defaults, true)}
	names := vehicles.keys()
	if len(names) == 0 {
		names = []string{usualTypes[s.mode]}
	}
	if len(names)*len(s.shared[false]) > maxJSONObjects { // each vehicle gets a copy of them
		defaults.check(fmt.Errorf("make more than the limit of %d sensors on all vehicles", maxJSONObjects))
		return
	}
	for _, name := range names {
		s.readVehicle(vehicles.object(name), name)
	}
}

func (s *Settings) readVehicle(o object, name string) {
	kind := strings.ToLower(read(o, "VehicleType", usualTypes[s.mode]))
	if vehicleTypes[kind] == "" {
		o.fail(o.path+"VehicleType", "use one of "+strings.Join(slices.Sorted(maps.Keys(vehicleTypes)), ", "))
		return
	}
	isCar := vehicleTypes[kind] == "car"
	ofAnotherMode := s.mode != "" && (s.mode == "Car") != isCar
	if !read(o, "AutoCreate", true) || ofAnotherMode {
		return
	}
	if kind == "px4multirotor" {
		s.Autopilots = append(s.Autopilots, Autopilot{len(s.Fleet), readLink(o, len(s.Autopilots))})
	}
	s.Fleet = append(s.Fleet, sim.Member{
		Badge:   sim.Badge{Name: name, Colour: sim.Fleet{}.Badge(len(s.Fleet)).Colour},
		Vehicle: vehicleTypes[kind],
		Home: &sim.Place{
			Position: geom.XYZOf(ned.World(position(o, r3.Vec{}))),
			Heading:  math.Remainder(90-read(o, "Yaw", 0.0), 360),
		},
		FlyThrough: !read(o, "EnableCollisions", true),
	})
	own := s.readSensors(o.object("Sensors"), isCar)
	s.vehicles[name] = vehicleSettings{
		fittings: slices.Concat(own, s.shared[isCar], s.readCameras(o.object("Cameras"))),
		floating: kind == "computervision" || s.posedOnly && !isCar,
		traced:   read(o, "EnableTrace", false),
		roll:     geom.Radians(readIn(o, "Roll", 0, wholeTurn)),
		pitch:    -geom.Radians(readIn(o, "Pitch", 0, wholeTurn)),
	}
}

// lean gives a vehicle that is at its start its roll and pitch.
func (v vehicleSettings) lean(d *sim.Drone) {
	if v.roll == 0 && v.pitch == 0 {
		return
	}
	now := d.Situation()
	now.Attitude = geom.FromEuler(v.roll, v.pitch, now.Heading)
	_ = d.SetMotion(now.Motion) // it is as valid as it was
}
