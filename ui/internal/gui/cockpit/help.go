package cockpit

import (
	"slices"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/widget"
)

// drawHelp lists every action that has a key, a shortcut or a button.
func (c *Cockpit) drawHelp(screen render.Rect) {
	const margins, tallestLine = 126, 20
	actions := slices.DeleteFunc(c.actions.Keymap.Actions(), func(a action.Action) bool {
		return a.KeyText(widget.CommandName) == "" && a.PadLabel() == ""
	})
	onTimeline := c.overlay.helpOnTimeline
	actions = slices.DeleteFunc(actions, func(a action.Action) bool { return a.Timeline != onTimeline })
	rows := (len(actions) + 1) / 2
	line := min(tallestLine, (screen.H-margins-3*space)/float64(rows+1))
	inside, dismissed := c.Dialog("help", screen, 900, float64(rows+1)*line+margins)
	title := inside.CutTop(26)
	if c.Button(title.CutRight(70), "Close", false) || dismissed {
		c.overlay.help = false
	}
	title.CutRight(space)
	if c.Button(title.CutRight(110), "Timeline keys", onTimeline) {
		c.overlay.helpOnTimeline = !onTimeline
	}
	c.Say(title, "Controls", render.Large, render.Left, widget.Ink)
	c.Paragraph(inside.CutBottom(2*widget.LineHeight+space).Add(0, space), c.helpNote(), render.Body, widget.Dim)
	inside.CutTop(space)
	for i, half := range slices.Collect(slices.Chunk(actions, rows)) {
		c.drawActions(inside.Column(i, 2, 24), line, half)
	}
}

func (c *Cockpit) helpNote() string {
	if c.overlay.helpOnTimeline {
		return "Click a key or a shot to select it, add others with Shift or " + widget.CommandName + ", or drag a box. " +
			"Double-click to go there. Hold Alt to drag without snap. The wheel zooms, and with Shift it pans. " +
			"A right click opens the menu of edits."
	}
	mapping := c.session.Flight.Pilot.Mapping()
	sticks := mapping.Labels()
	return "Left stick: " + sticks[0] + ". Right stick: " + sticks[1] + ". Drag the stage to orbit, and turn the wheel to zoom. " +
		"A gamepad goes on flying while another program is in front. Esc closes what is open before it quits. " +
		"Change any key or button under Fly, Keys."
}

func (c *Cockpit) drawActions(column render.Rect, line float64, actions []action.Action) {
	const labelWidth, keyWidth = 152, 88
	heading := column.CutTop(line)
	c.Say(heading.CutLeft(labelWidth), "ACTION", render.Small, render.Left, widget.Faint)
	c.Say(heading.CutLeft(keyWidth), "KEY", render.Small, render.Left, widget.Faint)
	if slices.ContainsFunc(actions, func(a action.Action) bool { return a.PadLabel() != "" || a.OnStick() }) {
		c.Say(heading, "PS4/XBOX", render.Small, render.Left, widget.Faint)
	}
	for _, a := range actions {
		button := a.PadLabel()
		if button == "" && a.OnStick() {
			button = "Stick"
		}
		row := column.CutTop(line)
		c.Say(row.CutLeft(labelWidth), a.Label, render.Body, render.Left, widget.Ink)
		c.Say(row.CutLeft(keyWidth), a.KeyText(widget.CommandName), render.Body, render.Left, widget.Accent)
		c.Say(row, button, render.Body, render.Left, widget.Dim)
	}
}
