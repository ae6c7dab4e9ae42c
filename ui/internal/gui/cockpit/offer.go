package cockpit

import (
	"fmt"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// drawOffer draws a card at the bottom of an area, and takes its room from the area. It returns the row for its answers.
func (c *Cockpit) drawOffer(area *render.Rect, name, title, text string) render.Rect {
	const widest, padding = 460, 10
	width := min(area.W, widest)
	lines := len(c.Wrap(text, render.Body, width-2*padding))
	height := float64(lines+1)*widget.LineHeight + widget.RowHeight + 2*padding + 2*widget.Gap
	card := area.CutBottom(height).Inset((area.W-width)/2, 0)
	area.CutBottom(4)
	c.Card(name, card)
	inside := card.Inset(padding, padding)
	c.Say(inside.CutTop(widget.LineHeight), title, render.Strong, render.Left, widget.Amber)
	inside.CutTop(4)
	c.Paragraph(inside, text, render.Body, widget.Ink)
	return inside.CutBottom(widget.RowHeight)
}

// drawOverrun offers to fit the stage to a take that leaves it. The stage of a locked show cannot change.
func (c *Cockpit) drawOverrun(area *render.Rect) {
	t := c.session.Transport
	title := "The take does not fit the stage"
	if t.Sequence != nil {
		title = "The sequence does not fit the stage"
	}
	now := c.session.Document.Show()
	overrun := t.Overrun()
	if overrun == nil || now.Lock {
		return
	}
	if !overrun.Fits {
		answers := c.drawOffer(area, "overrun", title, overrun.Text+" No stage is large enough for it.")
		if c.Button(answers, "Keep the stage", false) {
			t.KeepStage()
		}
		return
	}
	size := overrun.Fit.Size
	text := fmt.Sprintf("%s A stage of %g × %g × %g m holds it", overrun.Text, size[0], size[1], size[2])
	if floor := overrun.Fit.Centre[2]; floor != now.Stage.Centre[2] {
		text += fmt.Sprintf(", with its floor at Z %g m", floor)
	}
	row := c.drawOffer(area, "overrun", title, text+".")
	if c.Button(row.Column(0, 2, space), "Keep the stage", false) {
		t.KeepStage()
	}
	if c.Button(row.Column(1, 2, space), "Fit the stage", false) {
		c.actions.Report(c.session.FitStage())
	}
}
