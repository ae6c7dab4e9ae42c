package cockpit

import (
	"slices"
	"time"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/panel"
)

// controls is what is remembered of the keys and the pads.
type controls struct {
	lastTick time.Time
	command  input.Command // of the last tick
	contacts int           // of the drone in hand

	keysMuted    bool  // until every key that was typed has been let go
	mutedButtons []int // of the flying pad, which were pressed to be bound
}

// elapsed returns the seconds since the last tick. The rest of a stall is dropped, as the world drops it.
func (c *controls) elapsed(now time.Time) float64 {
	const longest = 0.1 // s
	seconds := now.Sub(c.lastTick).Seconds()
	c.lastTick = now
	return min(max(seconds, 0), longest)
}

// flyingControls returns the keys and the pads, without what is pressed for some other purpose.
func (c *Cockpit) flyingControls(t Tick) input.Frame {
	var forKey, forButton bool
	if keys, open := c.open.(*panel.Keys); open {
		if c.overlay.isShown() || c.Display.Strip {
			keys.Cancel(&c.context)
		}
		forKey, forButton = keys.Listening()
	}
	answered := c.answerByKey(t.Keys)
	typing := c.Typing() || c.overlay.browser != nil && c.overlay.question == nil
	keysTaken := typing || answered || forKey || forButton || t.Input.Modifiers.Command
	return input.Frame{
		Keys: c.controls.muteKeys(t.Keys, keysTaken),
		Pads: c.controls.muteButtons(t.Pads, c.session.Flight.Pilot.Flying(), forButton),
	}
}

// answerByKey gives an open question its lit answer if Enter is pressed, and reports whether it did.
func (c *Cockpit) answerByKey(held []input.Key) bool {
	pressed := slices.Contains(held, "Enter") && !c.controls.keysMuted
	if !pressed || c.overlay.question == nil {
		return false
	}
	c.overlay.question = nil
	return true
}

// muteKeys returns no keys while they are taken, and until all have been let go.
func (c *controls) muteKeys(held []input.Key, taken bool) []input.Key {
	stillHeld := c.keysMuted && len(held) > 0
	c.keysMuted = taken || stillHeld
	if c.keysMuted {
		return nil
	}
	return held
}

// muteButtons hides the buttons of the flying pad while they are taken, and each until it has been let go.
// Its sticks go on flying.
func (c *controls) muteButtons(pads []input.Pad, flying *input.Pad, taken bool) []input.Pad {
	const atRest = 0.08 // of a button's travel
	index := slices.IndexFunc(pads, func(pad input.Pad) bool { return flying != nil && pad.Device == flying.Device })
	if index < 0 || !taken && c.mutedButtons == nil {
		c.mutedButtons = nil
		return pads
	}
	pads = slices.Clone(pads)
	var muted []int
	for button, travel := range pads[index].Buttons {
		if travel > atRest && (taken || slices.Contains(c.mutedButtons, button)) {
			muted = append(muted, button)
			pads[index].Buttons[button] = 0
		}
	}
	c.mutedButtons = muted
	return pads
}

func (c *Cockpit) fly(frame input.Frame, seconds float64) {
	flight := c.session.Flight
	command := flight.Pilot.Update(frame, c.session.Document.Show().Flight.Mode.Manual())
	c.controls.command = command
	if c.busy() { // the sticks mean something else for now
		flight.Fly(input.Command{Lost: command.Lost, Notices: command.Notices}, seconds)
	} else {
		flight.Fly(command, seconds)
		c.actions.Hold(frame.Keys, flight.Pilot.Flying(), seconds)
	}
	if command.Sticks != (sim.Sticks{}) {
		c.withdrawOffer()
	}
	for _, number := range command.Actions {
		if a := action.Pressed(number); a.Once() && (a.Modal || !c.busy()) {
			c.actions.Press(a.Name)
		}
	}
}

// obeyShortcuts does what is pressed with Ctrl or Cmd.
func (c *Cockpit) obeyShortcuts() {
	for _, letter := range c.Shortcuts() {
		if c.busy() || c.overlay.hasDialog() {
			return
		}
		if a := action.ForShortcut(letter, c.Modifiers().Shift); a != nil {
			c.overlay.menu = false
			c.overlay.edits = false
			c.actions.Press(a.Name)
		}
	}
}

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
