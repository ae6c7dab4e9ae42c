package sequence

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// freeFocus is how far ahead a camera looks when it has no target, in metres.
const freeFocus = 5

// span is the camera from one key to the next.
type span struct {
	start float64 // s
	curve curve

	heading, tilt, roll, fov angle
	gazes                    [2]gaze // of the first key and of the second, unless that is the same
	steady                   bool    // both keys look at one target
}

// angle is one of the camera's angles over a span, in radians.
type angle struct {
	start  float64
	change quintic
}

func (a *angle) at(share float64) float64 { return a.start + a.change.value(share) }

// set makes it the span that starts at the key with an index.
func (s *span) set(keys []Key, i int, tracks map[string]Track) {
	from, to := newKnot(keys, i), newKnot(keys, i+1)
	s.start = keys[i].Time
	s.curve = curveAt(keys, i, &from, &to)

	// The angles of the four keys that the span depends on.
	var near [4]angles
	for j := range near {
		near[j] = anglesOf(&keys[min(max(i-1+j, 0), len(keys)-1)], tracks)
	}
	for which, into := range [...]*angle{&s.heading, &s.tilt, &s.roll, &s.fov} {
		var changes [3]float64
		for j := range changes {
			changes[j] = near[j].changeTo(&near[j+1], which)
		}
		into.start = near[1].values[which]
		into.change = newQuintic(changes[1], s.curve.seconds, from.angle(changes, i-1, i), to.angle(changes, i-1, i+1))
	}
	s.setGazes(&keys[i], &keys[i+1], tracks)
}

// angles are a key's heading, tilt, roll and field of view, in radians.
type angles struct {
	values [4]float64
	looks  bool // the first two are those of its target
}

func anglesOf(k *Key, tracks map[string]Track) angles {
	a := angles{values: [4]float64{geom.Radians(k.Heading), geom.Radians(k.Tilt), geom.Radians(k.Roll), geom.Radians(k.FOV)}}
	if target := tracks[k.LookAt]; target != nil {
		a.looks = true
		a.values[0] = bearingAt(k, target)
		a.values[1] = tiltOf(r3.Sub(target(k.Time), k.Position.Vec()))
	}
	return a
}

// changeTo turns the short way to or from a target, whose heading counts no turns.
func (a *angles) changeTo(b *angles, which int) float64 {
	change := b.values[which] - a.values[which]
	if which == 0 && (a.looks || b.looks) {
		return geom.WrapAngle(change)
	}
	return change
}

func (s *span) setGazes(from, to *Key, tracks map[string]Track) {
	first, second := &s.gazes[0], &s.gazes[1]
	first.target = nil
	second.target = nil
	s.steady = tracks[from.LookAt] != nil && from.LookAt == to.LookAt
	if target := tracks[from.LookAt]; target != nil {
		first.follow(s, target, from, to)
	}
	if target := tracks[to.LookAt]; target != nil && !s.steady {
		second.follow(s, target, from, to)
		second.shift(second.last(), s.heading.at(1))
	}
}

// aimAt blends from one key's way of aiming to the other's. It also returns how free the aim is, from 0 on a target to 1.
func (s *span) aimAt(share float64, position r3.Vec) (a aim, freedom float64) {
	if s.steady {
		return s.gazes[0].at(s, share, position), 0
	}
	free := aim{heading: s.heading.at(share), tilt: s.tilt.at(share), yield: geom.Identity(), focus: freeFocus}
	ends := [2]aim{free, free}
	freedoms := [2]float64{1, 1}
	for i := range s.gazes {
		if g := &s.gazes[i]; g.target != nil {
			ends[i] = g.at(s, share, position)
			freedoms[i] = 0
		}
	}
	blend := geom.Smooth(share)
	return ends[0].toward(ends[1], blend), geom.Lerp(freedoms[0], freedoms[1], blend)
}
