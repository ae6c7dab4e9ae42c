package session

import (
	"context"
	"path/filepath"
	"sync/atomic"

	"drone-sim/sim"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/music"
)

// speaker is opened when music is first wanted.
type speaker struct {
	asked   bool
	open    atomic.Pointer[music.Speaker]
	missing atomic.Bool
}

// loadMusic reads a WAV file in the background. An empty path ends the music.
func (s *Session) loadMusic(path string) {
	s.setMusic(nil)
	if path == "" {
		return
	}
	s.begin("Opening "+filepath.Base(path), func(context.Context, take.Progress) (func(), error) {
		track, err := music.Load(path)
		return func() {
			if err == nil && s.show.Playback.Music == path {
				s.setMusic(track)
				s.openSpeaker()
			}
		}, err
	})
}

func (s *Session) setMusic(track *music.Track) {
	s.deck(func(w *sim.World, p *player) {
		p.music = track
		if p.reel == nil && !p.busy {
			p.load(w, nil)
		}
	})
}

// openSpeaker does not wait, not even at the end of the session, since a sound system may never answer.
func (s *Session) openSpeaker() {
	if s.speaker.asked {
		return
	}
	s.speaker.asked = true
	go func() {
		speaker, err := music.OpenSpeaker()
		s.speaker.open.Store(speaker)
		s.speaker.missing.Store(err != nil)
	}()
}

// Silent reports whether music was wanted and no audio device was found.
func (s *Session) Silent() bool { return s.speaker.missing.Load() }
