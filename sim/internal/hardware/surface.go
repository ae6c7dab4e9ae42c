package hardware

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

const airDensity = 1.225 // kg/m³

// SurfaceSpec describes a lifting surface with a flap, after Khan and Nahon's model for agile fixed-wing
// aircraft. Its angles are in degrees.
type SurfaceSpec struct {
	Position geom.XYZ   `toml:"position"`
	Lift     geom.XYZ   `toml:"lift"` // the direction in which it lifts
	Forward  geom.XYZ   `toml:"forward"`
	Chord    float64    `toml:"chord"`
	Span     float64    `toml:"span"`
	Slope    float64    `toml:"slope"` // of the section's lift, per radian
	ZeroLift float64    `toml:"zero_lift"`
	Stall    [2]float64 `toml:"stall"`
	Friction float64    `toml:"friction"` // the drag coefficient with no lift
	Flap     float64    `toml:"flap"`     // share of the chord
	FlapGain float64    `toml:"flap_gain"`
	Range    float64    `toml:"range"` // of the flap, each way
	Lag      float64    `toml:"lag"`
}

// Validate implements [part.Spec].
func (s *SurfaceSpec) Validate() error {
	err := cmp.Or(
		Places.Check("position", s.Position[:]...), checkDirection("lift", s.Lift), checkDirection("forward", s.Forward),
		Lengths.Check("chord", s.Chord), Lengths.Check("span", s.Span),
		setting.Range{Min: 0.1, Max: 10}.Check("slope", s.Slope),
		setting.Range{Min: -20, Max: 20, Unit: "°"}.Check("zero_lift", s.ZeroLift),
		setting.Range{Min: -45, Max: s.ZeroLift, Unit: "°"}.Check("stall", s.Stall[0]),
		setting.Range{Min: s.ZeroLift, Max: 45, Unit: "°"}.Check("stall", s.Stall[1]),
		shares.Check("friction", s.Friction), shares.Check("flap", s.Flap), shares.Check("flap_gain", s.FlapGain),
		setting.Range{Max: 45, Unit: "°"}.Check("range", s.Range), lags.Check("lag", s.Lag),
	)
	if err == nil && math.Abs(r3.Dot(unit(s.Lift), unit(s.Forward))) > 0.01 {
		return setting.Errorf("lift", "must be at right angles to forward")
	}
	return err
}

// Inputs is the flap, which adds lift when it is positive.
func (*SurfaceSpec) Inputs() []part.Input { return []part.Input{{Name: "flap", Min: -1, Max: 1}} }

// New implements [part.Spec].
func (s *SurfaceSpec) New(setup part.Setup) part.Part {
	aspect, hinge := s.Span/s.Chord, math.Acos(2*s.Flap-1)
	return &surface{
		SurfaceSpec: s, lift: unit(s.Lift), forward: unit(s.Forward), flap: newActuator(s.Lag, setup),
		slope: s.Slope * aspect / (aspect + 2*(aspect+4)/(aspect+2)), induced: 1 / (math.Pi * aspect),
		shift: s.FlapGain * (1 - (hinge-math.Sin(hinge))/math.Pi), edges: 0.41 * (1 - math.Exp(-17/aspect)),
	}
}

type surface struct {
	*SurfaceSpec
	lift, forward r3.Vec
	slope         float64 // of the whole surface's lift, per radian
	induced       float64 // rad of downwash for each unit of lift
	shift         float64 // of the zero-lift angle, for each radian of flap
	edges         float64 // what a finite plate loses of its force when stalled
	flap          actuator
	angle         float64 // rad of the flap during this step
}

func (s *surface) Advance(commands []float64) (force, torque r3.Vec) {
	s.angle = s.flap.follow(commands[0]) * geom.Radians(s.Range)
	return force, torque
}

func (s *surface) Trim(commands []float64) {
	s.flap.now = commands[0]
	s.Advance(commands)
}

// Report appends the flap's share of its range.
func (s *surface) Report(state []float64) []float64 { return append(state, s.flap.now) }

func (s *surface) React(f part.Flow) (force, torque r3.Vec) {
	v := f.Airspeed(s.Position.Vec())
	alpha := math.Atan2(-r3.Dot(v, s.lift), r3.Dot(v, s.forward))
	lift, drag, moment := s.coefficients(alpha)
	pressure := airDensity / 2 * r3.Norm2(v) * s.Chord * s.Span
	sin, cos := math.Sincos(alpha)
	force = r3.Scale(pressure, geom.Along(r3.Scale(lift*cos+drag*sin, s.lift), s.forward, lift*sin-drag*cos))
	return force, geom.Along(r3.Cross(s.Position.Vec(), force), r3.Cross(s.lift, s.forward), pressure*s.Chord*moment)
}

// coefficients returns those of lift, drag and moment at an angle of attack.
func (s *surface) coefficients(alpha float64) (lift, drag, moment float64) {
	shift := s.shift * s.angle
	zero := geom.Radians(s.ZeroLift) - shift
	stall := geom.Clamp(alpha, geom.Radians(s.Stall[0])-(1-s.Flap)*shift, geom.Radians(s.Stall[1])-(1-s.Flap)*shift)
	lift = s.slope * (stall - zero)
	// Past the stall, the downwash fades out toward a right angle.
	fade := geom.Clamp(1-(alpha-stall)/(math.Copysign(math.Pi/2, alpha-stall)-stall), 0, 1)
	effective := alpha - zero - fade*lift*s.induced
	sin, cos := math.Sincos(effective)

	along := s.Friction * cos
	normal := (lift + along*sin) / max(cos, 0.1)
	if alpha != stall {
		normal = (1.98 + 0.21*s.angle - 0.0426*s.angle*s.angle) * sin * (1/(0.56+0.44*math.Abs(sin)) - s.edges)
		along, effective = along/2, math.Abs(effective)
		lift = normal*cos - along*sin
	}
	return lift, normal*sin + along*cos, -normal * (0.25 - 0.175*(1-2*effective/math.Pi))
}
