package sensor

import (
	"cmp"
	"regexp"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Kind is what a sensor measures.
type Kind string

// The kinds.
const (
	Camera       Kind = "camera"
	Lidar        Kind = "lidar"
	Distance     Kind = "distance"
	IMU          Kind = "imu"
	GPS          Kind = "gps"
	Barometer    Kind = "barometer"
	Magnetometer Kind = "magnetometer"
)

// Kinds returns every kind.
func Kinds() []Kind { return []Kind{Camera, Lidar, Distance, IMU, GPS, Barometer, Magnetometer} }

// Mount is what turns a sensor.
type Mount string

// Mounts returns every mount: with the airframe, with its heading alone, and with the streamed camera.
func Mounts() []Mount { return []Mount{"rigid", "level", "streamed"} }

// Spec describes a sensor. Start from [New]. Its angles are in degrees, and docs/sensors.md explains the rest.
type Spec struct {
	Name     string   `toml:"name"`
	Kind     Kind     `toml:"kind"`
	Drone    int      `toml:"drone" comment:"from 1; 0 is fixed in the world"`
	Part     int      `toml:"part,omitempty"`
	Mount    Mount    `toml:"mount"`
	Offset   geom.XYZ `toml:"offset"`
	Rotation geom.XYZ `toml:"rotation"`
	Tilt     float64  `toml:"tilt"`
	Gimbal   Gimbal   `toml:"-"`
	Rate     float64  `toml:"rate,omitempty"`  // 0 for the kind's usual one
	Range    float64  `toml:"range,omitempty"` // likewise
	Noise    float64  `toml:"noise"`

	Resolution [2]int  `toml:"resolution"`
	FOV        float64 `toml:"fov,omitempty"` // 0 for that of the streamed camera
	Shading    Shading `toml:"shading,omitempty"`

	Distortion Distortion `toml:"-"`

	Channels   int        `toml:"channels"`
	Points     int        `toml:"points"`
	Vertical   [2]float64 `toml:"vertical"`
	Horizontal [2]float64 `toml:"horizontal"`
	Layer      string     `toml:"layer,omitempty"`
}

// New returns the usual sensor of a kind, on the first drone. A camera sees what is streamed.
func New(kind Kind) (s Spec) {
	s.SetDefaults()
	s.Name, s.Kind = string(kind), kind
	if kind == Camera {
		s.Mount = "streamed"
	}
	return s
}

// SetDefaults gives the values of the keys that a file leaves out.
func (s *Spec) SetDefaults() {
	*s = Spec{
		Kind: Camera, Drone: 1, Mount: "rigid", Noise: 1, Resolution: [2]int{640, 360},
		Channels: 16, Points: 512, Vertical: [2]float64{-30, 10}, Horizontal: [2]float64{-180, 180},
	}
}

// Attitude returns how it is turned on its mount.
func (s *Spec) Attitude() geom.Rotation {
	return geom.FromDegrees(geom.XYZ{s.Rotation[0], s.Rotation[1] - s.Tilt, s.Rotation[2]})
}

// SampleRate returns its samples a second.
func (s *Spec) SampleRate() float64 {
	return cmp.Or(s.Rate, map[Kind]float64{Camera: 10, Lidar: 10, IMU: 240, GPS: 10}[s.Kind], 50)
}

// Reach returns the metres beyond which it sees nothing.
func (s *Spec) Reach() float64 {
	return cmp.Or(s.Range, map[Kind]float64{Lidar: 100, Distance: 40}[s.Kind], cameraReach)
}

// fileName is a name that is safe as that of a file or a topic.
var fileName = regexp.MustCompile(`^\w[\w-]{0,62}$`)

func checkName(name string) error {
	if !fileName.MatchString(name) {
		return setting.Errorf("name", "%q cannot name a file; use letters, digits, - and _", name)
	}
	return nil
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Spec) Validate() error {
	limits, upright := sim.SettingLimits(), setting.Range{Min: -90, Max: 90, Unit: "°"}
	return cmp.Or(
		checkName(s.Name), setting.OneOf("kind", s.Kind, Kinds()), setting.OneOf("mount", s.Mount, Mounts()),
		setting.OneOf("shading", cmp.Or(s.Shading, Lit), Shadings()),
		setting.Range{Max: sim.MaxDrones}.Check("drone", float64(s.Drone)),
		setting.Range{Max: 64}.Check("part", float64(s.Part)),
		limits.Place.Check("offset", s.Offset[:]...),
		limits.Heading.Check("rotation", s.Rotation[:]...),
		upright.Check("tilt", s.Tilt),
		setting.Range{Min: 0.001, Max: 10000, Unit: "Hz"}.Check("rate", s.SampleRate()),
		setting.Range{Max: 1e5, Unit: "m"}.Check("range", s.Range), setting.Range{Max: 1000}.Check("noise", s.Noise),
		setting.Range{Min: 1, Max: 8192}.Check("resolution", float64(s.Resolution[0]), float64(s.Resolution[1])),
		setting.Range{Min: 1, Max: 175, Unit: "°"}.Check("fov", cmp.Or(s.FOV, 90)),
		s.Distortion.Validate(),
		setting.Range{Min: 1, Max: 256}.Check("channels", float64(s.Channels)),
		setting.Range{Min: 1, Max: 8192}.Check("points", float64(s.Points)),
		setting.Range{Min: -180, Max: 180, Unit: "°"}.Check("vertical", s.Vertical[:]...),
		limits.Heading.Check("horizontal", s.Horizontal[:]...),
	)
}
