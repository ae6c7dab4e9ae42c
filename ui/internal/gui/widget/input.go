package widget

import (
	"runtime"

	"drone-sim/render"
)

// Input is the pointer and the keyboard at one tick. There are 60 ticks in a second.
type Input struct {
	Pointer      render.Point
	Pressed      bool    // the left button went down at this tick
	Down         bool    // the left button is down
	RightPressed bool    // the right button went down at this tick
	Wheel        float64 // notches, positive away from the person

	Modifiers Modifiers
	Keys      []Key
	Shortcuts []rune // lower-case letters that were pressed, or repeated, with Command held

	Typed       []rune
	Composition Composition
	Pasted      string // the answer to [Requests.Paste], which may come some ticks later
}

// Modifiers are the keys that are held to change the meaning of another.
type Modifiers struct {
	Shift   bool
	Command bool // Ctrl, or Cmd on macOS
	Alt     bool
}

// CommandName is what the key of [Modifiers.Command] is called: "Ctrl" or "Cmd".
var CommandName = commandName()

func commandName() string {
	if runtime.GOOS == "darwin" {
		return "Cmd"
	}
	return "Ctrl"
}

// Composition is text that an input method is still putting together, such as the kana of a Japanese word.
type Composition struct {
	Text  string
	Caret int // bytes into the text
}

// Key is a key that edits text or moves through a list.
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
	Up
	Down
	PageUp
	PageDown
)

// Requests is what one tick asks of the window system.
type Requests struct {
	Copy  string      // text for the clipboard, or nothing
	Paste bool        // the clipboard's text is wanted, in [Input.Pasted]
	Caret render.Rect // where an input method should appear; zero if no field has the keyboard
}

// Requests returns what the tick that has ended asks of the window system.
func (u *UI) Requests() Requests { return u.requests }

// Pointer returns where the pointer is.
func (u *UI) Pointer() render.Point { return u.in.Pointer }

// Modifiers returns the modifier keys that are held.
func (u *UI) Modifiers() Modifiers { return u.in.Modifiers }

// Shortcuts returns the letters of [Input.Shortcuts] that no text field takes for itself. Act on them after
// the fields are described, since a shortcut makes a field hand over the text that was typed in it.
func (u *UI) Shortcuts() []rune { return u.shortcuts }
