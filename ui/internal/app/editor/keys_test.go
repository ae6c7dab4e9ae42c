package editor_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/show"
)

const wideAndClose = `version = 2
targets = [{ name = "singer", position = [0, 1, 1.6] }]
[[sequences]]
name = "opening"
[[sequences.shots]]
name = "wide"
keys = [
  { time = 0, position = [0, -9, 5], heading = 90, tilt = -10, fov = 70 },
  { time = 4, position = [2, -6, 4], look_at = "singer", fov = 50 },
  { time = 8, position = [4, -3, 3], look_at = "singer", fov = 40 },
]
[[sequences.shots]]
name = "close"
keys = [{ time = 10, position = [-2, -1, 2], look_at = "singer", fov = 35 }]
`

func withOpening(t *testing.T) *apptest.App {
	t.Helper()
	a := apptest.Start(t, apptest.Folder(t, map[string]string{"s.toml": wideAndClose}), "s.toml")
	a.Must(a.Editor.Open("opening"))
	return a
}

// wander flies the drone somewhere else, and lets it come to rest.
func wander(a *apptest.App, sticks sim.Sticks) sim.Shot {
	a.Fly(input.Command{Sticks: sticks}, 1)
	a.Fly(input.Command{}, 3)
	return a.Flight.Drone().Camera
}

func mustShow(t *testing.T, a *apptest.App, seconds float64, want sim.Shot) {
	t.Helper()
	got := a.Transport.Camera().At(seconds)
	turned := geom.Degrees(got.Camera.AngleTo(want.Attitude))
	if geom.Length(r3.Sub(got.Position, want.Position)) > 1e-3 || turned > 0.01 || math.Abs(got.FOV-want.FOV) > 1e-4 {
		t.Errorf("at %g s it shows %+v, want %+v", seconds, got, want)
	}
}

func TestKeysSetOneAfterAnotherShowWhatTheCameraDidAndAreTimedWithinThePace(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	var shown []sim.Shot
	for _, sticks := range []sim.Sticks{{Pitch: 1}, {Roll: 1, Yaw: 0.5}, {Throttle: 0.3}, {Pitch: -1, Yaw: -1}} {
		shown = append(shown, wander(a, sticks))
		a.Must(a.Do(action.SetKey))
	}
	q := a.Editor.Sequence()
	if len(q.Shots) != 1 || len(q.Shots[0].Keys) != len(shown) {
		t.Fatalf("got %+v", q)
	}
	for i, key := range q.Shots[0].Keys {
		mustShow(t, a, key.Time, shown[i])
	}
	camera := a.Transport.Camera()
	fastest := 0.0
	for at := 0.0; at < q.End(); at += 0.02 {
		fastest = max(fastest, geom.Length(camera.At(at).Velocity))
	}
	if fastest > 1.02*q.Speed || fastest < q.Speed/4 {
		t.Errorf("it reaches %.2f m/s of %g", fastest, q.Speed)
	}
}

func TestAKeySetAgainIsReframedInPlaceAndOneBetweenOthersIsInserted(t *testing.T) {
	a := withOpening(t)
	for _, c := range []struct {
		seconds float64
		times   []float64
	}{{4, []float64{0, 4, 8}}, {6, []float64{0, 4, 6, 8}}, {9, []float64{0, 4, 6, 8, 9}}} {
		a.Must(a.Do(action.Seek, c.seconds))
		a.Fly(input.Command{}, 0.2)
		framed := wander(a, sim.Sticks{Roll: 0.6, Yaw: 0.3})
		a.Must(a.Do(action.SetKey))
		var times []float64
		for _, key := range a.Editor.Sequence().Shots[0].Keys {
			times = append(times, key.Time)
		}
		if !slices.Equal(times, c.times) {
			t.Fatalf("a key at %g s gives the times %v", c.seconds, times)
		}
		mustShow(t, a, c.seconds, framed)
	}
}

func TestAnEditMovesTheDroneAtOnceAndUndoBringsItBack(t *testing.T) {
	a := withOpening(t)
	a.Must(a.Do(action.Seek, 4))
	x := func() float64 {
		a.Tick(a.Now.Add(apptest.Frame / 5)) // less than the time between two packets
		return a.Flight.Drone().Camera.Position.X
	}
	a.Must(a.Editor.Drag("Move", func(q *sequence.Sequence) error {
		q.Shots[0].Keys[1].Position[0] = -3
		return nil
	}))
	moved := x()
	a.Must(a.Do(action.Undo))
	if back := x(); moved != -3 || back != 2 {
		t.Errorf("it is at %g, and at %g after undo", moved, back)
	}
}

func TestALockedShowKeepsItsSequences(t *testing.T) {
	a := withOpening(t)
	a.Must(a.Do(action.Seek, 2))
	a.Must(a.Do(action.SetKey))
	a.Document.SetLock(true)
	before := a.Editor.Sequence()
	a.Must(a.Do(action.Seek, 3))
	for _, name := range []action.Name{action.SetKey, action.Cut, action.Undo} {
		if err := a.Do(name); !errors.Is(err, show.ErrLocked) || a.Editor.Sequence() != before {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAShotsLastKeyAtACutIsVisitedAndReframedByItself(t *testing.T) {
	a := withOpening(t)
	a.Must(a.Editor.Change("Cut sooner", func(q *sequence.Sequence) error {
		q.Shots[1].Keys[0].Time = 8
		return nil
	}))
	closeUp := a.Editor.Sequence().Shots[1].Keys[0]
	a.Must(errors.Join(a.Editor.Step(1), a.Editor.Step(1)))
	a.Fly(input.Command{}, 0.2)
	framed := wander(a, sim.Sticks{Roll: 0.5})
	a.Must(a.Do(action.SetKey))
	q := a.Editor.Sequence()
	mustShow(t, a, 7.9999, framed)
	a.Must(a.Editor.Step(1))
	if q.Shots[0].End() != 8 || len(q.Shots[0].Keys) != 3 || q.Shots[1].Keys[0] != closeUp || a.Editor.Place() != "close, key 1 of 1" {
		t.Errorf("at %s of %+v", a.Editor.Place(), q.Shots)
	}
}

func TestOpeningAndUndoingShowTheSequenceAndFlyingOffItIsTold(t *testing.T) {
	a := withOpening(t)
	onFirstKey := func() bool {
		a.Fly(input.Command{}, 0.2)
		return a.Flight.Drone().Camera.Position == r3.Vec{Y: -9, Z: 5} && !a.Editor.Astray()
	}
	opened := onFirstKey()
	wander(a, sim.Sticks{Roll: 0.5})
	told := a.Editor.Astray()
	a.Must(errors.Join(a.Do(action.SetKey), a.Do(action.Undo)))
	if undone := onFirstKey(); !opened || !told || !undone {
		t.Errorf("opened %v, told %v, undone %v", opened, told, undone)
	}
}

func TestACutMovesPastTheKeysOfItsShotBySqueezingThem(t *testing.T) {
	a := withOpening(t)
	a.Must(a.Editor.MoveCut(0).To(6))
	if keys := a.Editor.Sequence().Shots[0].Keys; keys[0].Time != 6 || keys[1].Time != 7 || keys[2].Time != 8 {
		t.Errorf("got %+v", keys)
	}
}

func TestSteppingVisitsEveryKeyInOrderAndSaysWhichItIs(t *testing.T) {
	a := withOpening(t)
	var places []string
	for a.Editor.Step(1) == nil {
		places = append(places, a.Editor.Place())
	}
	a.Must(a.Editor.Step(-1))
	places = append(places, a.Editor.Place())
	want := []string{"wide, key 2 of 3", "wide, key 3 of 3", "close, key 1 of 1", "wide, key 3 of 3"}
	if !slices.Equal(places, want) {
		t.Errorf("got %q", places)
	}
}

func TestACutInsideAShotJumpsToWhatTheCameraShowsAndKeepsTheKeys(t *testing.T) {
	a := withOpening(t)
	before := a.Transport.Camera().At(5.999).Position
	a.Must(a.Do(action.Seek, 6))
	a.Fly(input.Command{}, 0.2)
	framed := wander(a, sim.Sticks{Roll: -1})
	a.Must(a.Do(action.Cut))
	mustShow(t, a, 6, framed)
	q := a.Editor.Sequence()
	after := a.Transport.Camera().At(5.999).Position
	if len(q.Shots) != 3 || q.Shots[1].End() != 8 || geom.Length(r3.Sub(after, before)) > 1e-3 {
		t.Errorf("the picture before the cut has moved from %v to %v, in %+v", before, after, q.Shots)
	}
}

func TestASplitLeavesThePictureAsItWasAndSoDoesACutUpToItself(t *testing.T) {
	for name, until := range map[action.Name]float64{action.SplitShot: 16, action.Cut: 11} {
		a := withSweep(t)
		old := a.Transport.Camera()
		a.Must(a.Transport.Seek(11))
		a.Fly(input.Command{}, 0.2)
		a.Must(a.Do(name))
		now := a.Transport.Camera()
		for at := 0.0; at < until; at += 0.05 {
			if moved := geom.Length(r3.Sub(now.At(at).Position, old.At(at).Position)); moved > 0.01 {
				t.Fatalf("%s moves the camera by %.3f m at %.2f s", name, moved, at)
			}
		}
	}
}

func TestATypedValueMovesASelectionTogetherAndAKeyWithoutItsTargetKeepsItsAim(t *testing.T) {
	a := withOpening(t)
	aimed := a.Transport.Camera().At(8).Camera.Degrees().Vec()
	both := []editor.Ref{{Shot: 0, Key: 1}, {Shot: 0, Key: 2}}
	retype := func(change func(*sequence.Key)) []sequence.Key {
		a.Must(a.Editor.Change("Type", func(q *sequence.Sequence) error {
			typed := *both[0].In(q)
			change(&typed)
			editor.Retype(q, both, typed, a.Transport.Setting())
			return nil
		}))
		return a.Editor.Sequence().Shots[0].Keys
	}
	keys := retype(func(k *sequence.Key) { k.LookAt = "" })
	free := a.Transport.Camera().At(8).Camera.Degrees().Vec()
	if keys[2].LookAt != "" || geom.Length(r3.Sub(free, aimed)) > 0.01 {
		t.Errorf("it aims at %v, and did at %v", free, aimed)
	}
	keys = retype(func(k *sequence.Key) {
		k.Time = 4.3
		k.Position[2] = 4.1
		k.Roll = 5
	})
	if last := keys[2]; last.Time != 8.3 || last.Position != (geom.XYZ{4, -3, 3.1}) || last.Roll != 5 || last.FOV != 40 {
		t.Errorf("got %+v", last)
	}
}

func TestADroneThatSettlesAfterItsKeyIsSetIsNotOffTheCurve(t *testing.T) {
	a := withOpening(t)
	a.Fly(input.Command{}, 0.2)
	a.Fly(input.Command{Sticks: sim.Sticks{Pitch: 1}}, 0.5)
	a.Fly(input.Command{}, 1)
	a.Must(a.Do(action.SetKey))
	a.Fly(input.Command{}, 3)
	if a.Editor.Astray() {
		t.Errorf("the camera is at %v, and the keys are %+v", a.Flight.Drone().Camera.Position, a.Editor.Sequence().Shots)
	}
}
