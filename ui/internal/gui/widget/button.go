package widget

import (
	"strconv"

	"drone-sim/render"
)

// Button reports a click. One that is chosen is lit.
func (u *UI) Button(area render.Rect, label string, chosen bool) bool {
	return u.pushButton(area, label, chosen, Raised)
}

// Alarm is a button that stands out in red.
func (u *UI) Alarm(area render.Rect, label string) bool {
	return u.pushButton(area, label, false, Bad.Fade(0.55))
}

// Tab is a button with no background of its own.
func (u *UI) Tab(area render.Rect, label string, chosen bool) bool {
	return u.pushButton(area, label, chosen, render.Colour{})
}

// NamedButton is a button whose text may change while its name stays. Its [Spot] has the text as its value.
func (u *UI) NamedButton(area render.Rect, name, text string, chosen bool) bool {
	c := u.addControl(area, name, text)
	u.drawButton(area, c, text, chosen, Raised)
	if c.clicked {
		u.noteUse(c.id, Use{Name: name, Button: true})
	}
	return c.clicked
}

func (u *UI) pushButton(area render.Rect, label string, chosen bool, fill render.Colour) bool {
	c := u.addButton(area, label, chosen)
	u.drawButton(area, c, label, chosen, fill)
	if c.clicked {
		u.noteUse(c.id, Use{Name: label, Button: true})
	}
	return c.clicked
}

func (u *UI) addButton(area render.Rect, name string, chosen bool) control {
	return u.addControl(area, name, strconv.FormatBool(chosen))
}

func (u *UI) drawButton(area render.Rect, c control, text string, chosen bool, fill render.Colour) {
	ink := Ink
	if fill.A > 0 {
		u.Rounded(area, corner, fill)
	} else if !c.hovered {
		ink = Dim
	}
	if chosen {
		ink = Accent
		u.Rounded(area, corner, Accent.Fade(0.16))
	}
	if c.hovered {
		u.Rounded(area, corner, Ink.Fade(0.07))
	}
	u.Label(area.Inset(3, 0), text, render.Body, render.Centre, ink)
}

// Switch turns something on and off. It is drawn at the right of its area, and its label at the left.
func (u *UI) Switch(area render.Rect, label string, on *bool) bool {
	c := u.addButton(area, label, *on)
	if c.clicked {
		*on = !*on
		u.noteUse(c.id, Use{Name: label})
	}
	track := area.CutRight(32).Inset(0, area.H/2-8)
	fill := Edge
	knob := track.Centre().Add(-8, 0)
	if *on {
		fill = Accent.Fade(0.75)
		knob = track.Centre().Add(8, 0)
	}
	u.Rounded(track, 8, fill)
	u.Disc(knob, 6, Ink)
	u.Label(area, label, render.Body, render.Left, Dim)
	return c.clicked
}
