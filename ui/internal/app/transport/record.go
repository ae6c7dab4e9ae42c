package transport

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/format/text"
)

// Dub is how a recording relates to the take in the deck.
type Dub int

// The kinds of recording.
const (
	Fresh   Dub = iota // a take of its own
	PunchIn            // one drone is flown from the playhead on, while the others play
	Refly              // one drone keeps its path, and its camera is live
)

// recorder is the transport's part that records.
type recorder struct {
	current *recording                // nil for none
	writing atomic.Pointer[recording] // outlasts current until the file is closed
	closing bool
	failure error // of a recording that ended early
}

// recording is a file that is being written.
type recording struct {
	*take.Recorder
	failed atomic.Bool
	told   string // the recorder's notice, as it was last shown

	dub    Dub
	over   *assets.Reel
	drone  int
	timed  bool     // it follows the playhead
	joinAt float64  // the playhead when it began
	pass   *passing // nil unless it is over a sequence

	awaitsMusic bool // which was still being read when it began
}

// Recording reports whether a take is being recorded.
func (t *Transport) Recording() bool { return t.recorder.current != nil }

// Recorded returns the seconds of that take so far, which are negative during a count-in.
func (t *Transport) Recorded() float64 {
	r := t.recorder.current
	return r.Seconds() - t.Wait - r.pass.lead(t.Time)
}

// Busy reports whether a recording relies on the playhead.
func (t *Transport) Busy() bool { return t.Recording() && t.recorder.current.timed }

// Reflying reports whether a camera is being recorded along a take's path.
func (t *Transport) Reflying() bool { return t.Recording() && t.recorder.current.dub == Refly }

// Record begins a new file in the takes folder. A punch-in or a refly is of the drone with an index.
func (t *Transport) Record(dub Dub, drone int, now time.Time) error {
	switch {
	case t.Recording():
		return ErrRecording
	case dub != Fresh && t.Reel == nil, dub == Refly && drone >= t.Reel.Drones():
		return errors.New("load a take that flies this drone first")
	}
	stem := "take"
	if dub != Fresh {
		stem = "pass"
	}
	r, err := t.create(t.newTakePath(stem), now)
	if err != nil {
		return err
	}
	r.dub = dub
	r.over = t.Reel
	r.drone = drone
	t.host.TakingOver()
	if t.Sequence != nil {
		r.awaitsMusic = t.leaveSequence()
	}
	t.do(func(w *sim.World, deck *take.Deck) {
		t.cue(w, deck, r)
		deck.Record(w, r.Recorder)
	})
	return nil
}

// leaveSequence unloads the sequence, and its music with it. It reports whether the show's music is now being read.
func (t *Transport) leaveSequence() bool {
	before := t.musicPath
	t.load(nil)
	return t.musicPath != before && t.musicPath != ""
}

// RecordTo records whatever happens from now on, played or flown, to a new file.
func (t *Transport) RecordTo(path string, now time.Time) error {
	r, err := t.create(path, now)
	if err == nil {
		t.do(func(w *sim.World, deck *take.Deck) { deck.Record(w, r.Recorder) })
	}
	return err
}

func (t *Transport) create(path string, now time.Time) (*recording, error) {
	var drones sim.Snapshot
	t.host.World.Do(func(w *sim.World) { w.Snapshot(&drones) })
	file, err := take.Record(path, &drones, t.timecodeAt(now))
	if err != nil {
		return nil, err
	}
	r := &recording{Recorder: file}
	t.recorder.current = r
	t.recorder.writing.Store(r)
	return r, nil
}

// cue sets the deck going for a recording. From a standstill there is a count-in.
func (t *Transport) cue(w *sim.World, deck *take.Deck, r *recording) {
	wait := t.settings.CountIn
	if r.dub == Fresh {
		t.insert(w, deck, nil)
		if t.Music == nil && !r.awaitsMusic {
			return
		}
	} else if deck.Playing {
		wait = 0
	}
	r.timed = true
	deck.Patient = true
	deck.Speed = 1
	deck.Loop = false
	deck.Play(w, wait)
	r.joinAt = deck.Time
	if r.dub == Refly {
		deck.Carry(r.drone)
	} else {
		w.Drone(r.drone).Release()
	}
}

// Flush hands the recording to the system, and with durable set to the disk. Any goroutine may call it.
func (t *Transport) Flush(durable bool) {
	if r := t.recorder.writing.Load(); r != nil && r.Flush(durable) != nil {
		r.failed.Store(true)
	}
}

// Seal ends the recording's file properly. Any goroutine may call it, when the program is about to end.
func (t *Transport) Seal() {
	if r := t.recorder.writing.Load(); r != nil {
		_ = r.Close() // which StopRecording calls again, and reports
	}
}

func (t *Transport) tickRecording() {
	r := t.recorder.current
	if r == nil {
		return
	}
	t.warnOfDisturbance(r)
	t.handOver(r)
	if r.failed.Load() || t.reachedOutPoint(r) {
		t.StopRecording()
	}
}

// warnOfDisturbance says once that another program has touched the file, and where the recording is now.
func (t *Transport) warnOfDisturbance(r *recording) {
	if notice := r.Notice(); notice != r.told {
		r.told = notice
		t.host.Notices.Warn("%s", notice)
	}
}

// reachedOutPoint reports whether a pass is complete. A punch-in on a take goes on past its end, and so does
// one for a drone that the take lacks.
func (t *Transport) reachedOutPoint(r *recording) bool {
	if !t.Ended || r.dub == Fresh {
		return false
	}
	if r.pass != nil {
		return true
	}
	_, end := t.Span()
	rejoins := t.Out < end && r.drone < r.over.Drones()
	return r.dub == Refly || rejoins
}

// StopRecording ends the file, and loads the result. A pass over a take is joined with it into a new one.
func (t *Transport) StopRecording() {
	r := t.recorder.current
	if r == nil {
		return
	}
	t.recorder.current = nil
	t.do(func(w *sim.World, deck *take.Deck) {
		deck.Record(w, nil)
		if r.timed {
			deck.Pause()
			deck.Patient = false
			deck.Loop = t.settings.Loop
		}
	})
	closeFile := func(*job.Job) (failure, _ error) {
		defer t.recorder.writing.CompareAndSwap(r, nil)
		return r.Close(), nil
	}
	job.Start(t.host.Jobs, "Saving "+filepath.Base(r.Path()), closeFile, func(failure error) error {
		if errors.Is(failure, take.ErrEmpty) {
			return failure
		}
		return t.recorded(r, failure)
	})
}

func (t *Transport) recorded(r *recording, failure error) error {
	t.shelf.outdate()
	t.warnOfDisturbance(r)
	if failure != nil {
		t.recorder.failure = fmt.Errorf("the recording ended early: %w", failure)
		t.host.Notices.Warn("%s What is left in the file plays.", text.Sentence(t.recorder.failure.Error()))
	} else {
		t.host.Notices.Notify("Recorded %s.", r.Path())
	}
	switch {
	case r.pass != nil && t.recorder.closing:
	case r.pass != nil:
		r.pass.Path = r.Path()
		return r.pass.done(r.pass.Pass)
	case r.dub != Fresh:
		t.derive(editStem(r.over), r.join)
	case failure == nil && t.Title() == "" && !t.recorder.closing:
		t.Open(r.Path(), false)
	}
	return nil
}

// join returns the take that was played with the pass in it.
func (r *recording) join() (*take.Take, error) {
	pass, _, err := take.Open(r.Path())
	if err != nil {
		return nil, err
	}
	return r.over.Punch(pass, r.drone, r.joinAt), nil
}

// Close stops any recording for good. Once the jobs have ended, [Transport.Failure] says how it went.
func (t *Transport) Close() {
	t.recorder.closing = true
	t.StopRecording()
}

// Failure returns the error of a recording that ended early, or nil.
func (t *Transport) Failure() error { return t.recorder.failure }
