package panel

import (
	"fmt"
	"math"
	"slices"
	"time"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/match"
	"drone-sim/ui/internal/gui/widget"
)

// guide asks the questions that match a visualizer.
type guide struct {
	*match.Guide
	asked time.Time // when the present question began
}

var answerButtons = [...]input.Button{
	match.Right: input.Cross, match.Reversed: input.Circle, match.OtherAxis: input.Square,
	match.TooFar: input.Up, match.TooShort: input.Down, match.Skip: input.Right,
}

// describe reports whether the guide has ended, with the result kept or not.
func (g *guide) describe(f *widget.Form, c *Context) (ended bool) {
	// choice is a button that the pad can press too.
	choice := func(area render.Rect, label string, button input.Button) bool {
		clicked := f.Button(area, label, false)
		if pad := c.Flight.Pilot.Flying(); pad != nil && area.W > 200 {
			f.Label(area.Inset(8, 0), button.String(), render.Small, render.Right, widget.Faint)
		}
		clicked = clicked || slices.Contains(c.Command.Pressed, button)
		if clicked {
			g.asked = c.Now
		}
		return clicked
	}
	if g.Done() {
		ended = g.describeResult(f, c, choice)
	} else {
		g.describeQuestion(f, c, choice)
	}
	row := f.Row(widget.RowHeight)
	if choice(row.Column(0, 3, widget.Gap), "Back", input.Left) {
		g.Back()
	}
	if !g.Done() && choice(row.Column(1, 3, widget.Gap), "Skip", answerButtons[match.Skip]) {
		g.Answer(match.Skip)
	}
	ended = choice(row.Column(2, 3, widget.Gap), "Cancel", input.Options) || ended
	if !g.Done() {
		f.Note("A channel that is not matched yet is held at its middle, and its card says Constant.")
	}
	if c.Flight.Pilot.Flying() != nil {
		f.Note("D-pad left goes back, right skips, and %s cancels.", input.Options)
	}
	return ended
}

type chooser func(area render.Rect, label string, button input.Button) bool

func (g *guide) describeQuestion(f *widget.Form, c *Context, choice chooser) {
	// Each move waits, travels, waits and jumps back, so that its direction is plain.
	const wait, travel, cycle = 0.6, 1.5, 3.0 // s
	q := g.Question()
	share := geom.Clamp((math.Mod(c.Now.Sub(g.asked).Seconds(), cycle)-wait)/travel, 0, 1)
	c.Output.Pose(new(q.Shot(share)), new(g.Trial()))
	step, steps := g.Progress()
	f.Heading(fmt.Sprintf("%s: step %d of %d", q.Axis, step, steps))
	question := f.Row(3*widget.LineHeight + 3)
	bar := question.CutBottom(3)
	f.Paragraph(question, q.Text, render.Strong, widget.Ink)
	if q.Kind != match.Mark {
		f.Meter(bar, 0, share, widget.Accent)
	}
	f.Note("The inset shows the same. What does your visualizer show?")
	for answer, label := range q.Answers {
		// Every answer keeps its row, so that a second click means the same as the first.
		if row := f.Row(widget.RowHeight); label != "" && choice(row, label, answerButtons[answer]) {
			g.Answer(match.Answer(answer))
		}
	}
}

func (g *guide) describeResult(f *widget.Form, c *Context, choice chooser) (kept bool) {
	result := g.Result()
	c.Output.Pose(nil, &result)
	f.Heading("Matched")
	kept = choice(f.Row(widget.RowHeight+2), "Keep this profile", input.Cross)
	if kept {
		c.Report(c.KeepProfile(result))
	}
	for _, channel := range result.Channels {
		direction := ""
		if channel.Invert {
			direction = ", inverted"
		}
		span := result.Span(channel, c.Snapshot.Bounds)
		f.Note("%s carries %s: %s%s.", channel.Label(), channel.Source, span, direction)
	}
	f.Note("The rotation order is %s.", result.Order)
	return kept
}
