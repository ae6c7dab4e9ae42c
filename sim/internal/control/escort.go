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
func (m *Multirotor) Slot(s *Sense) Slot {
	position, velocity := m.cascade.lead(s)
	return Slot{position, velocity, r3.Add(m.assist.level.accel, m.assist.rise.accel), m.assist.heading, m.assist.turn.Value}
}

// Keep is [Multirotor.Update] for a vehicle that flies a slot instead of the sticks.
func (m *Multirotor) Keep(s *Sense, slot Slot, bounds *r3.Box) {
	m.cascade.observe(s)
	position, velocity := m.cascade.lead(s)
	gain := glideFeel.gain()
	w := pursue(position, velocity, slot.Position, wish{slot.Velocity, slot.Accel}, gain)
	accel := hardBraking.fence(geom.Along(w.accel, r3.Sub(w.velocity, velocity), gain), position, velocity, bounds)
	level, rise := geom.Limit(geom.Flat(accel), maxSafeAccel), r3.Vec{Z: geom.Clamp(accel.Z, -maxFall, maxSafeAccel)}

	const catchUp = 1.5 // rad/s at most, to come round to the slot's heading
	behind := geom.WrapAngle(slot.Heading - m.assist.heading - slot.Turn*m.cascade.dt)
	step := (slot.Turn + geom.Clamp(gain*behind, -catchUp, catchUp)) * m.cascade.dt
	m.assist = assist{channel{accel: level}, channel{accel: rise}, geom.WrapAngle(m.assist.heading + step), EaseAt(step / m.cascade.dt)}
	m.law, m.grip, m.glide, m.fresh = Assisted, parked, glide{}, false
	m.last = m.cascade.accelerate(s, r3.Add(level, rise), m.assist.heading, m.assist.turn.Value)
	m.cascade.drive(s, m.last, false)
}
