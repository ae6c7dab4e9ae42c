package mvr

import (
	"cmp"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/setting"
)

// Type says how to drive the fixtures of one model in one mode. Its channels count from 1 in their DMX break.
type Type struct {
	Name      string `toml:"name" comment:"as the rig has it"`
	Mode      string `toml:"mode"`
	Source    string `toml:"source,omitempty" comment:"the GDTF file and mode that it was copied from"`
	Footprint int    `toml:"-"` // how many channels the mode has; 0 if that is not known
	blank     bool   // the mode names no function of any channel

	Pan    Axis        `toml:"pan"`
	Tilt   Axis        `toml:"tilt"`
	Levels []dmx.Level `toml:"levels,inline,omitempty"` // in the break of pan

	Pivot geom.XYZ `toml:"pivot" comment:"from the fixture's origin to where its axes cross, m"`
	Turn  geom.XYZ `toml:"turn" comment:"of its axes within the fixture, degrees about X, Y and Z"`
	Notes []string `toml:"notes,omitempty"` // a sentence for each thing that was guessed or left out
}

// Axis is pan or tilt.
type Axis struct {
	Channels [2]int     `toml:"channels" comment:"coarse and fine; 0 while not known"`
	Break    int        `toml:"break,omitempty" comment:"which of the fixture's addresses they count from; the first is 0"`
	Range    [2]float64 `toml:"range"`
	Values   [2]int     `toml:"values,omitzero"` // see [dmx.Head.PanValues]
	Guessed  bool       `toml:"guessed,omitempty" comment:"the range is only a usual one"`
}

// unknownType returns a type with no channels, and the usual travel.
func unknownType(name, mode string) Type {
	t := Type{Name: name, Mode: mode}
	t.SetDefaults()
	t.Pan.Guessed = true
	t.Tilt.Guessed = true
	return t
}

// SetDefaults gives the values of the keys that a file leaves out.
func (t *Type) SetDefaults() {
	var usual dmx.Head
	usual.SetDefaults()
	t.Pan.Range = usual.Pan
	t.Tilt.Range = usual.Tilt
}

// Known reports whether it has channels for pan and tilt.
func (t Type) Known() bool { return t.Pan.Channels[0] != 0 && t.Tilt.Channels[0] != 0 }

// Is reports whether another type is for the same fixtures.
func (t Type) Is(other Type) bool { return t.Name == other.Name && t.Mode == other.Mode }

// Clone returns a copy that shares no memory with the original.
func (t Type) Clone() Type {
	t.Levels = slices.Clone(t.Levels)
	t.Notes = slices.Clone(t.Notes)
	return t
}

// LastChannel returns the highest channel that it drives.
func (t Type) LastChannel() int {
	return dmx.Head{PanChannels: t.Pan.Channels, TiltChannels: t.Tilt.Channels, Levels: t.Levels}.Slots()
}

// Doubts returns a sentence for each thing that was guessed or left out.
func (t Type) Doubts() (doubts []string) {
	switch {
	case !t.Known():
	case t.Pan.Guessed && t.Tilt.Guessed:
		doubts = append(doubts, "The pan and tilt ranges are a guess: no file gives the travel.")
	case t.Pan.Guessed:
		doubts = append(doubts, "The pan range is a guess: no file gives its travel.")
	case t.Tilt.Guessed:
		doubts = append(doubts, "The tilt range is a guess: no file gives its travel.")
	}
	return append(doubts, t.Notes...)
}

// Validate returns a [setting.Error] for the first value that is not accepted. A head is checked again as a whole.
func (t Type) Validate() error {
	limits := dmx.SettingLimits()
	channels := setting.Range{Max: limits.Address.Max}
	return cmp.Or(
		rig.Head{Pan: t.Pan.Range, Tilt: t.Tilt.Range}.Validate(),
		channels.Check("pan.channels", float64(t.Pan.Channels[0]), float64(t.Pan.Channels[1])),
		channels.Check("tilt.channels", float64(t.Tilt.Channels[0]), float64(t.Tilt.Channels[1])),
		sim.SettingLimits().Place.Check("pivot", t.Pivot[:]...),
		sim.SettingLimits().Heading.Check("turn", t.Turn[:]...),
		setting.Each("levels", t.Levels, universeSize, func(l dmx.Level) error {
			return cmp.Or(limits.Address.Check("channel", float64(l.Channel)), limits.Level.Check("value", float64(l.Value)))
		}),
	)
}
