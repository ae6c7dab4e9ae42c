package widget

import (
	"slices"

	"drone-sim/render"
)

// focus is which field has the keyboard, and what has been typed in it.
type focus struct {
	editing
	next     id   // takes the keyboard at the next tick
	nextMenu bool // and opens its menu
	fields   []id // of this tick, in order

	tabFrom id
	tabStep int // 1 for the field after that one, -1 for the one before
}

// editing is the state of the field that has the keyboard. In its zero value none has.
type editing struct {
	editor
	field    id
	original string // the text before anything was typed
	value    string // the caller's text, when it was last seen

	scrolled    float64 // pixels of text that are out of sight at the left
	selecting   bool    // the pointer is dragging the caret
	awaitsPaste bool
	menuOpen    bool
	menuAt      render.Point
}

// Typing reports whether a text field has the keyboard.
func (u *UI) Typing() bool { return u.focus.field != nothing || u.focus.next != nothing }

// Blur takes the keyboard from any field. Text that the field has not handed over is dropped.
func (u *UI) Blur() {
	u.focus.leave()
	u.focus.next = nothing
	u.focus.tabStep = 0
}

func (f *focus) begin() {
	f.fields = f.fields[:0]
	f.tabStep = 0
}

func (f *focus) end() {
	if from := slices.Index(f.fields, f.tabFrom); f.tabStep != 0 && from >= 0 {
		count := len(f.fields)
		f.next = f.fields[(from+f.tabStep+count)%count]
	}
	if !slices.Contains(f.fields, f.next) {
		f.next = nothing
	}
	if !slices.Contains(f.fields, f.field) {
		f.leave()
	}
}

// coverFields puts the fields that have been described out of the keyboard's reach.
func (f *focus) coverFields() {
	if slices.Contains(f.fields, f.field) {
		f.leave()
	}
	f.fields = f.fields[:0]
}

// enter gives the keyboard to a field. All of its text is selected, so that typing replaces it.
func (f *focus) enter(field id, text string) {
	f.editing = editing{field: field}
	f.next = nothing
	f.startFrom(text)
}

// tab asks for the field that is some steps from the present one.
func (f *focus) tab(step int) {
	f.tabFrom = f.field
	f.tabStep = step
	f.nextMenu = false
}

func (f *focus) leave() { f.editing = editing{} }

func (e *editing) startFrom(text string) {
	e.text = text
	e.original = text
	e.value = text
	e.selectAll()
}

func (e *editing) hasTyping() bool { return e.text != e.original }

// shortcutsPassedOn returns the shortcuts of a tick that do not edit the text.
func (f *focus) shortcutsPassedOn(in Input) []rune {
	if f.field == nothing && f.next == nothing {
		return in.Shortcuts
	}
	return slices.DeleteFunc(slices.Clone(in.Shortcuts), func(letter rune) bool {
		switch letter {
		case 'a', 'c', 'v', 'x':
			return true
		case 'z':
			return !in.Modifiers.Shift && (f.hasTyping() || len(in.Typed) > 0)
		default:
			return false
		}
	})
}
