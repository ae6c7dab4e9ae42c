package transport

import (
	"cmp"
	"path/filepath"
	"sync/atomic"
	"time"

	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/music"
	"drone-sim/ui/internal/format/audio"
)

// speaker is opened when music is first wanted.
type speaker struct {
	asked   bool
	device  atomic.Pointer[music.Speaker]
	missing atomic.Bool
}

// open does not wait, not even at the end of the session, since a sound system may never answer.
func (s *speaker) open() {
	if s.asked {
		return
	}
	s.asked = true
	go func() {
		device, err := music.OpenSpeaker()
		s.device.Store(device)
		s.missing.Store(err != nil)
	}()
}

func (s *speaker) follow(head music.Playhead, delay time.Duration) {
	if device := s.device.Load(); device != nil {
		device.Follow(head, delay)
	}
}

// Silent reports whether music was wanted and no audio device was found.
func (t *Transport) Silent() bool { return t.speaker.missing.Load() }

// followMusic reads the loaded sequence's music in the background, or else the show's.
func (t *Transport) followMusic() {
	path := t.settings.Music
	if t.Sequence != nil {
		path = cmp.Or(t.Sequence.Music, path)
	}
	if path == t.musicPath {
		return
	}
	t.musicPath = path
	t.setMusic(nil)
	t.OpenMusic()
}

// MusicPath returns the file of the music that is wanted, or nothing.
func (t *Transport) MusicPath() string { return t.musicPath }

// ReadingMusic reports whether that file is still being read.
func (t *Transport) ReadingMusic() bool { return t.musicJob != nil && t.musicJob.Context.Err() == nil }

// OpenMusic reads that file in the background, and gives up any that is being read.
func (t *Transport) OpenMusic() {
	if t.musicJob != nil {
		t.musicJob.Cancel()
	}
	path := t.musicPath
	if path == "" {
		return
	}
	read := func(j *job.Job) (*audio.Track, error) { return t.host.Assets.Track(path, j.Report) }
	t.musicJob = job.Start(t.host.Jobs, "Opening "+filepath.Base(path), read, func(track *audio.Track) error {
		if t.musicPath != path {
			return nil
		}
		if track.Notice != "" {
			t.host.Notices.Warn("%s", track.Notice)
		}
		t.setMusic(track)
		if !t.host.Muted {
			t.speaker.open()
		}
		return nil
	})
}

// Heard returns the time in the music that comes from the speaker now, which is the delay behind the playhead.
func (t *Transport) Heard() float64 { return t.Time - t.delay().Seconds()*t.playhead().Rate }

func (t *Transport) delay() time.Duration {
	return time.Duration(t.settings.Delay * float64(time.Millisecond))
}

func (t *Transport) setMusic(track *audio.Track) {
	t.Music = track
	if t.Sequence != nil {
		t.do(t.stage)
	} else if t.Reel == nil && !t.Busy() {
		t.load(nil) // for the music's length
	}
}

// playhead returns what the speaker should play.
func (t *Transport) playhead() music.Playhead {
	head := music.Playhead{Time: t.Time, Wait: t.Wait, CountIn: t.settings.CountIn}
	if t.Music != nil {
		head.Track = t.Music
	}
	if t.Loop && !t.Chasing {
		head.In = t.In
		head.Out = t.Out
	}
	switch {
	case !t.Playing:
	case !t.Chasing:
		head.Rate = t.Speed
	case t.Rate > 0:
		head.Rate = 1
	}
	return head
}
