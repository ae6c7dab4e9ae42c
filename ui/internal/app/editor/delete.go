package editor

import (
	"drone-sim/sim/sequence"
)

// Delete deletes the selected keys or marker. With ripple, the next key takes the place of those that have gone.
func (e *Editor) Delete() error {
	if e.Marker() >= 0 {
		return e.deleteMarker()
	}
	keys := e.Selection()
	if len(keys) == 0 {
		return errNoSelection
	}
	before := e.Sequence()
	err := e.Change("Delete keys", func(q *sequence.Sequence) error {
		if e.Ripple {
			closeGaps(q, keys)
		}
		q.Shots = shotsWith(q, func(r Ref) bool { return !r.among(keys) })
		settle(q)
		return nil
	})
	if err == nil {
		e.Select()
		e.tellOfMovingTargets(before)
	}
	return err
}

// gap is the time from a key that goes to the next key, in seconds.
type gap struct{ from, to float64 }

// closeGaps brings the markers and the keys that stay forward, by the time that the keys before them took which go.
func closeGaps(q *sequence.Sequence, going []Ref) {
	var gaps []gap
	var closed, before float64 // s
	afterGap := false
	for ref, key := range allKeys(q) {
		if afterGap {
			closed += key.Time - before
			gaps = append(gaps, gap{before, key.Time})
		}
		before = key.Time
		afterGap = ref.among(going)
		key.Time = max(0, shifted(key.Time, -closed))
	}
	carryMarkers(q, func(seconds float64) (by float64) {
		for _, g := range gaps {
			by -= min(max(seconds, g.from), g.to) - g.from
		}
		return by
	})
}

// shotsWith returns copies of the shots with only some of their keys. It leaves out a shot that would never show:
// one with no key, or with one key at the very cut to the next.
func shotsWith(q *sequence.Sequence, keeps func(Ref) bool) (shots []sequence.Shot) {
	for i, shot := range q.Shots {
		shot.Keys = nil
		for j, key := range q.Shots[i].Keys {
			if keeps(Ref{i, j}) {
				shot.Keys = append(shot.Keys, key)
			}
		}
		if len(shot.Keys) == 0 {
			continue
		}
		if last := len(shots) - 1; last >= 0 && shot.Start()-shots[last].Start() < sequence.LeastGap/2 {
			shots = shots[:last]
		}
		shots = append(shots, shot)
	}
	return shots
}

// settle moves on each key that rounding has left too near to the one before.
func settle(q *sequence.Sequence) {
	before := 0.0
	for ref, key := range allKeys(q) {
		key.Time = notBefore(key.Time, before, leastGap(q, ref))
		before = key.Time
	}
}

// delay moves a key and all that follow it on by some seconds.
func delay(q *sequence.Sequence, first Ref, seconds float64) {
	for ref, key := range allKeys(q) {
		if ref.Compare(first) >= 0 {
			key.Time = shifted(key.Time, seconds)
		}
	}
}
