package control

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Slot is a moving place in a formation.
type Slot struct {
	Position, Velocity, Accel r3.Vec
	Heading, Turn             float64 // rad and rad/s
}

// Slot returns where an assisted vehicle is going, just after its update. A vehicle of the same kind
// that keeps to it moves exactly as this one does.
func (h *Hover) Slot(s *Sense) Slot {
	position, velocity := h.cascade.lead(s)
	accel := r3.Add(h.assist.level.accel, h.assist.rise.accel)
	return Slot{position, velocity, accel, h.assist.heading, h.assist.turn.Value}
}

// Keep is [Hover.Update] for a vehicle that flies a slot instead of the sticks.
func (h *Hover) Keep(s *Sense, slot *Slot, bounds *r3.Box) {
	c := &h.cascade
	c.observe(s)
	position, velocity := c.lead(s)
	gain := c.firm.gain
	wanted, ahead := pursue(r3.Sub(slot.Position, position), velocity, slot.Velocity, slot.Accel, gain)
	accel := geom.Along(ahead, r3.Sub(wanted, velocity), gain)
	level := geom.Limit(c.hard.walls(accel, position, velocity, bounds), maxSafeAccel*c.level)
	below, above := position.Z-bounds.Min.Z-c.Clearance, bounds.Max.Z-position.Z
	rise := r3.Vec{Z: geom.Clamp(c.hardDown.between(accel.Z, velocity.Z, below, above), -maxFall, maxSafeAccel)}

	const catchUp = 1.5 // rad/s at most, to come round to the slot's heading
	behind := geom.WrapAngle(slot.Heading - h.assist.heading - slot.Turn*c.dt)
	turn := slot.Turn + geom.Clamp(gain*behind, -catchUp, catchUp)
	h.assist = assist{
		level:   channel{accel: level},
		rise:    channel{accel: rise},
		heading: geom.WrapAngle(h.assist.heading + turn*c.dt),
		turn:    EaseAt(turn),
	}
	h.follow(Assisted, s, c.accelerate(s, r3.Add(level, rise), h.assist.heading, turn))
}

// follow drives a demand that does not come from the sticks. If it ends, the vehicle hovers.
func (h *Hover) follow(law Law, s *Sense, d demand) {
	h.law, h.grip, h.fresh, h.last = law, parked, false, d
	if h.glide.running() {
		h.glide = nil
	}
	h.cascade.drive(s, d, false)
}
