package widget

import (
	"math"
	"strconv"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Button reports a click. One that is chosen is lit.
func (u *UI) Button(area render.Rect, label string, chosen bool) bool {
	return u.button(area, label, label, chosen, Raised)
}

// Alarm is a button that stands out in red.
func (u *UI) Alarm(area render.Rect, label string) bool {
	return u.button(area, label, label, false, Bad.Fade(0.55))
}

// Tab is a button with no background of its own.
func (u *UI) Tab(area render.Rect, label string, chosen bool) bool {
	return u.button(area, label, label, chosen, render.Colour{})
}

func (u *UI) button(area render.Rect, name, label string, chosen bool, fill render.Colour) bool {
	t, ink := u.control(area, name, strconv.FormatBool(chosen)), Ink
	if fill.A > 0 {
		u.Rounded(area, corner, fill)
	} else if !t.over {
		ink = Dim
	}
	if chosen {
		ink = Accent
		u.Rounded(area, corner, Accent.Fade(0.16))
	}
	if t.over {
		u.Rounded(area, corner, Ink.Fade(0.07))
	}
	u.Label(area.Inset(3, 0), label, render.Body, render.Centre, ink)
	if t.clicked {
		u.use()
	}
	return t.clicked
}

// Clicked reports a click on an area, and draws nothing.
func (u *UI) Clicked(area render.Rect, name string) bool { return u.control(area, name, "").clicked }

// Switch turns something on and off. It is drawn at the right of its area, and its label at the left.
func (u *UI) Switch(area render.Rect, label string, on *bool) bool {
	t := u.control(area, label, strconv.FormatBool(*on))
	if t.clicked {
		*on = !*on
		u.use()
	}
	track := area.CutRight(32).Inset(0, area.H/2-8)
	fill, knob := Edge, track.Centre().Add(-8, 0)
	if *on {
		fill, knob = Accent.Fade(0.75), knob.Add(16, 0)
	}
	u.Rounded(track, 8, fill)
	u.Disc(knob, 6, Ink)
	u.Label(area, label, render.Body, render.Left, Dim)
	return t.clicked
}

// Slider drags a value over a range, in round steps. A range that spans decades is logarithmic.
func (u *UI) Slider(area render.Rect, name string, value *float64, span setting.Range) bool {
	t, before := u.control(area, name, setting.Format(*value)), *value
	track := area.Inset(6, area.H/2-2)
	if t.held {
		*value = valueAt(geom.Clamp((u.in.Pointer.X-track.X)/track.W, 0, 1), span)
	}
	u.Rounded(track, 2, Edge)
	track.W *= geom.Clamp(shareOf(*value, span), 0, 1)
	u.Rounded(track, 2, Accent.Fade(0.75))
	knob := 5.0
	if t.over || t.held {
		knob++
	}
	u.Disc(render.Point{X: track.X + track.W, Y: track.Centre().Y}, knob, Ink)
	if *value != before {
		u.use()
	}
	return *value != before
}

func logarithmic(span setting.Range) bool { return span.Min > 0 && span.Max >= 30*span.Min }

func shareOf(value float64, span setting.Range) float64 {
	if logarithmic(span) {
		return math.Log(value/span.Min) / math.Log(span.Max/span.Min)
	}
	return (value - span.Min) / (span.Max - span.Min)
}

func valueAt(share float64, span setting.Range) float64 {
	value, size := geom.Lerp(span.Min, span.Max, share), (span.Max-span.Min)/3
	if logarithmic(span) {
		value = span.Min * math.Pow(span.Max/span.Min, share)
		size = value
	}
	decimals := 1 - int(math.Floor(math.Log10(size)))
	return geom.Clamp(geom.Round(value, decimals), span.Min, span.Max)
}

// Stick is a two-axis slider that springs back. It returns where it is held, -1..1 with up positive.
func (u *UI) Stick(area render.Rect, name string) (x, y float64) {
	if !u.control(area, name, "").held || !u.in.Down {
		return 0, 0
	}
	centre, reach := area.Centre(), stickReach(area)
	return geom.Clamp((u.in.Pointer.X-centre.X)/reach, -1, 1), geom.Clamp((centre.Y-u.in.Pointer.Y)/reach, -1, 1)
}

const stickKnob = 12

func stickReach(area render.Rect) float64 { return area.W/2 - stickKnob - 2 }

// DrawStick draws a stick at a position, which need not be the pointer's.
func (u *UI) DrawStick(area render.Rect, x, y float64) {
	centre, reach := area.Centre(), stickReach(area)
	u.Rounded(area, 14, Edge)
	u.Rounded(area.Inset(1, 1), 13, Well)
	u.Line(centre.Add(-reach, 0), centre.Add(reach, 0), 1, Edge)
	u.Line(centre.Add(0, -reach), centre.Add(0, reach), 1, Edge)
	u.Ring(centre, reach, 1, Edge)
	knob, colour := centre.Add(x*reach, -y*reach), Faint
	if math.Hypot(x, y) > 0.1 {
		colour = Accent
	}
	u.Line(centre, knob, 3, colour.Fade(0.4))
	u.Disc(knob, stickKnob, colour)
	u.Disc(knob, stickKnob-3, Raised)
}

// Drag returns how far the pointer has dragged an area, and how far the wheel has turned over it.
func (u *UI) Drag(area render.Rect, name string) (moved render.Point, wheel float64) {
	if u.control(area, name, "").held && !u.in.Pressed {
		moved = u.moved
	}
	if u.pointsAt(area) {
		wheel = u.in.Wheel
	}
	return moved, wheel
}

// Meter draws a bar that is filled between two shares of its width.
func (u *UI) Meter(area render.Rect, from, to float64, colour render.Colour) {
	from, to = geom.Clamp(from, 0, 1), geom.Clamp(to, 0, 1)
	u.Fill(area, Edge)
	u.Fill(render.Rect{X: area.X + min(from, to)*area.W, Y: area.Y, W: max(1, math.Abs(to-from)*area.W), H: area.H}, colour)
}

// Scrub returns how far across an area the pointer is held, from 0 to 1, and draws nothing.
func (u *UI) Scrub(area render.Rect, name string) (share float64, held bool) {
	return geom.Clamp((u.in.Pointer.X-area.X)/area.W, 0, 1), u.control(area, name, "").held
}
