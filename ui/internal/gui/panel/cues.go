package panel

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"drone-sim/render"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Cues lets a console and timecode run the show's takes.
type Cues struct{}

// Title names the panel.
func (*Cues) Title() string { return "Cues" }

func (*Cues) describe(f *widget.Form, c *Context) {
	if fault := c.Transport.Cues.Fault; fault != "" {
		f.Write(text.Sentence(fault), render.Small, widget.Bad)
	}
	describeConsole(f, c)
	describeTakeList(f, c)
	describeTimecode(f, c)
}

func describeConsole(f *widget.Form, c *Context) {
	inputs := &c.draft.Inputs
	cues := c.Transport.Cues
	f.Heading("Console")
	f.Toggle("A console runs playback over sACN", &inputs.Console)
	if !inputs.Console {
		return
	}
	widget.Field(f, "Universe", &inputs.Universe, outputLimits.Universe)
	widget.Field(f, "Address", &inputs.Address, outputLimits.Address)
	f.Toggle("It sends unicast to this computer", &inputs.Unicast)
	f.Note("Channel 1: the take's number. " +
		"2: stop from 0, pause from 50, play from 100, loop from 150, scrub from 200. 3-4: the playhead.")
	if cues.Console == "" {
		f.Warning("No console is heard.")
	} else {
		f.Write(fmt.Sprintf("%s sends %v.", cues.Console, cues.Levels), render.Small, widget.Good)
	}
}

func describeTakeList(f *widget.Form, c *Context) {
	takes := &c.draft.Playback.Takes
	reel := c.Transport.Reel
	f.Heading("The show's takes and sequences")
	for i := range indexes(takes) {
		row := f.Row(widget.RowHeight)
		remove := f.Button(row.CutRight(70), "Remove", false)
		title := fmt.Sprint(i+1, "  ", filepath.Base((*takes)[i]))
		if c.Transport.Listed(i+1) != (transport.Piece{}) || c.Jobs.Working() != nil {
			f.Say(row, title, render.Body, render.Left, widget.Ink)
		} else {
			f.Say(row, title+" cannot play", render.Body, render.Left, widget.Bad)
			if reel != nil && f.Push(fmt.Sprintf("Make %s take %d", reel.Title(), i+1)) {
				(*takes)[i] = reel.Path
			}
		}
		if remove {
			c.name("Remove " + filepath.Base((*takes)[i]) + " from the list")
			*takes = slices.Delete(*takes, i, i+1)
		}
	}
	if q := c.Transport.Sequence; q != nil {
		if f.Push("Add " + q.Name) {
			*takes = append(*takes, q.Name)
		}
	} else if reel == nil {
		f.Note("Open a take or a sequence to give it a number.")
	} else if f.Push("Add " + reel.Title()) {
		*takes = append(*takes, reel.Path)
	}
}

func describeTimecode(f *widget.Form, c *Context) {
	f.Heading("Timecode")
	if reel := c.Transport.Reel; reel != nil {
		if typed := text.Timecode(reel.Timecode); f.Entry("Take starts at", &typed, "") {
			seconds, err := text.ParseTimecode(typed)
			if err == nil && seconds != reel.Timecode {
				err = c.Transport.Polish(func(t *take.Take) *take.Take { return t.WithTimecode(seconds) })
			}
			f.Refuse(err)
		}
	}
	if open := c.Transport.Sequence; open != nil {
		if typed := text.Timecode(open.Timecode); f.Entry("It starts at", &typed, "") {
			seconds, err := text.ParseTimecode(typed)
			if err == nil {
				c.name("Change the timecode of " + open.Name)
				c.draft.Sequence(open.Name).Timecode = seconds
			}
			f.Refuse(err)
		}
	}
	widget.Choice(f, "Frame rate", &c.draft.Playback.FrameRate, ruler.FrameRates)
	f.Toggle("Chase Art-Net timecode", &c.draft.Inputs.Timecode)
	sent := c.draft.Output.Timecode.On || c.draft.Output.OpenTrackIO.On
	if sent || c.draft.Inputs.Timecode {
		widget.Field(f, "Offset", &c.draft.Playback.Offset, show.Offsets)
	}
	if !c.draft.Inputs.Timecode {
		return
	}
	widget.Field(f, "Freewheel", &c.draft.Playback.Freewheel, show.Waits)
	if cues := c.Transport.Cues; c.Now.Sub(cues.Heard) < time.Second {
		f.Write("Timecode "+c.draft.Playback.FrameRate.Format(cues.Timecode), render.Small, widget.Good)
	} else {
		f.Warning("No timecode is heard.")
	}
}
