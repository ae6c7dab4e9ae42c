package panel

import (
	"fmt"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/flaw"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

var flawTitles = map[flaw.Kind]string{
	flaw.Scenery: "Scenery", flaw.Stage: "Off stage", flaw.Limit: "Limit", flaw.Seam: "Seam", flaw.Clamp: "Clamped",
}

// describeFlaws lists those of the loaded sequence. A click on one moves the playhead there.
func describeFlaws(f *widget.Form, c *Context) {
	const most = 30
	flaws := c.Transport.Flaws
	switch {
	case c.Transport.Sequence == nil || len(c.Transport.Sequence.Shots) == 0:
	case len(flaws) > 0:
		f.Warning(fmt.Sprintf("Flaws: %d. Click one to see it.", len(flaws)))
	case c.Transport.Examining():
		f.Note("Checking the scenery, the stage, the limits and the channels…")
	default:
		f.Note("Clear of the scenery, and within the stage, limits and channels.")
	}
	if q := c.Transport.Sequence; q != nil {
		for _, sentence := range c.Document.Show().StandInsOf(q) {
			f.Note("%s", sentence)
		}
	}
	for _, found := range flaws[:min(most, len(flaws))] {
		title := text.Clock(found.From) + "  " + flawTitles[found.Kind]
		if f.Listing(title, text.Fixed(found.To-found.From, 2)+" s", false) {
			c.press(action.Seek, (found.From+found.To)/2)
		}
		f.Write(found.Text, render.Small, widget.Dim)
	}
	if len(flaws) > most {
		f.Note("The timeline marks %d more.", len(flaws)-most)
	}
}
