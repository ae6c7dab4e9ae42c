package widget

import (
	"math"
	"slices"

	"drone-sim/render"
)

// Two presses make a double click if they are no further apart than this.
const (
	doubleClickTicks  = 30
	doubleClickPixels = 4
)

// pointer is what the pointer has done over the last ticks.
type pointer struct {
	at    render.Point
	moved render.Point // since the last tick

	held         id
	gestureEnded bool

	pressedOn  id
	pressedAt  render.Point
	sincePress int // ticks
	presses    int // in quick succession at one place: 2 for a double click
}

func (p *pointer) begin(in Input) {
	p.moved = in.Pointer.Add(-p.at.X, -p.at.Y)
	p.at = in.Pointer
	p.sincePress++
	p.gestureEnded = false

	keyboardUsed := len(in.Keys) > 0 || len(in.Typed) > 0
	if keyboardUsed || p.sincePress > doubleClickTicks || p.strayed() {
		p.presses = 0
	}
	if in.Pressed {
		p.letGo() // the button may have come up and gone down again between two ticks
		p.pressedAt = p.at
		p.sincePress = 0
	}
}

// strayed reports whether the pointer has left the place of the last press.
func (p *pointer) strayed() bool {
	return math.Hypot(p.at.X-p.pressedAt.X, p.at.Y-p.pressedAt.Y) > doubleClickPixels
}

// press takes hold of a control, and returns how many presses in quick succession that makes.
func (p *pointer) press(on id) int {
	p.held = on
	if on != p.pressedOn {
		return 1
	}
	return p.presses + 1
}

func (p *pointer) end(in Input, described []id) {
	if in.Pressed { // of controls that overlap, the last has it
		p.presses = p.press(p.held)
		p.pressedOn = p.held
	}
	if !in.Down || !slices.Contains(described, p.held) {
		p.letGo()
	}
}

func (p *pointer) letGo() {
	if p.held != nothing {
		p.held = nothing
		p.gestureEnded = true
	}
}

// GestureEnded reports whether a control that the pointer held was let go, or vanished, at this tick.
// Ask after [UI.End]: only then is it known that one has vanished.
func (u *UI) GestureEnded() bool {
	lettingGo := u.pointer.held != nothing && !u.in.Down
	return lettingGo || u.pointer.gestureEnded
}

// Clicked reports a click on an area, and draws nothing.
func (u *UI) Clicked(area render.Rect, name string) bool { return u.addControl(area, name, "").clicked }

// Drag returns how far the pointer has dragged an area, and how far the wheel has turned over it.
func (u *UI) Drag(area render.Rect, name string) (moved render.Point, wheel float64) {
	c := u.addControl(area, name, "")
	if c.held && !c.pressed {
		moved = u.pointer.moved
	}
	if u.pointsAt(area) {
		wheel = u.in.Wheel
	}
	return moved, wheel
}

// Scrub returns how far across an area the pointer is held, from 0 to 1, and draws nothing.
func (u *UI) Scrub(area render.Rect, name string) (share float64, held bool) {
	c := u.addControl(area, name, "")
	return u.shareAcross(area), c.held
}

// shareAcross returns how far across an area the pointer is, from 0 to 1.
func (u *UI) shareAcross(area render.Rect) float64 {
	if area.W <= 0 {
		return 0
	}
	return max(0, min((u.in.Pointer.X-area.X)/area.W, 1))
}
