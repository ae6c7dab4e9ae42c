package editor

import (
	"fmt"
	"path/filepath"
	"time"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/fit"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// PunchIn has the pilot fly the loaded sequence from its in point to its out point. The flight then replaces the keys
// of that span, or of the part that was flown, as one step.
func (e *Editor) PunchIn(now time.Time) error {
	q := e.Sequence()
	if q == nil || len(q.Shots) == 0 {
		return ErrNoSequence
	}
	if e.Document.Show().Lock {
		return show.ErrLocked
	}
	if drone := q.Drone - 1; drone != e.Flight.Selected() && !e.Transport.Recording() {
		e.Flight.Select(drone)
	}
	opened := e.Document.Opened()
	return e.Transport.RecordPass(now, func(p transport.Pass) error { return e.splice(p, opened) })
}

// splice fits a pass into its sequence in the background, unless another show has been opened since.
func (e *Editor) splice(p transport.Pass, opened int) error {
	kept := func(err error) error {
		return fmt.Errorf("no keys were made: %w. The flight is in %s", err, filepath.Base(p.Path))
	}
	q := e.Sequence()
	if e.Document.Opened() != opened || q == nil || q.Name != p.Sequence || len(q.Shots) == 0 {
		return kept(fmt.Errorf("the sequence %q is no longer open", p.Sequence))
	}
	setting := e.Transport.Setting()
	crossesCut := false // is set by the work, and read when that is done
	work := func(j *job.Job) (fit.Result, error) {
		flight, out, err := p.Read()
		if err != nil {
			return fit.Result{}, kept(err)
		}
		crossesCut = q.ShotAt(p.In) != q.ShotAt(out-sequence.LeastGap)
		made, err := fit.Splice(q, setting, fit.Pass{Motion: flight, In: p.In, Out: out}, j.Report)
		if err != nil {
			return made, kept(err)
		}
		return made, nil
	}
	job.Start(e.Jobs, "Making keys of "+filepath.Base(p.Path), work, func(made fit.Result) error {
		sameShow := e.Document.Opened() == opened
		if now := e.Sequence(); !sameShow || now == nil || !show.Equal(now, q) { // an edit made meanwhile must not be lost
			return e.splice(p, opened)
		}
		err := e.Change("Punch in", func(q *sequence.Sequence) error {
			q.Shots = made.Shots
			return nil
		})
		if err == nil {
			err = e.Rejoin()
		}
		if err != nil {
			return kept(err)
		}
		e.Select()
		e.Notices.Notify("The pass has %d keys.", made.Keys)
		if crossesCut {
			e.Notices.Warn("The camera now flies on through the cut in this span, as you flew it.")
		}
		return nil
	})
	return nil
}
