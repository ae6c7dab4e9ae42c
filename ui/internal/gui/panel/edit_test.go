package panel_test

import (
	"os"
	"slices"
	"testing"

	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestADragIsOneStepAndTwoDragsAreTwo(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Flight")
	speed := func() float64 { return w.Show().Flight.Stage.Speed }
	speeds := []float64{speed()}
	for _, shares := range [][]float64{{0.1, 0.2, 0.3, 0.4}, {0.4, 0.5, 0.6}} {
		w.Drag(w.Area("Speed slider"), shares...)
		if slices.Contains(speeds, speed()) || w.LastStep() != "Change Speed" {
			t.Fatalf("a drag gave %v m/s and the step %q", speed(), w.LastStep())
		}
		speeds = append(speeds, speed())
	}
	for _, want := range slices.Backward(speeds[:2]) {
		if w.Command('z'); speed() != want {
			t.Errorf("undo gave %v m/s, want %v", speed(), want)
		}
	}
	if w.LastStep() != "" {
		t.Errorf("the step %q is left", w.LastStep())
	}
}

func TestARefusedValueLeavesTheShowAndSaysWhyInPlace(t *testing.T) {
	for _, c := range []struct{ page, field, text, why string }{
		{"Output", "Universe", "70000", "63999"},
		{"Output", "Universe", "1.5", "whole number"},
		{"Output", "Address", "510", "512"}, // the field takes it, and the show does not
		{"Vehicle", "Control rate", "77", "divide"},
		{"Fleet", "Colour", "sky", "sky"},
	} {
		t.Run(c.field+" "+c.text, func(t *testing.T) {
			w := cockpittest.Untitled(t)
			w.Open(c.page)
			before := w.Show()
			w.Enter(c.field, c.text)
			w.Wait(1)
			if w.Show() != before || w.App.Document.Unsaved() {
				t.Error("the show has changed")
			}
			if !beneath(w, w.Find(c.field).Area, c.why) {
				t.Errorf("%q is not beneath the field:\n%s", c.why, w.Text())
			}

			w.UI.Blur()
			w.Open("Flight")
			w.Enter("Speed", "3")
			want := before.Clone()
			want.Flight.Stage.Speed = 3
			if !show.Equal(*w.Show(), want) {
				t.Error("the next edit is not the only change")
			}
		})
	}
}

func TestAStepSaysWhichItemOfAListWasChanged(t *testing.T) {
	for _, c := range []struct{ page, item, field, want string }{
		{"Heads", "Left spot", "Universe", "Change Universe of Left spot"},
		{"Sensors", "witness", "Rate", "Change Rate of witness"},
		{"Stage", "Drum riser", "Facing", "Change Facing of Drum riser"},
		{"Profile", "3-4  Y", "Min, max 2", "Change Min, max of channel Y"},
	} {
		w := view{page: c.page, clicks: []string{c.item}}.open(t)
		if w.Enter(c.field, "7"); w.LastStep() != c.want {
			t.Errorf("the step is %q, want %q", w.LastStep(), c.want)
		}
	}
}

func TestATakeIsRenamedOnDiskInTheListsAndOnTheTimeline(t *testing.T) {
	w := cockpittest.With(t, "")
	w.Open("Takes")
	w.MustSee("No take has been recorded")
	w.Use("Record a new take")
	w.Hold("W", 20)
	w.Use("Stop recording")
	old := w.App.Transport.Reel
	w.Open("Cues")
	w.Use("Add " + old.Title())
	w.Open("Takes")

	w.Enter("Name", "a/b")
	if !beneath(w, w.Find("Name").Area, "cannot hold") {
		t.Errorf("a name with a slash is not refused in place:\n%s", w.Text())
	}
	w.Enter("Name", "Начало")
	w.Settle()
	path := w.App.Path("takes/Начало.take")
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(old.Path); err == nil {
		t.Error("the old file is still there")
	}
	if takes := w.Show().Playback.Takes; !slices.Equal(takes, []string{path}) {
		t.Errorf("the show's takes are %q", takes)
	}
	w.MustSee("Name=Начало\n", "\nНачало=", "\n=Начало\n")
}

func TestTheBenchRunsItsKnownCase(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Bench")
	w.Use("MATLAB check")
	w.Wait(70)
	w.MustSee("=t = 1.00 s\n", "=0.0367\n", "=-28.780") // 0.036655 m up, and -0.502312 rad of yaw
	w.Use("Reset", "Step")
	w.MustSee("=t = 0.05 s\n")
}
