package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// inputMethod lets the system compose text, as it does for Japanese and Chinese. It is on only while a field has
// the keyboard, so it never takes the keys that fly.
type inputMethod struct {
	composer    textinput.Composer
	on          bool
	caret       image.Rectangle // in device pixels
	composition widget.Composition
	committed   []rune // at this tick
	typing      bool   // at this tick
}

func newInputMethod() *inputMethod {
	m := &inputMethod{}
	m.composer.OnNewSession = func() *textinput.SessionOptions {
		return &textinput.SessionOptions{CaretBounds: m.caret}
	}
	m.composer.OnComposition = func(c *textinput.Composition) {
		_, caret := c.SelectionRangeInBytes()
		m.composition = widget.Composition{Text: c.Text(), Caret: caret}
	}
	m.composer.OnCommit = func(c *textinput.Commit) { m.committed = append(m.committed, []rune(c.Text())...) }
	return m
}

// deliver adds what the input method has made to an input, and removes the keys that it has used.
func (m *inputMethod) deliver(in *widget.Input) {
	if !m.on {
		return
	}
	m.committed = nil
	wasComposing := m.composition.Text != ""
	_, _ = m.composer.Update() // if it fails, the plain characters are still there
	if wasComposing || m.composition.Text != "" {
		in.Keys = nil
		in.Typed = nil
	}
	interrupted := in.Pressed || in.RightPressed || len(in.Shortcuts) > 0
	if interrupted && m.composition.Text != "" {
		m.composer.Confirm() // the field gets what the person sees
	}
	if len(m.committed) > 0 { // it includes the plain characters
		in.Typed = m.committed
	}
	in.Composition = m.composition
	m.typing = len(in.Typed) > 0 || wasComposing || m.composition.Text != ""
}

// follow turns the input method on at a caret, or off for a zero one.
func (m *inputMethod) follow(caret render.Rect, scale float64) {
	corner := image.Pt(int(caret.X*scale), int(caret.Y*scale))
	size := image.Pt(int(caret.W*scale), int(caret.H*scale))
	next := image.Rectangle{Min: corner, Max: corner.Add(size)}
	m.on = caret != render.Rect{}
	// The candidates can be moved only by starting afresh, which in the middle of typing would drop a dead key.
	moved := next != m.caret && !m.typing
	if moved || !m.on {
		m.composer.Cancel()
	}
	m.caret = next
}
