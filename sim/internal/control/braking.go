package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// braking is a way of coming to rest at a mark: at a steady deceleration, then an exponential tail.
type braking struct {
	accel float64 // the steady deceleration
	gain  float64 // 1/s, of the tail
}

// speed returns the speed that is right at a distance from the mark, and its slope in 1/s.
func (b braking) speed(distance float64) (speed, slope float64) {
	if distance*b.gain*b.gain <= b.accel {
		return b.gain * distance, b.gain
	}
	speed = math.Sqrt(b.accel * (2*distance - b.accel/(b.gain*b.gain)))
	return speed, b.accel / speed
}

// walls bends a horizontal acceleration so that the vehicle brakes before the sides of a box. The axes are
// limited separately, so motion along a wall goes on.
func (b braking) walls(accel, position, velocity r3.Vec, box *r3.Box) r3.Vec {
	return r3.Vec{
		X: b.between(accel.X, velocity.X, position.X-box.Min.X, box.Max.X-position.X),
		Y: b.between(accel.Y, velocity.Y, position.Y-box.Min.Y, box.Max.Y-position.Y),
	}
}

// between limits an acceleration along one axis, with a wall at a distance on each side.
func (b braking) between(accel, velocity, behind, ahead float64) float64 {
	if b.spares(math.Abs(accel), math.Abs(velocity), geom.AtMost(behind, ahead)) {
		return accel
	}
	return b.bend(accel, velocity, behind, ahead)
}

// spares reports whether a wall at a distance surely leaves an acceleration as it is, at a speed.
func (b braking) spares(accel, speed, distance float64) bool {
	// The speed that is allowed is at least the lesser of gain·distance and √(accel·distance), which needs no root.
	room := b.gain * b.gain * distance
	needed := (accel + (1+tracking)*b.gain*speed) * (1 / tracking)
	return needed <= room && needed*needed <= b.accel*room
}

// nearestSide returns the distance from a place inside a box to the nearest of its four sides.
func nearestSide(p r3.Vec, box *r3.Box) float64 {
	return geom.AtMost(geom.AtMost(p.X-box.Min.X, box.Max.X-p.X), geom.AtMost(p.Y-box.Min.Y, box.Max.Y-p.Y))
}

func (b braking) bend(accel, velocity, behind, ahead float64) float64 {
	return geom.Clamp(accel, -b.allowed(behind, -velocity), b.allowed(ahead, velocity))
}

// tracking is how much faster the speed joins the braking curve than its tail decays.
const tracking = 1.7

// allowed returns the greatest acceleration toward a wall, at a distance and a closing speed.
func (b braking) allowed(distance, closing float64) float64 {
	speed, slope := b.speed(geom.AtLeast(distance, 0))
	return tracking*b.gain*(speed-closing) - slope*geom.AtLeast(closing, 0)
}
