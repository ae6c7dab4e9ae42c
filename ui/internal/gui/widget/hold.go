package widget

import "drone-sim/render"

// Holding is what the pointer does to an area at one tick.
type Holding struct {
	Over    bool // it points at the area
	Pressed bool // the left button went down on it
	Double  bool // that press makes a double click
	Held    bool // from the press until the button is let go, wherever the pointer is
	Right   bool // the right button went down on it
	Wheel   float64
}

// Hold gives the pointer to an area that works out for itself what is pointed at. It draws nothing.
func (u *UI) Hold(area render.Rect, name string) Holding {
	c := u.addControl(area, name, "")
	h := Holding{Over: u.pointsAt(area), Pressed: c.pressed, Double: c.presses == 2, Held: c.held && u.in.Down}
	if h.Over {
		h.Right = u.in.RightPressed
		h.Wheel = u.in.Wheel
	}
	return h
}
