package window

import "drone-sim/ui/internal/gui/widget"

// pasteTimeout is how many ticks the system has to answer a paste. On X11 the answer comes from the program that
// copied the text, which may hang.
const pasteTimeout = 120

// clipboard reaches the system's clipboard on other goroutines, since on Linux and macOS that runs a program.
// Where the system has none, it keeps what was copied itself.
type clipboard struct {
	read  func() (string, error)
	write func(text string) error

	lastCopy *copying
	paste    *pasting
}

// copying is a text on its way to the system.
type copying struct {
	text string
	done chan struct{}
	err  error // set before done is closed
}

// pasting is a wait for the system's text. What is typed meanwhile waits too, so that it follows that text.
type pasting struct {
	text  chan string
	ticks int
	typed []rune
	keys  []widget.Key
}

// serve begins what a tick has asked for.
func (c *clipboard) serve(requests widget.Requests) {
	if requests.Copy != "" {
		c.beginCopy(requests.Copy)
	}
	if requests.Paste && c.paste == nil {
		c.beginPaste()
	}
}

func (c *clipboard) beginCopy(text string) {
	before := c.lastCopy
	this := &copying{text: text, done: make(chan struct{})}
	c.lastCopy = this
	go func() {
		defer close(this.done)
		if before != nil {
			<-before.done
		}
		this.err = c.write(text)
	}()
}

func (c *clipboard) beginPaste() {
	copied := c.lastCopy
	answer := make(chan string, 1)
	c.paste = &pasting{text: answer}
	go func() {
		if copied != nil {
			<-copied.done
		}
		text, err := c.read()
		if err != nil && copied != nil && copied.err != nil {
			text = copied.text
		}
		answer <- text
	}()
}

// deliver adds the pasted text to an input, once it has come.
func (c *clipboard) deliver(in *widget.Input) {
	p := c.paste
	if p == nil {
		return
	}
	p.ticks++
	p.typed = append(p.typed, in.Typed...)
	p.keys = append(p.keys, in.Keys...)
	select {
	case in.Pasted = <-p.text:
	default:
		if p.ticks < pasteTimeout {
			in.Typed = nil
			in.Keys = nil
			return
		}
	}
	in.Typed = p.typed
	in.Keys = p.keys
	c.paste = nil
}
