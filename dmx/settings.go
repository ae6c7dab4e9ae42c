package dmx

import (
	"cmp"
	"fmt"
	"slices"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/psn"
	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
	"drone-sim/sim/setting"
)

const (
	maxTargets = 16
	maxHeads   = 1024
)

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
	Heads     []Head  `toml:"heads,omitempty"`
}

// SACN is the E1.31 output.
type SACN struct {
	On         bool     `toml:"on"`
	To         []string `toml:"to" comment:"HOST or HOST:PORT; none for multicast"`
	Priority   int      `toml:"priority"`
	PerAddress bool     `toml:"per_address" comment:"claim only our own slots, with start code 0xDD"`
	Preview    bool     `toml:"preview" comment:"mark the data as meant for visualizers only"`
	Sync       int      `toml:"sync" comment:"universe for synchronisation packets; 0 for none"`
}

// ArtNet is the Art-Net 4 output.
type ArtNet struct {
	On       bool     `toml:"on"`
	To       []string `toml:"to" comment:"HOST or HOST:PORT; none for broadcast"`
	Universe int      `toml:"universe" comment:"on the wire, from 0; other universes keep their distance from it"`
	Sync     bool     `toml:"sync"`
}

// PSN is the PosiStageNet 2 output.
type PSN struct {
	On   bool     `toml:"on"`
	To   []string `toml:"to" comment:"HOST or HOST:PORT; none for multicast"`
	Axes [3]Axis  `toml:"axes" comment:"the stage's axis that goes out as PSN's X, Y and Z"`
}

// Axis is an axis of the stage, perhaps reversed.
type Axis string

// Axes returns "x", "y", "z", "-x", "-y" and "-z".
func Axes() []Axis { return []Axis{"x", "y", "z", "-x", "-y", "-z"} }

// index returns 0 to 2 for X to Z, and the direction as 1 or -1.
func (a Axis) index() (axis int, sign float64) {
	axis = int(a[len(a)-1] - 'x')
	if a[0] == '-' {
		return axis, -1
	}
	return axis, 1
}

// DefaultSettings returns the depence profile at universe 1, address 1, multicast 44 times a second.
func DefaultSettings() Settings {
	profile, _ := LoadProfile(Profiles()[0], "") // built in, and tested
	return Settings{
		Profile: profile, Drones: 1, Inputs: DefaultInputs(), Universe: 1, Address: 1, Rate: 44, Name: "drone-sim",
		SACN: SACN{On: true, Priority: 100},
		PSN:  PSN{Axes: [3]Axis{"x", "z", "-y"}},
	}
}

// Limits are the accepted ranges of the settings.
type Limits struct {
	Universe, ArtNetUniverse, Sync, Address, Level setting.Range
	Rate, Priority, Lead, Beam, Spot               setting.Range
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
		setting.CheckName("name", s.Name),
		setting.In("sacn",
			checkTargets(s.SACN.To, sacn.Port),
			limits.Priority.Check("priority", float64(s.SACN.Priority)),
			limits.Sync.Check("sync", float64(s.SACN.Sync)),
		),
		setting.In("artnet", checkTargets(s.ArtNet.To, artnet.Port), limits.ArtNetUniverse.Check("universe", float64(s.ArtNet.Universe))),
		setting.In("psn", checkTargets(s.PSN.To, psn.Port), s.PSN.checkAxes()),
		setting.Each("heads", s.Heads, maxHeads, Head.validate),
	)
	if err != nil {
		return err
	}
	return s.checkPatch()
}

func checkAddress(address, slots int) error {
	if last := universeSize - slots + 1; address > last {
		return setting.Errorf("address", "%d is too high: %d slots must end by slot %d, so use 1 to %d", address, slots, universeSize, last)
	} else if address < 1 {
		return setting.Errorf("address", "%d is out of range; use 1 to %d", address, last)
	}
	return nil
}

func checkTargets(targets []string, port uint16) error {
	var seen []link.Target
	return setting.Each("to", targets, maxTargets, func(text string) error {
		target, err := link.ParseTarget(text, port)
		if err == nil && slices.Contains(seen, target) {
			return fmt.Errorf("%s is listed twice", target)
		}
		seen = append(seen, target)
		return err
	})
}

func (p PSN) checkAxes() error {
	var used [3]bool
	for _, a := range p.Axes {
		if err := setting.OneOf("axes", a, Axes()); err != nil {
			return err
		}
		axis, _ := a.index()
		if used[axis] {
			return setting.Errorf("axes", "use each of x, y and z once")
		}
		used[axis] = true
	}
	return nil
}

// Interface is a network interface of this computer, with an IPv4 address if it has one.
type Interface = link.Interface

// Interfaces returns this computer's network interfaces.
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
