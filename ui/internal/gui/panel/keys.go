package panel

import (
	"cmp"
	"slices"
	"strings"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/widget"
)

// Keys gives each action its key and its button.
type Keys struct {
	awaited cell
}

// cell is the key or the button of one action. Its zero value is none.
type cell struct {
	action action.Name
	pad    bool
}

// Title names the panel.
func (*Keys) Title() string { return "Keys" }

// Listening reports whether the next key or button is to be bound, and so must do nothing else.
func (p *Keys) Listening() bool { return p.awaited != cell{} }

// Busy is false, since nothing is lost by leaving.
func (*Keys) Busy() bool { return false }

// Cancel stops listening.
func (p *Keys) Cancel(*Context) { p.awaited = cell{} }

func (p *Keys) describe(f *widget.Form, c *Context) {
	if p.Listening() {
		p.listen(c)
	}
	f.Note("Click a key or a button, then press the new one. Backspace clears it, and Esc leaves it. " +
		"Hold Share/View for a second layer of buttons.")
	if f.ButtonRow(1).ConfirmButton("Back to the usual ones") {
		c.SetKeymap(action.Keymap{})
	}
	for _, a := range c.Keymap.Actions() {
		row := f.Row(widget.RowHeight)
		p.describeCell(f, c, row.CutRight(124), cell{a.Name, true}, a.Label+" button", ps4Label(a.Binding))
		row.CutRight(4)
		p.describeCell(f, c, row.CutRight(52), cell{a.Name, false}, a.Label+" key", a.KeyLabel())
		f.Label(row, a.Label, render.Body, render.Left, widget.Dim)
	}
}

// ps4Label leaves out the Xbox names from a chord, for which there is no room.
func ps4Label(b input.Binding) string {
	if !b.Shifted {
		return b.PadLabel()
	}
	name, _, _ := strings.Cut(b.Button.String(), "/")
	return "Share + " + strings.TrimPrefix(name, "D-pad ")
}

func (p *Keys) describeCell(f *widget.Form, c *Context, area render.Rect, this cell, name, shown string) {
	awaited := p.awaited == this
	if awaited {
		shown = "press…"
	}
	if !f.NamedButton(area, name, cmp.Or(shown, "–"), awaited) {
		return
	}
	p.awaited = this
	if awaited {
		p.awaited = cell{}
	} else if this.pad && c.Flight.Pilot.Flying() == nil {
		c.Notices.Confirm("Plug in a pad to press its button")
	}
}

// listen binds the first control that is pressed.
func (p *Keys) listen(c *Context) {
	name := p.awaited.action
	cleared := slices.Contains(c.Keys, "Backspace")
	button := slices.IndexFunc(c.Command.Pressed, func(b input.Button) bool { return b != input.Share })
	switch {
	case slices.Contains(c.Keys, "Escape"):
	case cleared && p.awaited.pad:
		c.BindButton(name, input.NoButton, false)
	case cleared:
		c.BindKey(name, "")
	case p.awaited.pad && button >= 0:
		pad := c.Flight.Pilot.Flying()
		c.BindButton(name, c.Command.Pressed[button], pad != nil && pad.Buttons[input.Share] > 0.5)
	case !p.awaited.pad && len(c.Keys) > 0:
		c.BindKey(name, c.Keys[0])
	default:
		return
	}
	p.awaited = cell{}
}
