package dmx

import (
	"cmp"
	"slices"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/freed"
	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/sim/timecode"
)

const maxHeads = 1024

// Settings say what is sent, and where. Start from [DefaultSettings].
type Settings struct {
	Muted     bool    `toml:"muted,omitempty"` // nothing is sent
	Profile   Profile `toml:"-"`
	Drones    int     `toml:"-"` // patched one after another
	Inputs    Inputs  `toml:"-"`
	Universe  int     `toml:"universe"`
	Address   int     `toml:"address"`
	Rate      float64 `toml:"rate" comment:"packets a second"`
	Interface string  `toml:"interface" comment:"a name or an address; empty lets the system choose"`
	Name      string  `toml:"name" comment:"what receivers call this source"`
	SACN      SACN    `toml:"sacn"`
	ArtNet    ArtNet  `toml:"artnet"`
	PSN       PSN     `toml:"psn"`

	OpenTrackIO OpenTrackIO   `toml:"opentrackio"`
	FreeD       FreeD         `toml:"freed"`
	OSC         OSC           `toml:"osc"`
	Timecode    Timecode      `toml:"timecode"`
	FrameRate   timecode.Rate `toml:"-"` // of the timecode that is sent: 24, 25, 29.97 or 30

	Heads []Head `toml:"heads,omitempty"`
}

// DefaultSettings returns the depence profile at universe 1, address 1, multicast 44 times a second.
func DefaultSettings() Settings {
	profile, _ := LoadProfile(Profiles()[0], "") // built in, and tested
	return Settings{
		Profile:  profile,
		Drones:   1,
		Inputs:   DefaultInputs(),
		Universe: 1,
		Address:  1,
		Rate:     44,
		Name:     "drone-sim",
		SACN:     SACN{On: true, Priority: 100},
		PSN:      PSN{Axes: [3]Axis{"x", "z", "-y"}},

		OpenTrackIO: OpenTrackIO{Source: 1},
		FreeD:       FreeD{Camera: 1},
		FrameRate:   30,
	}
}

// Clone returns a copy that shares no memory with the original.
func (s Settings) Clone() Settings {
	s.Profile = s.Profile.Clone()
	for _, output := range outputs {
		targets := output.To(&s)
		*targets = slices.Clone(*targets)
	}
	s.Heads = slices.Clone(s.Heads)
	for i := range s.Heads {
		head := &s.Heads[i]
		head.Levels = slices.Clone(head.Levels)
		head.Zoom = clonePointer(head.Zoom)
		head.Hold = clonePointer(head.Hold)
	}
	return s
}

// clonePointer returns a pointer to a shallow copy, or nil for nil.
func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// Limits are the accepted ranges of the settings.
type Limits struct {
	Universe, ArtNetUniverse, Sync, Address, Level setting.Range
	Rate, Priority, Lead, Beam, Spot               setting.Range
	Source, Camera                                 setting.Range // of OpenTrackIO, and of FreeD
}

// SettingLimits returns the ranges that [Settings.Validate] enforces, for controls that edit them.
func SettingLimits() Limits { return limits }

var limits = Limits{
	Universe:       setting.Range{Min: 1, Max: sacn.LastUniverse},
	ArtNetUniverse: setting.Range{Max: artnet.LastUniverse},
	Sync:           setting.Range{Max: sacn.LastUniverse},
	Address:        setting.Range{Min: 1, Max: universeSize},
	Level:          setting.Range{Max: 255},
	Rate:           setting.Range{Min: 1, Max: 240, Unit: "Hz"},
	Priority:       setting.Range{Max: 200},
	Lead:           setting.Range{Max: 2, Unit: "s"},
	Beam:           setting.Range{Min: 0.1, Max: 170, Unit: "°"},
	Spot:           setting.Range{Min: 0.1, Max: 50, Unit: "m"},
	Source:         setting.Range{Min: 1, Max: opentrackio.LastSource},
	Camera:         setting.Range{Max: freed.LastCamera},
}

// Validate returns a [setting.Error] for the first value that is not accepted. It does not look at
// the network: see [CheckInterface].
func (s Settings) Validate() error {
	err := cmp.Or(
		setting.In("custom_profile", s.Profile.Validate()),
		limits.Universe.Check("universe", float64(s.Universe)),
		checkAddress(s.Address, s.Profile.Slots()),
		sim.SettingLimits().Count.Check("drones", float64(s.Drones)),
		setting.In("inputs", s.Inputs.Validate()),
		limits.Rate.Check("rate", s.Rate),
		s.checkFrameRate(),
		setting.CheckName("name", s.Name),
		setting.Each("heads", s.Heads, maxHeads, Head.validate),
	)
	if err != nil {
		return err
	}
	if err := s.checkPatch(); err != nil {
		return err
	}
	return s.checkOutputs()
}

func checkAddress(address, slots int) error {
	last := universeSize - slots + 1
	if address > last {
		return setting.Errorf("address", "%d is too high: %d slots must end by slot %d, so use 1 to %d",
			address, slots, universeSize, last)
	}
	if address < 1 {
		return setting.Errorf("address", "%d is out of range; use 1 to %d", address, last)
	}
	return nil
}

// Interface is a network interface of this computer, with an IPv4 address if it has one.
type Interface = link.Interface

// Interfaces returns this computer's network interfaces, as they were up to two seconds ago. Only the
// first call waits for the system.
func Interfaces() []Interface { return link.Interfaces() }

// CheckInterface returns a [setting.Error] that lists the interfaces, unless one has this name or
// address, or the name is empty.
func CheckInterface(name string) error {
	if name == "" {
		return nil
	}
	_, err := link.Find(name)
	return setting.In("interface", err)
}
