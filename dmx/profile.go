package dmx

import (
	"cmp"
	"embed"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const (
	profileVersion = 1
	universeSize   = 512
)

//go:embed profiles/*.toml
var builtIn embed.FS

// Profile is the DMX layout of one drone.
type Profile struct {
	Name     string    `toml:"name"`
	Notes    string    `toml:"notes" comment:"what has been verified"`
	Order    Order     `toml:"order" comment:"of the rotations, outermost first"`
	Origin   geom.XYZ  `toml:"origin" comment:"the point of the stage that the receiver calls 0, 0, 0"`
	Channels []Channel `toml:"channels"`
}

// Channel is one value in one, two or three slots, high byte first.
type Channel struct {
	Name   string      `toml:"name"`
	Source Source      `toml:"source"`
	Bits   int         `toml:"bits"`
	Range  *[2]float64 `toml:"range,omitempty"`  // lowest and highest value; nil for the source's own, or the stage's
	Invert bool        `toml:"invert,omitempty"` // word 0 is the highest value
	Wrap   bool        `toml:"wrap,omitempty"`   // past one end it comes back in at the other, instead of stopping
	Value  float64     `toml:"value,omitempty"`  // of a constant
}

// SetDefaults gives the values of the keys that a file leaves out.
func (p *Profile) SetDefaults() { p.Order = OrderPanPitchRoll }

// SetDefaults gives the values of the keys that a file leaves out.
func (c *Channel) SetDefaults() { c.Bits = 16 }

// Profiles returns the names of the built-in profiles, the default first.
func Profiles() []string {
	return []string{"depence", "depence-body-roll", "depence-motor", "capture", "blenderdmx", "xyz", "xyz-rgb"}
}

// LoadProfile returns the built-in profile with a name, or else reads the file at that path, which
// may be relative to dir.
func LoadProfile(name, dir string) (Profile, error) {
	if data, err := builtIn.ReadFile("profiles/" + strings.ToLower(name) + ".toml"); err == nil {
		return parseProfile(files.Text{Path: name, Content: string(data)})
	}
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if _, err := os.Stat(path); name == "" || os.IsNotExist(err) {
		return Profile{}, setting.Errorf("profile", "%q is not a file or a built-in profile (%s)",
			name, strings.Join(Profiles(), ", "))
	}
	text, err := files.ReadText(path, files.TOMLLimit)
	if err != nil {
		return Profile{}, err
	}
	return parseProfile(text)
}

func parseProfile(text files.Text) (Profile, error) {
	var p Profile
	p.SetDefaults()
	if err := files.DecodeTOML(text, profileVersion, &p); err != nil {
		return Profile{}, err
	}
	return p, text.Locate(p.Validate())
}

// Save writes the profile to a file, atomically.
func (p Profile) Save(path string) error {
	data, err := files.EncodeTOML("drone-sim profile", profileVersion, p)
	if err != nil {
		return err
	}
	return files.Write(path, data)
}

// Clone returns a copy that shares no memory with the original.
func (p Profile) Clone() Profile {
	p.Channels = slices.Clone(p.Channels)
	for i := range p.Channels {
		p.Channels[i].Range = clonePointer(p.Channels[i].Range)
	}
	return p
}

// Slots returns how many DMX slots the profile takes.
func (p Profile) Slots() int {
	slots := 0
	for _, c := range p.Channels {
		slots += c.Bits / 8
	}
	return slots
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (p Profile) Validate() error {
	err := cmp.Or(
		setting.CheckName("name", p.Name),
		setting.OneOf("order", p.Order, Orders()),
		sim.SettingLimits().Place.Check("origin", p.Origin[:]...),
		setting.Each("channels", p.Channels, universeSize, Channel.validate),
	)
	if slots := p.Slots(); err == nil && (slots < 1 || slots > universeSize) {
		return setting.Errorf("channels", "take %d slots; use 1 to %d", slots, universeSize)
	}
	return err
}

func (c Channel) validate() error {
	values := setting.Range{Min: -1e6, Max: 1e6}
	err := cmp.Or(setting.CheckName("name", c.Name), setting.OneOf("source", c.Source, Sources()))
	if err != nil {
		return err
	}
	if c.Bits != 8 && c.Bits != 16 && c.Bits != 24 {
		return setting.Errorf("bits", "%d is not possible; use 8, 16 or 24", c.Bits)
	}
	if c.Range != nil {
		if err := values.Check("range", c.Range[:]...); err != nil {
			return err
		}
		if c.Range[1]-c.Range[0] < 1e-6 {
			return setting.Errorf("range", "the lower value comes first; to reverse the channel, use invert")
		}
	}
	if c.Source == SourceConstant {
		values = Profile{}.Span(c, r3.Box{})
	}
	return values.Check("value", c.Value)
}

// Label returns the channel's name, or its source if it has none.
func (c Channel) Label() string { return cmp.Or(c.Name, string(c.Source)) }

// Top returns the channel's highest word.
func (c Channel) Top() int { return 1<<c.Bits - 1 }

// Span returns the range of a channel on a stage with the given bounds.
func (p Profile) Span(c Channel, stage r3.Box) setting.Range {
	return p.span(&c, c.Source.quantity(), stage)
}

func (p *Profile) span(c *Channel, q *quantity, stage r3.Box) setting.Range {
	span := setting.Range{Min: q.span[0], Max: q.span[1], Unit: q.unit}
	if c.Range != nil {
		span.Min, span.Max = c.Range[0], c.Range[1]
	} else if q.unit == "m" {
		span.Min += geom.XYZOf(stage.Min)[q.axis] - p.Origin[q.axis]
		span.Max += geom.XYZOf(stage.Max)[q.axis] - p.Origin[q.axis]
	}
	return span
}

// ends returns the values of a channel at word 0 and at its highest word.
func (p Profile) ends(c Channel, stage r3.Box) (from, to float64) {
	span := p.Span(c, stage)
	if c.Invert {
		return span.Max, span.Min
	}
	return span.Min, span.Max
}

// NarrowestLens returns the least horizontal field of view that every channel can carry, in degrees, and the
// label of the channel that ends there. That is empty if the lens itself ends first.
func (p Profile) NarrowestLens() (degrees float64, channel string) {
	degrees = sim.SettingLimits().FOV.Min
	for _, c := range p.Channels {
		if c.Source != SourceFOV && c.Source != SourceVerticalFOV {
			continue
		}
		least := p.Span(c, r3.Box{}).Min
		if c.Source == SourceVerticalFOV {
			half := geom.Radians(geom.Clamp(least, 0, 180)) / 2
			least = geom.Degrees(2 * math.Atan(math.Tan(half)*sim.Aspect))
		}
		if least > degrees {
			degrees = least
			channel = c.Label()
		}
	}
	return degrees, channel
}

// Shortfalls returns a sentence for each position channel whose range does not cover the stage.
func (p Profile) Shortfalls(stage r3.Box) []string {
	const slack = 0.005 // m
	var sentences []string
	for _, c := range p.Channels {
		has, needs := p.Span(c, stage), p.Span(Channel{Source: c.Source}, stage)
		isPosition := slices.Contains([]Source{SourceX, SourceY, SourceZ}, c.Source)
		fallsShort := needs.Min < has.Min-slack || needs.Max > has.Max+slack
		if isPosition && fallsShort {
			sentences = append(sentences, fmt.Sprintf("Channel %s covers %s, but the flight bounds span %s.",
				c.Label(), has, needs))
		}
	}
	return sentences
}
