package cockpit

import (
	"slices"
	"strings"

	"drone-sim/ui/internal/app/action"
)

// hintedActions each have a hint of their own.
var hintedActions = []struct {
	action action.Name
	verb   string
}{
	{action.Stop, "stop"},
	{action.Home, "home"},
	{action.Record, "record"},
	{action.NextView, "view"},
	{action.ToggleHelp, "help"},
}

// hints names the controls that a newcomer needs first. What has no control is left out.
func (c *Cockpit) hints() string {
	var hints []string
	add := func(control, verb string) {
		if control != "" {
			hints = append(hints, control+" "+verb)
		}
	}
	pad := c.session.Flight.Pilot.Flying()
	hasButtons := pad != nil && pad.Standard && !pad.Radio()
	if hasButtons {
		add(c.buttonHint("zoom-in"), "zoom")
	} else {
		add(c.keysHint("/", "climb", "sink"), "climb")
		add(c.keysHint("/", "turn-left", "turn-right"), "turn")
		add(c.keysHint("", "forward", "left", "back", "right"), "move")
	}
	for _, hint := range hintedActions {
		if hasButtons {
			add(c.buttonHint(hint.action), hint.verb)
		} else {
			add(c.keysHint("", hint.action), hint.verb)
		}
	}
	if c.Display.View.Flat() {
		add("Drag", "to pan")
	} else {
		add("Drag", "to orbit")
	}
	return strings.Join(hints, "   ·   ")
}

// keysHint returns the keys of some actions, or nothing unless each has one.
func (c *Cockpit) keysHint(separator string, names ...action.Name) string {
	var keys []string
	for _, name := range names {
		keys = append(keys, c.actions.Keymap.Binding(name).KeyLabel())
	}
	if slices.Contains(keys, "") {
		return ""
	}
	return strings.Join(keys, separator)
}

// buttonHint returns the button of an action, or else its key. A chord is too long for the row.
func (c *Cockpit) buttonHint(name action.Name) string {
	switch b := c.actions.Keymap.Binding(name); {
	case b.Shifted:
		return ""
	case b.PadLabel() == "":
		return b.KeyLabel()
	default:
		return b.PadLabel()
	}
}
