package editor

import (
	"fmt"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// AtEnd reports whether a key is the first or the last of its shot.
func (r Ref) AtEnd(q *sequence.Sequence) bool {
	return r.Key == 0 || r.Key == len(q.Shots[r.Shot].Keys)-1
}

// MarkerName returns the name of a marker, or else its number.
func MarkerName(q *sequence.Sequence, marker int) string {
	if name := q.Markers[marker].Name; name != "" {
		return name
	}
	return fmt.Sprint("marker ", marker+1)
}

// Retype gives the first of some keys new values, and the others the same change: they move with it in time and
// place, and take each other value that has changed. A key that loses its target keeps its aim.
func Retype(q *sequence.Sequence, keys []Ref, typed sequence.Key, in sequence.Setting) {
	old := *keys[0].In(q)
	for _, ref := range keys {
		key := ref.In(q)
		if key.LookAt != "" && old.LookAt != "" && typed.LookAt == "" {
			releaseAim(q, ref, in)
		}
		key.Time = moved(key.Time, old.Time, typed.Time)
		for axis := range key.Position {
			key.Position[axis] = moved(key.Position[axis], old.Position[axis], typed.Position[axis])
		}
		follow(&key.Heading, old.Heading, typed.Heading)
		follow(&key.Tilt, old.Tilt, typed.Tilt)
		follow(&key.Roll, old.Roll, typed.Roll)
		follow(&key.FOV, old.FOV, typed.FOV)
		follow(&key.LookAt, old.LookAt, typed.LookAt)
		follow(&key.Ease, old.Ease, typed.Ease)
		follow(&key.Corner, old.Corner, typed.Corner)
		if ref.AtEnd(q) {
			follow(&key.Moving, old.Moving, typed.Moving)
		}
	}
}

// releaseAim writes the aim at a key's target into its heading and tilt.
func releaseAim(q *sequence.Sequence, at Ref, in sequence.Setting) {
	key := at.In(q)
	alone := &sequence.Sequence{Shots: []sequence.Shot{{Keys: []sequence.Key{*key}}}}
	shown := KeyOf(key.Time, sequence.NewCamera(alone, in).At(key.Time))
	neighbour := q.Shots[at.Shot].Keys[max(at.Key-1, 0)]
	key.Heading = shifted(shown.Heading, geom.WholeTurns(shown.Heading, neighbour.Heading))
	key.Tilt = shown.Tilt
}

// moved returns a value plus the change of another, with no error of rounding where there is none to make.
func moved(value, from, to float64) float64 {
	switch {
	case from == to:
		return value
	case value == from:
		return to
	}
	return geom.Round(value+to-from, 6)
}

// follow sets a value if another has changed, even where the two were not the same.
func follow[T comparable](value *T, from, to T) {
	if from != to {
		*value = to
	}
}
