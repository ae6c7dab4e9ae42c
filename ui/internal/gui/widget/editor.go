package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	longestText   = 1024     // runes
	longestInsert = 64 << 10 // bytes; the rest is not looked at, so that pasting a whole file stalls no tick
)

// editor is one line of text with a selection. Places in it are counted in bytes, and lie between graphemes:
// what a person sees as one character, such as a letter with its accents.
type editor struct {
	text   string
	caret  int
	anchor int // the other end of the selection; at the caret if there is none
}

func (e *editor) selection() (from, to int) { return min(e.anchor, e.caret), max(e.anchor, e.caret) }

func (e *editor) selectedText() string {
	from, to := e.selection()
	return e.text[from:to]
}

func (e *editor) selectAll() {
	e.anchor = 0
	e.caret = len(e.text)
}

// selectWord selects the word, or the run between words, that holds a place.
func (e *editor) selectWord(place int) {
	edges := wordEdges(e.text)
	e.caret = edgeAfter(edges, place)
	e.anchor = edgeBefore(edges, e.caret)
}

// moveTo moves the caret, and either extends the selection or ends it.
func (e *editor) moveTo(place int, extend bool) {
	e.caret = place
	if !extend {
		e.anchor = place
	}
}

// insert puts text in place of the selection, as far as there is room. Text with nothing to show changes nothing.
func (e *editor) insert(text string) {
	text = text[:min(len(text), longestInsert)]
	from, to := e.selection()
	room := longestText - utf8.RuneCountInString(e.text[:from]) - utf8.RuneCountInString(e.text[to:])
	text = firstGraphemes(oneLine(text), room)
	if text != "" {
		e.replaceSelection(text)
	}
}

func (e *editor) replaceSelection(text string) {
	from, to := e.selection()
	e.text = e.text[:from] + text + e.text[to:]
	// The characters on both sides may have joined into one grapheme.
	e.moveTo(edgeAfter(graphemeEdges(e.text), from+len(text)-1), false)
}

// press obeys a key that moves the caret or deletes. With Command or Alt it goes by words.
func (e *editor) press(key Key, held Modifiers) {
	from, to := e.selection()
	before, after := e.neighbours(held.Command || held.Alt)
	if from != to && !held.Shift { // an arrow goes to that end of the selection
		before = from
		after = to
	}
	switch key {
	case Left:
		e.moveTo(before, held.Shift)
	case Right:
		e.moveTo(after, held.Shift)
	case Home:
		e.moveTo(0, held.Shift)
	case End:
		e.moveTo(len(e.text), held.Shift)
	case Backspace:
		e.deleteTo(before)
	case Delete:
		e.deleteTo(after)
	default:
	}
}

// neighbours returns the places one grapheme or one word from the caret.
func (e *editor) neighbours(byWord bool) (before, after int) {
	edges := graphemeEdges(e.text)
	if !byWord {
		return edgeBefore(edges, e.caret), edgeAfter(edges, e.caret)
	}
	edges = wordEdges(e.text)
	textBefore := strings.TrimRightFunc(e.text[:e.caret], unicode.IsSpace)
	textAfter := strings.TrimLeftFunc(e.text[e.caret:], unicode.IsSpace)
	return edgeBefore(edges, len(textBefore)), edgeAfter(edges, len(e.text)-len(textAfter))
}

// deleteTo deletes the selection, or if there is none, from the caret to a place.
func (e *editor) deleteTo(place int) {
	if e.anchor == e.caret {
		e.caret = place
	}
	e.replaceSelection("")
}

// graphemeEdges returns every place at which the caret may stand, from 0 to the end.
func graphemeEdges(text string) []int {
	edges := []int{0}
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		_, end := graphemes.Positions()
		edges = append(edges, end)
	}
	return edges
}

// wordEdges returns every place at which a word starts or ends, with 0 and the end.
func wordEdges(text string) []int {
	edges := []int{0}
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if _, end := graphemes.Positions(); graphemes.IsWordBoundary() {
			edges = append(edges, end)
		}
	}
	return edges
}

// edgeBefore returns the last edge before a place, or 0.
func edgeBefore(edges []int, place int) (before int) {
	for _, edge := range edges {
		if edge < place {
			before = edge
		}
	}
	return before
}

// edgeAfter returns the first edge after a place, or the last of all.
func edgeAfter(edges []int, place int) int {
	for _, edge := range edges {
		if edge > place {
			return edge
		}
	}
	return edges[len(edges)-1]
}

// firstGraphemes returns as many whole graphemes as fit in a count of runes.
func firstGraphemes(text string, runes int) string {
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		runes -= len(graphemes.Runes())
		if runes < 0 {
			start, _ := graphemes.Positions()
			return text[:start]
		}
	}
	return text
}

// oneLine makes text fit for a field. Lines and table cells are joined by a space, and the characters that
// would be invisible there are dropped.
func oneLine(text string) string {
	isBreak := func(char rune) bool { return strings.ContainsRune("\t\n\v\f\r\u0085\u2028\u2029", char) }
	text = strings.Join(strings.FieldsFunc(text, isBreak), " ")
	return strings.Map(func(char rune) rune {
		const byteOrderMark = '\ufeff'
		const zeroWidthSpace = '\u200b'
		isControl := unicode.In(char, unicode.Cc, unicode.Bidi_Control)
		if isControl || char == byteOrderMark || char == zeroWidthSpace || char == utf8.RuneError {
			return -1
		}
		return char
	}, text)
}
