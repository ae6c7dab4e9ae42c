// Package widget is a small immediate-mode toolkit. Each tick the caller describes the whole screen
// between [UI.Begin] and [UI.End], and keeps every value itself.
//
// From one tick to the next, a control is known by its surface, its scope (see [UI.Within]) and its name.
// Only controls that share all three are told apart by their order.
package widget

import "drone-sim/render"

// UI is what lasts from one tick to the next. The zero value is ready to use.
type UI struct {
	render.Canvas
	Spots []Spot

	in        Input
	screen    render.Rect
	shortcuts []rune
	requests  Requests

	surfaces []surface // from the bottom to the top
	surface  surface   // the one that is being described
	pointed  string    // the name of the topmost surface under the pointer
	scope    string

	controls    []id       // of this tick, in order
	occurrences map[id]int // how many controls of this tick have each name

	pointer    pointer
	focus      focus
	used       usage
	refusal    refusal
	opened     id // the Select that shows its choices
	confirming id // the button that waits for a second click
	scrolls    map[string]scroll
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

// Begin starts a tick.
func (u *UI) Begin(in Input, screen render.Rect, scale float64) {
	u.pointer.begin(in)
	u.in = in
	u.screen = screen
	u.pointed = ""
	for _, s := range u.surfaces {
		if s.area.Contains(in.Pointer) {
			u.pointed = s.name
		}
	}

	if u.occurrences == nil {
		u.occurrences = map[id]int{}
		u.scrolls = map[string]scroll{}
	}
	clear(u.occurrences)
	u.surfaces = u.surfaces[:0]
	u.controls = u.controls[:0]
	u.Spots = u.Spots[:0]
	u.used = usage{}
	u.requests = Requests{}
	u.focus.begin()
	u.shortcuts = u.focus.shortcutsPassedOn(in)
	u.Reset(screen, scale)
}

// End finishes a tick.
func (u *UI) End() {
	u.focus.end()
	u.drawFieldMenu()
	u.pointer.end(u.in, u.controls)
}

// Surface begins an area that lies over those before it, and takes the pointer from them.
func (u *UI) Surface(name string, area render.Rect) {
	u.surface = surface{name, area}
	u.surfaces = append(u.surfaces, u.surface)
	u.Clip(area)
}

// Card begins a surface with a background.
func (u *UI) Card(name string, area render.Rect) {
	u.Surface(name, area)
	u.Rounded(area, 8, Edge)
	u.Rounded(area.Inset(1, 1), 7, Panel)
}

// Dialog dims the screen, and returns the inside of a card in its middle. What was described before it
// gets neither the pointer nor the keyboard.
func (u *UI) Dialog(name string, screen render.Rect, width, height float64) (inside render.Rect, outsideClicked bool) {
	u.focus.coverFields()
	u.Surface(name+" shade", screen)
	u.Fill(screen, Night.Fade(0.7))
	outsideClicked = u.Clicked(screen, "Outside")
	card := screen.Inset((screen.W-width)/2, (screen.H-height)/2)
	u.Card(name, card)
	return card.Inset(20, 16), outsideClicked
}

func (u *UI) addSpot(area render.Rect, name, value string) {
	visible := u.surface.area.Contains(area.Centre())
	u.Spots = append(u.Spots, Spot{name, value, area, visible})
}

// Say draws one line of text.
func (u *UI) Say(area render.Rect, text string, font render.Font, align render.Align, colour render.Colour) {
	u.addSpot(area, "", text)
	u.Label(area, text, font, align, colour)
}

// Paragraph draws wrapped text from the top of an area, and returns its height.
func (u *UI) Paragraph(area render.Rect, text string, font render.Font, colour render.Colour) float64 {
	lines := u.Wrap(text, font, area.W)
	area.H = float64(len(lines)) * LineHeight
	u.addSpot(area, "", text)
	for i, line := range lines {
		middle := area.Y + (float64(i)+0.5)*LineHeight
		u.Text(render.Point{X: area.X, Y: middle}, line, font, render.Left, colour)
	}
	return area.H
}
