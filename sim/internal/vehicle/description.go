// Package vehicle builds vehicles from descriptions: a rigid body, a list of parts and an autopilot.
package vehicle

import (
	"cmp"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/hardware"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

const maxItems = 64 // of each list

// Autopilot names the way that a vehicle is steered.
type Autopilot string

// The autopilots.
const (
	Hovers Autopilot = "hover"
	Flies  Autopilot = "wing"
	Drives Autopilot = "car"
	None   Autopilot = "none"
)

// Mount names what a camera's mount of auto means.
type Mount string

// Description is a vehicle as its file has it. docs/vehicles.md explains the keys.
type Description struct {
	Notes       string       `toml:"notes"`
	Autopilot   Autopilot    `toml:"autopilot"`
	Mount       Mount        `toml:"mount"`
	Stage       geom.XYZ     `toml:"stage"`
	HomeHeight  float64      `toml:"home_height"`
	LaunchSpeed float64      `toml:"launch_speed"`
	Masses      []body.Lump  `toml:"masses"`
	Parts       []Fitting    `toml:"parts"`
	Mixes       []Mix        `toml:"modes"`
	Hull        []Sphere     `toml:"hull"`
	Lines       [][]geom.XYZ `toml:"outline"`
}

func defaultDescription() Description {
	return Description{Autopilot: Hovers, Mount: "auto", Stage: geom.XYZ{20, 20, 20}}
}

// Fitting is a part of any kind.
type Fitting struct{ part.Spec }

// Choose implements files.Variant.
func (f *Fitting) Choose(kind string) (any, error) {
	newSpec, err := partKind(kind)
	if err == nil {
		f.Spec = newSpec()
	}
	return f.Spec, err
}

// Mix is a mode that passes its setpoint to the parts' inputs through a matrix, with no feedback.
type Mix struct {
	Name     string `toml:"name"`
	Number   int    `toml:"number"`
	Setpoint []Term `toml:"setpoint"`
}

// Term is one value of a setpoint, and what it adds to each input.
type Term struct {
	Name   string    `toml:"name"`
	Drives []float64 `toml:"drives"`
}

// Sphere is a piece of the hull, which is what touches things.
type Sphere struct {
	Position geom.XYZ `toml:"position"`
	Radius   float64  `toml:"radius"`
}

func (d *Description) validate() error {
	if len(d.Masses) == 0 {
		return setting.Errorf("masses", "a vehicle needs at least one, with kg and inertia")
	}
	return cmp.Or(
		setting.OneOf("autopilot", d.Autopilot, []Autopilot{Hovers, Flies, Drives, None}),
		setting.OneOf("mount", d.Mount, []Mount{"auto", "banked", "level", "rigid"}),
		setting.Range{Min: 1, Max: 10000, Unit: "m"}.Check("stage", d.Stage[:]...),
		setting.Range{Max: 5000, Unit: "m"}.Check("home_height", d.HomeHeight),
		setting.Range{Max: 200, Unit: "m/s"}.Check("launch_speed", d.LaunchSpeed),
		setting.Each("masses", d.Masses, maxItems, hardware.CheckLump),
		setting.Each("parts", d.Parts, maxItems, Fitting.Validate),
		setting.Each("hull", d.Hull, maxItems, func(s Sphere) error {
			return cmp.Or(hardware.Places.Check("position", s.Position[:]...), hardware.Lengths.Check("radius", s.Radius))
		}),
		setting.Each("outline", d.Lines, maxItems, func(line []geom.XYZ) error {
			return setting.Each("points", line, maxItems, func(p geom.XYZ) error { return hardware.Places.Check("place", p[:]...) })
		}),
	)
}
