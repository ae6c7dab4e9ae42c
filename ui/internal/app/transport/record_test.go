package transport_test

import (
	"os"
	"path/filepath"
	"testing"

	"drone-sim/sim"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// recordTruncated records a climb of 4 s, whose file is emptied half way.
func recordTruncated(t *testing.T, dub transport.Dub, name string) *apptest.App {
	a := withSweep(t)
	a.Must(a.Transport.Record(dub, 0, a.Now))
	fly(a, sim.Sticks{Throttle: 0.3}, 2)
	a.Transport.Flush(false)
	a.Must(os.Truncate(filepath.Join(a.TakesFolder(), name), 0))
	fly(a, sim.Sticks{Throttle: 0.3}, 1)
	a.Transport.Flush(false)
	fly(a, sim.Sticks{Throttle: 0.3}, 1)
	if !a.Said("The whole recording is in") {
		t.Errorf("while it records, the notices are %v", a.Notices.Shown())
	}
	a.Transport.StopRecording()
	a.Settle()
	a.Must(a.Transport.Failure())
	return a
}

func TestTheTakeThatIsLoadedIsTheOneThatWasKept(t *testing.T) {
	a := recordTruncated(t, transport.Fresh, "take-001.take")
	if _, end := a.Transport.Reel.Span(); a.Transport.Reel.Title() != "take-001-recovered-1" || end < 3.9 {
		t.Errorf("%s lasts %v s", a.Transport.Reel.Title(), end)
	}
}

func TestAPunchInJoinsThePassThatWasKept(t *testing.T) {
	a := recordTruncated(t, transport.PunchIn, "pass-001.take")
	if a.Transport.Reel.Title() != "sweep-edit-001" || poseAt(a, 0, 2.9).Position.Z < 6 {
		t.Errorf("%s is at %v; notices %v", a.Transport.Reel.Title(), poseAt(a, 0, 2.9).Position, a.Notices.Shown())
	}
}

func TestANewTakeIsFlownToTheShowsMusicAndNotToThatOfTheSequence(t *testing.T) {
	for _, name := range []string{"", "show.wav"} {
		a := startConcert(t)
		music := ""
		if name != "" {
			music = a.Path(name)
		}
		a.Must(a.Document.Edit("Music", func(s *show.Show) {
			s.Playback.Music = music
			s.Sequences[0].Music = a.Path("sequence.wav")
		}))
		a.Must(a.Transport.LoadSequence("q", true))
		a.Must(a.Transport.Record(transport.Fresh, 0, a.Now))
		if got := a.Transport.MusicPath(); got != music || a.Transport.Playing != (music != "") {
			t.Errorf("with %q for the show, the music is %q, and playing is %v", name, got, a.Transport.Playing)
		}
	}
}
