package cockpit_test

import (
	"strings"
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/panel"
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

func TestWarningsAreWholeAndClearOfAQuestionAboveTheTimelineInTheSmallestWindow(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.App.Must(w.App.Do(action.SetKey))
	w.Open("Stage")
	w.Use("blocks")
	const long = " warning is long enough to take three lines of the narrow view that lies beside an open page, above the timeline."
	for _, which := range []string{"The first", "The second", "The newest"} {
		w.App.Notices.Warn("%s", which+long)
	}
	w.Wait(1)
	w.MustSee("The newest", "The DMX ranges have moved")
	var question float64
	for _, spot := range w.Cockpit.Spots {
		if strings.HasPrefix(spot.Value, "The DMX ranges have moved") {
			question = spot.Area.Y
		}
		if strings.HasSuffix(spot.Value, long) && (spot.Area.Y < 0 || spot.Area.Y+spot.Area.H > question) {
			t.Errorf("%.10s is at %v, and the question at %v", spot.Value, spot.Area, question)
		}
	}
}

func TestASequenceLeavesTheStageTwoFifthsOfTheSmallestWindow(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.App.Must(w.App.Do(action.SetKey))
	w.Wait(1)
	if height := w.Find("Play").Area.Y - w.Find("Inset").Area.Y; height < 0.4*cockpit.LeastHeight {
		t.Errorf("the stage is %v pixels high", height)
	}
}

func TestTheOrbitOfAWideStageBeginsNearerToALoneDroneThanToAFleet(t *testing.T) {
	const targets = "targets = [{ name = 'a', position = [-5, 0, 1] }, { name = 'b', position = [5, 0, 1] }]\n"
	apart := func(settings string) float64 {
		w := cockpittest.With(t, targets+"stage.size = [120, 120, 40]\n"+settings)
		w.Wait(2)
		return w.Find("Target b").Area.X - w.Find("Target a").Area.X
	}
	if alone, fleet := apart(""), apart("fleet.count = 2"); alone < 1.5*fleet {
		t.Errorf("10 m are %.0f pixels, and %.0f with a fleet", alone, fleet)
	}
}

func TestTheChipsOfEveryViewTakeOneRowBesideAPageInTheSmallestWindow(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.App.Must(w.App.Do(action.SetKey))
	w.Open("Shots")
	for view, last := range map[panel.View]string{panel.ViewFront: "Show all", panel.ViewCamera: "Safe"} {
		w.Cockpit.Display.View = view
		w.Wait(2)
		if area := w.Find(last).Area; area.Y != w.Find("Mode: stage").Area.Y {
			t.Errorf("%s is at %v", last, area)
		}
	}
}
