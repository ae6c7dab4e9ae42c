package editor

import (
	"fmt"
	"math"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/move"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// Placing says how a ready move goes into the sequence.
type Placing struct {
	Target  string
	Seconds float64
	GoOn    bool // from the last key before the playhead, in its shot; or else as a new shot, from where the camera is
}

// AddMove puts a ready move at the playhead, selects its keys, and moves the playhead to its end, where the next
// can follow. With no sequence loaded it begins one. It never replaces a key that is in its way.
func (e *Editor) AddMove(m move.Move, p Placing) error {
	if e.Transport.Recording() {
		return transport.ErrRecording
	}
	if err := sequence.CheckTarget("target", p.Target, e.Document.Show().Targets); err != nil {
		return err
	}
	if err := e.begin(); err != nil {
		return err
	}
	start := KeyOf(geom.Round(e.Transport.Time, 3), e.shown())
	var first, last Ref
	err := e.Change(m.Name(), func(q *sequence.Sequence) (err error) {
		if first, err = startMove(q, start, p); err != nil {
			return err
		}
		from := first.In(q)
		seconds := ontoBeat(q, from.Time+p.Seconds) - from.Time
		keys, err := move.Keys(m, *from, seconds, p.Target, e.Transport.Tracks[p.Target])
		if err != nil {
			return err
		}
		shot := &q.Shots[first.Shot]
		if p.GoOn && first.Key > 0 {
			from.Corner = from.Corner || !from.Moving // it was at rest as the last key, and the way there must not change
			from.Moving = false
		} else {
			*from = keys[0]
		}
		shot.Keys = append(shot.Keys, keys[1:]...)
		last = Ref{first.Shot, len(shot.Keys) - 1}
		return nil
	})
	if err != nil {
		return err
	}
	var added []Ref
	for key := first.Key; key <= last.Key; key++ {
		added = append(added, Ref{first.Shot, key})
	}
	e.Select(added...)
	e.Notices.Confirm("%s: %d keys", m.Name(), len(added))
	if err := e.Transport.Pause(); err != nil {
		return err
	}
	return e.Transport.Seek(last.In(e.Sequence()).Time)
}

// ontoBeat returns the beat that a time misses only by rounding, so that a chain of moves does not drift off the bars.
func ontoBeat(q *sequence.Sequence, seconds float64) float64 {
	if q.Tempo == 0 {
		return seconds
	}
	if off := math.Remainder(seconds-q.FirstBeat, 60/q.Tempo); math.Abs(off) < 2*sequence.LeastGap {
		return seconds - off
	}
	return seconds
}

// startMove returns the key at which a move begins, as the last of its shot. It adds that key if need be.
func startMove(q *sequence.Sequence, start sequence.Key, p Placing) (Ref, error) {
	// Those that cut in later must leave room.
	next := slices.IndexFunc(q.Shots, func(s sequence.Shot) bool { return s.Start() > start.Time+atKey })
	if next < 0 {
		next = len(q.Shots)
	} else if room := q.Shots[next].Start() - start.Time; room < p.Seconds-sequence.LeastGap/2 {
		return Ref{}, fmt.Errorf("%s cuts in after %.2f s; make the move shorter, or move that shot", ShotName(q, next), room)
	}
	if next == 0 {
		return addShot(q, 0, sim.MountLevel, start), nil
	}
	shot := &q.Shots[next-1]
	last := Ref{next - 1, len(shot.Keys) - 1}
	if shot.End() > start.Time+atKey {
		return Ref{}, fmt.Errorf("%s has keys until %.2f s; put the playhead there or later",
			ShotName(q, last.Shot), shot.End())
	}
	atLast := start.Time-shot.End() <= atKey
	if atLast {
		start.Time = shot.End()
	}
	switch {
	case atLast && p.GoOn:
		return last, nil
	case p.GoOn: // after a hold
		held := *last.In(q)
		held.Time = start.Time
		shot.Keys = append(shot.Keys, held)
		return Ref{last.Shot, last.Key + 1}, nil
	case atLast && last.Key == 0: // a shot of one key, which would never show
		shot.Keys[0] = start
		return last, nil
	}
	return addShot(q, next, shot.Mount, start), nil
}

// AddTargetAhead gives the show a target at the point that the camera looks at, and returns its name.
func (e *Editor) AddTargetAhead() (string, error) {
	target := sequence.Target{Name: e.Document.Show().FreeTargetName(), Position: new(e.Flight.Ahead())}
	return target.Name, e.Document.Edit("Add a target", func(s *show.Show) { s.Targets = append(s.Targets, target) })
}
