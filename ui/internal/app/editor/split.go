package editor

import (
	"errors"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/fit"
)

// SplitShot cuts the shot at the playhead in two, and selects the first key of the second.
func (e *Editor) SplitShot() error {
	q, err := e.keyed()
	if err != nil {
		return err
	}
	at := e.here()
	if shot := q.Shots[q.ShotAt(at)]; at <= shot.Start() || at >= shot.End() {
		return errors.New("put the playhead between a shot's first key and its last")
	}
	var first Ref
	var off fit.Deviation
	err = e.Change("Split a shot", func(q *sequence.Sequence) error {
		first, off = split(q, at, e.Transport.Setting())
		return nil
	})
	if err != nil {
		return err
	}
	e.Select(first)
	e.Notices.Confirm("Split, at most %v off. Keys added: %d", off, countKeys(e.Sequence())-countKeys(q))
	return nil
}

// split is [halve] that keeps the curve. It returns the first key of the second shot, and how far the curve has moved.
func split(q *sequence.Sequence, seconds float64, in sequence.Setting) (Ref, fit.Deviation) {
	first, old := halve(q, seconds, in)
	return first, keepHalves(q.Shots[first.Shot-1:first.Shot+1], old, first.In(q).Time, in)
}

// halve cuts a shot in two at a time between its first key and its last. It returns the first key of the second, and
// the shot as it was.
func halve(q *sequence.Sequence, seconds float64, in sequence.Setting) (first Ref, old sequence.Shot) {
	at, exact := KeyAt(q, seconds)
	seconds = geom.Round(seconds, 3)
	if exact {
		seconds = at.In(q).Time
	}
	old = q.Shots[at.Shot]
	early, later := fit.Split(old, seconds, in)
	q.Shots = slices.Replace(q.Shots, at.Shot, at.Shot+1, early, later)
	return Ref{Shot: at.Shot + 1}, old
}

func keepHalves(halves []sequence.Shot, old sequence.Shot, cut float64, in sequence.Setting) (off fit.Deviation) {
	for i := range halves {
		off = off.Or(fit.Keep(&halves[i], old, cut, in))
	}
	return off
}
