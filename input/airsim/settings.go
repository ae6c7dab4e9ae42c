package airsim

import (
	"cmp"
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

// Settings are what a settings.json says. The zero value is no file.
type Settings struct {
	Fleet      []sim.Member // their homes are from the player's start
	Autopilots []Autopilot
	Wind       *geom.XYZ
	Origin     *sensor.Geo
	Layers     []sensor.Layer
	ClockSpeed float64 // 0 for no file
	Port       int     // likewise
	Host       string  // that the API is served on; empty if none is given
	Ignored    []string

	text       string
	looks      lookSettings
	document   map[string]any // the text, mended
	mode       string         // the SimMode, as AirSim spells it; empty if there is none
	firstFork  bool           // they are for Microsoft's AirSim
	moveOrigin bool
	force      r3.Vec // N on each vehicle
	posedOnly  bool   // multirotors have no physics
	recording  *recordingSettings
	camera     *fitting // the defaults
	external   []fitting
	vehicles   map[string]vehicleSettings
	shared     map[bool][]fitting // the DefaultSensors, by whether they are on a car
	beacons    []beacon

	textureStems map[string]string // by layer
}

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
		text:       text.Content,
		firstFork:  read(root, "SettingsVersion", 2.0) < 2,
		moveOrigin: read(root, "MoveWorldOrigin", false),
		ClockSpeed: read(root, "ClockSpeed", 1.0),
		Port:       int(read(root, "ApiServerPort", 41451.0)),
		vehicles:   map[string]vehicleSettings{},
	}
	root.check(setting.Range{Min: 0.01, Max: 100}.Check("ClockSpeed", s.ClockSpeed),
		setting.Range{Min: 1, Max: 65535}.Check("ApiServerPort", float64(s.Port)))
	s.Host = read(root, "LocalHostIp", "")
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
		s.readTextureStem(o)
	}
	s.camera = new(readCamera(root.object("CameraDefaults"), s.usualCamera("camera")))
	cameras := root.object("ExternalCameras")
	for _, name := range cameras.keys() {
		fixed := s.usualCamera(name)
		fixed.Drone, fixed.Rotation[2] = 0, 90
		s.external = append(s.external, readCamera(cameras.object(fixed.Name), fixed))
	}
	s.recording = readRecording(root.object("Recording"))
	s.force = readForce(root.object("ExternalForce"))
	s.readVehicles(root)
	s.beacons = readBeacons(root.object("PassiveEchoBeacons"))
	s.readLooks(root)
	s.Ignored = root.ignored()
	if bad := root.log.failure; bad != nil {
		return Settings{}, text.Errorf(lineOf(text.Content, bad.Key), "%v", bad)
	}
	s.document = root.mended()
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
