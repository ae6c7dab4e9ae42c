package sequence

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Where the second control point from a key may lie, as shares of the span's own way.
const (
	// reach keeps a span from hurrying, and then having to turn back.
	reach = 0.8
	// aside and behind keep every control point within 0.353 of the line. The inner points of a quintic weigh at most
	// 15/16 together, so the curve keeps within a third.
	aside  = 0.35
	behind = 0.04
)

// samePlace is the metres within which two keys make a hold. The square of a far smaller way would be 0.
const samePlace = 1e-12

// fromRest is how much faster than its average a span is at one end, if it is at rest at the other.
const fromRest = 1.5

// knot is how the curve passes one key: the parabola through it and its neighbours, eased, and then limited by the
// span on either side.
type knot struct {
	still        bool
	before, then float64 // s of the spans on either side; 0 for none
	gain         float64

	// The parabola is that of two spans, which are the first two or the last two for a shot's end.
	first          int // the index of the key at which they start
	seconds        [2]float64
	weights        [2]float64 // of their average rates
	sinceMiddleKey float64    // s
}

func atRest(keys []Key, i int) bool {
	end := i == 0 || i == len(keys)-1
	return keys[i].Corner || end && !keys[i].Moving || len(keys) == 1
}

func newKnot(keys []Key, i int) knot {
	if atRest(keys, i) {
		return knot{still: true}
	}
	k := knot{gain: 1 - keys[i].Ease, first: max(0, min(i-1, len(keys)-3))}
	if i > 0 {
		k.before = keys[i].Time - keys[i-1].Time
	}
	if i+1 < len(keys) {
		k.then = keys[i+1].Time - keys[i].Time
	}
	last := min(k.first+2, len(keys)-1)
	middle := keys[k.first+1].Time
	k.seconds = [2]float64{middle - keys[k.first].Time, keys[last].Time - middle}
	k.sinceMiddleKey = keys[i].Time - middle
	k.weights = [2]float64{1, 1}
	if atRest(keys, k.first) {
		k.weights[0] = fromRest
	}
	if atRest(keys, last) {
		k.weights[1] = fromRest
	}
	return k
}

// wish returns the slope at the key before any limit, from the changes over the parabola's two spans.
func (k *knot) wish(first, second float64) slope {
	early := k.weights[0] * first / k.seconds[0]
	if k.seconds[1] == 0 { // a shot of two keys
		return slope{rate: k.gain * early * k.weights[1]}
	}
	late := k.weights[1] * second / k.seconds[1]
	bend := 2 * (late - early) / (k.seconds[0] + k.seconds[1])
	rate := early + bend*(k.seconds[0]/2+k.sinceMiddleKey)
	return slope{k.gain * rate, k.gain * bend}
}

// angle returns the slope of an angle at the key with an index, from its changes over three spans, of which the
// first starts at the key with the index first. Neither span beside the key overshoots.
func (k *knot) angle(changes [3]float64, first, i int) slope {
	if k.still {
		return slope{}
	}
	s := k.wish(changes[k.first-first], changes[k.first+1-first])
	sides := [2]struct{ seconds, way float64 }{{-k.before, -changes[i-1-first]}, {k.then, changes[i-first]}}
	for _, side := range sides {
		if side.seconds != 0 {
			s.rate = between(s.rate, 0, reach*side.way/(0.4*side.seconds))
		}
	}
	for _, side := range sides {
		if side.seconds != 0 {
			gone := 0.4 * side.seconds * s.rate
			curl := side.seconds * side.seconds / 20
			s.bend = between(s.bend, -gone/curl, (reach*side.way-gone)/curl)
		}
	}
	return s
}

// between limits a value to two ends, in either order.
func between(value, a, b float64) float64 { return geom.Clamp(value, min(a, b), max(a, b)) }

// motion returns that at the key with an index. Both spans beside it keep near their lines.
func (k *knot) motion(keys []Key, i int) (m motion) {
	if k.still {
		return m
	}
	way := func(span int) r3.Vec {
		if span < 0 || span+1 >= len(keys) {
			return r3.Vec{}
		}
		return r3.Sub(keys[span+1].Position.Vec(), keys[span].Position.Vec())
	}
	first, second := way(k.first), way(k.first+1)
	x, y, z := k.wish(first.X, second.X), k.wish(first.Y, second.Y), k.wish(first.Z, second.Z)
	m.velocity = r3.Vec{X: x.rate, Y: y.rate, Z: z.rate}
	m.acceleration = r3.Vec{X: x.bend, Y: y.bend, Z: z.bend}

	sides := [2]side{{-k.before, r3.Scale(-1, way(i-1))}, {k.then, way(i)}}
	for _, s := range sides {
		if s.seconds != 0 && r3.Norm2(s.way) < samePlace*samePlace {
			return motion{} // a hold
		}
	}
	for _, s := range sides {
		m.velocity = r3.Scale(1/max(1, s.strain(motion{velocity: m.velocity})), m.velocity)
	}
	for _, s := range sides {
		without, with := s.strain(motion{velocity: m.velocity}), s.strain(m)
		if with > 1 { // strain is convex, so this much keeps it within 1
			m.acceleration = r3.Scale(geom.Clamp((1-without)/(with-without), 0, 1), m.acceleration)
		}
	}
	return m
}

// side is a span as it is seen from a key at one of its ends. Its seconds are negative for the past, and 0 for none.
type side struct {
	seconds float64
	way     r3.Vec // to its other end
}

// strain returns how far a motion at the key puts the second control point, where 1 is as far as it may go.
func (s side) strain(m motion) float64 {
	if s.seconds == 0 {
		return 0
	}
	point := geom.Along(r3.Scale(0.4*s.seconds, m.velocity), m.acceleration, s.seconds*s.seconds/20)
	squared := r3.Norm2(s.way)
	along := r3.Dot(point, s.way) / squared
	across := math.Sqrt(r3.Norm2(geom.Along(point, s.way, -along)) / squared)
	return max(along/reach, -along/behind, across/aside)
}

// curveAt returns the position's curve over the span that starts at the key with an index.
func curveAt(keys []Key, i int, from, to *knot) curve {
	seconds := keys[i+1].Time - keys[i].Time
	return newCurve(keys[i].Position.Vec(), keys[i+1].Position.Vec(), seconds, from.motion(keys, i), to.motion(keys, i+1))
}
