package airsim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

const settingsLimit = 4 << 20 // bytes

// vehicleTypes are our vehicles for AirSim's.
var vehicleTypes = map[string]string{
	"simpleflight": "generic_quad", "px4multirotor": "generic_quad", "computervision": "generic_quad", "physxcar": "car", "boxcar": "car",
}

var sensorTypes = map[float64]sensor.Kind{
	1: sensor.Barometer, 2: sensor.IMU, 3: sensor.GPS, 4: sensor.Magnetometer, 5: sensor.Distance, 6: sensor.Lidar, 8: sensor.Lidar,
}

// Settings are what a settings.json says. The zero value is no file.
type Settings struct {
	Fleet      []sim.Member // their homes are from the player's start
	Autopilots []Autopilot
	Wind       *geom.XYZ
	Origin     *sensor.Geo
	Layers     []sensor.Layer
	ClockSpeed float64 // 0 for no file
	Port       int     // likewise
	Ignored    []string

	text       string
	firstFork  bool // they are for Microsoft's AirSim
	moveOrigin bool
	camera     *fitting // the defaults
	external   []fitting
	vehicles   map[string]vehicleSettings
}

type vehicleSettings struct {
	fittings []fitting
	floating bool
}

func (s Settings) vehicle(name string) vehicleSettings { return s.vehicles[name] }

// LoadSettings reads a settings.json.
func LoadSettings(path string) (Settings, error) {
	text, err := files.ReadText(path, settingsLimit)
	if err != nil {
		return Settings{}, err
	}
	return parseSettings(text)
}

func parseSettings(text files.Text) (Settings, error) {
	root, err := parseJSON(text)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{
		text: text.Content, firstFork: read(root, "SettingsVersion", 2.0) < 2, moveOrigin: read(root, "MoveWorldOrigin", false),
		ClockSpeed: read(root, "ClockSpeed", 1.0), Port: int(read(root, "ApiServerPort", 41451.0)), vehicles: map[string]vehicleSettings{},
	}
	root.check(setting.Range{Min: 0.01, Max: 100}.Check("ClockSpeed", s.ClockSpeed),
		setting.Range{Min: 1, Max: 65535}.Check("ApiServerPort", float64(s.Port)))
	if wind := root.object("Wind"); wind.table != nil {
		s.Wind = new(geom.XYZOf(ned.World(position(wind, r3.Vec{}))))
	}
	if o, usual := root.object("OriginGeopoint"), sensor.DefaultOrigin(); o.table != nil {
		s.Origin = &sensor.Geo{
			Latitude:  read(o, "Latitude", usual.Latitude),
			Longitude: read(o, "Longitude", usual.Longitude),
			Altitude:  read(o, "Altitude", usual.Altitude),
		}
		o.check(s.Origin.Validate())
	}
	for _, o := range root.list("Annotation") {
		kinds := map[float64]sensor.LayerKind{0: sensor.ColourLayer, 1: sensor.GreyLayer, 2: sensor.TextureLayer}
		s.Layers = append(s.Layers, sensor.Layer{
			Name: read(o, "Name", ""), Kind: kinds[read(o, "Type", 0.0)], Others: read(o, "Default", false),
		})
		o.check(s.Layers[len(s.Layers)-1].Validate())
	}
	s.camera = new(readCamera(root.object("CameraDefaults"), s.usualCamera("camera")))
	cameras := root.object("ExternalCameras")
	for _, name := range cameras.keys() {
		fixed := s.usualCamera(name)
		fixed.Drone, fixed.Rotation[2] = 0, 90
		s.external = append(s.external, readCamera(cameras.object(fixed.Name), fixed))
	}
	s.readVehicles(root)
	s.Ignored = root.ignored()
	if bad := root.log.failure; bad != nil {
		return Settings{}, text.Errorf(lineOf(text.Content, bad.Key), "%v", bad)
	}
	return s, nil
}

func (o object) check(errs ...error) {
	if err := cmp.Or(errs...); err != nil {
		o.fail(cmp.Or(strings.TrimSuffix(o.path, "."), "settings"), err.Error())
	}
}

func position(o object, was r3.Vec) r3.Vec {
	return r3.Vec{X: read(o, "X", was.X), Y: read(o, "Y", was.Y), Z: read(o, "Z", was.Z)}
}

// readMounting moves a sensor by the keys X to Yaw.
func readMounting(o object, spec *sensor.Spec) {
	was := mountingOf(spec)
	roll, pitch, yaw := geom.Rotation(*was.Orientation).Euler()
	angle := func(key string, was float64) float64 { return geom.Radians(read(o, key, geom.Degrees(was))) }
	o.check(mount(spec, pose{
		new(vector(position(o, r3.Vec(*was.Position)))),
		new(quaternion(geom.FromEuler(angle("Roll", roll), angle("Pitch", pitch), angle("Yaw", yaw)))),
	}))
}

func (s *Settings) readVehicles(root object) {
	mode := strings.ToLower(strings.TrimSpace(read(root, "SimMode", "")))
	usual, known := map[string]string{
		"": "SimpleFlight", "multirotor": "SimpleFlight", "car": "PhysXCar", "computervision": "ComputerVision",
	}[mode]
	if !known {
		root.fail("SimMode", "use Multirotor, Car or ComputerVision")
	}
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

func (s *Settings) readCameras(cameras object) (all []fitting) {
	for _, name := range cameras.keys() {
		camera, o := s.usualCamera(name), cameras.object(name)
		if usual, err := find(pointers(s.usualFittings(0.25)), sensor.Camera, name); err == nil {
			camera = *usual
		}
		if read(o, "External", false) {
			camera.Drone, camera.Rotation[2] = 0, 90
			s.external = append(s.external, readCamera(o, camera))
		} else {
			all = append(all, readCamera(o, camera))
		}
	}
	return all
}

func pointers(fittings []fitting) (all []*fitting) {
	for i := range fittings {
		all = append(all, &fittings[i])
	}
	return all
}

func readGimbal(o object, camera *fitting) {
	if read(o.object("Gimbal"), "Stabilization", 0.0) > 0 {
		camera.Mount = "level"
	}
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

func (s *Settings) readSensors(sensors object, onCar bool) (all []fitting) {
	for _, name := range sensors.keys() {
		o := sensors.object(name)
		if !read(o, "Enabled", false) {
			continue
		}
		kind := sensorTypes[read(o, "SensorType", 0.0)]
		if kind == "" {
			o.log.used[strings.TrimSuffix(o.path, ".")] = false // all of it is ignored
			continue
		}
		f := s.usualSensor(kind)
		f.Name = name
		switch kind {
		case sensor.Lidar:
			s.readLidar(o, &f, onCar)
		case sensor.Distance:
			f.Range = read(o, "MaxDistance", 40.0)
		default:
		}
		readMounting(o, &f.Spec)
		all = append(all, f)
	}
	return all
}

func (s *Settings) readLidar(o object, f *fitting, onCar bool) {
	if onCar {
		f.Vertical = [2]float64{-10, 10}
	}
	f.Channels = int(read(o, "NumberOfChannels", 16.0))
	f.Range = read(o, "Range", 100.0)
	f.Rate = read(o, "RotationsPerSecond", 10.0)
	points := 512.0
	if s.firstFork {
		points = geom.Clamp(read(o, "PointsPerSecond", 100000.0)/f.Rate/float64(f.Channels), 1, 8192)
	}
	f.Points, f.Layer = int(read(o, "MeasurementsPerCycle", points)), read(o, "Annotation", "")
	f.Vertical = [2]float64{read(o, "VerticalFOVLower", f.Vertical[0]), read(o, "VerticalFOVUpper", f.Vertical[1])}
	f.Horizontal = [2]float64{-read(o, "HorizontalFOVStart", 0.0), -read(o, "HorizontalFOVEnd", 360.0)}
	if frame := read(o, "DataFrame", ""); frame != "" {
		f.inertial = frame == "VehicleInertialFrame"
	}
}
