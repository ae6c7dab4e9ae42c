package transport_test

import (
	"bytes"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

const concertShow = `version = 2
scene.name = "concert"
camera.target = "singer"
targets = [{ name = "singer", object = "band 2" }]
[[sequences]]
name = "q"
[[sequences.shots]]
keys = [
  { time = 0, position = [0, -6, 4], look_at = "singer" },
  { time = 20, position = [4, -6, 4], look_at = "singer" },
]`

func startConcert(t *testing.T) *apptest.App {
	t.Helper()
	return apptest.Start(t, apptest.Folder(t, map[string]string{
		"show.toml": concertShow, "wall.csv": "t,x,y,z\n0,0,7,5\n10,0,9.5,5",
	}), "show.toml")
}

// missOf returns how far the singer is from the middle of the picture, in metres.
func missOf(a *apptest.App) float64 {
	singer, _ := a.Snapshot.Target("singer")
	return geom.Length(r3.Sub(a.Flight.Drone().Camera.Target(), singer.Position))
}

func TestTheLiveCameraStaysOnATargetThatWalks(t *testing.T) {
	a := startConcert(t)
	start, _ := a.Snapshot.Target("singer")
	for range 40 {
		if miss := missOf(a); miss > 1e-3 {
			t.Fatalf("at %g s it misses by %g m", a.Snapshot.Time, miss)
		}
		a.Fly(input.Command{}, 0.1)
	}
	end, _ := a.Snapshot.Target("singer")
	if geom.Length(r3.Sub(end.Position, start.Position)) < 0.5 || math.Abs(end.Position.Z-2.69) > 0.01 {
		t.Errorf("the singer went from %v to %v", start.Position, end.Position)
	}
	a.Must(a.Transport.LoadSequence("q", true))
	a.Must(a.Transport.Park(9))
	a.Fly(input.Command{}, 1.5)
	if a.Snapshot.SceneTime() != 9 || missOf(a) > 1e-3 || a.Flight.LookedAt() != "singer" {
		t.Errorf("framing at 9 s, the scene is at %g s and it misses by %g m", a.Snapshot.SceneTime(), missOf(a))
	}
}

func TestSeekingTwiceGivesTheSameLevelsAndTheSameScene(t *testing.T) {
	a := startConcert(t)
	a.Must(a.Transport.LoadSequence("q", false))
	seek := func() []byte {
		a.Must(a.Transport.Seek(7.3))
		a.Fly(input.Command{}, 0.3)
		if a.Snapshot.SceneTime() != 7.3 || missOf(a) > 1e-6 {
			t.Errorf("the scene is at %g s, and the camera misses by %g m", a.Snapshot.SceneTime(), missOf(a))
		}
		return a.Document.Show().Output.Profile.Encode(*a.Flight.Drone(), a.Snapshot.Bounds)
	}
	first := seek()
	a.Must(a.Transport.Play())
	a.Fly(input.Command{}, 3)
	if missOf(a) > 1e-3 {
		t.Errorf("playing, the camera misses by %g m", missOf(a))
	}
	a.Must(a.Transport.Pause())
	if second := seek(); !bytes.Equal(first, second) {
		t.Errorf("the levels were %v, and are %v", first, second)
	}
	a.Must(a.Transport.Load(nil))
	a.Fly(input.Command{}, 1)
	if got := a.Snapshot.SceneTime(); math.Abs(got-8.3) > 0.06 {
		t.Errorf("a second after it was let go, the scene is at %g s", got)
	}
}

func TestFlawsFollowAnEditOnceItHasSettled(t *testing.T) {
	a := startConcert(t)
	a.Must(a.Transport.LoadSequence("q", true))
	a.Tick(a.Now)
	move := func(to geom.XYZ) {
		a.Must(a.Document.Edit("Move", func(s *show.Show) { s.Sequences[0].Shots[0].Keys[1].Position = to }))
	}
	move(geom.XYZ{0, -30, 4})
	a.Fly(input.Command{}, 0.25) // its examination begins, and is stale before it is collected
	move(geom.XYZ{0, 9.5, 4})
	a.Settle()
	if !a.Transport.Examining() || a.Jobs.Working() != nil {
		t.Error("it was examined before the edit had settled, or with a card")
	}
	a.Fly(input.Command{}, 0.3)
	a.Settle()
	var texts []string
	for _, f := range a.Transport.Flaws {
		texts = append(texts, f.Text)
	}
	if all := strings.Join(texts, " "); !strings.Contains(all, "video wall") || strings.Contains(all, "leaves") {
		t.Errorf("the flaws are %q", texts)
	}
	a.Must(a.Transport.Load(nil))
	if a.Settle(); a.Transport.Flaws != nil {
		t.Error("the flaws outlive their sequence")
	}
}

func TestASequenceOffTheStageIsToldOfUnlessItIsBeingEdited(t *testing.T) {
	a := startConcert(t)
	a.Must(a.Document.Edit("Move", func(s *show.Show) { s.Sequences[0].Shots[0].Keys[1].Position[1] = -14 }))
	for _, editing := range []bool{false, true} {
		a.Must(a.Transport.LoadSequence("q", editing))
		a.Settle()
		overrun := a.Transport.Overrun()
		told := overrun != nil && strings.Contains(overrun.Text, "The sequence q leaves the stage: it reaches Y -14 m")
		if told == editing {
			t.Errorf("editing %v: %v", editing, overrun)
		}
	}
}

func TestATakeThroughTheVideoWallFailsItsCheckAndRunsTheScene(t *testing.T) {
	a := startConcert(t)
	a.Transport.Open(a.Path("wall.csv"), false)
	a.Settle()
	got := a.Transport.Check.Violations
	if len(got) != 1 || got[0].Rule != take.RuleScenery || got[0].Object != "video wall" {
		t.Errorf("the violations are %v", got)
	}
	a.Must(a.Transport.Seek(4))
	if a.Fly(input.Command{}, 0.5); a.Snapshot.SceneTime() != 4 {
		t.Errorf("the scene is at %g s", a.Snapshot.SceneTime())
	}
}

func TestAnUnknownTargetIsRefusedWithItsLine(t *testing.T) {
	for _, content := range []string{"lock = false\n[camera]\ntarget = 'ghost'", "[[output.heads]]\nname = 'a'\ntarget = 'ghost'"} {
		dir := apptest.Folder(t, map[string]string{"show.toml": content})
		_, _, err := new(assets.Library).Show(filepath.Join(dir, "show.toml"))
		if err == nil || !strings.Contains(err.Error(), "show.toml:3") || !strings.Contains(err.Error(), "ghost") {
			t.Errorf("%q gave %v", content, err)
		}
	}
}
