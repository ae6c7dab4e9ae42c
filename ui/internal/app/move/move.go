// Package move makes ready camera moves about a target, as ordinary keys.
package move

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// closest is how near a move may come to its target, in metres.
const closest = 0.2

// Move is a way to go about a target.
type Move interface {
	// Name is for a person.
	Name() string
	// way returns places at even steps from a start, which is the first. All are relative to the target.
	way(start r3.Vec) ([]r3.Vec, error)
}

// Keys returns a move that begins at a key and lasts some seconds, from rest to rest. Every key looks at the target,
// which has a name, and goes along with it.
func Keys(m Move, from sequence.Key, seconds float64, name string, target sequence.Track) ([]sequence.Key, error) {
	places, err := m.way(r3.Sub(from.Position.Vec(), target(from.Time)))
	if err != nil {
		return nil, err
	}
	// A span from rest or to rest takes half as long again, so that the pace between them is even.
	const ramp = 0.5
	spans := float64(len(places) - 1)
	if spans*10*sequence.LeastGap > seconds {
		return nil, fmt.Errorf("%v s is too short for this move", seconds)
	}
	keys := make([]sequence.Key, len(places))
	heading := from.Heading
	for i, place := range places {
		share := (float64(i) + ramp) / (spans + 2*ramp)
		if i == 0 || i == len(places)-1 {
			share = float64(i) / spans
		}
		at := from.Time + share*seconds
		if i > 0 {
			at = geom.Round(at, 3)
		}
		// The angles are for whoever takes the target off the key.
		angles := geom.Facing(r3.Scale(-1, place)).Degrees()
		heading += math.Remainder(angles[2]-heading, 360)
		keys[i] = sequence.Key{
			Time: at, Position: geom.XYZOf(r3.Add(target(at), place)).Round(4), LookAt: name,
			Heading: geom.Round(heading, 2), Tilt: geom.Round(-angles[1], 2), Roll: from.Roll, FOV: from.FOV,
		}
	}
	return keys, nil
}

var errNowhere = errors.New("with these values the camera would not move")

// Orbit goes round the target by some degrees, anticlockwise from above, and rises by some metres meanwhile.
type Orbit struct{ Degrees, Rise float64 }

// Name implements [Move].
func (Orbit) Name() string { return "Orbit" }

func (o Orbit) way(start r3.Vec) ([]r3.Vec, error) {
	const bulge, widest = 0.06, math.Pi / 8 // m of the arc over the line between two keys, and radians between them
	radius := geom.Length(geom.Flat(start))
	if radius < closest {
		return nil, errors.New("the camera is straight over or under the target; fly out to the side first")
	}
	if o.Degrees == 0 {
		return nil, errNowhere
	}
	turn := geom.Radians(o.Degrees)
	step := min(widest, math.Sqrt(8*bulge/radius))
	spans := max(4, math.Ceil(math.Abs(turn)/step))
	var places []r3.Vec
	for i := 0.0; i <= spans; i++ {
		place := geom.FromEuler(0, 0, turn*i/spans).Apply(start)
		place.Z += o.Rise * i / spans
		places = append(places, place)
	}
	return places, nil
}

// PushIn goes some metres straight toward the target, or away from it if they are negative.
type PushIn struct{ Distance float64 }

// Name implements [Move].
func (PushIn) Name() string { return "Push in" }

func (p PushIn) way(start r3.Vec) ([]r3.Vec, error) {
	away := geom.Length(start)
	if away < closest || away-p.Distance < closest {
		return nil, fmt.Errorf("the target is only %.1f m away; push in less", away)
	}
	if p.Distance == 0 {
		return nil, errNowhere
	}
	return []r3.Vec{start, r3.Scale(1-p.Distance/away, start)}, nil
}

// Crane goes some metres straight up, or down if they are negative.
type Crane struct{ Rise float64 }

// Name implements [Move].
func (Crane) Name() string { return "Crane" }

func (c Crane) way(start r3.Vec) ([]r3.Vec, error) {
	if c.Rise == 0 {
		return nil, errNowhere
	}
	return []r3.Vec{start, r3.Add(start, r3.Vec{Z: c.Rise})}, nil
}

// FlyBy goes in a straight line past the target, and as far beyond it. It passes some metres to the target's right,
// or to its left if they are negative, and rises by some metres meanwhile.
type FlyBy struct{ Distance, Rise float64 }

// Name implements [Move].
func (FlyBy) Name() string { return "Fly-by" }

func (f FlyBy) way(start r3.Vec) ([]r3.Vec, error) {
	const spans = 4
	toward := r3.Scale(-1, geom.Flat(start))
	away := geom.Length(toward)
	if away-math.Abs(f.Distance) < closest {
		return nil, fmt.Errorf("the target is only %.1f m away across the floor; pass closer, or start further off", away)
	}
	aside := math.Asin(f.Distance / away)
	whole := r3.Scale(2*math.Cos(aside), geom.FromEuler(0, 0, -aside).Apply(toward))
	whole.Z = f.Rise
	if geom.Length(geom.Along(start, whole, 0.5)) < closest {
		return nil, errors.New("the camera would fly through the target; pass further to its side")
	}
	var places []r3.Vec
	for i := 0.0; i <= spans; i++ {
		places = append(places, geom.Along(start, whole, i/spans))
	}
	return places, nil
}
