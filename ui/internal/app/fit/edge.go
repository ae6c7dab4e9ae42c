package fit

import (
	"slices"
	"sort"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// edge is where a span begins or ends in a shot.
type edge struct {
	key          sequence.Key   // the one that is there, or a new one on the old curve
	early, later []sequence.Key // the shot's others
	camera       *sequence.Camera
	target       sequence.Track // of the key; nil for none
}

func (e edge) upTo() []sequence.Key   { return append(slices.Clone(e.early), e.key) }
func (e edge) onward() []sequence.Key { return append([]sequence.Key{e.key}, e.later...) }

// edgeWithin returns the edge at a time. It is at one of the shot's keys if that is within a reach in seconds.
func edgeWithin(shot sequence.Shot, seconds, reach float64, in sequence.Setting) edge {
	keys := shot.Keys
	next := firstFrom(keys, seconds-reach)
	e := edge{camera: cameraOf(shot, in), early: keys[:next], later: keys[next:]}
	if next < len(keys) && keys[next].Time <= seconds+reach {
		e.key = keys[next]
		e.later = keys[next+1:]
	} else {
		e.key = keyOn(shot, seconds, in)
	}
	e.target = in.Tracks[e.key.LookAt]
	return e
}

// firstFrom returns the index of the first key that is not before a time, or else their number.
func firstFrom(keys []sequence.Key, seconds float64) int {
	return sort.Search(len(keys), func(i int) bool { return keys[i].Time >= seconds })
}

// keyOn returns a key with what a shot shows at a time.
func keyOn(shot sequence.Shot, seconds float64, in sequence.Setting) sequence.Key {
	next := firstFrom(shot.Keys, seconds)
	from := shot.Keys[max(next-1, 0)]
	to := shot.Keys[min(next, len(shot.Keys)-1)]
	start := from
	if from.LookAt != "" { // whose heading counts no turns
		start = to
	}

	// Walk there from a key, to count the turns on the way. A level copy has the angles without the lean.
	const steps = 256
	level := cameraOf(sequence.Shot{Mount: sim.MountLevel, Keys: shot.Keys}, in)
	v := valueOf(&start)
	for step := 0.0; step <= steps; step++ {
		v = v.next(level.At(geom.Lerp(start.Time, seconds, step/steps)))
	}
	if shot.Mount == sim.MountBanked && from.LookAt != to.LookAt { // the new key will lean fully, as this span does not
		shown := cameraOf(shot, in).At(seconds)
		v = v.next(shown).unbanked(shown.Velocity, in)
	}

	key := v.key(seconds)
	if from.LookAt == to.LookAt {
		key.LookAt = from.LookAt
	}
	if from.Position == to.Position { // a hold stays perfectly still
		key.Position = from.Position
	}
	return key
}
