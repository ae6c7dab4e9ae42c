package widget

import (
	"slices"
	"sort"

	"drone-sim/render"
)

// edit applies this tick's input to the text that has the keyboard, and returns the keys that do not edit.
func (u *UI) edit(f field, c control) (others []Key) {
	e := &u.focus
	if e.awaitsPaste && u.in.Pasted != "" {
		e.awaitsPaste = false
		e.insert(u.in.Pasted)
	}
	e.insert(string(u.in.Typed))
	u.selectByPointer(f, c)
	for _, letter := range u.in.Shortcuts {
		if !slices.Contains(u.shortcuts, letter) {
			u.editByShortcut(letter)
		}
	}
	for _, key := range u.in.Keys {
		switch key {
		case Backspace, Delete, Left, Right, Home, End:
			e.press(key, u.in.Modifiers)
		default:
			others = append(others, key)
		}
	}

	keyboardUsed := len(u.in.Keys) > 0 || len(u.in.Typed) > 0 || len(u.in.Shortcuts) > 0
	if e.menuOpen && keyboardUsed {
		e.menuOpen = false
		return nil // so Escape closes the menu and no more
	}
	if u.in.RightPressed && u.pointsAt(f.area) {
		u.openFieldMenu()
	}
	return others
}

func (u *UI) editByShortcut(letter rune) {
	e := &u.focus
	switch letter {
	case 'a':
		e.selectAll()
	case 'c':
		u.copySelection()
	case 'v':
		u.askForPaste()
	case 'x':
		u.cutSelection()
	case 'z':
		e.text = e.original
		e.selectAll()
		u.refusal = refusal{}
	}
}

func (u *UI) copySelection() { u.requests.Copy = u.focus.selectedText() }

func (u *UI) cutSelection() {
	u.copySelection()
	u.focus.replaceSelection("")
}

func (u *UI) askForPaste() {
	u.requests.Paste = true
	u.focus.awaitsPaste = true
}

// selectByPointer places the caret with a click, and selects by a drag, a double click or a triple click.
func (u *UI) selectByPointer(f field, c control) {
	e := &u.focus
	if !c.held {
		e.selecting = false
		return
	}
	place := u.placeAt(f, u.in.Pointer.X)
	switch {
	case c.presses == 1:
		e.moveTo(place, u.in.Modifiers.Shift)
		e.selecting = true
	case c.presses == 2:
		e.selectWord(u.placeUnder(f, u.in.Pointer.X))
		e.selecting = false
	case c.pressed:
		e.selectAll()
		e.selecting = false
	case e.selecting:
		e.moveTo(place, true)
	case u.pointer.strayed(): // the press selected a word or everything, and has become a drag
		e.anchor = u.placeAt(f, u.pointer.pressedAt.X)
		e.caret = place
		e.selecting = true
	}
}

// placeUnder returns the start of the grapheme that is drawn at an x, or else the nearer end of the text.
func (u *UI) placeUnder(f field, x float64) int {
	edges := graphemeEdges(u.focus.text)
	next := sort.Search(len(edges), func(i int) bool { return u.xOf(f, edges[i]) > x })
	return edges[max(0, next-1)]
}

// placeAt returns the place between two graphemes that is nearest to an x.
func (u *UI) placeAt(f field, x float64) int {
	before := u.placeUnder(f, x)
	after := edgeAfter(graphemeEdges(u.focus.text), before)
	if x-u.xOf(f, before) < u.xOf(f, after)-x {
		return before
	}
	return after
}

// xOf returns where a place in the edited text is drawn.
func (u *UI) xOf(f field, place int) float64 {
	return u.textArea(f).X - u.focus.scrolled + u.Width(u.focus.text[:place], render.Body)
}

func (u *UI) openFieldMenu() {
	u.focus.menuOpen = true
	u.focus.menuAt = u.in.Pointer
}

// drawFieldMenu draws the menu of the field that has the keyboard, over everything else.
func (u *UI) drawFieldMenu() {
	e := &u.focus
	if !e.menuOpen {
		return
	}
	used := u.used // its items change no value of the caller's
	selected := e.selectedText() != ""
	at := render.Rect{X: e.menuAt.X, Y: e.menuAt.Y}
	closed := u.Menu("field menu", at, u.screen, func(m *Menu) {
		if m.Item("Cut", CommandName+"+X", selected) {
			u.cutSelection()
		}
		if m.Item("Copy", CommandName+"+C", selected) {
			u.copySelection()
		}
		if m.Item("Paste", CommandName+"+V", true) {
			u.askForPaste()
		}
		m.Separator()
		if m.Item("Select all", CommandName+"+A", e.text != "") {
			e.selectAll()
		}
	})
	e.menuOpen = !closed
	u.used = used
}
