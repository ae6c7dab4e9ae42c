package transport_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// withSweep returns a session that holds a take which flies from x = -8 to 8 in 16 s, at a height of 5 m.
func withSweep(t *testing.T) *apptest.App {
	a := apptest.Start(t, apptest.Folder(t, map[string]string{
		"sweep.csv": "t,x,y,z\n0,-8,0,5\n16,8,0,5\n", "settings.toml": "playback.count_in = 1",
	}), "")
	a.Transport.Open(a.Path("sweep.csv"), false)
	a.Settle()
	return a
}

func fly(a *apptest.App, sticks sim.Sticks, seconds float64) {
	a.Fly(input.Command{Sticks: sticks}, seconds)
}

func poseAt(a *apptest.App, drone int, seconds float64) sim.Pose {
	return a.Transport.Reel.Cursors()[drone].At(seconds)
}

func onSweep(a *apptest.App, seconds float64) bool {
	return geom.Length(r3.Sub(poseAt(a, 0, seconds).Position, r3.Vec{X: seconds - 8, Z: 5})) < 1e-3
}

func TestAPunchInEndsAtTheOutPointAndChangesOnlyItsPart(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Transport.SetRange(4, 6))
	a.Must(a.Transport.Record(transport.PunchIn, 0, a.Now))
	fly(a, sim.Sticks{}, 1)
	fly(a, sim.Sticks{Throttle: 0.3}, 3)
	a.Settle()
	if a.Transport.Reel.Title() != "sweep-edit-001" || !onSweep(a, 3.9) || poseAt(a, 0, 5.9).Position.Z < 6 || !onSweep(a, 15) {
		t.Errorf("%s is at %v; notices %v", a.Transport.Reel.Title(), poseAt(a, 0, 5.9).Position, a.Notices.Shown())
	}
}

func TestAReflownTakeKeepsItsPathAndHasTheNewLook(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Transport.Record(transport.Refly, 0, a.Now))
	a.Flight.SetLens(flight.Lens{FOV: 40})
	fly(a, sim.Sticks{}, 1)
	fly(a, sim.Sticks{Yaw: 0.05}, 17)
	a.Settle()
	late := poseAt(a, 0, 10)
	turned := geom.Degrees(late.Camera.AngleTo(poseAt(a, 0, 5).Camera))
	if !onSweep(a, 1) || !onSweep(a, 10) || math.Abs(turned-45) > 3 || math.Abs(geom.Degrees(late.FOV)-40) > 0.1 {
		t.Errorf("turned %v° to %+v; notices %v", turned, late, a.Notices.Shown())
	}
}

func TestOneDroneIsRecordedWhileATakePlaysTheOther(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Document.Edit("two", func(s *show.Show) { s.Fleet.Count = 2 }))
	fly(a, sim.Sticks{}, 0.1)
	a.Flight.Select(1)
	a.Must(a.Transport.Record(transport.PunchIn, 1, a.Now))
	fly(a, sim.Sticks{Throttle: 0.2}, 5)
	played := a.Snapshot.Drones[0]
	a.Must(a.Do(action.Record))
	a.Settle()
	if a.Transport.Reel.Drones() != 2 || !played.Replayed || !onSweep(a, 3) || poseAt(a, 1, 4).Position.Z < 7 {
		t.Errorf("the other was at %v; notices %v", played.Position, a.Notices.Shown())
	}
}

// makePath has a job save a copy of the loaded take under a new name.
func makePath(a *apptest.App) { a.Transport.Derive("path", a.Transport.Reel.Take) }

func TestATakeCanBeExportedButNotOverATake(t *testing.T) {
	a := withSweep(t)
	makePath(a)
	a.Settle()
	a.Must(a.Transport.Export(export.Kinds[0], export.Kinds[0].Defaults(), a.Path("path.csv")))
	a.Must(a.Transport.Export(export.Kinds[0], export.Kinds[0].Defaults(), a.Transport.Reel.Path))
	a.Settle()
	_, err := os.Stat(a.Path("path.csv"))
	end := poseAt(a, 0, 100).Position
	missed := geom.Length(r3.Sub(end, r3.Vec{X: 8, Z: 5}))
	if err != nil || missed > 1e-3 || end.X < 3 || !a.Said("never replaced") {
		t.Errorf("it ends at %v; error %v; notices %v", end, err, a.Notices.Shown())
	}
}

func TestAnExportSaysThatItIgnoresTheInAndOutPoints(t *testing.T) {
	a := withSweep(t)
	for _, marked := range []bool{false, true} {
		if marked {
			a.Must(a.Transport.SetRange(1, 2))
		}
		a.Must(a.Transport.Export(export.Kinds[0], export.Kinds[0].Defaults(), a.Path("whole.csv")))
		a.Settle()
		if a.Said("in and out points") != marked {
			t.Errorf("marked %v; notices %v", marked, a.Notices.Shown())
		}
	}
}

func listed(a *apptest.App) (names []string) {
	a.Transport.Takes(a.Now)
	a.Settle()
	for _, entry := range a.Transport.Takes(a.Now) {
		names = append(names, filepath.Base(entry.Path))
	}
	slices.Sort(names)
	return names
}

func TestQuickJobsEachGetANameOfTheirOwn(t *testing.T) {
	a := withSweep(t)
	for range 3 {
		makePath(a)
	}
	a.Settle()
	if names := listed(a); !slices.Equal(names, []string{"path-001.take", "path-002.take", "path-003.take"}) {
		t.Errorf("the takes are %v; notices %v", names, a.Notices.Shown())
	}
	start, end := a.Transport.Reel.Span()
	if entry := a.Transport.Takes(a.Now)[0]; entry.Drones != 1 || entry.Seconds != end-start {
		t.Errorf("one is listed as %+v", entry)
	}
}

func TestARenamedTakePlaysOnAndKeepsItsNumberThroughUndo(t *testing.T) {
	a := withSweep(t)
	makePath(a)
	a.Settle()
	old := a.Transport.Reel.Path
	a.Must(a.Document.Edit("list", func(s *show.Show) { s.Playback.Takes = []string{old} }))
	a.Must(a.Do(action.NextMode))
	a.Settle()
	a.Must(a.Do(action.Play))
	a.Must(a.Transport.Rename(old, " 開幕 v1.2 "))
	a.Settle()
	a.Must(a.Document.Undo())
	a.Settle()
	want := filepath.Join(a.TakesFolder(), "開幕 v1.2.take")
	if got := a.Document.Show().Playback.Takes[0]; got != want {
		t.Errorf("the show lists %s", got)
	}
	if !a.Transport.Playing || a.Transport.Reel.Path != want || !slices.Equal(listed(a), []string{"開幕 v1.2.take"}) {
		t.Errorf("playing %v; the takes are %v", a.Transport.Playing, listed(a))
	}
	a.Must(a.Transport.Select(1))
	if got := a.Transport.LoadedPath(); got != want {
		t.Errorf("the console's take 1 is %q", got)
	}
}

func TestRenamingNeverReplacesAFileOrLeavesItsFolder(t *testing.T) {
	a := withSweep(t)
	makePath(a)
	makePath(a)
	a.Settle()
	first := filepath.Join(a.TakesFolder(), "path-001.take")
	for _, name := range []string{"", "../up", `a\b`, "what?", ".hidden"} {
		if a.Transport.Rename(first, name) == nil {
			t.Errorf("%q is accepted", name)
		}
	}
	a.Must(a.Transport.Rename(first, "path-002"))
	a.Settle()
	if names := listed(a); len(names) != 2 || !a.Said("exists") {
		t.Errorf("the takes are %v; notices %v", names, a.Notices.Shown())
	}
}

func TestStopWinsOverATakeAndOverTimecode(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Do(action.PlayPause))
	fly(a, sim.Sticks{}, 1)
	a.Must(a.Do(action.Stop))
	fly(a, sim.Sticks{}, 1)
	if a.Flight.Drone().Replayed || a.Transport.Playing {
		t.Errorf("still playing: %+v", a.Transport.Transport)
	}
	for i := range 3 {
		heard := a.Now.Add(time.Duration(i))
		a.Transport.Tick(a.Now, a.Document.Show(), dmx.Cues{Timecode: 5, Heard: heard, Running: true})
		a.Output.At(a.Now.Add(time.Duration(i+1)*apptest.Frame), &a.Snapshot)
		if replayed := a.Flight.Drone().Replayed; replayed != (i == 0) {
			t.Errorf("at packet %d, replayed is %v", i, replayed)
		}
		a.Must(a.Do(action.Stop))
	}
}

func TestLostTimecodeIsToldWhenTheFreewheelEnds(t *testing.T) {
	a := withSweep(t)
	cues := dmx.Cues{Timecode: 5, Heard: a.Now, Running: true}
	for _, silence := range []time.Duration{0, time.Second, time.Minute} {
		a.Transport.Tick(a.Now.Add(silence), a.Document.Show(), cues)
		if told := a.Said("Timecode is lost"); told != (silence == time.Minute) {
			t.Errorf("after %v the notices are %v", silence, a.Notices.Shown())
		}
	}
}

func TestANewTakeNeverTakesTheNameOfAMissingCue(t *testing.T) {
	a := withSweep(t)
	missing := filepath.Join(a.TakesFolder(), "path-001.take")
	a.Must(a.Document.Edit("list", func(s *show.Show) { s.Playback.Takes = []string{missing} }))
	makePath(a)
	if a.Settle(); a.Transport.Reel.Title() != "path-002" {
		t.Errorf("it is named %s", a.Transport.Reel.Title())
	}
}
