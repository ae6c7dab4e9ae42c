package e2e

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/ui/internal/gui/cockpit"
)

// The buttons that work on a sequence while Share is held.
const (
	share    = ebiten.StandardGamepadButtonCenterLeft
	l2       = ebiten.StandardGamepadButtonFrontBottomLeft
	l3       = ebiten.StandardGamepadButtonLeftStick
	r3Button = ebiten.StandardGamepadButtonRightStick
	padUp    = ebiten.StandardGamepadButtonLeftTop
	padLeft  = ebiten.StandardGamepadButtonLeftLeft
	padDown  = ebiten.StandardGamepadButtonLeftBottom
)

const threeKeys = `version = 2
[[sequences]]
name = "opening"
[[sequences.shots]]
name = "wide"
keys = [
  { time = 0, position = [-8, 0, 5], fov = 60 },
  { time = 30, position = [0, 0, 5], fov = 60 },
  { time = 60, position = [8, 0, 5], fov = 60 },
]`

// untilAt waits for the stream to have the camera at a place, in metres.
func (w *window) untilAt(x, z float64) {
	w.t.Helper()
	w.until("the camera at its place", func() bool { return math.Hypot(w.pose().x-x, w.pose().z-z) < 0.01 })
}

func TestThePadAloneStepsScrubsSetsAKeyAndUndoesWhileTheStripSaysWhere(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openIn(t, dir, write(t, dir, "show.toml", threeKeys))
	w.plugPS4()
	w.openPage("Edit", "Shots")
	w.click("opening")
	w.hold(share, 1)
	w.press(padLeft)
	w.resize(cockpit.StripWidth, cockpit.StripHeight)
	w.see("Full window")
	w.untilAt(-8, 5)

	w.press(r3Button)
	w.untilAt(0, 5)
	w.seeLettering("wide, key 2 of 3")

	w.hold(r2, 1)
	w.until("a scrub forward", func() bool { return w.pose().x > 0.2 })
	w.hold(r2, 0)
	w.see("wide, after key 2 of 3")
	w.press(padUp)
	w.see("wide, key 3 of 4")
	w.press(padDown)
	w.see("wide, after key 2 of 3")

	w.hold(l2, 1)
	w.until("a scrub back", func() bool { return w.pose().x < -0.2 })
	w.hold(l2, 0)
	w.press(l3)
	w.untilAt(-8, 5)
	if fov := w.pose().fov; math.Abs(fov-60) > 0.01 {
		t.Errorf("the triggers also zoomed, to %.1f°", fov)
	}

	w.hold(share, 0) // reframe the first key
	w.stick(leftY, -1)
	w.until("a climb", func() bool { return w.pose().z > 6 })
	w.stick(leftY, 0)
	w.until("a hover", w.still)
	reframed := w.pose().z
	w.hold(share, 1)
	w.press(padUp)
	w.press(r3Button)
	w.untilAt(0, 5)
	w.press(l3)
	w.untilAt(-8, reframed)
	w.press(padDown)
	w.untilAt(-8, 5)
	w.see("wide, key 1 of 3")

	w.press(padLeft)
	w.seeNo("Full window")
}
