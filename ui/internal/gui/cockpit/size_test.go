package cockpit_test

import (
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestAWindowBelowItsLeastSizeStillDrawsEveryPage(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.App.Must(w.App.Do(action.SetKey))
	w.App.Must(w.App.Transport.Park(5))
	w.App.Must(w.App.Do(action.SetKey))
	for _, page := range cockpittest.Pages() {
		w.Open(page)
		for _, side := range []float64{0, 300} {
			w.Cockpit.Update(cockpit.Tick{Now: w.App.Now, Screen: render.Rect{W: side, H: side}, Scale: 1})
		}
		w.Wait(1)
		w.MustSee("Left stick")
	}
}

func TestTheChipsAndTheInsetLeaveRoomForTheStageInTheSmallestWindow(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.App.Must(w.App.Do(action.SetKey))
	w.Open("Shots")
	w.Use("Inset")
	first, last := w.Find("Mode: stage").Area, w.Find("Side").Area
	if last.Y != first.Y {
		t.Errorf("the first chip is at %v, and the last at %v", first, last)
	}
	const leastStage = 220
	for _, spot := range w.Cockpit.Spots {
		if spot.Value == "CAMERA" && spot.Area.X-first.X < leastStage {
			t.Errorf("the inset leaves the stage %.0f pixels", spot.Area.X-first.X)
		}
	}
	w.MustSee("CAMERA")
}

func TestMatchingCanBeCancelledWithoutScrollingInTheSmallestWindow(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Profile")
	w.Use("Match my visualizer")
	w.Wait(2)
	if cancel := w.Find("Cancel"); !cancel.Visible {
		t.Errorf("the button is out of sight, at %v", cancel.Area)
	}
}
