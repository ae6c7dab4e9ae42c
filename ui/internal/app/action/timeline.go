package action

import (
	"drone-sim/input"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/ruler"
)

// The names of the timeline's actions.
const (
	SelectAll        Name = "select-all"
	SelectShot       Name = "select-shot"
	SelectToPlayhead Name = "select-to-playhead"
	CopyKeys         Name = "copy-keys"
	CutOutKeys       Name = "cut-out-keys"
	PasteKeys        Name = "paste-keys"
	Delete           Name = "delete"
	SplitShot        Name = "split-shot"
	AddMarker        Name = "add-marker"
	NudgeEarlier     Name = "nudge-earlier"
	NudgeLater       Name = "nudge-later"
	Shorten          Name = "shorten"
	Lengthen         Name = "lengthen"
	ToggleRipple     Name = "ripple"
	NextSnap         Name = "next-snap"
	NextTimeUnit     Name = "next-time-unit"
	TimelineIn       Name = "timeline-in"
	TimelineOut      Name = "timeline-out"
	TimelineFit      Name = "timeline-fit"
)

// timelineActions returns the rows of the table that work on the timeline of a sequence.
func timelineActions() []Action {
	type ed = editor.Editor
	const zoomStep = 1.6
	key := func(label string, key input.Key) input.Binding { return bound(label, key, input.NoButton) }
	actions := []Action{
		{Name: SelectAll, Binding: unbound("Select all keys"), Shortcut: "a", do: edits((*ed).SelectAll)},
		{Name: SelectShot, Binding: unbound("Select this shot"), Shortcut: "A", do: edits((*ed).SelectShot)},
		{Name: SelectToPlayhead, Binding: unbound("Select to the playhead"), Shortcut: "e", do: edits((*ed).SelectToPlayhead)},
		{Name: CopyKeys, Binding: unbound("Copy"), Shortcut: "c", do: edits((*ed).Copy)},
		{Name: CutOutKeys, Binding: unbound("Copy and delete"), Shortcut: "x", do: edits((*ed).CopyAndDelete)},
		{Name: PasteKeys, Binding: unbound("Paste at the playhead"), Shortcut: "v", do: edits((*ed).Paste)},
		{Name: Delete, Binding: key("Delete the selection", "Delete"), do: edits((*ed).Delete)},
		{Name: SplitShot, Binding: unbound("Split the shot"), Shortcut: "k", do: edits((*ed).SplitShot)},
		{Name: AddMarker, Binding: key("Add a marker", "Slash"), do: edits((*ed).AddMarker)},
		{Name: NudgeEarlier, Binding: key("Nudge earlier", "Semicolon"), do: editsBy((*ed).Nudge, -1)},
		{Name: NudgeLater, Binding: key("Nudge later", "Quote"), do: editsBy((*ed).Nudge, 1)},
		{Name: Shorten, Binding: key("Shorten the selection", "Digit9"), do: editsBy((*ed).Lengthen, -1)},
		{Name: Lengthen, Binding: key("Lengthen the selection", "Digit0"), do: editsBy((*ed).Lengthen, 1)},
		{Name: ToggleRipple, Binding: unbound("Ripple on or off"), Shortcut: "r", do: sets(toggleRipple)},
		{Name: NextSnap, Binding: unbound("Snap: off, beat, bar"), Shortcut: "b", do: remembered(sets(nextSnap))},
		{Name: NextTimeUnit, Binding: unbound("Seconds, timecode, bars"), Shortcut: "t", do: remembered(sets(nextTimeUnit))},
		{Name: TimelineIn, Binding: key("Zoom the timeline in", "PageUp"), do: sets(zoomTimeline(zoomStep))},
		{Name: TimelineOut, Binding: key("Zoom the timeline out", "PageDown"), do: sets(zoomTimeline(1 / zoomStep))},
		{Name: TimelineFit, Binding: key("Fit the timeline", "Home"), do: sets((*ed).Fit)},
	}
	for i := range actions {
		actions[i].Timeline = true
	}
	return actions
}

// edits returns an action that needs a sequence.
func edits(do func(*editor.Editor) error) func(*Runner, Args) error {
	return func(r *Runner, _ Args) error {
		if r.Editor.Sequence() == nil {
			return editor.ErrNoSequence
		}
		return do(&r.Editor)
	}
}

func editsBy(do func(*editor.Editor, float64) error, direction float64) func(*Runner, Args) error {
	return edits(func(e *editor.Editor) error { return do(e, direction) })
}

func sets(do func(*editor.Editor)) func(*Runner, Args) error {
	return edits(func(e *editor.Editor) error {
		do(e)
		return nil
	})
}

func toggleRipple(e *editor.Editor) { e.Ripple = !e.Ripple }
func nextTimeUnit(e *editor.Editor) { e.Unit = e.Unit.Next(e.Sequence()) }

func nextSnap(e *editor.Editor) {
	e.Snap = e.Snap.Next(e.Sequence().Beat)
	if e.Snap != ruler.SnapOff && e.Sequence().Tempo == 0 {
		e.Notices.Confirm("Without a tempo, only markers and the playhead snap. Set one under Edit, Music.")
	}
}

func zoomTimeline(factor float64) func(*editor.Editor) {
	return func(e *editor.Editor) { e.Zoom(factor) }
}
