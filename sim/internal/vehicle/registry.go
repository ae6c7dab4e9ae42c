package vehicle

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"sync"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/hardware"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

const version = 1

//go:embed builtin
var builtin embed.FS

// Builtin are the names of the designs that are always there.
var Builtin = []string{"racer", "textbook", "cf2x", "primitive_drone", "generic_quad", "fixedwing", "rocket", "car"}

var registry = struct {
	sync.Mutex
	designs map[string]*Design
	kinds   map[string]func() part.Spec
}{designs: map[string]*Design{}, kinds: hardware.Kinds()}

// Parse reads a description. Its errors name the line.
func Parse(text files.Text) (*Design, error) {
	description := defaultDescription()
	if err := files.DecodeTOML(text, version, &description); err != nil {
		return nil, err
	}
	d, err := newDesign(description)
	if err == nil {
		err = d.checkInertia()
	}
	if err != nil {
		return nil, text.Locate(err)
	}
	return d, nil
}

// Register gives a design a name, in place of any that had it.
func Register(name string, d *Design) {
	registry.Lock()
	defer registry.Unlock()
	registry.designs[name] = d
}

// Find returns the design with a name, or nil.
func Find(name string) *Design {
	if name == "quadx" {
		name = "cf2x"
	}
	if i := slices.Index(Builtin, name); i >= 0 {
		return builtinDesigns()[i]
	}
	registry.Lock()
	defer registry.Unlock()
	return registry.designs[name]
}

var builtinDesigns = sync.OnceValue(func() (designs []*Design) {
	for _, name := range Builtin {
		content, _ := builtin.ReadFile("builtin/" + name + ".toml") // they are embedded, and tested
		d, _ := Parse(files.Text{Path: name, Content: string(content)})
		designs = append(designs, d)
	}
	return designs
})

// Registered returns the names that have been registered, in order.
func Registered() []string {
	registry.Lock()
	defer registry.Unlock()
	return slices.Sorted(maps.Keys(registry.designs))
}

// RegisterPart adds a kind of part.
func RegisterPart(kind string, newSpec func() part.Spec) error {
	registry.Lock()
	defer registry.Unlock()
	if registry.kinds[kind] != nil {
		return fmt.Errorf("there is a kind of part named %q already", kind)
	}
	registry.kinds[kind] = newSpec
	return nil
}

func partKind(kind string) (func() part.Spec, error) {
	registry.Lock()
	defer registry.Unlock()
	return registry.kinds[kind], setting.OneOf("kind", kind, slices.Sorted(maps.Keys(registry.kinds)))
}

// Textbook returns the textbook quad with other figures: a rotor at w rad/s lifts by lift·w² and twists by
// drag·w². If it cannot hover with them, it has no autopilot.
func Textbook(mass body.Lump, arm, lift, drag float64, damping geom.XYZ) *Design {
	d := Find("textbook").Description
	d.Masses, d.Parts, d.Hull = []body.Lump{mass}, slices.Clone(d.Parts), nil
	for i, p := range d.Parts {
		if s, ok := p.Spec.(*hardware.MotorSpec); ok {
			motor := *s
			motor.Position = geom.XYZ{arm * sign(s.Position[0]), arm * sign(s.Position[1]), 0}
			motor.Thrust, motor.Twist = lift*s.TopSpeed*s.TopSpeed, sign(s.Twist)*drag/lift
			d.Parts[i].Spec = &motor
		}
	}
	d.Parts = append(d.Parts, Fitting{&hardware.DragSpec{Linear: damping}})
	design, err := newDesign(d)
	if err != nil {
		d.Autopilot = None
		design, _ = newDesign(d) // the bench's ranges lie within a description's
	}
	return design
}

func sign(v float64) float64 { return float64(cmp.Compare(v, 0)) }
