package panel

import (
	"fmt"
	"slices"

	"drone-sim/render"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/trackers"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

var conditionColours = map[trackers.Condition]render.Colour{
	trackers.Awaited: widget.Dim, trackers.Unheard: widget.Amber, trackers.Followed: widget.Good, trackers.Lost: widget.Amber,
}

// describeTracker is the part of the Targets page for a target that has one.
func describeTracker(f *widget.Form, c *Context, target *sequence.Target) {
	const most = 40
	heard := c.Trackers.Heard
	widget.Field(f, "PSN tracker", target.PSN, sequence.SettingLimits().Tracker)
	for _, tracker := range heard[:min(most, len(heard))] {
		detail := text.Triple(tracker.Position, 1) + " m"
		if tracker.Lost {
			detail = "lost"
		}
		if f.Listing(fmt.Sprint(tracker.ID, "  ", tracker.Name), detail, tracker.ID == *target.PSN) {
			c.name("Choose the tracker of " + target.Name)
			*target.PSN = tracker.ID
		}
	}
	if len(heard) > most {
		f.Note("%d more are heard. Type the number of one.", len(heard)-most)
	}
	condition, sentence := c.Trackers.Report(target.Name)
	f.Write(sentence, render.Small, conditionColours[condition])
	if standIn := target.StandIn(); widget.Fields(f, "Stand-in", standIn[:], limits.Place) {
		target.Position = &standIn
	}
	f.Note("It stands there until its tracker is heard, and in exports and the check for flaws.")
}

// describeTrackerInput is shown only while it is in use.
func describeTrackerInput(f *widget.Form, c *Context) {
	if !slices.ContainsFunc(c.draft.Targets, func(t sequence.Target) bool { return t.PSN != nil }) {
		return
	}
	f.Heading("Trackers")
	f.Entry("Listen at", &c.draft.Trackers.Listen, "multicast")
	if fault := c.Trackers.Fault; fault != "" {
		f.Write(text.Sentence(fault), render.Small, widget.Bad)
	}
	f.Note("For unicast, type this computer's address. Multicast is heard on the interface under Set up, Output.")
	describePSNAxes(f, &c.draft.Trackers.Axes)
}
