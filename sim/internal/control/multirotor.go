package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/part"
)

const handoverLag = 0.12 // s over which one law's demand fades into the next one's

// Sticks are deflections in -1..1, positive right, up, right and forward.
type Sticks struct{ Yaw, Throttle, Roll, Pitch float64 }

// centred allows for a script or a radio that rests a hair off zero.
func (s Sticks) centred() bool {
	return max(math.Abs(s.Yaw), math.Abs(s.Throttle), math.Abs(s.Roll), math.Abs(s.Pitch)) < 1e-3
}

// Law is the level at which the sticks enter the cascade.
type Law uint8

// The laws, from the most help to the least.
const (
	Assisted Law = iota
	Angle
	Horizon
	Acro
)

// Config is how the pilot wants to fly. It may change between any two steps.
type Config struct {
	Law    Law
	Feel   Feel   // for Assisted, and for hovering under the other laws
	Curve  Curve  // for the other laws
	Bounds r3.Box // assisted flight brakes before its faces
	Circle bool   // assisted flight keeps its nose on Centre
	Centre r3.Vec
}

// grip is how far the pilot has the vehicle.
type grip uint8

const (
	flying  grip = iota
	parked       // hovering or gliding until a stick moves
	latched      // the same, but the sticks must be centred first
)

// Multirotor is the flight controller of one vehicle.
type Multirotor struct {
	cascade cascade
	assist  assist
	manual  manual
	glide   glide
	grip    grip
	law     Law    // in force during the last step
	fresh   bool   // no step since Settle, so there is nothing to hand over from
	last    demand // given in the last step
	carried demand // what is left of the previous law's demand
}

// NewMultirotor returns a controller that drives rotors, once every dt seconds.
func NewMultirotor(mass body.Mass, rotors []*part.Rotor, dt float64) (*Multirotor, error) {
	c, err := newCascade(mass, rotors, dt)
	if err != nil {
		return nil, err
	}
	return &Multirotor{cascade: c}, nil
}

// Heading returns the direction that counts as forward. It is steady while the airframe swings.
func (m *Multirotor) Heading() float64 { return m.assist.heading }

// Gliding reports whether a glide is under way.
func (m *Multirotor) Gliding() bool { return m.glide.running() }

// Latched reports whether the sticks are ignored until they have been centred.
func (m *Multirotor) Latched() bool { return m.grip == latched }

// Settle forgets the past and trims the rotors to hover, for a vehicle that was just put in place.
func (m *Multirotor) Settle(heading float64) {
	*m = Multirotor{cascade: m.cascade, assist: assist{heading: heading}, fresh: true}
	m.cascade.trim()
}

// Park hovers, under any law, until a stick moves.
func (m *Multirotor) Park() { m.grip = max(m.grip, parked) }

// Latch hovers until the sticks have been centred and move again.
func (m *Multirotor) Latch() { m.grip = latched }

// Glide flies to rest at a place and heading, and returns the seconds that it will take: duration,
// or more if that is too fast. Moving a stick anew cancels it.
func (m *Multirotor) Glide(s *Sense, to r3.Vec, heading, duration float64) float64 {
	position, velocity := m.cascade.lead(s)
	now := wish{velocity, geom.Limit(s.Accel.Linear, maxAccel)}
	m.glide, m.grip = newGlide(position, now, m.assist.heading, to, heading, duration), latched
	return m.glide.travel.duration
}

// Update runs the cascade once and drives the rotors.
func (m *Multirotor) Update(s *Sense, sticks Sticks, cfg *Config) {
	m.cascade.observe(s)
	wasFlying := m.grip == flying
	law := cfg.Law
	if !m.updateGrip(sticks) {
		law, sticks = Assisted, Sticks{}
	}
	if law != m.law {
		m.manual = manual{}
		m.assist.resume(s)
	}

	var d demand
	if law == Assisted {
		d = m.assisted(s, sticks, cfg)
	} else {
		_, full := m.cascade.mixer.room(r3.Vec{})
		d = demand{throttleThrust(sticks.Throttle, m.cascade.weight(), full), m.manual.spin(s, sticks, cfg, m.cascade.dt)}
		m.Track(s)
	}
	// Taking off from a parked hover needs no handover, which would only dull the first input.
	if law != m.law && !m.fresh && (wasFlying || law == Assisted) {
		m.carried = demand{m.last.thrust - d.thrust, r3.Sub(m.last.spin, d.spin)}
	}
	m.law, m.fresh = law, false
	m.last = demand{d.thrust + m.carried.thrust, r3.Add(d.spin, m.carried.spin)}
	m.fadeCarried()
	m.cascade.drive(s, m.last, law != Assisted || math.Abs(s.Spin.Z) > maxYawRate)
}

// Track lets the heading follow an airframe that is flown by other means. It follows less the
// further the airframe is upside down, where it has no heading, so a flip does not spin a camera.
func (m *Multirotor) Track(s *Sense) {
	const gain = 30 // 1/s
	share := gain * m.cascade.dt / (1 + gain*m.cascade.dt) * geom.Clamp(s.Attitude.Up().Z+0.5, 0, 1)
	m.assist.heading = geom.WrapAngle(m.assist.heading + share*geom.WrapAngle(s.Attitude.Heading()-m.assist.heading))
}

// updateGrip reports whether the pilot has the vehicle.
func (m *Multirotor) updateGrip(sticks Sticks) bool {
	switch {
	case m.grip == latched && sticks.centred():
		m.grip = parked
	case m.grip == parked && !sticks.centred():
		m.grip, m.glide = flying, glide{}
	}
	return m.grip == flying
}

func (m *Multirotor) assisted(s *Sense, sticks Sticks, cfg *Config) demand {
	dt, feel := m.cascade.dt, cfg.Feel
	position, velocity := m.cascade.lead(s)
	var w wish
	if m.glide.running() {
		feel, w = glideFeel, m.followGlide(s, position, velocity, cfg)
	} else {
		w = m.assist.steer(s, sticks, cfg, dt)
	}
	accel := m.assist.accelerate(position, velocity, w, feel, &cfg.Bounds, dt)
	return m.cascade.accelerate(s, accel, m.assist.heading, m.assist.turn.Value)
}

func (m *Multirotor) followGlide(s *Sense, position, velocity r3.Vec, cfg *Config) wish {
	dt := m.cascade.dt
	place, w, heading := m.glide.advance(dt)
	if cfg.Circle {
		m.assist.steer(s, Sticks{}, cfg, dt)
	} else {
		m.assist.turn = EaseAt(geom.WrapAngle(heading-m.assist.heading) / dt)
		m.assist.heading = heading
	}
	if !m.glide.running() {
		m.assist.hold(place)
		m.assist.turn = Ease{}
		return wish{}
	}
	return pursue(position, velocity, place, w, glideFeel.gain())
}

func (m *Multirotor) fadeCarried() {
	keep := handoverLag / (handoverLag + m.cascade.dt)
	m.carried = demand{keep * m.carried.thrust, r3.Scale(keep, m.carried.spin)}
	if math.Abs(m.carried.thrust)+geom.Length(m.carried.spin) < 1e-9 {
		m.carried = demand{}
	}
}
