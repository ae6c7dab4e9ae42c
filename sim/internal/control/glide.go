package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// glide is the sum of two moves: a short one that stops the present motion, and a minimum-jerk one
// from where that ends to a place. A single curve would coast further the longer the glide is.
type glide struct {
	stop, travel quintic
	from         float64 // rad, first heading
	turn         float64 // rad to turn, the short way
	elapsed      float64 // s
}

// quintic is a move as a polynomial in the fraction of its time that has gone.
type quintic struct {
	terms    [6]r3.Vec
	duration float64 // s
}

// newGlide plans a glide, stretching its duration if the vehicle could not keep up. Vigour is 1 for an agile one.
func newGlide(position r3.Vec, now wish, heading float64, to r3.Vec, toHeading, duration, vigour float64) *glide {
	accel, jerk := 5*vigour, 25*vigour*vigour // m/s² and m/s³ at most, from rest
	const (
		speed = 30.0 // m/s at most, from rest
		peakA = 5.78 // peak acceleration and speed of a unit minimum-jerk move
		peakV = 1.875
	)
	stopTime := max(0.1, 1.5*geom.Length(now.velocity)/(maxFall*vigour)+geom.Length(now.accel)/jerk)
	v, a := r3.Scale(stopTime, now.velocity), r3.Scale(stopTime*stopTime, now.accel)
	term := func(ofV, ofA float64) r3.Vec { return geom.Along(r3.Scale(ofV, v), a, ofA) }
	stop := quintic{[6]r3.Vec{position, v, term(0, 1.0/2), term(-1, -2.0/3), term(1.0/2, 1.0/4)}, stopTime}

	rest, _ := stop.at(stopTime)
	way, turn := r3.Sub(to, rest), geom.WrapAngle(toHeading-heading)
	distance := geom.Length(way)
	duration = max(duration, stopTime, math.Sqrt(peakA*distance/accel), peakV*distance/speed, peakV*math.Abs(turn)/math.Pi)
	travel := quintic{[6]r3.Vec{3: r3.Scale(10, way), 4: r3.Scale(-15, way), 5: r3.Scale(6, way)}, duration}
	return &glide{stop: stop, travel: travel, from: heading, turn: turn}
}

// advance moves on by dt seconds, and returns where to be and how to move.
func (g *glide) advance(dt float64) (place r3.Vec, w wish, heading float64) {
	g.elapsed += dt
	base, stopping := g.stop.at(g.elapsed)
	way, moving := g.travel.at(g.elapsed)
	w = wish{velocity: r3.Add(stopping.velocity, moving.velocity), accel: r3.Add(stopping.accel, moving.accel)}
	return r3.Add(base, way), w, geom.WrapAngle(g.from + g.turn*geom.Smooth(g.elapsed/g.travel.duration))
}

func (g *glide) running() bool { return g != nil && g.elapsed < g.travel.duration }

// at returns the place and motion after some seconds. Both moves end at rest, and stay there.
func (q *quintic) at(seconds float64) (place r3.Vec, w wish) {
	t := min(seconds/q.duration, 1)
	for i := len(q.terms) - 1; i >= 0; i-- { // Horner's rule, with both derivatives
		w.accel = geom.Along(r3.Scale(2, w.velocity), w.accel, t)
		w.velocity = geom.Along(place, w.velocity, t)
		place = geom.Along(q.terms[i], place, t)
	}
	w.velocity = r3.Scale(1/q.duration, w.velocity)
	w.accel = r3.Scale(1/(q.duration*q.duration), w.accel)
	return place, w
}
