package widget

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestNoEditsSplitAGraphemeOrLetAControlCharacterIn(t *testing.T) {
	pieces := []string{"a", " ", "\u0301", "東", "🇯", "🇵", "👩", "\u200d", "\u1100", "\u1161", "\n", "\x00", "\xff"}
	rapid.Check(t, func(t *rapid.T) {
		var e editor
		t.Repeat(map[string]func(*rapid.T){
			"type": func(t *rapid.T) {
				e.insert(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
			},
			"key": func(t *rapid.T) {
				key := rapid.SampledFrom([]Key{Left, Right, Home, End, Backspace, Delete}).Draw(t, "key")
				e.press(key, rapid.Make[Modifiers]().Draw(t, "held"))
			},
			"double click": func(t *rapid.T) {
				e.selectWord(rapid.SampledFrom(graphemeEdges(e.text)).Draw(t, "place"))
			},
			"": func(t *rapid.T) {
				edges := graphemeEdges(e.text)
				if !slices.Contains(edges, e.caret) || !slices.Contains(edges, e.anchor) {
					t.Fatalf("%+q is selected from %d to %d", e.text, e.anchor, e.caret)
				}
				if !utf8.ValidString(e.text) || strings.ContainsFunc(e.text, unicode.IsControl) {
					t.Fatalf("the text is %+q", e.text)
				}
			},
		})
	})
}
