package widget

import (
	"math"

	"drone-sim/render"
	"drone-sim/sim/geom"
)

const stickKnob = 12 // its radius

func stickReach(area render.Rect) float64 { return area.W/2 - stickKnob - 2 }

// Stick is a two-axis slider that springs back. It returns where it is held, -1..1 with up positive.
func (u *UI) Stick(area render.Rect, name string) (x, y float64) {
	c := u.addControl(area, name, "")
	if !c.held || !u.in.Down {
		return 0, 0
	}
	centre := area.Centre()
	x = (u.in.Pointer.X - centre.X) / stickReach(area)
	y = (centre.Y - u.in.Pointer.Y) / stickReach(area)
	return geom.Clamp(x, -1, 1), geom.Clamp(y, -1, 1)
}

// DrawStick draws a stick at a position, which need not be the pointer's.
func (u *UI) DrawStick(area render.Rect, x, y float64) {
	centre := area.Centre()
	reach := stickReach(area)
	u.Rounded(area, 14, Edge)
	u.Rounded(area.Inset(1, 1), 13, Well)
	u.Line(centre.Add(-reach, 0), centre.Add(reach, 0), 1, Edge)
	u.Line(centre.Add(0, -reach), centre.Add(0, reach), 1, Edge)
	u.Ring(centre, reach, 1, Edge)

	knob := centre.Add(x*reach, -y*reach)
	colour := Faint
	if math.Hypot(x, y) > 0.1 {
		colour = Accent
	}
	u.Line(centre, knob, 3, colour.Fade(0.4))
	u.Disc(knob, stickKnob, colour)
	u.Disc(knob, stickKnob-3, Raised)
}
