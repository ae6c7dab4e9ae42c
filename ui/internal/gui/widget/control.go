package widget

import (
	"errors"

	"drone-sim/render"
	"drone-sim/sim/setting"
)

// id is how a control is known from one tick to the next.
type id struct {
	surface, scope, name string
	occurrence           int // among the controls that share the rest, from 1
}

// nothing is the id of no control.
var nothing id

// control is a control at this tick, with what the pointer does to it.
type control struct {
	id      id
	hovered bool
	pressed bool // the left button went down on it at this tick
	presses int  // on it in quick succession, if it is pressed: 2 for a double click
	held    bool // from that tick to the one at which the button is let go
	clicked bool
}

// Within describes controls in a scope of their own, so that they are not taken for others of the same
// name. The key says what they belong to, such as one head of many. Scopes nest.
func (u *UI) Within(key string, describe func()) {
	outer := u.scope
	u.scope += key + "\x00"
	describe()
	u.scope = outer
}

// addControl adds a control that is known by the name of its [Spot].
func (u *UI) addControl(area render.Rect, name, value string) control {
	u.addSpot(area, name, value)
	return u.interact(area, name)
}

// interact gives the next control its identity and its share of the pointer.
func (u *UI) interact(area render.Rect, name string) control {
	c := control{id: id{surface: u.surface.name, scope: u.scope, name: name}}
	u.occurrences[c.id]++
	c.id.occurrence = u.occurrences[c.id]
	u.controls = append(u.controls, c.id)

	over := u.pointsAt(area)
	c.pressed = over && u.in.Pressed
	if c.pressed {
		c.presses = u.pointer.press(c.id)
	}
	c.held = u.pointer.held == c.id
	c.hovered = over && (c.held || !u.in.Down)
	c.clicked = over && c.held && !u.in.Down
	return c
}

func (u *UI) pointsAt(area render.Rect) bool {
	return u.pointed == u.surface.name && area.Intersect(u.surface.area).Contains(u.in.Pointer)
}

// Use says which control a person used, and how.
type Use struct {
	Name     string // its label, as a person reads it
	Button   bool   // it is a plain push button
	Dragging bool   // the pointer is still holding it
}

// usage is the last use of a control in this tick.
type usage struct {
	Use
	by id
}

// Used returns the last control that was used so far in this tick.
func (u *UI) Used() (use Use, ok bool) { return u.used.Use, u.used.by != nothing }

// noteUse records a use, which ends any question or refusal that came of the one before.
func (u *UI) noteUse(by id, use Use) {
	u.used = usage{use, by}
	u.refusal = refusal{}
	u.confirming = nothing
}

// refusal is why a control's last value was not taken.
type refusal struct {
	by       id
	reason   string
	revealed bool // it has been scrolled into sight
}

// Refuse shows an error beneath the control that was used at this tick. Nil does nothing.
func (u *UI) Refuse(err error) {
	if err == nil {
		return
	}
	reason := err.Error()
	if bad, ok := errors.AsType[*setting.Error](err); ok && reason == bad.Error() {
		reason = bad.Problem // its place says which setting
	}
	u.refusal = refusal{by: u.used.by, reason: reason}
}
