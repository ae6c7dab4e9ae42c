package e2e

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

func (w *window) untilHome() {
	w.t.Helper()
	w.until("home", func() bool { return w.last(1).atHome() })
}

func TestAGamepadFliesEachAxisTheWayItIsPushed(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.plugPS4()
	for _, c := range []struct {
		name  string
		axis  ebiten.StandardGamepadAxis
		value float64
		seen  func(pose) bool
	}{
		{"forward, nose down", rightY, -1, func(p pose) bool { return p.y > 1 && p.pitch > 10 && math.Abs(p.x) < 0.01 }},
		{"right, banked", rightX, 1, func(p pose) bool { return p.x > 1 && p.roll < -10 && math.Abs(p.y) < 0.01 }},
		{"up", leftY, -1, func(p pose) bool { return p.z > 5 }},
		{"turning right", leftX, 0.6, func(p pose) bool { return 90 < p.pan && p.pan < 170 }},
	} {
		w.stick(c.axis, c.value)
		w.until(c.name, func() bool { return c.seen(w.pose()) })
		w.stick(c.axis, 0)
		w.press(options)
		w.untilHome()
	}
	w.hold(r2, 1)
	w.until("zooming in", func() bool { return w.pose().fov < 80 })
	w.key(ebiten.KeyEscape)
	checkEnded(w.program, w.receiver, 0)
}

func TestTheMouseAndTheKeysFlyAndStopHoldsUntilTheyAreLetGo(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.grab("Right stick", 0.5, 0.25)
	w.guest.PressKey(ebiten.KeyW)
	w.until("forward and up", func() bool { return w.pose().y > 0.5 && w.pose().z > 4.5 })
	w.key(ebiten.KeySpace)
	w.see("Stopped: centre the sticks")
	w.until("a standstill", w.still)
	w.guest.ReleaseKey(ebiten.KeyW)
	w.letGo()
	w.key(ebiten.KeyR)
	w.untilHome()
	w.grab("Left stick", 0.2, 0.5)
	w.until("turning left", func() bool { return w.pose().pan > 190 })
	w.letGo()
	w.grab("Zoom", 0, 0.5)
	w.until("the narrowest view", func() bool { return w.last(1).word(13) == 65535 })
	w.see("=65535")
}

func TestALostPadLeavesAHoverAndANewOneWaitsUntilItIsNeutral(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.plugPS4()
	w.stick(rightY, -0.6)
	w.until("forward", func() bool { return w.pose().y > 0.3 })
	touchpad, pushed := ps4(), ps4()
	touchpad.Buttons = make([]bool, 3)
	pushed.ID = 1
	pushed.StandardAxes[leftY] = -1
	w.pads = nil
	w.see("PS4 Controller was disconnected")
	w.pads = []vmhost.GamepadState{touchpad, pushed}
	w.until("a hover", w.still)
	w.until("more packets", w.more(20))
	if math.Abs(w.pose().z-4) > 0.1 || !w.shows("Mouse and keyboard") {
		t.Fatalf("a device took over: %+v", w.pose())
	}
	w.pads[0], w.pads[1] = pushed, touchpad
	w.stick(leftY, 0)
	w.stick(leftY, -1)
	w.until("a climb", func() bool { return w.pose().z > 5 })
}

func TestTheStreamGoesOnWhileTheWindowStalls(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.plugPS4()
	w.stick(leftX, 1)
	w.until("a turn", func() bool { return !w.last(1).atHome() })
	w.await("packets with no tick", w.more(44))
	w.await("the stale stick to expire", w.still)
}

func TestEveryModeIsReachedByKeyPadAndPanelAndFlies(t *testing.T) {
	t.Parallel()
	w := open(t, "--profile", "depence-body-roll")
	w.plugPS4()
	for _, c := range []struct {
		mode   string
		choose func()
		seen   func(pose) bool
	}{
		{"cinema", func() { w.key(ebiten.KeyM) }, func(p pose) bool { return p.x > 0.3 && math.Abs(p.z-4) < 0.05 }},
		{"angle", func() { w.press(square) }, func(p pose) bool { return p.roll > 45 && p.roll < 70 }},
		{"horizon", func() { w.click("Fly", "horizon") }, func(p pose) bool { return math.Abs(p.roll) > 120 }},
		{"acro", func() { w.click("acro") }, func(p pose) bool { return math.Abs(p.roll) > 120 }},
		{"stage", func() { w.click("Mode: acro") }, func(p pose) bool { return p.x > 2 && math.Abs(p.z-4) < 0.1 }},
	} {
		c.choose()
		w.see("Mode: " + c.mode)
		w.stick(rightX, 1)
		w.until("a move to the right in "+c.mode, func() bool { return c.seen(w.pose()) })
		w.press(cross)
		w.until("a level hover", func() bool { return w.still() && math.Abs(w.pose().roll) < 0.1 })
		w.stick(rightX, 0)
		w.press(options)
		w.untilHome()
	}
}

func TestHittingTheFloorRumblesThePad(t *testing.T) {
	t.Parallel()
	w := open(t, "--mode", "angle")
	w.plugPS4()
	w.stick(leftY, 1)
	w.until("a rumble", func() bool { return w.rumbles > 0 })
}

func TestARadioFliesByItsRawAxesOnceItsThrottleHasBeenLow(t *testing.T) {
	t.Parallel()
	w := open(t, "--mode", "angle")
	radio := ps4() // Linux claims a standard layout for it
	radio.SDLID = "0300000009120000544f000011010000"
	radio.Name = "EdgeTX Radio"
	radio.Axes = []float64{0, 0, 1, 0}
	w.pads = []vmhost.GamepadState{radio}
	w.see("Throttle locked: pull it fully down")
	w.until("more packets", w.more(20))
	if w.pose().z > 4.01 {
		t.Fatalf("a locked throttle climbed to %.2f m", w.pose().z)
	}
	radio.Axes[2] = -1
	w.tick(2)
	radio.Axes[2] = 1
	w.until("a climb", func() bool { return w.pose().z > 5 })
}

func TestAnUnmappedPadIsBoundByMovingAndRemembered(t *testing.T) {
	t.Parallel()
	pad := vmhost.GamepadState{
		SDLID: "03000000aaaa0000bbbb000000000000", Name: "Odd Stick", Axes: []float64{-1, 0.2, 0, 0, 0, -1}, Buttons: make([]bool, 10),
	}
	w := open(t)
	w.pads = []vmhost.GamepadState{pad}
	w.see("Odd Stick has no known layout")
	w.openPage("Fly", "Controller")
	w.click("Bind by moving", "Next", "Next")
	w.see("No free axis has moved")
	for _, sweep := range []struct {
		axis          int
		first, second float64
	}{{4, 1, -1}, {1, -0.2, 0.6}, {3, 1, -1}, {2, -1, 1}} {
		for _, value := range []float64{sweep.first, sweep.second, pad.Axes[sweep.axis]} {
			pad.Axes[sweep.axis] = value
			w.tick(2)
		}
		w.click("Next")
	}
	w.see("Flying with Odd Stick")
	w.key(ebiten.KeyEscape)
	w.key(ebiten.KeyEscape)
	checkEnded(w.program, w.receiver, 0)

	w = openIn(t, w.dir)
	w.pads = []vmhost.GamepadState{pad}
	w.see("Flying with Odd Stick")
	pad.Axes[1] = -0.2
	w.until("a climb", func() bool { return w.pose().z > 6 && w.pose().pan == w.levels(1)[0].pose().pan })
}
