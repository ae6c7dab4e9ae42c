package session

import (
	"errors"
	"io"
	"testing"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// startInOpenAir starts a session as --api does, with its home on the floor.
func startInOpenAir(t *testing.T, locked bool) *Session {
	flags := func(s *show.Show, _ show.File) error {
		s.Output.SACN.On = false
		s.Stage.Open = true
		s.Stage.Home = &sim.Place{}
		s.Lock = locked
		return nil
	}
	s, err := New(Options{
		Assets: &assets.Library{}, Show: show.Default(), ConfigDir: t.TempDir(), Log: io.Discard,
		Unhurried: true, Muted: true,
		Trackers: &dmx.TrackerReceiver{},
		Prepare:  func(*sim.World) (bool, error) { return false, nil },
		Override: flags,
	}, time.Now().Add(time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (s *Session) bodiesAndHome() (bodies int, height float64) {
	s.world.Do(func(w *sim.World) { bodies, height = len(w.Scene().Bodies), w.Settings().Stage.Home.Position[2] })
	return bodies, height
}

func TestALevelOutlastsEditsAndIsNoPartOfTheDocument(t *testing.T) {
	s := startInOpenAir(t, false)
	document := s.Document.Show()
	if err := s.loadLevel(t.Context(), "concert"); err != nil || s.Document.Show() != document {
		t.Fatalf("it gave %v, or changed the document", err)
	}
	if err := s.Document.Edit("Wind", func(next *show.Show) { next.Wind.Steady[0] = 1 }); err != nil {
		t.Fatal(err)
	}
	if bodies, height := s.bodiesAndHome(); bodies == 0 || height < 0.5 {
		t.Errorf("there are %d bodies, and home is %v m up, not on the deck", bodies, height)
	}
	race, err := new(assets.Library).Scene("race")
	if err := errors.Join(err, s.Document.Edit("Scene", race)); err != nil || s.live.show.Scene.Name != "race" {
		t.Errorf("choosing a scene gives %q and %v", s.live.show.Scene.Name, err)
	}
}

func TestTheLockRefusesALevel(t *testing.T) {
	s := startInOpenAir(t, true)
	err := s.loadLevel(t.Context(), "concert")
	if bodies, _ := s.bodiesAndHome(); !errors.Is(err, show.ErrLocked) || bodies > 0 {
		t.Errorf("it gave %v, and %d bodies", err, bodies)
	}
}
