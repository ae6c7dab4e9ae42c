package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/music"
	"drone-sim/ui/internal/app/show"
)

// Speeds are the accepted speeds of playback.
var Speeds = setting.Range{Min: 0.1, Max: 4, Unit: "×"}

var errRecording = errors.New("stop recording first")

// Playback is the state of the deck.
type Playback struct {
	take.Transport
	Reel       *Reel        // nil for none
	Music      *music.Track // nil for none
	Cues       dmx.Cues
	Violations []take.Violation
	Checking   bool // the violations are not known yet
}

// Span returns the times that the take and the music cover.
func (p *Playback) Span() (start, end float64) {
	if p.Reel != nil {
		start, end = p.Reel.Span()
	}
	if p.Music != nil {
		start, end = 0, max(end, p.Music.Length())
	}
	return start, max(end, p.Time)
}

// check is what a list of violations was found for.
type check struct {
	reel   *Reel
	safety take.Safety
	bounds r3.Box
}

func (s *Session) deck(f func(*sim.World, *player)) {
	s.world.Do(func(w *sim.World) { f(w, &s.player) })
}

// drive is deck for a control that would upset a recording which follows the playhead.
func (s *Session) drive(f func(*sim.World, *player)) {
	busy := false
	s.deck(func(w *sim.World, p *player) {
		busy = p.busy
		if !busy {
			f(w, p)
		}
	})
	s.readDeck()
	if busy {
		s.Confirm("Stop recording first")
	}
}

func (s *Session) readDeck() {
	s.deck(func(_ *sim.World, p *player) {
		s.Playback.Transport = p.Transport
		s.Playback.Reel = p.reel
		s.Playback.Music = p.music
	})
}

// OpenTake reads a take in the background and loads it. With play set, it then plays.
func (s *Session) OpenTake(path string, play bool) {
	s.begin("Opening "+filepath.Base(path), func(context.Context, take.Progress) (func(), error) {
		t, notice, err := take.Open(path)
		if err != nil {
			return nil, err
		}
		return func() {
			if notice != "" {
				s.Warn("%s", notice)
			}
			if err := s.Load(&Reel{t, path}); err != nil {
				s.Warn("Cannot load %s: %v.", filepath.Base(path), err)
			} else if play {
				s.playPause()
			}
		}, nil
	})
}

// Load puts a take in the deck, or none for nil. The drones stay with their pilots until it is played.
func (s *Session) Load(reel *Reel) error {
	if s.recording != nil {
		return errRecording
	}
	s.adoptZoom()
	s.drive(func(w *sim.World, p *player) { p.load(w, reel) })
	s.fitFleet()
	return nil
}

// fitFleet adds drones for as long as a take needs them. They are not stored with the show.
func (s *Session) fitFleet() {
	own, needed := s.show.Fleet.Count-s.extraDrones, 0
	for _, reel := range append(slices.Clone(s.list), s.Playback.Reel) {
		if reel != nil {
			needed = max(needed, reel.Drones())
		}
	}
	next, err := s.show.Clone(), ErrLocked
	next.Fleet.Count = max(own, needed)
	if next.Fleet.Count == s.show.Fleet.Count {
		return
	}
	if s.recording != nil {
		err = errRecording
	} else if !s.show.Lock {
		err = s.apply(next)
	}
	if err == nil {
		s.extraDrones = next.Fleet.Count - own
	} else if needed > s.show.Fleet.Count {
		s.Warn("Only %d of a take's %d drones will play: %v.", s.show.Fleet.Count, needed, err)
	}
}

func (s *Session) playPause() {
	if s.Playback.Reel == nil && s.Playback.Music == nil {
		s.Confirm("No take is loaded")
		return
	}
	s.drive(func(w *sim.World, p *player) {
		switch {
		case p.Playing:
			p.Pause()
		case p.Time <= p.In || p.Time >= p.Out:
			p.Play(w, p.lead())
		default:
			p.Play(w, 0)
		}
	})
}

// Seek moves the playhead, and gives the drones to the take.
func (s *Session) Seek(seconds float64) {
	s.drive(func(w *sim.World, p *player) { p.Cue(w, seconds) })
}

// SetRange sets the in and out points, as near as the take and the music allow.
func (s *Session) SetRange(in, out float64) error {
	start, end := s.Playback.Span()
	in, out = geom.Clamp(in, start, end), geom.Clamp(out, start, end)
	if in >= out {
		return errors.New("the in point must come before the out point")
	}
	s.drive(func(_ *sim.World, p *player) {
		p.In = in
		p.Out = out
	})
	return nil
}

// SetSpeed sets the speed of playback.
func (s *Session) SetSpeed(speed float64) {
	s.drive(func(_ *sim.World, p *player) { p.Speed = geom.Clamp(speed, Speeds.Min, Speeds.Max) })
}

// followPlayback brings the deck and the files that it needs in line with the show.
func (s *Session) followPlayback(before show.Playback) {
	now := s.show.Playback
	s.deck(func(_ *sim.World, p *player) {
		p.settings = now
		if now.Loop != before.Loop && !p.busy {
			p.Loop = now.Loop
		}
	})
	if now.Music != before.Music {
		s.loadMusic(now.Music)
	}
	if !slices.Equal(now.Takes, before.Takes) {
		s.loadList(now.Takes)
	}
}

// loadList reads the show's takes beforehand, so that each is ready on its cue.
func (s *Session) loadList(paths []string) {
	known := s.list
	s.begin("Opening the show's takes", func(context.Context, take.Progress) (func(), error) {
		list, problems := make([]*Reel, len(paths)), []string(nil)
		for i, path := range paths {
			if at := slices.IndexFunc(known, func(r *Reel) bool { return r != nil && r.Path == path }); at >= 0 {
				list[i] = known[at]
			} else if t, notice, err := take.Open(path); err != nil {
				problems = append(problems, fmt.Sprintf("Take %d cannot play: %v.", i+1, err))
			} else {
				list[i] = &Reel{t, path}
				if notice != "" {
					problems = append(problems, notice)
				}
			}
		}
		return func() {
			if slices.Equal(paths, s.show.Playback.Takes) {
				s.setList(list, problems)
			}
		}, nil
	})
}

func (s *Session) setList(list []*Reel, problems []string) {
	for _, problem := range problems {
		s.Warn("%s", problem)
	}
	s.list = list
	s.fitFleet()
	s.deck(func(_ *sim.World, p *player) { p.list = list })
}

// tickPlayback reads the deck, and tells of a console that comes or goes.
func (s *Session) tickPlayback() {
	s.readDeck()
	before, cues := s.Playback.Cues, s.stream.Cues(s.now)
	s.Playback.Cues = cues
	switch {
	case cues.Fault != before.Fault && cues.Fault != "":
		s.Warn("Cannot listen for cues: %s.", cues.Fault)
	case cues.Console == before.Console:
	case cues.Console != "":
		s.Notify("The console %q runs playback.", cues.Console)
	case s.show.Inputs.Console:
		s.Warn("The console is lost. Holding still.")
	}
	s.checkTake()
}

// checkTake looks for violations anew when the take, the limits or the stage have changed.
func (s *Session) checkTake() {
	wanted := check{s.Playback.Reel, s.show.Safety, s.show.Stage.Bounds()}
	if wanted == s.checked {
		return
	}
	if s.checker != nil {
		s.checker.Cancel()
	}
	s.checked = wanted
	s.Playback.Violations = nil
	s.Playback.Checking = wanted.reel != nil
	if wanted.reel == nil {
		return
	}
	s.checker = s.begin("", func(ctx context.Context, _ take.Progress) (func(), error) {
		found := wanted.safety.Check(ctx, wanted.reel.Take, wanted.bounds)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return func() {
			if s.checked == wanted {
				s.Playback.Violations, s.Playback.Checking = found, false
			}
		}, nil
	})
}
