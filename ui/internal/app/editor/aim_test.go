package editor_test

import (
	"math"
	"testing"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

func lookElsewhere(a *apptest.App) {
	a.Must(a.Document.Edit("Look", func(s *show.Show) {
		s.Camera.Look = true
		s.Camera.LookAt = geom.XYZ{-9, -9, 0}
	}))
}

func TestTakingOverKeepsThePictureWhateverTheLiveCameraLookedAt(t *testing.T) {
	for name, takeOver := range map[string]func(*apptest.App){
		"take over": func(a *apptest.App) { a.Flight.TakeOver() },
		"stop":      func(a *apptest.App) { a.Flight.Stop() },
		"record":    func(a *apptest.App) { a.Must(a.Transport.Record(transport.Fresh, 0, a.Now)) },
	} {
		for seconds, target := range map[float64]string{0: "", 2: "", 4: "singer", 6: "singer"} {
			a := withOpening(t)
			a.Must(a.Transport.Seek(1))
			lookElsewhere(a)
			a.Must(a.Transport.Seek(seconds))
			a.Fly(input.Command{}, 0.2)
			shown := a.Flight.Drone().Camera.Attitude
			takeOver(a)
			turned := 0.0
			for range 30 {
				a.Fly(input.Command{}, 0.05)
				turned = max(turned, geom.Degrees(a.Flight.Drone().Camera.Attitude.AngleTo(shown)))
			}
			if a.Flight.Drone().Replayed || turned > 0.5 || a.Flight.LookedAt() != target {
				t.Errorf("%s at %v s: it turns by %.1f°, and looks at %q", name, seconds, turned, a.Flight.LookedAt())
			}
		}
	}
}

func TestALookAtChosenJustBeforeTakingOverStands(t *testing.T) {
	a := withOpening(t)
	a.Must(a.Transport.Seek(2))
	a.Fly(input.Command{}, 0.2)
	a.Must(a.Document.Edit("Look", func(s *show.Show) {
		s.Camera.Look = true
		s.Camera.Target = "singer"
	}))
	wander(a, sim.Sticks{Roll: 0.6})
	if got := a.Flight.LookedAt(); got != "singer" {
		t.Errorf("it looks at %q", got)
	}
}

func TestAReframedKeyKeepsItsTargetUnlessThePilotTurnsLookAtOff(t *testing.T) {
	a := withOpening(t)
	a.Must(a.Transport.Seek(4))
	a.Fly(input.Command{}, 0.2)
	framed := wander(a, sim.Sticks{Roll: 0.6})
	a.Must(a.Do(action.SetKey))
	mustShow(t, a, 4, framed)
	if key := a.Editor.Sequence().Shots[0].Keys[1]; key.LookAt != "singer" || a.Said("does not follow") {
		t.Errorf("the key is %+v; notices %v", key, a.Notices.Shown())
	}
	a.Must(a.Document.Edit("Free", func(s *show.Show) { s.Camera.Look = false }))
	wander(a, sim.Sticks{Yaw: 0.3})
	a.Must(a.Do(action.SetKey))
	if key := a.Editor.Sequence().Shots[0].Keys[1]; key.LookAt != "" || !a.Said("does not follow singer") {
		t.Errorf("with look-at off the key is %+v; notices %v", key, a.Notices.Shown())
	}
}

// withAimedSweep has every key of the sweep tilt down, and look at a target, which may be none.
func withAimedSweep(t *testing.T, target string) *apptest.App {
	a := withSweep(t)
	a.Must(a.Document.Edit("Aim", func(s *show.Show) {
		walk := []sequence.TargetKey{{Position: geom.XYZ{-3, 6, 1}}, {Time: 16, Position: geom.XYZ{3, 6, 1}}}
		s.Targets = []sequence.Target{{Name: "walker", Keys: walk}}
		s.Camera.Mount = sim.MountLevel
		for i := range s.Sequences[0].Shots[0].Keys {
			key := &s.Sequences[0].Shots[0].Keys[i]
			key.Tilt = -25
			key.LookAt = target
		}
	}))
	return a
}

func TestAPunchInKeepsTheShotsAimAndSoDoItsKeys(t *testing.T) {
	for _, target := range []string{"", "walker"} {
		a := withAimedSweep(t, target)
		lookElsewhere(a)
		a.Must(a.Transport.SetRange(4, 12))
		a.Must(a.Editor.PunchIn(a.Now))
		a.Fly(input.Command{}, 1.2)
		a.Fly(input.Command{Sticks: sim.Sticks{Throttle: 0.3, Roll: -0.2}}, 3)
		a.Fly(input.Command{}, 5.5)
		a.Settle()
		if !a.Said("The pass has") {
			t.Fatalf("notices %v", a.Notices.Shown())
		}
		for _, key := range a.Editor.Sequence().Shots[0].Keys {
			sameAngles := math.Abs(key.Tilt+25) < 1 && math.Abs(key.Heading-90) < 1
			if key.LookAt != target || target == "" && !sameAngles {
				t.Errorf("looking at %q gives the key %+v", target, key)
			}
		}
	}
}

func TestMakeEditableGivesATargetToTheKeysThatLookedAtIt(t *testing.T) {
	a := withAimedSweep(t, "walker")
	a.Must(a.Transport.Seek(0))
	a.Fly(input.Command{}, 0.2)
	a.Must(a.Transport.Record(transport.Fresh, 0, a.Now))
	a.Fly(input.Command{Sticks: sim.Sticks{Roll: 0.3}}, 5)
	a.Must(a.Document.Edit("Free", func(s *show.Show) { s.Camera.Look = false }))
	a.Fly(input.Command{Sticks: sim.Sticks{Yaw: 0.3}}, 3)
	a.Transport.StopRecording()
	a.Settle()
	a.Must(a.Editor.MakeEditable(a.Editor.Fitting(0.05)))
	a.Settle()
	q := a.Editor.Sequence()
	if q.Name != "take-001" {
		t.Fatalf("the sequence is called %s", q.Name)
	}
	for _, key := range q.Shots[0].Keys {
		if key.Time < 4.9 && key.LookAt != "walker" || key.Time > 5.5 && key.LookAt != "" {
			t.Errorf("the key at %v s looks at %q", key.Time, key.LookAt)
		}
	}
}
