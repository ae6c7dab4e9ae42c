package panel

import (
	"fmt"
	"slices"

	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/gui/widget"
)

// aim is a target's name as a choice, of which the empty one is none.
type aim string

func (a aim) String() string {
	if a == "" {
		return "No target"
	}
	return string(a)
}

// describeSelection shows the values of the first selected key. A change of one is made to them all.
func describeSelection(f *widget.Form, c *Context, q *sequence.Sequence) {
	selection := c.Editor.Selection()
	if len(selection) == 0 {
		f.Note("Click a key on the timeline or in the view to type its values.")
		return
	}
	first := selection[0]
	title := fmt.Sprintf("%s, key %d", editor.ShotName(q, first.Shot), first.Key+1)
	if len(selection) > 1 {
		title = counted(len(selection), "key")
	}
	f.Heading("Selected: " + title)
	before := *first.In(q)
	typed := before
	c.about(f, title, func() {
		describeFraming(f, c, &typed)
		describePassing(f, &typed, slices.ContainsFunc(selection, func(r editor.Ref) bool { return r.AtEnd(q) }))
	})
	if len(selection) > 1 {
		f.Note("These are the first key's values. Time and position move all the selected keys together. " +
			"Any other value is given to each of them.")
	}
	if typed != before {
		editor.Retype(q, selection, typed, c.Transport.Setting())
	}
}

func describeFraming(f *widget.Form, c *Context, key *sequence.Key) {
	widget.Field(f, "Time", &key.Time, sequenceLimits.Time)
	widget.Fields(f, "X, Y, Z", key.Position[:], limits.Place)
	if targets := c.Document.Show().Targets; len(targets) > 0 {
		choices := []aim{""}
		for _, target := range targets {
			choices = append(choices, aim(target.Name))
		}
		if chosen := aim(key.LookAt); widget.Select(f, "Look at", &chosen, choices) {
			key.LookAt = string(chosen)
		}
	}
	if key.LookAt == "" {
		widget.Field(f, "Heading", &key.Heading, sequenceLimits.Heading)
		f.Range("Tilt", &key.Tilt, setting.Range{Min: -90, Max: 90, Unit: "°"})
	}
	widget.Field(f, "Roll", &key.Roll, sequenceLimits.Roll)
	describeLens(f, &key.FOV, sequenceLimits.FOV)
}

// describePassing has how the camera goes through a key, which may be at an end of its shot.
func describePassing(f *widget.Form, key *sequence.Key, atEnd bool) {
	f.Range("Ease", &key.Ease, sequenceLimits.Ease)
	f.Toggle("A corner: the camera stops here", &key.Corner)
	if atEnd {
		f.Toggle("The camera is moving at the cut", &key.Moving)
	}
}
