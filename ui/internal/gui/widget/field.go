package widget

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// field is one line of text that a person can edit.
type field struct {
	area        render.Rect
	name        string
	label       string // for a person, if that is not the name
	text        string
	short       string // shown while it is not edited, if the text is too exact to read
	placeholder string
	unit        string
	take        func(text string) error
}

// TextField edits a line of text. It reports that the value was set: on Enter, or when the field is left or
// a shortcut is pressed after something was typed.
func (u *UI) TextField(area render.Rect, name string, value *string, placeholder string) bool {
	f := field{area: area, name: name, text: *value, placeholder: placeholder}
	f.take = func(text string) error {
		*value = text
		return nil
	}
	return u.field(f)
}

// Number is what a number field can edit.
type Number interface{ int | int64 | float64 }

// NumberField edits a number. It takes a decimal comma, and refuses anything outside the range.
func NumberField[T Number](u *UI, area render.Rect, name string, value *T, span setting.Range) bool {
	return u.field(numberField(area, name, value, span))
}

func numberField[T Number](area render.Rect, name string, value *T, span setting.Range) field {
	now := float64(*value)
	f := field{area: area, name: name, text: setting.Format(now), unit: span.Unit}
	f.short = strconv.FormatFloat(now, 'g', 4, 64)
	if math.Abs(now) >= 0.1 {
		f.short = setting.Format(geom.Round(now, 1))
	}
	f.take = func(text string) error {
		text = width.Narrow.String(text) // an input method types wide digits
		number, err := setting.ParseNumber(strings.TrimSuffix(strings.TrimSpace(text), span.Unit))
		if err != nil {
			return err
		}
		if err := span.Check(name, number); err != nil {
			return err
		}
		if float64(T(number)) != number {
			return errors.New("use a whole number")
		}
		*value = T(number)
		return nil
	}
	return f
}

func (u *UI) field(f field) (taken bool) {
	c := u.addField(f)
	asked := c.pressed || u.in.RightPressed && u.pointsAt(f.area)
	switch {
	case u.focus.field == c.id:
		taken = u.runField(f, c)
	case asked && u.focus.field != nothing:
		u.focus.next = c.id // the field that has the keyboard comes later, and has yet to hand over its text
		u.focus.nextMenu = u.in.RightPressed
	case asked:
		u.enterField(f, c, u.in.RightPressed)
	case u.focus.next == c.id && u.focus.field == nothing:
		u.enterField(f, c, u.focus.nextMenu)
		taken = u.runField(f, c)
	}
	u.drawField(f, c)
	return taken
}

func (u *UI) addField(f field) control {
	c := u.addControl(f.area, f.name, f.text)
	u.focus.fields = append(u.focus.fields, c.id)
	return c
}

func (u *UI) enterField(f field, c control, withMenu bool) {
	u.focus.enter(c.id, f.text)
	u.reveal(f.area)
	if withMenu {
		u.openFieldMenu()
	}
}

// runField is a tick of the field that has the keyboard.
func (u *UI) runField(f field, c control) (taken bool) {
	e := &u.focus
	if f.text != e.value && !e.hasTyping() { // such as by an undo
		e.startFrom(f.text)
	}
	anyPress := u.in.Pressed || u.in.RightPressed
	pressedElsewhere := anyPress && !u.pointsAt(f.area) && !e.menuOpen
	keys := u.edit(f, c)

	switch {
	case slices.Contains(keys, Escape):
		e.leave()
		u.refusal = refusal{}
		return false
	case slices.Contains(keys, Enter):
		taken = u.handOver(f, c)
		if taken || pressedElsewhere {
			e.leave()
		}
		return taken
	case slices.Contains(keys, Tab):
		e.tab(1)
	case slices.Contains(keys, BackTab):
		e.tab(-1)
	}
	leaving := pressedElsewhere || e.tabStep != 0
	if e.hasTyping() && (leaving || len(u.shortcuts) > 0) {
		taken = u.handOver(f, c)
	}
	if leaving {
		e.leave()
	}
	return taken
}

// handOver offers the text to the caller. Text that is refused stays, selected, to be typed again.
func (u *UI) handOver(f field, c control) (taken bool) {
	e := &u.focus
	u.noteUse(c.id, Use{Name: cmp.Or(f.label, f.name)})
	if err := f.take(e.text); err != nil {
		u.Refuse(err)
		e.selectAll()
		return false
	}
	e.original = e.text
	e.value = e.text
	return true
}

// Prompt is the one text field of a dialog. It has the keyboard without a click and keeps it, and its value
// follows each keystroke. It returns the keys that do not edit text, such as Enter, Escape, Up and Down.
func (u *UI) Prompt(area render.Rect, name string, value *string, placeholder string) (keys []Key) {
	f := field{area: area, name: name, text: *value, placeholder: placeholder}
	c := u.addField(f)
	e := &u.focus
	if e.field != c.id {
		e.enter(c.id, f.text) // the keys of this tick were meant for what was there before
	} else {
		if f.text != e.value {
			e.startFrom(f.text)
		}
		keys = u.edit(f, c)
		e.value = e.text
		*value = e.text
	}
	u.drawField(f, c)
	return keys
}
