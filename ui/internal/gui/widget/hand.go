package widget

import "drone-sim/render"

// Hand is what the pointer does to an area whose owner draws it, and decides what is there to take hold of.
type Hand struct {
	At        render.Point
	Modifiers Modifiers
	Hovering  bool
	Presses   int          // in quick succession, if the button went down at this tick: 2 for a double click
	Held      bool         // from that tick to the one of Released, unless a control on top of the area took the press
	Released  bool         // the button came up at this tick
	Moved     render.Point // since the last tick, while it is held
	Wheel     float64
}

// Hand returns what the pointer does to an area, and draws nothing.
func (u *UI) Hand(area render.Rect, name string) Hand {
	c := u.addControl(area, name, "")
	hand := Hand{
		At: u.in.Pointer, Modifiers: u.in.Modifiers, Hovering: c.hovered,
		Presses: c.presses, Held: c.held, Released: c.held && !u.in.Down,
	}
	if c.held && !c.pressed {
		hand.Moved = u.pointer.moved
	}
	if u.pointsAt(area) {
		hand.Wheel = u.in.Wheel
	}
	return hand
}

// Landmark names a place within such an area, for tests to find.
func (u *UI) Landmark(at render.Point, name string) {
	u.addSpot(render.Rect{X: at.X, Y: at.Y}, name, "")
}
