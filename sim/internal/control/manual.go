package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Betaflight's defaults.
const (
	maxRate         = 1998 * math.Pi / 180 // rad/s
	maxAngle        = 60 * math.Pi / 180   // rad at full stick
	angleGain       = 5.0                  // 1/s
	horizonStrength = 0.75
	horizonTilt     = 135 * math.Pi / 180 // rad at which levelling has faded out
	horizonStick    = 0.75                // deflection at which levelling has faded out
	horizonLag      = 0.5                 // s
	idle            = 0.055               // share of full rotor speed
)

const (
	angleFeedForward = 0.3  // share of the target's own motion that is added to the rate
	feedForwardLag   = 0.08 // s
)

// Curve maps a stick deflection in -1..1 to a rate in rad/s.
type Curve func(stick float64) float64

// ActualCurve is Betaflight's Actual rates: centre sensitivity and full rate in °/s, and expo in 0..1.
func ActualCurve(centre, full, expo float64) Curve {
	return func(x float64) float64 {
		return limitRate(centre*x + max(0, full-centre)*math.Abs(x)*(expo*x*x*x*x*x+(1-expo)*x))
	}
}

// ClassicCurve is Betaflight's original rates: RC rate, super rate and expo.
func ClassicCurve(rate, super, expo float64) Curve {
	rate += 14.54 * max(0, rate-2)
	return func(x float64) float64 {
		size := math.Abs(x)
		return limitRate(200 * rate * (expo*x*size*size*size + (1-expo)*x) / geom.Clamp(1-super*size, 0.01, 1))
	}
}

func limitRate(degrees float64) float64 { return geom.Clamp(geom.Radians(degrees), -maxRate, maxRate) }

// manual is the state of the laws in which the pilot holds the throttle.
type manual struct {
	lagged    r3.Vec  // rad: the roll and pitch targets, delayed for the feed-forward
	levelling float64 // 0..1: horizon's present weight on the angle law
}

// spin returns the body rates that the sticks ask for.
func (m *manual) spin(s *Sense, sticks Sticks, cfg *Config, dt float64) r3.Vec {
	acro := r3.Vec{X: cfg.Curve(sticks.Roll), Y: cfg.Curve(sticks.Pitch), Z: cfg.Curve(-sticks.Yaw)}
	if cfg.Law == Acro {
		return acro
	}
	up := s.Attitude.Undo(r3.Vec{Z: 1})
	angle := m.level(up, r3.Scale(maxAngle/cfg.Curve(1), geom.Flat(acro)), dt)
	angle = geom.Along(angle, up, acro.Z) // yawing about the vertical keeps the tilt
	if cfg.Law == Angle {
		return angle
	}
	tilt := math.Acos(geom.Clamp(up.Z, -1, 1))
	stick := max(math.Abs(sticks.Roll), math.Abs(sticks.Pitch))
	weight := horizonStrength * max(0, 1-tilt/horizonTilt) * max(0, 1-stick/horizonStick)
	m.levelling = min(weight, geom.Lerp(m.levelling, weight, dt/(horizonLag+dt)))
	return geom.Between(acro, angle, m.levelling)
}

// level is the attitude loop for a target roll (X) and pitch (Y). It compares where the sky is
// with where it should be, both in the body frame, so it has no singular attitude.
func (m *manual) level(up, target r3.Vec, dt float64) r3.Vec {
	m.lagged = geom.Between(m.lagged, target, dt/(feedForwardLag+dt))
	wanted := geom.FromEuler(target.X, target.Y, 0).Undo(r3.Vec{Z: 1})
	return geom.Along(r3.Scale(angleGain, swing(wanted, up)), r3.Sub(target, m.lagged), angleFeedForward/feedForwardLag)
}

// throttleThrust maps the throttle to thrust. The centre hovers, as a sprung stick needs, and each
// half is linear in rotor speed.
func throttleThrust(throttle, weight, full float64) float64 {
	hover, end := math.Sqrt(weight/full), 1.0
	if throttle < 0 {
		end = idle
	}
	speed := geom.Lerp(hover, end, math.Abs(throttle))
	return full * speed * speed
}
