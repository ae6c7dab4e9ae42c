package editor_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/move"
	"drone-sim/ui/internal/app/show"
)

const sweepShow = `
playback.count_in = 1
[[sequences]]
name = "sweep"
[[sequences.shots]]
keys = [
  { time = 0, position = [-8, 0, 5], fov = 40 }, { time = 2, position = [-7, 0, 5], fov = 40 },
  { time = 6, position = [-3, 0, 5], fov = 40 }, { time = 9, position = [0, 0, 5], fov = 40 },
  { time = 14, position = [2, 0, 5], fov = 40 }, { time = 16, position = [8, 0, 5], fov = 40 },
]`

func withSweep(t *testing.T) *apptest.App {
	a := apptest.Start(t, apptest.Folder(t, map[string]string{"show.toml": sweepShow}), "show.toml")
	a.Must(a.Editor.Open("sweep"))
	return a
}

func sweepTimes(a *apptest.App) (times []float64) {
	for _, k := range a.Editor.Sequence().Shots[0].Keys {
		times = append(times, k.Time)
	}
	return times
}

func TestMakeEditableOpensTheDroneInHandAsForecast(t *testing.T) {
	table := "t,drone,x,y,z\n2,1,0,0,5\n2,2,0,2,3\n6,1,4,0,5\n6,2,0,2,7\n"
	a := apptest.Start(t, apptest.Folder(t, map[string]string{"pair.csv": table}), "")
	a.Transport.Open(a.Path("pair.csv"), false)
	a.Settle()
	a.Transport.Reel.Timecode = 3600
	a.Fly(input.Command{}, 0.2)
	a.Flight.Select(1)
	var forecast editor.Forecast
	for _, tolerance := range []float64{9, 0.05, 0.05, 0.05} { // the first is refused
		forecast.Of(a.Editor.Fitting(tolerance), &a.Jobs)
		a.Settle()
	}
	a.Must(a.Editor.MakeEditable(a.Editor.Fitting(0.05)))
	said := forecast.Of(a.Editor.Fitting(0.05), &a.Jobs)
	a.Settle()
	q := a.Editor.Sequence()
	if q == nil || q.Name != "pair" || q.Drone != 2 || q.Timecode != 3600 ||
		math.Abs(a.Transport.Camera().At(3).Position.Z-4) > 0.05 {
		t.Fatalf("the sequence is %+v; notices %v", q, a.Notices.Shown())
	}
	if !strings.HasPrefix(said, "2 keys") || !a.Said(said) {
		t.Errorf("the forecast was %q; notices %v", said, a.Notices.Shown())
	}
}

func TestAPunchInTakesOverAtSpeedAndGivesKeysAsOneStep(t *testing.T) {
	a := withSweep(t)
	before := a.Editor.Sequence()
	old := a.Transport.Camera()
	a.Must(a.Transport.SetRange(4, 12))
	a.Must(a.Editor.PunchIn(a.Now))
	a.Fly(input.Command{}, 0.9)
	if !a.Flight.Drone().Replayed || a.Transport.Recorded() >= 0 {
		t.Fatalf("the pilot has the drone at %v s", a.Transport.Time)
	}
	a.Fly(input.Command{}, 0.25)
	if d := a.Flight.Drone(); d.Replayed || r3.Norm(r3.Sub(d.Position, old.At(4.15).Position)) > 0.05 || a.Flight.Lens().FOV != 40 {
		t.Fatalf("after the in point the drone is %+v", d)
	}
	a.Fly(input.Command{Sticks: sim.Sticks{Throttle: 0.3}}, 3)
	flown := a.Flight.Drone().Position
	at := a.Transport.Time
	a.Fly(input.Command{}, 5.5)
	a.Settle()
	if got := a.Transport.Camera().At(at).Position; a.Transport.Recording() || flown.Z < 6 || r3.Norm(r3.Sub(got, flown)) > 0.07 {
		t.Fatalf("the camera is at %v, and was flown to %v; notices %v", got, flown, a.Notices.Shown())
	}
	keys := a.Editor.Sequence().Shots[0].Keys
	for _, key := range before.Shots[0].Keys {
		if outside := key.Time < 4 || key.Time > 12; slices.Contains(keys, key) != outside {
			t.Errorf("the keys are %+v", keys)
		}
	}
	_, err := os.Stat(filepath.Join(a.TakesFolder(), "pass-001.take"))
	a.Must(err)
	a.Must(a.Document.Undo())
	if !show.Equal(a.Editor.Sequence(), before) {
		t.Errorf("one undo leaves %+v", a.Editor.Sequence())
	}
}

func TestAPunchInThatIsStoppedEarlyKeepsTheKeysThatFollow(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Transport.Play())
	a.Fly(input.Command{}, 3)
	a.Press(action.Record)
	a.Fly(input.Command{Sticks: sim.Sticks{Throttle: 0.3}}, 4)
	a.Press(action.Record)
	a.Settle()
	times := sweepTimes(a)
	for seconds, stays := range map[float64]bool{2: true, 6: false, 9: true, 14: true, 16: true} {
		if slices.Contains(times, seconds) != stays {
			t.Errorf("the keys are at %v; notices %v", times, a.Notices.Shown())
		}
	}
}

func TestAPunchInThatIsStoppedBeforeTheInPointChangesNothing(t *testing.T) {
	a := withSweep(t)
	before := a.Editor.Sequence()
	a.Must(a.Editor.PunchIn(a.Now))
	a.Fly(input.Command{}, 0.5)
	a.Transport.StopRecording()
	a.Settle()
	if a.Editor.Sequence() != before || a.Transport.Playing {
		t.Errorf("the keys are at %v", sweepTimes(a))
	}
}

func TestALockedShowRefusesAPunchInBeforeItIsFlown(t *testing.T) {
	a := withSweep(t)
	a.Document.SetLock(true)
	if err := a.Editor.PunchIn(a.Now); !errors.Is(err, show.ErrLocked) || a.Transport.Recording() {
		t.Errorf("it gives %v", err)
	}
}

func TestRetimeMovesTheKeysInsideTheSelectionOrElseTheWholeShot(t *testing.T) {
	a := withSweep(t)
	a.Editor.Select(editor.Ref{Key: 3}, editor.Ref{Key: 4}, editor.Ref{Key: 5})
	a.Must(a.Editor.Retime())
	if times := sweepTimes(a); !slices.Equal(times[:4], []float64{0, 2, 6, 9}) || times[4] > 11 || times[5] != 16 {
		t.Errorf("with a selection the keys are at %v", times)
	}
	a.Editor.Select(editor.Ref{Key: 3})
	a.Must(a.Editor.Retime())
	if times := sweepTimes(a); times[0] != 0 || times[1] > 1.5 || times[5] != 16 {
		t.Errorf("without one the keys are at %v", times)
	}
}

func TestMovesFollowOneAnotherAndNeverReplaceKeys(t *testing.T) {
	a := withSweep(t)
	target, err := a.Editor.AddTargetAhead()
	a.Must(err)
	old := a.Transport.Camera()
	placing := editor.Placing{Target: target, Seconds: 5, GoOn: true}
	if err := a.Editor.AddMove(move.Crane{Rise: 2}, placing); err == nil || !strings.Contains(err.Error(), "keys until 16.00 s") {
		t.Errorf("a move over keys gives %v", err)
	}
	a.Must(a.Transport.Seek(16))
	a.Must(a.Editor.AddMove(move.Crane{Rise: 2}, placing))
	a.Fly(input.Command{}, 0.2)
	placing.GoOn = false
	a.Must(a.Editor.AddMove(move.Orbit{Degrees: 90}, placing))
	q := a.Editor.Sequence()
	if len(q.Shots) != 2 || q.Shots[1].Start() != 21 || q.End() != 26 || q.Shots[1].Keys[0].Position.Vec() != (r3.Vec{X: 8, Z: 7}) {
		t.Errorf("the shots are %+v", q.Shots)
	}
	if a.Transport.Camera().At(15).Position != old.At(15).Position {
		t.Error("the way to the last key has changed")
	}
}
