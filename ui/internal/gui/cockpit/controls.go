package cockpit

import (
	"time"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/panel"
)

// controls is what is remembered of the keys and the pads.
type controls struct {
	lastTick  time.Time
	command   input.Command // of the last tick
	keysMuted bool          // until every key that was typed has been let go
	contacts  int           // of the drone in hand
}

// elapsed returns the seconds since the last tick. The rest of a stall is dropped, as the world drops it.
func (c *controls) elapsed(now time.Time) float64 {
	const longest = 0.1 // s
	seconds := now.Sub(c.lastTick).Seconds()
	c.lastTick = now
	return min(max(seconds, 0), longest)
}

// flyingKeys returns the held keys, unless they belong to a text or are being bound.
func (c *Cockpit) flyingKeys(held []input.Key) []input.Key {
	taken := c.Typing() || c.listening() || c.overlay.browser != nil
	c.controls.keysMuted = taken || c.controls.keysMuted && len(held) > 0
	if c.controls.keysMuted {
		return nil
	}
	return held
}

// listening reports whether the next key or button is to be bound.
func (c *Cockpit) listening() bool {
	keys, open := c.open.(*panel.Keys)
	return open && keys.Listening() && !c.Display.Strip
}

func (c *Cockpit) fly(frame input.Frame, seconds float64, listening bool) {
	flight := c.session.Flight
	command := flight.Pilot.Update(frame, c.session.Document.Show().Flight.Mode.Manual())
	c.controls.command = command
	if c.busy() { // the sticks mean something else for now
		flight.Fly(input.Command{Lost: command.Lost, Notices: command.Notices}, seconds)
	} else {
		flight.Fly(command, seconds)
	}
	if c.open == c.shows && command.Sticks != (sim.Sticks{}) && len(c.session.Document.Drafts()) == 0 {
		c.show(nil) // the person has chosen to fly
	}
	for _, number := range command.Actions {
		if a := action.Pressed(number); !listening && (a.Modal || !c.busy()) {
			c.actions.Press(a.Name)
		}
	}
}

// obeyShortcuts does what is pressed with Ctrl or Cmd.
func (c *Cockpit) obeyShortcuts() {
	for _, letter := range c.Shortcuts() {
		if a := action.ForShortcut(letter, c.Modifiers().Shift); a != nil && !c.busy() && !c.inDialog() {
			c.overlay.menu = false
			c.actions.Press(a.Name)
		}
	}
}

func (c *Cockpit) inDialog() bool { return c.overlay.browser != nil || c.overlay.question != nil }

// knock returns a new impact of the drone in hand, if a pad flies it.
func (c *Cockpit) knock() Knock {
	const felt = 0.5 // m/s
	contact := c.session.Flight.Drone().Contact
	fresh := contact.Count != c.controls.contacts
	c.controls.contacts = contact.Count
	if pad := c.session.Flight.Pilot.Flying(); fresh && pad != nil && contact.Speed > felt {
		return Knock{pad.Device, contact.Speed}
	}
	return Knock{}
}

// windowActions are the actions that concern the window.
type windowActions struct{ *Cockpit }

func (w windowActions) NextView()    { w.Display.View = action.After(panel.Views, w.Display.View) }
func (w windowActions) ToggleInset() { w.Display.Inset = !w.Display.Inset }

func (w windowActions) ToggleFullscreen() { w.Display.Fullscreen = !w.Display.Fullscreen }

func (w windowActions) ToggleStrip() {
	w.Display.Strip = !w.Display.Strip
	w.overlay.menu = false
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
	case o.question != nil:
		o.question = nil
	case w.Display.Strip:
		w.quit()
	case o.help:
		o.help = false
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
