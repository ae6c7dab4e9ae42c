package timeline

import (
	"cmp"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// drawFooter draws the buttons that change how the timeline looks, and one line about what is pointed at.
func (f *frame) drawFooter(row render.Rect) {
	button := func(name action.Name, label, shown string, width float64) {
		if f.NamedButton(row.CutRight(width), label, shown, false) {
			f.actions.Press(name)
		}
		row.CutRight(4)
	}
	button(action.TimelineFit, "Fit the timeline", "Fit", 32)
	button(action.TimelineIn, "Zoom the timeline in", "+", 24)
	button(action.TimelineOut, "Zoom the timeline out", "−", 24)
	button(action.NextTimeUnit, "Time unit", f.editor.Unit.In(f.sequence()).String(), 72)
	status, colour := f.status()
	f.Say(row, status, render.Small, render.Left, colour)
}

func (f *frame) status() (string, render.Colour) {
	if g := &f.gesture; g.slide != nil && g.dragging {
		moved := text.Fixed(g.at-g.slide.From, 2)
		return "To " + f.editor.Clock(g.at) + ", by " + moved + " s", widget.Ink
	}
	pointed := ""
	if f.hover.kind != nothing {
		pointed = f.flawAt(f.pointedTime(), reach*f.pixel())
	}
	const moment = 0.05 // s for which a flaw with no length is at the playhead
	if flaw := cmp.Or(pointed, f.flawAt(f.actions.Transport.Time, moment)); flaw != "" {
		return flaw, widget.Bad
	}
	if hint := hints[f.hover.kind]; hint != "" {
		return hint, widget.Dim
	}
	meant := f.actions.Transport.Recording() || f.actions.Output.Posing() // a punch-in or a test pose leaves the curve
	if f.editor.Astray() && !meant {
		return f.editor.Place() + ". The camera is off the curve: set a key, or scrub to go back.", widget.Accent
	}
	return f.editor.Place(), widget.Dim
}

var hints = map[kind]string{
	onMarker:      "Drag to move the marker. Double-click to go there.",
	onShot:        "Drag to move the shot. Double-click to go there.",
	onCut:         "Drag to move the cut.",
	onKey:         "Drag to move the key. Double-click to go there.",
	onStartHandle: "Drag to stretch the selection.",
	onEndHandle:   "Drag to stretch the selection.",
}

// Tools draws the buttons of the edits at the right of a row, and takes their room from it. If the menu is asked
// for, it returns the area of its button.
func Tools(u *widget.UI, actions *action.Runner, row *render.Rect) (menu render.Rect, asked bool) {
	e := &actions.Editor
	next := func(width float64) render.Rect {
		defer row.CutRight(4)
		return row.CutRight(width)
	}
	row.CutRight(6)
	if u.Button(next(54), "Ripple", e.Ripple) {
		actions.Press(action.ToggleRipple)
	}
	if u.NamedButton(next(76), "Snap", "Snap "+e.Snap.Label(e.Sequence().Beat), e.Snap != ruler.SnapOff) {
		actions.Press(action.NextSnap)
	}
	menu = next(54)
	return menu, u.NamedButton(menu, "Edit keys", "Keys…", false)
}

// DescribeMenu adds the edits to a menu.
func DescribeMenu(m *widget.Menu, actions *action.Runner) {
	e := &actions.Editor
	item := func(name action.Name, enabled bool) {
		a := *action.Find(name)
		a.Binding = actions.Keymap.Binding(name)
		if m.Item(a.Label, a.KeyText(widget.CommandName), enabled) {
			actions.Press(name)
		}
	}
	keyed := len(e.Sequence().Shots) > 0
	keys := len(e.Selection()) > 0
	anything := keys || e.Marker() >= 0
	item(action.SetKey, true)
	item(action.Cut, true)
	item(action.SplitShot, keyed)
	item(action.AddMarker, true)
	m.Separator()
	item(action.CopyKeys, keys)
	item(action.CutOutKeys, keys)
	item(action.PasteKeys, e.CanPaste())
	item(action.Delete, anything)
	m.Separator()
	item(action.NudgeEarlier, anything)
	item(action.NudgeLater, anything)
	item(action.Shorten, e.CanStretch())
	item(action.Lengthen, e.CanStretch())
	m.Separator()
	item(action.SelectAll, keyed)
	item(action.SelectShot, keyed)
	item(action.SelectToPlayhead, keys)
}
