package panel_test

import (
	"testing"

	"drone-sim/input"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestAKeyIsReboundAndDoesNothingElseMeanwhile(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Keys")
	w.Use("Next view key")
	w.Hold("M", 5) // the key of the next flight mode
	if w.LastStep() != "" {
		t.Errorf("the key also did %q", w.LastStep())
	}
	w.MustSee("View: orbit", "Next view key=M\n", "Next flight mode key=–\n", "M view", "has lost it")

	w.Hold("V", 1)
	w.MustSee("View: orbit")
	w.Hold("M", 1)
	w.MustSee("View: chase", "Mode: stage")
	w.Use("Help")
	w.MustSee("=Next view\n=M\n")

	w.App.Quit()
	w = cockpittest.Start(t, w.App.Dir, "")
	w.MustSee("M view")
	w.Open("Keys")
	w.Use("Back to the usual ones", "Back to the usual ones")
	w.MustSee("V view")
}

func TestAButtonIsReboundAndDoesNothingElseMeanwhile(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.PlugIn()
	w.Open("Keys")
	lens := w.App.Flight.Lens()
	w.Use("Next view button")
	w.HoldButton(input.L2, 5) // which zoomed out
	w.Use("Zoom in button")
	w.HoldButton(input.Square, 5) // which chose the next flight mode
	if w.App.Flight.Lens() != lens || w.LastStep() != "" {
		t.Errorf("the buttons also gave the lens %v and the step %q", w.App.Flight.Lens(), w.LastStep())
	}
	w.MustSee("View: orbit", "Next view button=L2/LT\n", "L2/LT view", "Square/X zoom")

	w.HoldButton(input.L2, 1)
	w.HoldButton(input.Square, 5)
	w.MustSee("View: chase")
	if w.App.Flight.Lens().FOV >= lens.FOV {
		t.Error("the new button does not zoom in")
	}
	w.Use("Help")
	w.MustSee("=Next view\n=V\n=L2/LT\n")
}

func TestAButtonThatIsPressedWithShareIsBoundToTheSecondLayer(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.PlugIn()
	w.Open("Keys")
	w.Use("Undo button")
	w.Pads[0].Buttons[input.Share] = 1
	w.Wait(2)
	w.HoldButton(input.L3, 2)
	w.MustSee("Undo button=Share + L3\n")
}

func TestBackspaceClearsAKeyAndEscapeLeavesIt(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Keys")
	w.Use("Climb key")
	w.Hold("Escape", 3)
	w.MustSee("Climb key=W\n", "W/S climb")
	w.Use("Climb key")
	w.Hold("Backspace", 3)
	w.MustSee("Climb key=–\n")
	if w.Sees("S climb") {
		t.Error("the hints offer a key for climbing")
	}
}

func TestThePadCanStopTheDroneWhileAKeyIsAwaited(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.PlugIn()
	w.Open("Keys")
	w.Use("Climb key")
	w.Pads[0].Sticks[1].Y = 1
	w.Wait(10)
	w.HoldButton(input.Cross, 2)
	w.MustSee("Stopped: centre the sticks", "Climb key=press…")
}

func TestADialogEndsTheWaitForAKey(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Keys")
	w.Use("Go home key")
	w.Command('o')
	w.Hold("X", 2) // of a file's name
	if key := w.App.Keymap.Binding(action.Home).Key; key != "R" {
		t.Errorf("the key is now %s", key)
	}
}
