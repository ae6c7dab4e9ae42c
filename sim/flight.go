package sim

import (
	"cmp"
	"slices"
	"strings"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/setting"
)

// Top speeds in any gear, m/s. Beyond them drag takes the thrust that is needed to steer.
const (
	topSpeed = 40
	topClimb = 20
)

// Mode is what the sticks mean, or the name or number of a [SetpointMode].
type Mode string

// UnmarshalText takes a name in any letter case, or a number.
func (m *Mode) UnmarshalText(text []byte) error {
	*m = Mode(strings.ToLower(strings.TrimSpace(string(text))))
	return nil
}

// Sticks reports whether the sticks fly this mode.
func (m Mode) Sticks() bool { return m == "" || slices.Contains(Modes(), m) }

// The modes of the sticks. In the first two the sticks set speeds; in the others the pilot holds the throttle.
const (
	ModeStage   Mode = "stage"   // quick, and holds its place
	ModeCinema  Mode = "cinema"  // the same, slow and gentle, for camera moves
	ModeAngle   Mode = "angle"   // the right stick sets the tilt
	ModeHorizon Mode = "horizon" // levels itself near the centre, flips at full stick
	ModeAcro    Mode = "acro"    // the sticks set body rates
)

// Modes returns every mode of the sticks, from the most help to the least.
func Modes() []Mode { return []Mode{ModeStage, ModeCinema, ModeAngle, ModeHorizon, ModeAcro} }

// Manual reports whether the pilot holds the throttle in this mode.
func (m Mode) Manual() bool { return m.law() != control.Assisted }

func (m Mode) law() control.Law {
	switch m {
	case ModeAngle:
		return control.Angle
	case ModeHorizon:
		return control.Horizon
	case ModeAcro:
		return control.Acro
	default:
		return control.Assisted
	}
}

// Flight is how a drone answers the sticks.
type Flight struct {
	Mode       Mode      `toml:"mode" comment:"stage, cinema, angle, horizon, acro, or a mode that has a setpoint"`
	Setpoint   []float64 `toml:"setpoint,omitempty"`
	Gear       float64   `toml:"gear" comment:"multiplies speed and climb"`
	FlyThrough bool      `toml:"fly_through" comment:"objects and other vehicles are not solid"`
	Stage      Feel      `toml:"stage"`
	Cinema     Feel      `toml:"cinema"`
	Rates      Rates     `toml:"rates"`
}

// Feel tunes a mode in which the sticks set speeds.
type Feel struct {
	Speed    float64 `toml:"speed" comment:"m/s at full stick, in any horizontal direction"`
	Climb    float64 `toml:"climb" comment:"m/s"`
	Turn     float64 `toml:"turn" comment:"degrees a second"`
	Response float64 `toml:"response" comment:"seconds from rest to 90% of full speed"`
	Lean     float64 `toml:"lean" comment:"degrees of a banked camera at full speed"`
}

// Curve names one of Betaflight's rate curves.
type Curve string

// The rate curves.
const (
	CurveActual  Curve = "actual"
	CurveClassic Curve = "classic"
)

// Curves returns every rate curve.
func Curves() []Curve { return []Curve{CurveActual, CurveClassic} }

// Rates map a stick to a body rate in the manual modes.
type Rates struct {
	Curve  Curve   `toml:"curve" comment:"actual or classic"`
	Centre float64 `toml:"centre" comment:"actual: centre sensitivity, degrees a second"`
	Full   float64 `toml:"full" comment:"actual: rate at full stick"`
	RCRate float64 `toml:"rc_rate" comment:"classic: RC rate"`
	Super  float64 `toml:"super" comment:"classic: super rate"`
	Expo   float64 `toml:"expo" comment:"both: 0 to 1"`
}

// At returns the body rate, in rad/s, for a stick deflection in -1..1.
func (r Rates) At(stick float64) float64 { return r.curve()(stick) }

func (r Rates) curve() control.Curve {
	if r.Curve == CurveClassic {
		return control.ClassicCurve(r.RCRate, r.Super, r.Expo)
	}
	return control.ActualCurve(r.Centre, r.Full, r.Expo)
}

// feel returns the feel in force, in gear. The manual modes hover with the stage feel.
func (f Flight) feel() Feel {
	feel := f.Stage
	if f.Mode == ModeCinema {
		feel = f.Cinema
	}
	feel.Speed, feel.Climb = min(feel.Speed*f.Gear, topSpeed), min(feel.Climb*f.Gear, topClimb)
	return feel
}

func (s *Settings) controlConfig() control.Config {
	feel := s.Flight.feel()
	return control.Config{
		Law:    s.Flight.Mode.law(),
		Feel:   control.Feel{Speed: feel.Speed, Climb: feel.Climb, Turn: geom.Radians(feel.Turn), Response: feel.Response},
		Curve:  s.Flight.Rates.curve(),
		Bounds: s.Stage.fence(),
		Circle: s.Camera.Look,
	}
}

func (f Flight) validate() error {
	return cmp.Or(
		limits.Gear.Check("gear", f.Gear),
		setting.In("stage", f.Stage.validate()),
		setting.In("cinema", f.Cinema.validate()),
		setting.In("rates",
			setting.OneOf("curve", f.Rates.Curve, Curves()),
			limits.Rate.Check("centre", f.Rates.Centre),
			limits.Rate.Check("full", f.Rates.Full),
			limits.RCRate.Check("rc_rate", f.Rates.RCRate),
			limits.Super.Check("super", f.Rates.Super),
			limits.Expo.Check("expo", f.Rates.Expo),
		),
	)
}

func (f Feel) validate() error {
	return cmp.Or(
		limits.Speed.Check("speed", f.Speed),
		limits.Speed.Check("climb", f.Climb),
		limits.Turn.Check("turn", f.Turn),
		limits.Response.Check("response", f.Response),
		limits.Lean.Check("lean", f.Lean),
	)
}
