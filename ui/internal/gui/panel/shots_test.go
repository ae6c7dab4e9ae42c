package panel_test

import (
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

const listedOpening = `
playback.takes = ["opening"]
[[sequences]]
name = "opening"
[[sequences.shots]]
name = "wide"
keys = [{ time = 0, position = [0, -9, 5] }, { time = 4, position = [2, -6, 4] }, { time = 8, position = [4, -3, 3] }]
`

func openOpening(t *testing.T) *cockpittest.Window {
	t.Helper()
	w := cockpittest.With(t, listedOpening)
	w.Open("Shots")
	w.Use("opening")
	w.Hold("BracketRight", 2)
	return w
}

func TestTheValuesOfASelectedKeyAreTypedAndATimePastItsNeighbourIsRefused(t *testing.T) {
	w := openOpening(t)
	w.Enter("X, Y, Z 3", "6,5")
	w.Enter("Field of view", "12")
	step := w.LastStep()
	w.Enter("Time", "9")
	key := w.Show().Sequences[0].Shots[0].Keys[1]
	if key.Position != (geom.XYZ{2, -6, 6.5}) || key.FOV != 12 || key.Time != 4 || step != "Change Field of view of wide, key 2" {
		t.Errorf("the key is %+v after the step %q", key, step)
	}
}

func TestARenamedSequenceStaysOpenAndKeepsItsNumber(t *testing.T) {
	w := openOpening(t)
	w.Enter("Name", "開幕")
	if open := w.App.Editor.Sequence(); open == nil || open.Name != "開幕" || w.Show().Playback.Takes[0] != "開幕" {
		t.Errorf("%+v is open, and the list is %q", open, w.Show().Playback.Takes)
	}
}

func TestASequenceWithNoKeysIsNotCalledClearOfTheScenery(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Shots")
	w.Use("New sequence")
	w.Settle()
	if w.Sees("Clear of the scenery") || w.Sees("Checking the scenery") {
		t.Errorf("the window says %s", w.Text())
	}
}

func TestAnotherSequenceIsOpenedWithoutScrolling(t *testing.T) {
	w := cockpittest.With(t, listedOpening+"[[sequences]]\nname = 'finale'")
	w.Open("Shots")
	for _, name := range []string{"opening", "All sequences", "finale"} {
		if spot := w.Find(name); !spot.Visible {
			t.Fatalf("%s is out of sight, at %v", name, spot.Area)
		}
		w.Use(name)
	}
	w.MustSee("finale is open")
	if w.Has("opening") {
		t.Error("the list stays unfolded")
	}
	w.Use("All sequences", "New sequence")
	w.MustSee("sequence is open")
}
