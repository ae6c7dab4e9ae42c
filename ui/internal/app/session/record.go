package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/format/text"
)

// Dub is how a recording relates to the take in the deck.
type Dub int

// The kinds of recording.
const (
	Fresh   Dub = iota // a take of its own
	PunchIn            // the chosen drone is flown from the playhead on, while the others play
	Refly              // the chosen drone keeps its path, and its camera is live
)

// recording is a file that is being written.
type recording struct {
	*take.Recorder
	path    string
	failure atomic.Bool

	dub   Dub
	over  *Reel
	drone int
	at    float64 // the playhead when it began
}

// Recording returns the seconds recorded so far, which are negative during a count-in.
func (s *Session) Recording() (seconds float64, on bool) {
	if s.recording == nil {
		return 0, false
	}
	return s.recording.Seconds() - s.Playback.Wait, true
}

// TakesFolder returns where new takes go: beside the show file if there is one.
func (s *Session) TakesFolder() string {
	if path := s.showPath(); path != "" {
		return filepath.Join(filepath.Dir(path), "takes")
	}
	return s.configPath("takes")
}

// newTakePath returns a name in the takes folder that is free: stem-001.take, or with a higher number.
func (s *Session) newTakePath(stem string) string {
	_ = os.MkdirAll(s.TakesFolder(), 0o777) // creating the file says what is wrong
	return files.FreeName(func(number int) string {
		return filepath.Join(s.TakesFolder(), fmt.Sprintf("%s-%03d.take", stem, number))
	})
}

// toggleRecording punches in if a take is under way, and else records a new one.
func (s *Session) toggleRecording() {
	var err error
	switch p := &s.Playback; {
	case s.recording != nil:
		s.StopRecording()
	case p.Reel != nil && !p.Ended && (p.Playing || s.Snapshot.Drones[0].Replayed):
		err = s.Record(PunchIn)
	default:
		err = s.Record(Fresh)
	}
	if err != nil {
		s.Warn("Cannot record: %v.", err)
	}
}

// Record begins a new file in the takes folder.
func (s *Session) Record(dub Dub) error {
	stem, reel := "take", s.Playback.Reel
	switch {
	case s.recording != nil:
		return errRecording
	case dub == Refly && (reel == nil || s.selected >= reel.Drones()), dub == PunchIn && reel == nil:
		return errors.New("load a take that flies this drone first")
	case dub != Fresh:
		stem = "pass"
	}
	var now sim.Snapshot
	s.world.Do(func(w *sim.World) { w.Snapshot(&now) })
	r, err := s.newRecording(s.newTakePath(stem), &now)
	if err != nil {
		return err
	}
	r.dub, r.over, r.drone = dub, reel, s.selected
	s.adoptZoom()
	s.deck(func(w *sim.World, p *player) {
		r.cue(w, p)
		s.startRecording(w, r)
	})
	s.readDeck()
	return nil
}

func (s *Session) newRecording(path string, now *sim.Snapshot) (*recording, error) {
	timecode := 0.0
	if cues := s.Playback.Cues; cues.Running && s.now.Sub(cues.Heard) < time.Second {
		timecode = max(0, cues.Timecode+s.now.Sub(cues.Heard).Seconds()-s.show.Playback.Offset)
	}
	recorder, err := take.Record(path, now, timecode)
	return &recording{Recorder: recorder, path: path}, err
}

// cue sets the deck going for the recording. From a standstill there is a count-in.
func (r *recording) cue(w *sim.World, p *player) {
	wait := p.settings.CountIn
	if r.dub == Fresh {
		p.load(w, nil)
		if p.music == nil {
			return
		}
	} else if p.Playing {
		wait = 0
	}
	p.Speed, p.Loop, p.busy = 1, false, true
	p.Play(w, wait)
	r.at = p.Time
	if r.dub == Refly {
		p.Carry(r.drone)
	} else {
		w.Drone(r.drone).Release()
	}
}

func (s *Session) startRecording(w *sim.World, r *recording) {
	s.recording = r
	s.player.Record(w, r.Recorder)
	s.writing.Store(r)
}

// flushRecording runs twice a second on a goroutine of its own.
func (s *Session) flushRecording(durable bool) {
	if r := s.writing.Load(); r != nil && r.Flush(durable) != nil {
		r.failure.Store(true)
	}
}

// tickRecording ends a recording that has failed, or that has reached its out point.
func (s *Session) tickRecording() {
	r, p := s.recording, &s.Playback
	if r == nil {
		return
	}
	if _, end := p.Span(); r.failure.Load() || p.Ended && (r.dub == Refly || r.dub == PunchIn && p.Out < end && r.drone < r.over.Drones()) {
		s.StopRecording()
	}
}

// StopRecording ends the file, and loads the result. A pass over a take is joined with it into a new one.
func (s *Session) StopRecording() {
	r := s.recording
	if r == nil {
		return
	}
	s.deck(func(w *sim.World, p *player) {
		p.Record(w, nil)
		if p.busy {
			p.Pause()
			p.busy, p.Loop = false, p.settings.Loop
		}
	})
	s.recording = nil
	s.begin("Saving "+filepath.Base(r.path), func(context.Context, take.Progress) (func(), error) {
		failure := r.Close()
		s.writing.CompareAndSwap(r, nil)
		if errors.Is(failure, take.ErrEmpty) {
			return nil, failure
		}
		return func() { s.recorded(r, failure) }, nil
	})
}

func (s *Session) recorded(r *recording, failure error) {
	if failure != nil {
		s.failure = fmt.Errorf("the recording ended early: %w", failure)
		s.Warn("%s What was written before plays.", text.Sentence(s.failure.Error()))
	} else {
		s.Notify("Recorded %s.", r.path)
	}
	if r.dub != Fresh {
		s.derive(r.over.editStem(), func() (*take.Take, error) {
			pass, _, err := take.Open(r.path)
			if err != nil {
				return nil, err
			}
			return r.over.Punch(pass, r.drone, r.at), nil
		})
	} else if !s.closing && s.Playback.Reel == nil && failure == nil {
		s.OpenTake(r.path, false)
	}
}
