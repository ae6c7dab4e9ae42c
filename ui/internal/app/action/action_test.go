package action_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/app/show"
)

type files = map[string]string

func TestNoTwoActionsShareANameANumberOrAControl(t *testing.T) {
	type chord struct {
		button  input.Button
		shifted bool
	}
	seen := map[any]action.Name{}
	for _, a := range (action.Keymap{}).Actions() {
		marks := []any{a.Name, a.Action, a.Label}
		if a.Key != "" {
			marks = append(marks, a.Key)
		}
		if a.Button != input.NoButton {
			marks = append(marks, chord{a.Button, a.Shifted})
		}
		for _, letter := range a.Shortcut {
			marks = append(marks, letter)
		}
		for _, mark := range marks {
			if other, taken := seen[mark]; taken {
				t.Errorf("%s and %s share %v", a.Name, other, mark)
			}
			seen[mark] = a.Name
		}
	}
	for _, b := range input.Bindings() {
		if got := action.Pressed(b.Action); got.Key != b.Key || got.Button != b.Button || got.Shifted != b.Shifted {
			t.Errorf("%s has lost its usual controls", b.Label)
		}
	}
}

const twoKeys = `[[sequences]]
name = "two"
shots = [{ keys = [{ time = 0, position = [0, 0, 3] }, { time = 5, position = [4, 0, 3] }] }]`

func TestEveryActionRunsWithNoWindowOrSaysThatItNeedsOne(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": twoKeys}), "s.toml")
	shot := a.Document.Show().Sequence("two").Clone().Shots[0]
	shot.Keys[0].Time = 0.5 // which leaves room for a nudge
	anew := func(q *sequence.Sequence) error {
		q.Shots = []sequence.Shot{shot}
		a.Editor.Ripple = true
		return nil
	}
	for _, row := range a.Keymap.Actions() {
		if !row.Once() || row.Name == action.OutputOn || row.Name == action.Record || row.Name == "record-start" {
			continue // one would multicast, and the others would have the rest refused
		}
		a.Must(errors.Join(a.Editor.Open("two"), a.Do(action.Seek, 1), a.Do(action.Play)))
		if row.Timeline {
			a.Must(errors.Join(a.Editor.Change("Begin anew", anew), a.Editor.SelectAll(), a.Editor.Copy()))
			a.Must(a.Do(action.Seek, 1))
		}
		if err := a.Do(row.Name); (err != nil) != row.Window {
			t.Errorf("%s: %v", row.Name, err)
		}
	}
}

func TestWrongArgumentsAreRefused(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	for name, args := range map[action.Name][]float64{
		action.Seek: {math.NaN()}, action.Scrub: {1.5}, action.Load: {1.5}, action.Loop: nil,
		action.Stop: {1}, action.Recall: {1}, "nothing": nil, "climb": nil,
	} {
		if a.Do(name, args...) == nil {
			t.Errorf("%s %v is accepted", name, args)
		}
	}
}

// asker is a window that is only ever asked to confirm.
type asker struct {
	action.Window
	confirmed func()
}

func (w *asker) Confirm(_ *action.Action, do func()) { w.confirmed = do }

func TestTheTableSaysWhatTheLockAllows(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": "lock = true"}), "s.toml")
	a.Must(a.Do(action.Home))
	if err := a.Do(action.OutputOff); !errors.Is(err, show.ErrLocked) {
		t.Errorf("with nobody to ask, switching off gives %v", err)
	}
	window := &asker{}
	a.Window = window
	if err := errors.Join(a.Do(action.New), a.Do(action.Open)); !errors.Is(err, show.ErrLocked) {
		t.Errorf("opening gives %v", err)
	}
	if a.Must(a.Do(action.OutputOff)); a.Output.Muted() {
		t.Fatal("it did not ask")
	}
	if window.confirmed(); !a.Output.Muted() {
		t.Error("it is still on")
	}
}

// pressed returns the names of the actions that some keys and buttons begin.
func pressed(a *apptest.App, keys []input.Key, buttons ...input.Button) (names []action.Name, sticks sim.Sticks) {
	pad := input.Pad{Standard: true, Name: "pad", RawButtons: 16}
	a.Flight.Pilot.Update(input.Frame{Pads: []input.Pad{pad}}, false)
	for _, b := range buttons {
		pad.Buttons[b] = 1
	}
	command := a.Flight.Pilot.Update(input.Frame{Pads: []input.Pad{pad}, Keys: keys}, false)
	for _, number := range command.Actions {
		names = append(names, action.Pressed(number).Name)
	}
	return names, command.Sticks
}

func TestABoundControlLeavesItsOldActionAndLastsToTheNextStart(t *testing.T) {
	first := apptest.Start(t, t.TempDir(), "")
	first.BindKey(action.Undo, "R")
	first.BindButton(action.Record, input.Cross, true)
	if !first.Said("Go home") || !first.Said("Stop and hover") {
		t.Errorf("notices %v", first.Notices.Shown())
	}
	first.Quit()
	a := apptest.Start(t, first.Dir, "")
	if names, _ := pressed(a, []input.Key{"R"}, input.Share, input.Cross); !slices.Equal(names, []action.Name{action.Undo, action.Record}) {
		t.Errorf("they do %v", names)
	}
}

func TestKeysOfFormat1OpenWhole(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"keys.toml": apptest.Sample(t, "keys-v1.toml")}), "")
	names, sticks := pressed(a, []input.Key{"J", "U"}, input.Share, input.Down)
	if !slices.Equal(names, []action.Name{action.Undo, action.Undo}) || sticks.Yaw != -1 {
		t.Errorf("they do %v and %+v; notices %v", names, sticks, a.Notices.Shown())
	}
}

func TestAConsoleLoadsPlaysScrubsAndHoldsWhenLost(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"s.toml": "playback.takes = ['gone.csv', 'sweep.csv']", "sweep.csv": "t,x,y,z\n0,-8,0,5\n16,8,0,5\n",
	}), "s.toml")
	a.Settle()
	for _, step := range []struct {
		console string
		levels  [4]byte
		x       float64 // after 2 s
	}{
		{"desk", [4]byte{1, 100}, 0}, {"desk", [4]byte{2, 0}, -8}, {"desk", [4]byte{2, 100}, -6}, {"", [4]byte{}, -6},
		{"desk", [4]byte{2, 100}, -4}, {"desk", [4]byte{2, 50}, -4}, {"desk", [4]byte{2, 200, 0xF0}, 7}, {"desk", [4]byte{2, 150}, -7},
	} {
		a.Obey(dmx.Cues{Console: step.console, Levels: step.levels})
		a.Fly(input.Command{}, 2)
		if x := a.Flight.Drone().Position.X; math.Abs(x-step.x) > 0.02 {
			t.Fatalf("after %+v it is at %.3f; notices %v", step, x, a.Notices.Shown())
		}
	}
}

func TestAConsoleThatAsksForATakePastTheListIsToldOfOnce(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"s.toml": "playback.takes = ['sweep.csv']", "sweep.csv": "t,x,y,z\n0,-8,0,5\n16,8,0,5\n",
	}), "s.toml")
	a.Settle()
	for number := range byte(4) {
		a.Obey(dmx.Cues{Console: "desk", Levels: [4]byte{number, 100}})
	}
	if a.Said("take 1") || !a.Said("take 2, but the show lists 1") || a.Said("take 3") {
		t.Errorf("the notices are %v", a.Notices.Shown())
	}
}

func TestTheTimelinesHabitsOfFormat1OpenWhole(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"timeline.toml": apptest.Sample(t, "timeline-v1.toml")}), "")
	if a.Editor.Snap != ruler.SnapBar || a.Editor.Unit != ruler.Timecode {
		t.Errorf("the snap is %v and the unit %v; notices %v", a.Editor.Snap, a.Editor.Unit, a.Notices.Shown())
	}
}

func TestAKeyThatIsNotWrittenAsItsNameIsNotBoundInSilence(t *testing.T) {
	for _, key := range []string{"j", "5", "[", "Ctrl+U", "U "} {
		keys := "bindings = [{ action = 'undo', key = '" + key + "' }]"
		a := apptest.Start(t, apptest.Folder(t, files{"keys.toml": keys}), "")
		if !a.Said("is not the name of a key") {
			t.Errorf("%q: notices %v", key, a.Notices.Shown())
		}
	}
}

func TestAnUnknownActionCostsOnlyItsOwnBinding(t *testing.T) {
	keys := "bindings = [{ action = 'later', key = 'J' }, { action = 'undo', key = 'U' }]"
	a := apptest.Start(t, apptest.Folder(t, files{"keys.toml": keys}), "")
	if names, _ := pressed(a, []input.Key{"J", "U"}); !slices.Equal(names, []action.Name{action.Undo}) || !a.Said("later") {
		t.Errorf("they do %v; notices %v", names, a.Notices.Shown())
	}
}
