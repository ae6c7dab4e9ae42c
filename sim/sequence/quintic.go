package sequence

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// quintic is one value over one span, as the six control points of a Bézier curve. The curve stays within their
// hull, which is how every bound here is kept. Three points at each end give the value, its rate and its bend there.
type quintic [6]float64

// slope is the first and the second derivative of a value at a key, by seconds.
type slope struct{ rate, bend float64 }

// newQuintic returns the curve that goes from 0 to change in some seconds. With no change and no slopes it is exactly 0.
func newQuintic(change, seconds float64, from, to slope) quintic {
	step := seconds / 5
	curl := seconds * seconds / 20
	return quintic{
		0, from.rate * step, 2*from.rate*step + from.bend*curl,
		change - 2*to.rate*step + to.bend*curl, change - to.rate*step, change,
	}
}

// at returns the value at a share of the span, and its first two derivatives by that share.
func (q quintic) at(share float64) (value, rate, bend float64) {
	for count := 5; count > 2; count-- {
		for i := range count {
			q[i] = geom.Lerp(q[i], q[i+1], share)
		}
	}
	near := geom.Lerp(q[0], q[1], share)
	far := geom.Lerp(q[1], q[2], share)
	return geom.Lerp(near, far, share), 5 * (far - near), 20 * (q[2] - 2*q[1] + q[0])
}

func (q quintic) value(share float64) float64 {
	value, _, _ := q.at(share)
	return value
}

// curve is a position over one span.
type curve struct {
	start   r3.Vec
	seconds float64
	x, y, z quintic
}

// motion is the velocity and the acceleration at a key.
type motion struct{ velocity, acceleration r3.Vec }

func newCurve(start, end r3.Vec, seconds float64, from, to motion) curve {
	way := r3.Sub(end, start)
	return curve{
		start: start, seconds: seconds,
		x: newQuintic(way.X, seconds, slope{from.velocity.X, from.acceleration.X}, slope{to.velocity.X, to.acceleration.X}),
		y: newQuintic(way.Y, seconds, slope{from.velocity.Y, from.acceleration.Y}, slope{to.velocity.Y, to.acceleration.Y}),
		z: newQuintic(way.Z, seconds, slope{from.velocity.Z, from.acceleration.Z}, slope{to.velocity.Z, to.acceleration.Z}),
	}
}

func (c *curve) at(share float64) (position r3.Vec, m motion) {
	position.X, m.velocity.X, m.acceleration.X = c.x.at(share)
	position.Y, m.velocity.Y, m.acceleration.Y = c.y.at(share)
	position.Z, m.velocity.Z, m.acceleration.Z = c.z.at(share)
	m.velocity = r3.Scale(1/c.seconds, m.velocity)
	m.acceleration = r3.Scale(1/(c.seconds*c.seconds), m.acceleration)
	return r3.Add(c.start, position), m
}
