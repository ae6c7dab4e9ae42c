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
	tail := b.accel / (b.gain * b.gain)
	if distance <= tail {
		return b.gain * distance, b.gain
	}
	speed = math.Sqrt(b.accel * (2*distance - tail))
	return speed, b.accel / speed
}

// fence bends an acceleration so that the vehicle brakes before each face of box. The axes are
// limited separately, so motion along a wall goes on.
func (b braking) fence(accel, position, velocity r3.Vec, box *r3.Box) r3.Vec {
	axis := func(accel, position, velocity, low, high float64) float64 {
		return geom.Clamp(accel, -b.allowed(position-low, -velocity), b.allowed(high-position, velocity))
	}
	return r3.Vec{
		X: axis(accel.X, position.X, velocity.X, box.Min.X, box.Max.X),
		Y: axis(accel.Y, position.Y, velocity.Y, box.Min.Y, box.Max.Y),
		Z: axis(accel.Z, position.Z, velocity.Z, box.Min.Z, box.Max.Z),
	}
}

// allowed returns the greatest acceleration toward a wall, at a distance and a closing speed.
func (b braking) allowed(distance, closing float64) float64 {
	const tracking = 1.7 // the speed joins the curve this much faster than the tail decays
	speed, slope := b.speed(max(distance, 0))
	return tracking*b.gain*(speed-closing) - slope*max(closing, 0)
}
