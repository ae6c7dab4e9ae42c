package trackers_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/show"
)

const trackedShow = `camera.target = "singer"
targets = [{ name = "singer", psn = 3, position = [1, 2, 1.5] }]
[[sequences]]
name = "q"
shots = [{ keys = [
  { time = 0, position = [0, -6, 4], look_at = "singer" }, { time = 30, position = [3, -6, 4], look_at = "singer" },
] }]`

func start(t *testing.T) *apptest.App {
	t.Helper()
	return apptest.Start(t, apptest.Folder(t, map[string]string{"show.toml": trackedShow}), "show.toml")
}

func mustLookAt(t *testing.T, a *apptest.App, want geom.XYZ) {
	t.Helper()
	if got := a.Snapshot.Drones[0].Camera.Target(); geom.Length(r3.Sub(got, want.Vec())) > 0.01 {
		t.Errorf("the camera looks at %v, not %v", got, want)
	}
}

func mustHaveSaid(t *testing.T, a *apptest.App, text string) {
	t.Helper()
	if !a.Said(text) {
		t.Errorf("%q is not among %v", text, a.Notices.Shown())
	}
}

func TestTheLiveCameraAndKeysFollowATrackerAndEachChangeIsTold(t *testing.T) {
	a := start(t)
	a.Fly(input.Command{}, 2.5)
	mustLookAt(t, a, geom.XYZ{1, 2, 1.5})
	mustHaveSaid(t, a, `Tracker 3 is not heard. Until it is, "singer" stands at 1`)

	singer := dmx.HeardTracker{ID: 3, Position: geom.XYZ{-4, 3, 1}}
	a.Stage.Hear(singer)
	a.Fly(input.Command{}, 2.5)
	mustLookAt(t, a, singer.Position)
	mustHaveSaid(t, a, `"singer" follows tracker 3`)

	a.Must(a.Transport.LoadSequence("q", false))
	a.Must(a.Transport.PlayPause())
	singer.Position = geom.XYZ{5, 1, 1}
	a.Stage.Hear(singer)
	a.Fly(input.Command{}, 2.5)
	mustLookAt(t, a, singer.Position)

	singer.Lost = true
	a.Stage.Hear(singer)
	a.Fly(input.Command{}, 0.5)
	mustLookAt(t, a, singer.Position)
	mustHaveSaid(t, a, "Tracker 3 is lost")
}

func TestItListensOnlyWhileATargetHasATracker(t *testing.T) {
	a := start(t)
	if !a.Stage.Listening {
		t.Error("it does not listen")
	}
	a.Must(a.Document.Edit("Fix it", func(s *show.Show) { s.Targets[0].PSN = nil }))
	if a.Stage.Listening {
		t.Error("it still listens")
	}
}

func TestAnEditDoesNotHurryATargetThatIsEasingOver(t *testing.T) {
	a := start(t)
	a.Stage.Hear(dmx.HeardTracker{ID: 3, Position: geom.XYZ{9, 2, 1.5}})
	a.Fly(input.Command{}, 0.2)
	before := a.Transport.Tracks["singer"](0)
	a.Must(a.Document.Edit("Move the stand-in", func(s *show.Show) { s.Targets[0].Position[0] = -5 }))
	if got := a.Transport.Tracks["singer"](0); got != before || got.X < 1.1 || got.X > 5 {
		t.Errorf("it goes from %v to %v", before, got)
	}
	if got := a.Document.Show().WithStandIns(a.Transport.Tracks)["singer"](0); got.X != -5 {
		t.Errorf("the check for flaws has it at %v", got)
	}
}

func TestALostTrackerIsKeptOnlyWhileATargetOfItsShowHasIt(t *testing.T) {
	a := start(t)
	lost := dmx.HeardTracker{ID: 3, Position: geom.XYZ{-4, 3, 1}, Lost: true}
	a.Stage.Hear(lost)
	a.Must(a.Document.Edit("Glide", func(s *show.Show) { s.Glide = 2 }))
	a.Fly(input.Command{}, 2.5)
	mustLookAt(t, a, lost.Position)

	a.Document.Open(a.Path("show.toml"), document.DiscardChanges)
	a.Settle()
	a.Fly(input.Command{}, 2.5)
	mustLookAt(t, a, geom.XYZ{1, 2, 1.5})

	a.Stage.Hear(lost)
	a.Must(a.Document.Edit("Another tracker", func(s *show.Show) { s.Targets[0].PSN = new(4) }))
	a.Fly(input.Command{}, 0.1)
	if len(a.Trackers.Heard) != 0 {
		t.Errorf("it still lists %v", a.Trackers.Heard)
	}
}
