package sim

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// Vehicle chooses what flies.
type Vehicle struct {
	Name        string   `toml:"name" comment:"a built-in name, or a file"`
	ControlRate int      `toml:"control_rate" comment:"Hz; it must divide the physics rate, and 0 chooses about 120"`
	Fuel        *float64 `toml:"fuel,omitempty"` // how full its tanks start; nil is full for the sticks, and else as described
	Textbook    Textbook `toml:"textbook"`
}

// Textbook holds the figures of the textbook vehicle: a plus-frame quad with no motor lag, whose
// rotors 1 to 4 are on +X, -Y, -X and +Y, and turn at up to 1000 rad/s.
type Textbook struct {
	Mass    float64  `toml:"mass" comment:"kg"`
	Arm     float64  `toml:"arm" comment:"m"`
	Inertia geom.XYZ `toml:"inertia" comment:"kg m2"`
	Lift    float64  `toml:"lift" comment:"rotor thrust, N per (rad/s)2"`
	Drag    float64  `toml:"drag" comment:"rotor torque, N m per (rad/s)2"`
	Damping geom.XYZ `toml:"damping" comment:"air resistance along each body axis, N per m/s"`
}

// HoverSpeed returns the rotor speed that carries the weight, in rad/s.
func (t Textbook) HoverSpeed() float64 { return math.Sqrt(t.Mass * geom.Gravity / (4 * t.Lift)) }

func (t Textbook) validate() error {
	return cmp.Or(
		limits.Mass.Check("mass", t.Mass),
		limits.Arm.Check("arm", t.Arm),
		limits.Inertia.Check("inertia", t.Inertia[:]...),
		limits.Lift.Check("lift", t.Lift),
		limits.Drag.Check("drag", t.Drag),
		limits.Damping.Check("damping", t.Damping[:]...),
	)
}

// find returns the design with a name, or nil. The settings' own designs come before the registered ones.
func (s *Settings) find(name string) *vehicle.Design {
	if own := s.Designs[name]; own != nil {
		return own.design
	}
	return vehicle.Find(name)
}

// design is find with the textbook's figures, which must be valid.
func (s *Settings) design(name string) *vehicle.Design {
	if name == "textbook" {
		t := s.Vehicle.Textbook
		return vehicle.Textbook(body.Lump{Kg: t.Mass, Inertia: t.Inertia}, t.Arm, t.Lift, t.Drag, t.Damping)
	}
	return s.find(name)
}

func (s *Settings) validateVehicle() (err error) {
	v := s.Vehicle
	if s.find(v.Name) == nil {
		err = setting.OneOf("name", v.Name, Vehicles())
	} else if v.Fuel != nil {
		err = limits.Fuel.Check("fuel", *v.Fuel)
	}
	return cmp.Or(err, setting.In("textbook", v.Textbook.validate()))
}

// Vehicles returns the names of the built-in vehicles, then of those that have been registered or loaded.
func Vehicles() []string { return slices.Concat(vehicle.Builtin, vehicle.Registered()) }

// RegisterVehicle adds a type of vehicle, described as in a vehicle file. Worlds find it by its name.
func RegisterVehicle(name, description string) error {
	if name == "" || name != strings.ToLower(name) || vehicle.Find(name) != nil {
		return fmt.Errorf("a vehicle needs a new name in lower case, and %q is not one", name)
	}
	d, err := vehicle.Parse(files.Text{Path: name, Content: description})
	if err == nil {
		vehicle.Register(name, d)
	}
	return err
}

// Design is a vehicle as its file describes it. It never changes.
type Design struct{ design *vehicle.Design }

// ReadVehicle reads a vehicle file. Only a world that has it among its [Settings.Designs] can fly it.
func ReadVehicle(path string) (*Design, error) {
	text, err := files.ReadText(path, files.TOMLLimit)
	if err != nil {
		return nil, err
	}
	d, err := vehicle.Parse(text)
	if err != nil {
		return nil, err
	}
	return &Design{d}, nil
}

// LoadVehicle reads a vehicle file, anew if it has been read before. Every world finds it by the name that is
// returned, which is its full path.
func LoadVehicle(path string) (name string, err error) {
	d, err := ReadVehicle(path)
	if err != nil {
		return "", err
	}
	if name, err = filepath.Abs(path); err == nil {
		vehicle.Register(name, d.design)
	}
	return name, err
}

// RegisterPart adds a kind of part that descriptions may then use. newSpec returns a pointer to a struct
// that holds the defaults; the part's other keys are read into it.
func RegisterPart(kind string, newSpec func() part.Spec) error {
	return vehicle.RegisterPart(strings.ToLower(kind), newSpec)
}

// VehicleType is what a person who chooses a vehicle needs to know.
type VehicleType struct {
	Notes   string
	Stage   geom.XYZ // the size of a stage that suits it
	Hovers  bool
	HasFuel bool
	Modes   []SetpointMode
}

// DescribeVehicle returns the type with a name, or the zero value if there is none.
func DescribeVehicle(name string) VehicleType { return describe(vehicle.Find(name)) }

// DescribeVehicle is [DescribeVehicle] for a name that may be among the settings' own designs.
func (s Settings) DescribeVehicle(name string) VehicleType { return describe(s.find(name)) }

func describe(d *vehicle.Design) VehicleType {
	if d == nil {
		return VehicleType{}
	}
	return VehicleType{d.Notes, d.Stage, d.Autopilot == vehicle.Hovers, d.Tanked, setpointModes(d)}
}
