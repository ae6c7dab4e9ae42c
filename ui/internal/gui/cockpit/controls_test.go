package cockpit_test

import (
	"math"
	"strings"
	"testing"

	"drone-sim/input"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/widget"
)

// allocationsOfAFrame returns the least of several frames, since what other goroutines allocate is counted too.
func allocationsOfAFrame(w *cockpittest.Window) float64 {
	w.App.Jobs.Wait()
	least := math.Inf(1)
	for range 5 {
		least = min(least, testing.AllocsPerRun(1, func() { w.Wait(1) }))
	}
	return least
}

func TestAFrameOfZoomNeitherCopiesTheShowNorMarksItUnsaved(t *testing.T) {
	const objects = 1000 // each with tags, so that a copy of the show takes at least as many allocations
	settings := "[stage]\nsize = [200, 200, 50]\n[fleet]\ncount = 2000\n" +
		strings.Repeat("[[scene.objects]]\nshape = 'box'\nposition = [90, 90, 1]\ntags = ['set']\n", objects)
	for _, page := range []string{"Camera", "Fleet"} {
		w := cockpittest.With(t, settings)
		document := w.Show()
		closed := allocationsOfAFrame(w)
		w.Open(page)
		idle := allocationsOfAFrame(w)
		if idle >= closed+objects {
			t.Errorf("%s: %v allocations in an idle frame, and %v with no panel", page, idle, closed)
		}
		lens := w.App.Flight.Lens()
		w.Held = []input.Key{"E"}
		zooming := allocationsOfAFrame(w)
		if w.App.Flight.Lens() == lens {
			t.Fatal("it did not zoom")
		}
		if zooming >= idle+objects {
			t.Errorf("%s: %v allocations in a frame of zoom, and %v in an idle one", page, zooming, idle)
		}
		w.Held = nil
		w.Drag(w.Area("Zoom"), 0.2, 0.8)
		expect(t, "the same document", w.Show() == document, true)
		expect(t, "title", w.Wishes.Title, "show.toml - drone-sim")
	}
}

func TestTheLetterOfAShortcutDoesNothingWhenCtrlIsLetGoFirst(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Command('n')
	w.Tick(widget.Input{Modifiers: widget.Modifiers{Command: true}})
	w.Hold("N", 3) // which drops a waypoint
	expect(t, "sequences", len(w.Show().Sequences), 0)
	w.Hold("N", 3)
	expect(t, "sequences after a press of its own", len(w.Show().Sequences), 1)
}

func TestKeysThatAreTypedInAFieldDoNothingElse(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Output")
	w.Use("Source name")
	w.Hold("M", 2)
	w.Held = []input.Key{"Escape"}
	w.Keys(widget.Escape)
	w.Wait(3)
	w.MustSee("Mode: stage", "Source name")
}

func TestEscapeClosesWhatIsOnTopBeforeItQuits(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Flight")
	w.Use("File")
	w.Hold("F1", 1)
	for _, gone := range []string{"Close", "Quit", "Speed"} {
		expect(t, gone+" is there", w.Has(gone), true)
		w.Hold("Escape", 2)
		expect(t, gone+" stays", w.Has(gone), false)
		expect(t, "quit", w.Wishes.Done, false)
	}
	w.Hold("Escape", 1)
	expect(t, "quit", w.Wishes.Done, true)
}

func TestAButtonForEscapeClosesTheBrowserAndDoesNotQuit(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.PlugIn()
	w.App.BindButton(action.Escape, input.L3, false)
	w.Command('o')
	w.HoldButton(input.L3, 2)
	expect(t, "browsing", w.Has("File name"), false)
	expect(t, "quit", w.Wishes.Done, false)
}

func TestEnterAndEscapeGiveAQuestionItsHarmlessAnswer(t *testing.T) {
	for _, key := range []input.Key{"Enter", "Escape"} {
		w := edited(t, titled)
		w.App.BindKey(action.NextMode, "Enter")
		w.Command('o')
		w.Close()
		w.MustSee("Save the changes?")
		w.Wait(1)
		w.Hold(key, 3)
		expect(t, "asking after "+string(key), w.Has("Carry on"), false)
		expect(t, "quit", w.Wishes.Done, false)
		w.MustSee("Open a show", "Mode: stage")
	}
}

func TestLeavingASetUpAsksFirstAndNothingIsUndoneMeanwhile(t *testing.T) {
	w := edited(t, titled)
	w.Open("Profile")
	w.Use("Match my visualizer")
	w.Command('z')
	expect(t, "glide time", w.Show().Glide, editedGlide)
	w.Use("Fly", "Carry on")
	expect(t, "posing", w.App.Output.Posing(), true)
	w.Use("Fly", "Give up")
	expect(t, "posing after giving up", w.App.Output.Posing(), false)
}
