package input

import (
	"cmp"
	"math"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Function is one of the four things that sticks do.
type Function int

// The functions.
const (
	Yaw Function = iota
	Throttle
	Roll
	Pitch
	functions
)

func (f Function) String() string { return [...]string{"Yaw", "Throttle", "Roll", "Pitch"}[f] }

// deflections are -1..1 for each function.
type deflections [functions]float64

func (d deflections) sticks() sim.Sticks {
	return sim.Sticks{Yaw: d[Yaw], Throttle: d[Throttle], Roll: d[Roll], Pitch: d[Pitch]}
}

// Settings are the mappings that a person has changed.
type Settings struct {
	Controllers []Mapping `toml:"controllers,omitempty"`
}

// Mapping is how one model of controller flies.
type Mapping struct {
	GUID         string  `toml:"guid" comment:"empty for the on-screen sticks"`
	Name         string  `toml:"name"`
	DeadZone     float64 `toml:"dead_zone"`
	Expo         float64 `toml:"expo"`
	StickMode    int     `toml:"stick_mode"`
	HeldThrottle bool    `toml:"held_throttle" comment:"the throttle does not spring back to the centre"`
	Yaw          Axis    `toml:"yaw,inline"`
	Throttle     Axis    `toml:"throttle,inline"`
	Roll         Axis    `toml:"roll,inline"`
	Pitch        Axis    `toml:"pitch,inline"`
}

// Axis is where one function is read from.
type Axis struct {
	Raw    int     `toml:"raw"` // a raw axis, counted from 1; 0 for the standard layout's stick
	Low    float64 `toml:"low"`
	Centre float64 `toml:"centre"`
	High   float64 `toml:"high"`
	Invert bool    `toml:"invert"`
}

// The accepted ranges of a mapping.
var (
	deadZones = setting.Range{Max: 0.5}
	expos     = setting.Range{Max: 1}
)

// MappingLimits returns the accepted dead zones and expos, for controls that edit them.
func MappingLimits() (deadZone, expo setting.Range) { return deadZones, expos }

// SetDefaults gives the mapping of a standard pad: mode 2, with a dead zone that covers worn sticks.
func (m *Mapping) SetDefaults() {
	whole := Axis{Low: -1, High: 1}
	*m = Mapping{DeadZone: 0.1, Expo: 0.3, StickMode: 2, Yaw: whole, Throttle: whole, Roll: whole, Pitch: whole}
}

// Axis returns the axis of a function.
func (m *Mapping) Axis(f Function) *Axis {
	return [...]*Axis{&m.Yaw, &m.Throttle, &m.Roll, &m.Pitch}[f]
}

// RadioOrders returns the common channel orders of an RC radio.
func RadioOrders() []string { return []string{"AETR", "TAER"} }

// UseRadio reads the first four raw axes in one of the [RadioOrders].
func (m *Mapping) UseRadio(order string) {
	for i, letter := range order {
		f := map[rune]Function{'A': Roll, 'E': Pitch, 'T': Throttle, 'R': Yaw}[letter]
		*m.Axis(f) = Axis{Raw: i + 1, Low: -1, High: 1}
	}
	m.HeldThrottle = true
}

// For returns the mapping of a pad, or of the on-screen sticks for nil.
func (s Settings) For(p *Pad) Mapping {
	if p == nil {
		p = &Pad{Name: "On-screen sticks"}
	}
	if i := s.index(p.GUID); i >= 0 {
		return s.Controllers[i]
	}
	var m Mapping
	m.SetDefaults()
	m.GUID, m.Name = p.GUID, p.Name
	if p.Radio() {
		m.DeadZone = 0.04
		m.UseRadio(RadioOrders()[0])
	}
	return m
}

func (s Settings) index(guid string) int {
	return slices.IndexFunc(s.Controllers, func(m Mapping) bool { return m.GUID == guid })
}

// Without returns settings in which a model has its default mapping.
func (s Settings) Without(guid string) Settings {
	return Settings{slices.DeleteFunc(slices.Clone(s.Controllers), func(m Mapping) bool { return m.GUID == guid })}
}

// With returns settings that remember a mapping.
func (s Settings) With(m Mapping) Settings { return Settings{append(s.Without(m.GUID).Controllers, m)} }

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Settings) Validate() error {
	const most = 256
	return setting.Each("controllers", s.Controllers, most, func(m Mapping) error {
		return cmp.Or(
			deadZones.Check("dead_zone", m.DeadZone),
			expos.Check("expo", m.Expo),
			setting.Range{Min: 1, Max: 4}.Check("stick_mode", float64(m.StickMode)),
			setting.In("yaw", m.Yaw.validate()),
			setting.In("throttle", m.Throttle.validate()),
			setting.In("roll", m.Roll.validate()),
			setting.In("pitch", m.Pitch.validate()),
		)
	})
}

func (a Axis) validate() error {
	return cmp.Or(
		setting.Range{Max: 64}.Check("raw", float64(a.Raw)),
		setting.Range{Min: -1, Max: 1}.Check("centre", a.Centre),
		setting.Range{Min: -1, Max: a.Centre}.Check("low", a.Low),
		setting.Range{Min: a.Centre, Max: 1}.Check("high", a.High),
	)
}

// layout returns the functions on the left stick's X and Y, then the right's, in a stick mode.
func (m *Mapping) layout() [4]Function {
	switch m.StickMode {
	case 1:
		return [...]Function{Yaw, Pitch, Roll, Throttle}
	case 3:
		return [...]Function{Roll, Pitch, Yaw, Throttle}
	case 4:
		return [...]Function{Roll, Throttle, Yaw, Pitch}
	default:
		return [...]Function{Yaw, Throttle, Roll, Pitch}
	}
}

// Labels returns what the left and the right stick do.
func (m *Mapping) Labels() [2]string {
	f := m.layout()
	return [2]string{f[0].String() + " · " + f[1].String(), f[2].String() + " · " + f[3].String()}
}

func (m *Mapping) fromSticks(sticks [2]Stick) (d deflections) {
	f := m.layout()
	d[f[0]] = sticks[0].X
	d[f[1]] = sticks[0].Y
	d[f[2]] = sticks[1].X
	d[f[3]] = sticks[1].Y
	return d
}

func (m *Mapping) toSticks(d deflections) [2]Stick {
	f := m.layout()
	return [2]Stick{{d[f[0]], d[f[1]]}, {d[f[2]], d[f[3]]}}
}

// covers reports whether the pad has everything that the mapping reads.
func (m *Mapping) covers(p *Pad) bool {
	for f := range functions {
		if raw := m.Axis(f).Raw; raw > len(p.Axes) || raw == 0 && (!p.Standard || p.Radio()) {
			return false
		}
	}
	return true
}

// read returns the calibrated deflections of a pad that the mapping covers.
func (m *Mapping) read(p *Pad) deflections {
	d := m.fromSticks(p.Sticks)
	for f := range functions {
		axis := m.Axis(f)
		if axis.Raw > 0 {
			d[f] = axis.calibrated(p.Axes[axis.Raw-1])
		}
		d[f] = geom.Clamp(d[f], -1, 1)
		if axis.Invert {
			d[f] = -d[f]
		}
	}
	return d
}

func (a Axis) calibrated(raw float64) float64 {
	offset, travel := raw-a.Centre, a.High-a.Centre
	if offset < 0 {
		travel = a.Centre - a.Low
	}
	if travel < minTravel/2 { // a trigger has no travel on one side
		return 0
	}
	return offset / travel
}

// shape applies the dead zone, rescaled so that motion begins at zero, and the expo. The manual modes
// have their own curves, and there a throttle that stays put needs no dead zone.
func (m *Mapping) shape(d deflections, manual bool) deflections {
	for f := range functions {
		if manual && f == Throttle && m.HeldThrottle {
			continue
		}
		size := max(0, math.Abs(d[f])-m.DeadZone) / (1 - m.DeadZone)
		if !manual {
			size = geom.Lerp(size, size*size*size, m.Expo)
		}
		d[f] = math.Copysign(size, d[f]) + 0
	}
	return d
}
