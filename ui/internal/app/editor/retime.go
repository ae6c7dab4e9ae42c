package editor

import (
	"fmt"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// Retime gives the selection an even, smooth pace between its ends, in each of its shots. With fewer than three keys
// selected, it retimes the whole shot: theirs, or else the one at the playhead.
func (e *Editor) Retime() error {
	q := e.Sequence()
	if q == nil || len(q.Shots) == 0 {
		return ErrNoSequence
	}
	ranges := e.retimed(q)
	if len(ranges) == 0 {
		e.Notices.Confirm("There is no key between the ends to retime")
		return nil
	}
	count := 0
	err := e.Change("Retime", func(q *sequence.Sequence) error {
		for _, r := range ranges {
			keys := q.Shots[r.shot].Keys
			q.Even(keys, r.first, r.last, e.Transport.Setting())
			roundInner(keys[r.first : r.last+1])
			count += r.last - r.first + 1
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("cannot retime: %w", err)
	}
	e.Notices.Confirm("Retimed %d keys", count)
	return nil
}

// keyRange is the keys of a shot from one index to another.
type keyRange struct{ shot, first, last int }

// retimed returns the ranges to retime. Each has a key between its ends.
func (e *Editor) retimed(q *sequence.Sequence) (ranges []keyRange) {
	selection := e.Selection()
	if len(selection) < 3 {
		shot := q.ShotAt(e.Transport.Time)
		if len(selection) > 0 {
			shot = selection[0].Shot
		}
		selection = []Ref{{shot, 0}, {shot, len(q.Shots[shot].Keys) - 1}}
	}
	first := selection[0]
	for i, key := range selection {
		if i+1 < len(selection) && selection[i+1].Shot == key.Shot {
			continue
		}
		if key.Key-first.Key >= 2 {
			ranges = append(ranges, keyRange{key.Shot, first.Key, key.Key})
		}
		first = selection[min(i+1, len(selection)-1)]
	}
	return ranges
}

// roundInner rounds to milliseconds the times between the first key and the last, where there is room.
func roundInner(keys []sequence.Key) {
	const room = 2 * sequence.LeastGap
	for i := 1; i < len(keys)-1; i++ {
		if min(keys[i].Time-keys[i-1].Time, keys[i+1].Time-keys[i].Time) > room {
			keys[i].Time = geom.Round(keys[i].Time, 3)
		}
	}
}
