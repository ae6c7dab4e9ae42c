package control

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const handoverLag = 0.12 // s over which one law's demand fades into the next one's

// Hover is the [Autopilot] of whatever hovers on its thrust: a multirotor, a vectored craft or a rocket.
type Hover struct {
	cascade cascade
	assist  assist
	law     Law    // in force during the last step
	last    demand // given in the last step
	carried demand // what is left of the previous law's demand
	helm
	Obstacles []Obstacle // that assisted flight slides round
	manual    manual
	retuned   *retuned // by the last goal that had gains
}

// Init makes h an autopilot whose gains follow from the frame and the control rate. It must not be copied afterwards.
func (h *Hover) Init(f *Frame, p Plant) {
	c := &h.cascade
	*h = Hover{cascade: cascade{tuning: f.tuning(p.Interval), mass: p.Mass, commands: p.Commands}}
	count := len(f.mixer.shares)
	c.forces = slices.Grow(c.room[:0], count)[:count]
	c.owed = make([]float64, count)
}

// Heading implements [Autopilot].
func (h *Hover) Heading() float64 { return h.assist.heading }

// Settle implements [Autopilot].
func (h *Hover) Settle(heading float64) {
	*h = Hover{cascade: h.cascade, assist: assist{heading: heading}, helm: helm{fresh: true}}
	h.cascade.trim()
}

// Forget clears what even [Hover.Settle] keeps, so that the autopilot is as new.
func (h *Hover) Forget() {
	h.cascade.facing = 0
	h.cascade.compass = Compass{}
}

// Assisting reports whether the assisted law flew the last update.
func (h *Hover) Assisting() bool { return h.law == Assisted }

// Park hovers.
func (h *Hover) Park() { h.grip = max(h.grip, parked) }

// Glide implements [Autopilot].
func (h *Hover) Glide(s *Sense, to r3.Vec, heading, duration float64) float64 {
	c := &h.cascade
	c.accel = s.Accel.Linear
	position, velocity := c.lead(s)
	now := wish{velocity: velocity, accel: geom.Limit(s.Accel.Linear, maxAccel*c.level)}
	h.glide = newGlide(position, now, h.assist.heading, to, heading, duration, min(c.level, c.rise, c.pace))
	h.grip = latched
	return h.glide.travel.duration
}

// Update runs the cascade once.
func (h *Hover) Update(s *Sense, sticks Sticks, cfg *Config) {
	c, law, wasFlying := &h.cascade, cfg.Law, h.grip == flying
	c.observe(s)
	if !h.taken(sticks) {
		law, sticks = Assisted, Sticks{}
	}
	if law != h.law {
		h.manual = manual{}
		h.assist.resume(s, c)
	}

	var d demand
	if law == Assisted {
		d = h.assisted(s, sticks, cfg)
	} else {
		d = demand{
			throttleThrust(sticks.Throttle, c.weight(), c.full),
			r3.Scale(min(1, c.pace*c.level*2), h.manual.spin(s, sticks, cfg, c.dt)),
		}
		h.Track(s)
	}
	// Taking off from a parked hover needs no handover, which would only dull the first input.
	if law != h.law && !h.fresh && (wasFlying || law == Assisted) {
		h.carried = demand{h.last.thrust - d.thrust, r3.Sub(h.last.spin, d.spin)}
	}
	h.law, h.fresh, h.last = law, false, d
	if h.carried != (demand{}) {
		h.last = demand{d.thrust + h.carried.thrust, r3.Add(d.spin, h.carried.spin)}
		h.fadeCarried()
	}
	c.drive(s, h.last, law != Assisted || math.Abs(s.Spin.Z) > maxYawRate)
}

// Track lets the heading follow the airframe. It follows less the further that is upside down, where it
// has no heading, so a flip does not spin a camera.
func (h *Hover) Track(s *Sense) { h.track(s, s.Attitude.Heading()) }

// track is [Hover.Track] for an airframe whose heading is known.
func (h *Hover) track(s *Sense, facing float64) {
	const gain = 30 // 1/s
	share := gain * h.cascade.dt / (1 + gain*h.cascade.dt) * geom.Clamp(s.Attitude.Up().Z+0.5, 0, 1)
	h.assist.heading = geom.WrapAngle(h.assist.heading + share*geom.WrapAngle(facing-h.assist.heading))
}

func (h *Hover) assisted(s *Sense, sticks Sticks, cfg *Config) demand {
	c := &h.cascade
	position, velocity := c.lead(s)
	feel := new(gait).set(c.tuning, cfg.Feel)
	var w wish
	if h.glide.running() {
		w.velocity, w.accel = h.followGlide(s, position, velocity, feel, cfg)
		feel = &c.firm
	} else {
		w.velocity, w.accel = h.assist.steer(s, c, sticks, feel, cfg)
	}
	if h.Obstacles != nil && !h.glide.running() {
		h.avoid(&w, r3.Sub(position, s.Position), velocity, feel)
	}
	accel := h.assist.accelerate(c.tuning, position, velocity, &w, feel, &cfg.Bounds)
	return c.accelerate(s, accel, h.assist.heading, h.assist.turn.Value)
}

func (h *Hover) followGlide(s *Sense, position, velocity r3.Vec, feel *gait, cfg *Config) (wanted, ahead r3.Vec) {
	c := &h.cascade
	place, w, heading := h.glide.advance(c.dt)
	if cfg.Circle {
		h.assist.steer(s, c, Sticks{}, feel, cfg)
	} else {
		h.assist.turn = EaseAt(geom.WrapAngle(heading-h.assist.heading) / c.dt)
		h.assist.heading = heading
	}
	if !h.glide.running() {
		h.assist.hold(place)
		h.assist.turn = Ease{}
		return wanted, ahead
	}
	return pursue(r3.Sub(place, position), velocity, w.velocity, w.accel, c.firm.gain)
}

func (h *Hover) fadeCarried() {
	keep := handoverLag / (handoverLag + h.cascade.dt)
	h.carried = demand{keep * h.carried.thrust, r3.Scale(keep, h.carried.spin)}
	if math.Abs(h.carried.thrust)+geom.Length(h.carried.spin) < 1e-9 {
		h.carried = demand{}
	}
}
