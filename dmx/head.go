package dmx

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/setting"
)

// Head is a moving head that follows a drone or a target. Its channels count from 1 at its address, as in its
// manual. Where a function has two, they are coarse and fine, and 0 means that it has none.
type Head struct {
	Name     string `toml:"name"`
	Fixture  string `toml:"fixture,omitempty" comment:"its name in the rig, if it came from one"`
	Universe int    `toml:"universe"`
	Address  int    `toml:"address"`
	Drone    int    `toml:"drone" comment:"the number of the one that it follows, from 1"`
	Target   string `toml:"target,omitempty"` // the name of one to follow in place of the drone
	rig.Head
	PanChannels  [2]int   `toml:"pan_channels" comment:"coarse and fine; 0 for none"`
	TiltChannels [2]int   `toml:"tilt_channels"`
	PanValues    [2]int   `toml:"pan_values,omitzero" comment:"16-bit values at the ends of pan, if not 0 and 65535"`
	TiltValues   [2]int   `toml:"tilt_values,omitzero"`
	Lead         float64  `toml:"lead" comment:"seconds that it aims ahead of the drone"`
	Levels       []Level  `toml:"levels,inline,omitempty"`
	Zoom         *Zoom    `toml:"zoom,omitempty"`
	Hold         *rig.Aim `toml:"-"` // points here instead of following, to calibrate
}

// Level is a channel that stays at one value, such as a dimmer or a shutter.
type Level struct {
	Channel int `toml:"channel"`
	Value   int `toml:"value"`
}

// Zoom keeps the spot of a head at one size.
type Zoom struct {
	Channels [2]int     `toml:"channels"`
	Range    [2]float64 `toml:"range" comment:"beam angle at the lowest and the highest DMX value, degrees"`
	Spot     float64    `toml:"spot" comment:"m across at the drone"`
}

// SetDefaults gives the values of the keys that a file leaves out.
func (h *Head) SetDefaults() {
	h.Universe, h.Address, h.Drone = 2, 1, 1
	h.Pan, h.Tilt = [2]float64{-270, 270}, [2]float64{-135, 135}
	h.PanChannels, h.TiltChannels = [2]int{1, 2}, [2]int{3, 4}
}

// SetDefaults gives the values of the keys that a file leaves out.
func (z *Zoom) SetDefaults() {
	z.Range = [2]float64{5, 50}
	z.Spot = 2
}

// channels returns every channel that the head uses.
func (h Head) channels() []int {
	used := append(h.PanChannels[:], h.TiltChannels[:]...)
	if h.Zoom != nil {
		used = append(used, h.Zoom.Channels[:]...)
	}
	for _, level := range h.Levels {
		used = append(used, level.Channel)
	}
	return slices.DeleteFunc(used, func(channel int) bool { return channel == 0 })
}

// Slots returns the head's highest channel.
func (h Head) Slots() int { return slices.Max(append(h.channels(), 1)) }

func (h Head) validate() error {
	err := cmp.Or(
		setting.CheckName("name", h.Name),
		limits.Universe.Check("universe", float64(h.Universe)),
		sim.SettingLimits().Count.Check("drone", float64(h.Drone)),
		h.Validate(),
		checkPair("pan_channels", h.PanChannels),
		checkPair("tilt_channels", h.TiltChannels),
		checkValues("pan_values", h.PanValues),
		checkValues("tilt_values", h.TiltValues),
		limits.Lead.Check("lead", h.Lead),
		setting.Each("levels", h.Levels, universeSize, func(l Level) error {
			return cmp.Or(
				limits.Address.Check("channel", float64(l.Channel)),
				limits.Level.Check("value", float64(l.Value)),
			)
		}),
		setting.In("zoom", h.Zoom.validate()),
	)
	if err != nil {
		return err
	}
	used := h.channels()
	for i, channel := range used {
		if slices.Contains(used[:i], channel) {
			return setting.Errorf("channels", "channel %d is given to two functions", channel)
		}
	}
	return checkAddress(h.Address, h.Slots())
}

func (z *Zoom) validate() error {
	if z == nil {
		return nil
	}
	if z.Range[0] == z.Range[1] {
		return setting.Errorf("range", "the two ends must differ")
	}
	return cmp.Or(
		checkPair("channels", z.Channels),
		limits.Beam.Check("range", z.Range[:]...),
		limits.Spot.Check("spot", z.Spot),
	)
}

func checkPair(key string, pair [2]int) error {
	return cmp.Or(
		limits.Address.Check(key, float64(pair[0])),
		setting.Range{Max: universeSize}.Check(key, float64(pair[1])),
	)
}

func checkValues(key string, values [2]int) error {
	if values != [2]int{} && values[0] >= values[1] {
		return setting.Errorf(key, "the first must be below the second")
	}
	return setting.Range{Max: 0xFFFF}.Check(key, float64(values[0]), float64(values[1]))
}

// wholeChannel continues a travel that lies between two 16-bit values, and returns the angles at 0 and at 65535.
func wholeChannel(travel [2]float64, values [2]int) [2]float64 {
	if values == [2]int{} {
		return travel
	}
	step := (travel[1] - travel[0]) / float64(values[1]-values[0])
	return [2]float64{travel[0] - step*float64(values[0]), travel[1] + step*float64(0xFFFF-values[1])}
}

// follower is the moving state of one head.
type follower struct {
	head  *Head
	aim   rig.Aim
	beam  rig.Beam
	jumps int // of its target, when it last aimed
}

// follow aims at the head's drone or target, some seconds after the last time, and writes the head's slots.
func (f *follower) follow(s *sim.Snapshot, seconds float64, slots []byte) {
	if f.head.Target == "" {
		d := &s.Drones[min(f.head.Drone, len(s.Drones))-1] // the last, if the fleet has shrunk
		f.aimAt(d.Position, d.Velocity, seconds, slots)
		return
	}
	target, known := s.Target(f.head.Target)
	if !known { // for the instant in which it is renamed
		f.aimAt(f.beam.To, r3.Vec{}, seconds, slots)
		return
	}
	if target.Jumps != f.jumps { // of its ways to point there, a seek must always choose the same
		f.jumps = target.Jumps
		f.aim = f.head.Middle()
		seconds = math.Inf(1)
	}
	f.aimAt(target.Position, target.Velocity, seconds, slots)
}

func (f *follower) aimAt(position, velocity r3.Vec, seconds float64, slots []byte) {
	const fixedBeam = 5.0 // degrees drawn for a head whose zoom we do not drive
	h := f.head
	target := geom.Along(position, velocity, h.Lead)
	if h.Hold != nil {
		f.aim = *h.Hold
	} else {
		f.aim = h.Follow(f.aim, target, velocity, seconds)
	}
	putPair(slots, h.PanChannels, f.aim.Pan, wholeChannel(h.Pan, h.PanValues))
	putPair(slots, h.TiltChannels, f.aim.Tilt, wholeChannel(h.Tilt, h.TiltValues))
	for _, level := range h.Levels {
		slots[level.Channel-1] = byte(level.Value)
	}
	throw, opening := geom.Length(r3.Sub(target, h.Position.Vec())), fixedBeam
	if z := h.Zoom; z != nil {
		wanted := geom.Degrees(2 * math.Atan2(z.Spot/2, throw))
		opening = geom.Clamp(wanted, min(z.Range[0], z.Range[1]), max(z.Range[0], z.Range[1]))
		putPair(slots, z.Channels, opening, z.Range)
	}
	f.beam = rig.Beam{
		From:  h.Position.Vec(),
		To:    geom.Along(h.Position.Vec(), h.Direction(f.aim), throw),
		Width: 2 * throw * math.Tan(geom.Radians(opening)/2),
	}
}

// putPair writes the nearest word to a value, in a coarse channel and perhaps a fine one.
func putPair(slots []byte, channels [2]int, value float64, ends [2]float64) {
	fraction := geom.Clamp((value-ends[0])/(ends[1]-ends[0]), 0, 1)
	if channels[1] == 0 {
		slots[channels[0]-1] = byte(math.Round(fraction * 0xFF))
		return
	}
	word := uint16(math.Round(fraction * 0xFFFF))
	slots[channels[0]-1], slots[channels[1]-1] = byte(word>>8), byte(word)
}
