package control

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
)

// The gains and limits of an agile quad. They are in units of acceleration, so they hold for any mass and
// inertia. A slower vehicle gets the same loops, slowed down.
const (
	fullRateGain = 28.0 // 1/s: the rate loop follows its command with this bandwidth
	fullTiltGain = 11.0 // 1/s
	rateDamping  = 0.9  // damping ratio of the rate loop around the motor lag

	maxAccel     = 12.5               // m/s², horizontal, that a pilot may ask for
	maxSafeAccel = 15.0               // m/s², horizontal, that the fence may ask for
	maxFall      = 0.7 * geom.Gravity // m/s²: the rest of the weight stays on the rotors, to steer with
)

// Frame is what the geometry, the mass and the inertia of a vehicle that hovers allow.
type Frame struct {
	Clearance float64 // m that it keeps above the fence, so that its feet clear the floor as it tilts

	mixer     mixer
	full      float64 // N of thrust
	lag       float64 // s, of the slowest thruster
	spinDrag  float64 // N·m per (rad/s)²
	agility   float64 // 1 for an agile quad
	level     float64 // the share of that quad's horizontal acceleration
	rise      float64 // and of its upward acceleration
	yawAccel  float64 // rad/s²
	hoverDuty float64
	tunings   sync.Map // by control interval
}

// NewFrame returns the frame of some thrusters on a mass, which has its tanks full. Its error says why that cannot hover.
func NewFrame(thrusters []Thruster, mass *body.Mass, spinDrag float64) (*Frame, error) {
	m, err := newMixer(thrusters, mass.Centre)
	if err != nil {
		return nil, err
	}
	f, weight := &Frame{mixer: m, spinDrag: spinDrag}, mass.Kg*geom.Gravity
	idle, full := m.room(r3.Vec{})
	if full < 1.1*weight {
		return nil, fmt.Errorf("it lifts %.4g N and weighs %.4g N; to hover it needs a tenth more lift than weight",
			full, weight)
	}
	if idle > 0.7*weight {
		return nil, fmt.Errorf("it lifts %.4g N at idle and weighs %.4g N, so it could not descend; lower the idle",
			idle, weight)
	}
	for _, t := range thrusters {
		f.lag = max(f.lag, t.Lag)
		if t.Gimbal != nil {
			f.lag = max(f.lag, t.Gimbal.Lag)
		}
	}
	spinUp := func(axis r3.Vec) float64 { return m.authority(axis, weight) / r3.Dot(axis, mass.Momentum(axis)) } // rad/s²
	tilting := min(spinUp(r3.Vec{X: 1}), spinUp(r3.Vec{Y: 1}))
	lean := min(1, 0.25*math.Cbrt(tilting)) // rad: what swings slowly must not swing far
	spare := 0.95 * full / mass.Kg

	f.full = full
	f.hoverDuty = math.Sqrt(weight / full)
	f.yawAccel = min(10, spinUp(r3.Vec{Z: 1})/2)
	f.agility = min(1, math.Sqrt(tilting/((100+1500*f.lag)*lean)), 0.05/f.lag)
	if m.vectored { // a gimbal first pushes the wrong way, by more the heavier the body is to turn
		f.agility = min(f.agility, 0.8*math.Sqrt(tilting/(100*lean)), 0.5)
	}
	byLean := geom.Gravity * math.Tan(lean)
	byThrust := 0.8 * math.Sqrt(spare*spare-geom.Gravity*geom.Gravity)
	f.level = min(1, byLean/maxSafeAccel, byThrust/maxSafeAccel)
	f.rise = min(1, (spare-geom.Gravity)/14)
	return f, nil
}

// HoverDuty returns the motors' share of their top speed that carries the weight.
func (f *Frame) HoverDuty() float64 { return f.hoverDuty }

// tuning is a frame's gains at one control rate.
type tuning struct {
	*Frame
	dt, pace               float64 // s between updates, and the share of the full gains
	tiltGain, tiltLag      float64
	rateGain, damping      float64
	heading                braking // slower than the tilt loop, because rotors give little yaw torque
	quickest, quickestRise float64 // 1/s: the highest gains of the velocity loops
	firm                   gait
	fastestTurn            float64 // rad/s
	observing              float64 // share of each new estimate of drag and wind

	// What the airframe can always deliver, whatever the feel: level, ending a climb, ending a descent.
	hard, hardUp, hardDown braking
}

// tuning returns the gains at a control interval. A whole fleet shares them.
func (f *Frame) tuning(dt float64) *tuning {
	t, known := f.tunings.Load(dt)
	if !known {
		t, _ = f.tunings.LoadOrStore(dt, new(f.tune(dt)))
	}
	return t.(*tuning)
}

func (f *Frame) tune(dt float64) tuning {
	const forceLag = 0.1 // s
	pace := min(f.agility, 0.01/dt)
	t := tuning{
		Frame: f, dt: dt, pace: pace, tiltGain: pace * fullTiltGain,
		tiltLag: 1 / (pace * fullTiltGain), observing: dt / (forceLag/math.Sqrt(pace) + dt),
	}
	// Feeding back the angular acceleration makes slow motors act like quick ones.
	t.damping = max(0, 4*rateDamping*rateDamping*pace*fullRateGain*f.lag-1)
	t.rateGain = (1 + t.damping) * pace * fullRateGain
	t.heading, t.fastestTurn = braking{f.yawAccel, 6 * pace}, math.Inf(1)
	if f.yawAccel < 10 {
		t.heading.gain, t.fastestTurn = min(6*pace, 2*math.Sqrt(f.yawAccel)), math.Sqrt(f.yawAccel)
	}
	risePace := min(1, 0.05/f.lag, 0.01/dt) // climbing needs no tilt
	t.quickest = (5 + 1.5*pace*pace*pace) * pace
	t.quickestRise = (5 + 1.5*risePace*risePace*risePace) * risePace
	// What tilts far but slowly cannot drop its thrust at once to end a climb.
	t.hard, t.hardDown = braking{9.5 * f.level, 3.5 * pace}, braking{9.5 * f.rise, 3.5 * risePace}
	t.hardUp = braking{0.85 * maxFall * f.rise * max(pace*pace*pace, 1-f.level), 3.5 * risePace}
	t.firm.set(&t, firmFeel)
	return t
}

// firmFeel is the quickest that does not overshoot. It keeps to a glide, a slot or a goal.
var firmFeel = Feel{Speed: 8, Climb: 5, Turn: math.Pi, Response: 0.9}

// gait is a feel as gains that the vehicle can give.
type gait struct {
	Speed, Climb, Turn float64
	gain, riseGain     float64 // 1/s, of the horizontal and the vertical velocity loop
}

func (g *gait) set(t *tuning, feel Feel) *gait {
	gain := 4.5 / feel.Response // with accelFor, this gives the response time
	g.Speed = feel.Speed
	g.Climb = feel.Climb
	g.Turn = geom.AtMost(feel.Turn, t.fastestTurn)
	g.gain, g.riseGain = geom.AtMost(gain, t.quickest), geom.AtMost(gain, t.quickestRise)
	return g
}
