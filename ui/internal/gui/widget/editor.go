package widget

import (
	"slices"
	"unicode"
)

const longestText = 1024 // runes

// editor is the text of the field that has the keyboard.
type editor struct {
	field    id
	text     []rune
	original string
	caret    int
	selected bool // all of it, so that typing replaces it

	drawn []id // the fields of this tick, in order
	next  id   // takes the keyboard at the next tick
	step  int  // Tab asked for the field after this one, or before
	from  id
}

func (e *editor) begin() {
	e.drawn = e.drawn[:0]
	e.step = 0
}

func (e *editor) end() {
	e.next = id{}
	if e.step != 0 {
		e.next = e.drawn[(slices.Index(e.drawn, e.from)+e.step+len(e.drawn))%len(e.drawn)]
	}
	if !slices.Contains(e.drawn, e.field) {
		e.field = id{}
	}
}

func (e *editor) focus(field id, text string) {
	e.field, e.text, e.original, e.selected = field, []rune(text), text, true
	e.caret = len(e.text)
}

func (e *editor) dropSelection() {
	if e.selected {
		e.text, e.caret, e.selected = e.text[:0], 0, false
	}
}

func (e *editor) insert(char rune) {
	if unicode.IsPrint(char) && len(e.text) < longestText {
		e.dropSelection()
		e.text = slices.Insert(e.text, e.caret, char)
		e.caret++
	}
}

func (e *editor) strike(key Key) {
	switch {
	case e.selected && (key == Backspace || key == Delete):
		e.dropSelection()
	case key == Backspace && e.caret > 0:
		e.caret--
		e.text = slices.Delete(e.text, e.caret, e.caret+1)
	case key == Delete && e.caret < len(e.text):
		e.text = slices.Delete(e.text, e.caret, e.caret+1)
	case key == Home, key == Left && e.selected:
		e.caret = 0
	case key == Left:
		e.caret = max(0, e.caret-1)
	case key == Right:
		e.caret = min(len(e.text), e.caret+1)
	case key == End, key == SelectAll:
		e.caret = len(e.text)
	}
	e.selected = key == SelectAll
}
