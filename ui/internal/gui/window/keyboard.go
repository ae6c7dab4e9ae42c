package window

import (
	"runtime"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drone-sim/ui/internal/gui/widget"
)

// A key that is held repeats.
const (
	repeatDelay    = 24 // ticks
	repeatInterval = 2  // ticks
)

var editingKeys = map[ebiten.Key]widget.Key{
	ebiten.KeyEnter:       widget.Enter,
	ebiten.KeyNumpadEnter: widget.Enter,
	ebiten.KeyEscape:      widget.Escape,
	ebiten.KeyTab:         widget.Tab,
	ebiten.KeyBackspace:   widget.Backspace,
	ebiten.KeyDelete:      widget.Delete,
	ebiten.KeyHome:        widget.Home,
	ebiten.KeyEnd:         widget.End,
	ebiten.KeyArrowLeft:   widget.Left,
	ebiten.KeyArrowRight:  widget.Right,
	ebiten.KeyArrowUp:     widget.Up,
	ebiten.KeyArrowDown:   widget.Down,
	ebiten.KeyPageUp:      widget.PageUp,
	ebiten.KeyPageDown:    widget.PageDown,
}

// readKeyboard adds the modifiers, the editing keys, the shortcuts and the typed characters to an input.
func readKeyboard(in *widget.Input) {
	in.Modifiers = modifiers(runtime.GOOS, ebiten.IsKeyPressed)
	in.Typed = ebiten.AppendInputChars(nil)
	for physical := range ebiten.KeyMax + 1 {
		if !inpututil.IsKeyJustPressed(physical) && !repeats(physical, inpututil.KeyPressDuration(physical)) {
			continue
		}
		if key, edits := editingKeys[physical]; edits {
			if key == widget.Tab && in.Modifiers.Shift {
				key = widget.BackTab
			}
			in.Keys = append(in.Keys, key)
		} else if in.Modifiers.Command {
			if letter, ok := shortcutLetter(physical, ebiten.KeyName); ok {
				in.Shortcuts = append(in.Shortcuts, letter)
			}
		}
	}
}

// repeats reports whether a key that has been held for some ticks acts again. Enter and Escape never do, since
// they would answer the next question too.
func repeats(key ebiten.Key, ticks int) bool {
	if key == ebiten.KeyEnter || key == ebiten.KeyNumpadEnter || key == ebiten.KeyEscape {
		return false
	}
	return ticks >= repeatDelay && ticks%repeatInterval == 0
}

// modifiers returns what the held keys mean on an operating system.
func modifiers(system string, held func(ebiten.Key) bool) widget.Modifiers {
	m := widget.Modifiers{Shift: held(ebiten.KeyShift), Alt: held(ebiten.KeyAlt)}
	if system == "darwin" {
		m.Command = held(ebiten.KeyMeta)
	} else {
		m.Command = held(ebiten.KeyControl) && !m.Alt // Windows reports AltGr, which types, as Ctrl with Alt
	}
	return m
}

// shortcutLetter returns the letter on a key, given the name of each key in the person's layout. A letter that
// the layout has on no key, as in a Cyrillic or Greek one, is at its place on a US keyboard.
func shortcutLetter(key ebiten.Key, nameOf func(ebiten.Key) string) (letter rune, ok bool) {
	if letter, ok := latinLetter(nameOf(key)); ok {
		return letter, true
	}
	letter, ok = latinLetter(key.String())
	if !ok {
		return 0, false
	}
	for other := range ebiten.KeyMax + 1 {
		if strings.EqualFold(nameOf(other), string(letter)) {
			return 0, false
		}
	}
	return letter, true
}

// latinLetter returns a name that is one letter from A to Z, in lower case.
func latinLetter(name string) (letter rune, ok bool) {
	if len(name) != 1 {
		return 0, false
	}
	letter = unicode.ToLower(rune(name[0]))
	return letter, 'a' <= letter && letter <= 'z'
}
