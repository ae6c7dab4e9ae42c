// Package widget is a small immediate-mode toolkit. Each tick the caller describes the whole screen
// between [UI.Begin] and [UI.End], and keeps every value itself.
package widget

import (
	"errors"

	"drone-sim/render"
	"drone-sim/sim/setting"
)

// Input is the pointer and the keyboard at one tick.
type Input struct {
	Pointer render.Point
	Pressed bool    // the button went down at this tick
	Down    bool    // and is still down
	Wheel   float64 // notches, positive away from the person
	Typed   []rune
	Keys    []Key
}

// Key is a key that edits text.
type Key int

// The keys.
const (
	Enter Key = iota
	Escape
	Tab
	BackTab
	Backspace
	Delete
	Left
	Right
	Home
	End
	SelectAll
)

// id is a control's place in the order of its surface. The zero value is no control.
type id struct {
	surface string
	index   int
}

type surface struct {
	name string
	area render.Rect
}

// Spot is a control or a text on the screen, for tests to find.
type Spot struct {
	Name, Value string
	Area        render.Rect
	Visible     bool
}

// UI is what lasts from one tick to the next. The zero value is ready to use.
type UI struct {
	render.Canvas
	Spots []Spot

	in       Input
	moved    render.Point // of the pointer, since the last tick
	surfaces []surface    // from the bottom to the top
	top      string       // the surface under the pointer
	clip     render.Rect
	last     id // the control that was described last
	held     id
	opened   id // the list that shows its choices
	doubted  id // the button that waits for a second click
	edit     editor
	edited   id // the control that last changed its value
	refusal  refusal
	scrolls  map[string]scroll
}

// refusal is why a control's last value was not taken.
type refusal struct {
	by     id
	reason string
	fresh  bool // it has yet to be scrolled into sight
}

// Begin starts a tick.
func (u *UI) Begin(in Input, screen render.Rect, scale float64) {
	u.moved = in.Pointer.Add(-u.in.Pointer.X, -u.in.Pointer.Y)
	u.in = in
	u.top = ""
	for _, s := range u.surfaces {
		if s.area.Contains(in.Pointer) {
			u.top = s.name
		}
	}
	u.surfaces, u.Spots, u.edited = u.surfaces[:0], u.Spots[:0], id{}
	u.edit.begin()
	u.Reset(screen, scale)
}

// End finishes a tick.
func (u *UI) End() {
	if !u.in.Down {
		u.held = id{}
	}
	u.edit.end()
}

// Surface begins an area that lies over those before it, and takes the pointer from them.
func (u *UI) Surface(name string, area render.Rect) {
	u.surfaces = append(u.surfaces, surface{name, area})
	u.last = id{surface: name}
	u.clip = area
	u.Clip(area)
}

// Card begins a surface with a background.
func (u *UI) Card(name string, area render.Rect) {
	u.Surface(name, area)
	u.Rounded(area, 8, Edge)
	u.Rounded(area.Inset(1, 1), 7, Panel)
}

// Typing reports whether a text field has the keyboard.
func (u *UI) Typing() bool { return u.edit.field != id{} }

// Refuse shows an error beneath the control that was used at this tick. Nil does nothing.
func (u *UI) Refuse(err error) {
	if bad, ok := errors.AsType[*setting.Error](err); ok && err.Error() == bad.Error() {
		err = errors.New(bad.Problem) // its place says which setting
	}
	if err != nil {
		u.refusal = refusal{u.edited, err.Error(), true}
	}
}

// use notes that the last control was used.
func (u *UI) use() {
	u.edited = u.last
	u.refusal = refusal{}
	u.doubted = id{}
}

// touch is what the pointer does to a control.
type touch struct{ over, held, clicked bool }

// control gives the next control its identity and its share of the pointer.
func (u *UI) control(area render.Rect, name, value string) touch {
	u.last.index++
	u.spot(area, name, value)
	over := u.pointsAt(area)
	if over && u.in.Pressed {
		u.held = u.last
	}
	held := u.held == u.last
	return touch{over: over && (held || !u.in.Down), held: held, clicked: held && over && !u.in.Down}
}

func (u *UI) pointsAt(area render.Rect) bool {
	return u.top == u.last.surface && area.Intersect(u.clip).Contains(u.in.Pointer)
}

func (u *UI) spot(area render.Rect, name, value string) {
	u.Spots = append(u.Spots, Spot{name, value, area, u.clip.Contains(area.Centre())})
}

// Say draws one line of text.
func (u *UI) Say(area render.Rect, text string, font render.Font, align render.Align, colour render.Colour) {
	u.spot(area, "", text)
	u.Label(area, text, font, align, colour)
}

// Paragraph draws wrapped text from the top of an area, and returns its height.
func (u *UI) Paragraph(area render.Rect, text string, font render.Font, colour render.Colour) float64 {
	lines := u.Wrap(text, font, area.W)
	area.H = float64(len(lines)) * LineHeight
	u.spot(area, "", text)
	for i, line := range lines {
		u.Text(render.Point{X: area.X, Y: area.Y + (float64(i)+0.5)*LineHeight}, line, font, render.Left, colour)
	}
	return area.H
}
