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

// Listening reports whether the next key or the next button is to be bound, and so must do nothing else.
func (p *Keys) Listening() (forKey, forButton bool) {
	return p.awaited != cell{} && !p.awaited.pad, p.awaited.pad
}

// Busy is false, since nothing is lost by leaving.
func (*Keys) Busy() bool { return false }

// Cancel stops listening.
func (p *Keys) Cancel(*Context) { p.awaited = cell{} }

func (p *Keys) describe(f *widget.Form, c *Context) {
	if p.awaited != (cell{}) {
		p.listen(c)
	}
	f.Note("Click a key or a button, then press the new one. Backspace clears it, and Esc leaves it. "+
		"Hold Share/View for a second layer of buttons. The File menu's %s shortcuts stay.", widget.CommandName)
	if f.ButtonRow(1).ConfirmButton("Back to the usual ones") {
		c.SetKeymap(action.Keymap{})
	}
	label, key, button := keyColumns(f.Row(widget.LineHeight))
	f.Label(label, "ACTION", render.Small, render.Left, widget.Faint)
	f.Label(key, "KEY", render.Small, render.Centre, widget.Faint)
	f.Label(button, "PS4/XBOX", render.Small, render.Centre, widget.Faint)
	for _, a := range c.Keymap.Actions() {
		label, key, button := keyColumns(f.Row(widget.RowHeight))
		f.Label(label, a.Label, render.Body, render.Left, widget.Dim)
		p.describeCell(f, c, key, cell{a.Name, false}, a.Label+" key", a.KeyLabel())
		p.describeCell(f, c, button, cell{a.Name, true}, a.Label+" button", ps4Label(a.Binding))
	}
}

func keyColumns(row render.Rect) (label, key, button render.Rect) {
	button = row.CutRight(112)
	row.CutRight(4)
	key = row.CutRight(56)
	return row, key, button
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
	button, withShare := heldButton(c)
	switch {
	case slices.Contains(c.Keys, "Escape"):
	case cleared && p.awaited.pad:
		c.BindButton(name, input.NoButton, false)
	case cleared:
		c.BindKey(name, "")
	case p.awaited.pad && button != input.NoButton:
		c.BindButton(name, button, withShare)
	case !p.awaited.pad && len(c.Keys) > 0:
		c.BindKey(name, c.Keys[0])
	default:
		return
	}
	p.awaited = cell{}
}

// heldButton returns a button other than Share that is down on the flying pad. It asks the pad itself, since
// the pilot is not told of a button that is being bound.
func heldButton(c *Context) (button input.Button, withShare bool) {
	const down = 0.5 // of a button's travel
	flying := c.Flight.Pilot.Flying()
	for _, pad := range c.Pads {
		if flying == nil || pad.Device != flying.Device || pad.Radio() { // a radio's switches are not buttons
			continue
		}
		for i, travel := range pad.Buttons {
			if travel > down && input.Button(i) != input.Share {
				return input.Button(i), pad.Buttons[input.Share] > down
			}
		}
	}
	return input.NoButton, false
}
