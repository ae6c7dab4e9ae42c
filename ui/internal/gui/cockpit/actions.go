package cockpit

import (
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/panel"
)

// windowActions are the actions that concern the window.
type windowActions struct{ *Cockpit }

func (w windowActions) NextView() {
	w.Display.View = action.After(panel.Views(w.session.Transport.Sequence != nil), w.Display.View)
}

func (w windowActions) ToggleInset() { w.Display.Inset = !w.Display.Inset }

func (w windowActions) ToggleFullscreen() { w.Display.Fullscreen = !w.Display.Fullscreen }

func (w windowActions) ToggleStrip() {
	w.Display.Strip = !w.Display.Strip
	w.overlay.menu = false
	w.overlay.edits = false
	w.overlay.browser = nil
}

func (w windowActions) ToggleHelp() {
	w.overlay.help = !w.overlay.help || w.Display.Strip
	w.Display.Strip = false
}

// Escape closes what lies on top, and quits when nothing does.
func (w windowActions) Escape() {
	o := &w.overlay
	switch {
	case w.keyView.Dragging():
		w.actions.Report(w.keyView.Cancel())
	case o.question != nil:
		o.question = nil
	case o.browser != nil:
		o.browser = nil
	case w.Display.Strip:
		w.quit()
	case o.help:
		o.help = false
	case o.edits:
		o.edits = false
	case o.menu:
		o.menu = false
	case w.open != nil:
		w.leaveFor(nil)
	default:
		w.quit()
	}
}

func (w windowActions) Confirm(a *action.Action, do func()) {
	w.ask(a.Label+"?", lockedDetail, answer{"Yes", do})
}
