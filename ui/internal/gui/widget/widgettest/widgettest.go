// Package widgettest works widgets as a person does, with no display. It finds them by their spots.
package widgettest

import (
	"slices"
	"strings"
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// Screen is the smallest window.
var Screen = render.Rect{W: 960, H: 540}

// Person has a pointer and a keyboard, and looks at a screen.
type Person struct {
	UI        *widget.UI
	Clipboard string

	t       testing.TB
	tick    func(widget.Input)
	pointer render.Point
	down    bool
}

// New returns a person who has seen the first tick of a screen.
func New(t testing.TB, describe func(*widget.UI)) *Person {
	u := &widget.UI{}
	return At(t, u, func(in widget.Input) {
		u.Begin(in, Screen, 1)
		describe(u)
		u.End()
	})
}

// At is [New] for a screen that begins and ends its own ticks.
func At(t testing.TB, u *widget.UI, tick func(widget.Input)) *Person {
	p := &Person{UI: u, t: t, tick: tick}
	p.Wait(1)
	return p
}

// Tick runs one tick. The pointer's place and the held button are added to the input.
func (p *Person) Tick(in widget.Input) {
	in.Pointer = p.pointer
	in.Down = p.down
	if p.UI.Requests().Paste {
		in.Pasted = p.Clipboard
	}
	p.tick(in)
	if copied := p.UI.Requests().Copy; copied != "" {
		p.Clipboard = copied
	}
}

// Wait runs some ticks in which nothing new is done.
func (p *Person) Wait(ticks int) {
	for range ticks {
		p.Tick(widget.Input{})
	}
}

// Has reports whether there is a control with a name.
func (p *Person) Has(name string) bool {
	return slices.ContainsFunc(p.UI.Spots, func(s widget.Spot) bool { return s.Name == name })
}

// Find returns the topmost control with a name. The test ends if there is none.
func (p *Person) Find(name string) widget.Spot {
	p.t.Helper()
	for _, spot := range slices.Backward(p.UI.Spots) {
		if spot.Name == name {
			return spot
		}
	}
	p.t.Fatalf("there is no control %q among:\n%s", name, p.Text())
	return widget.Spot{}
}

// Text returns all that is on the screen, with a line "name=value" for each spot.
func (p *Person) Text() string {
	var text strings.Builder
	for _, spot := range p.UI.Spots {
		text.WriteString(spot.Name + "=" + spot.Value + "\n")
	}
	return text.String()
}

// Sees reports whether some text is on the screen.
func (p *Person) Sees(text string) bool { return strings.Contains(p.Text(), text) }

// MoveTo moves the pointer.
func (p *Person) MoveTo(at render.Point) {
	p.pointer = at
	p.Wait(1)
}

// Press presses the left button at a place, and holds it.
func (p *Person) Press(at render.Point) {
	p.pointer = at
	p.down = true
	p.Tick(widget.Input{Pressed: true})
}

// Release lets the left button go.
func (p *Person) Release() {
	p.down = false
	p.Wait(1)
}

// ClickAt clicks at a place. Two clicks in a row make a double click.
func (p *Person) ClickAt(at render.Point) {
	p.Press(at)
	p.Release()
}

// Click clicks the middle of a control, after a tick in which the screen follows what was done before.
func (p *Person) Click(name string) {
	p.t.Helper()
	p.Wait(1)
	p.ClickAt(p.Find(name).Area.Centre())
}

// RightClick presses the right button on the middle of a control.
func (p *Person) RightClick(name string) {
	p.t.Helper()
	p.pointer = p.Find(name).Area.Centre()
	p.Tick(widget.Input{RightPressed: true})
}

// Type types a text in one tick.
func (p *Person) Type(text string) { p.Tick(widget.Input{Typed: []rune(text)}) }

// Keys presses some keys, one at each tick.
func (p *Person) Keys(keys ...widget.Key) { p.KeysWith(widget.Modifiers{}, keys...) }

// KeysWith presses some keys while modifiers are held.
func (p *Person) KeysWith(held widget.Modifiers, keys ...widget.Key) {
	for _, key := range keys {
		p.Tick(widget.Input{Keys: []widget.Key{key}, Modifiers: held})
	}
}

// Shortcut presses a letter with Command. A paste arrives at the tick after.
func (p *Person) Shortcut(letter rune) {
	p.Tick(widget.Input{Shortcuts: []rune{letter}, Modifiers: widget.Modifiers{Command: true}})
}
