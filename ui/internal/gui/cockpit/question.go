package cockpit

import (
	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

const lockedDetail = "The show is locked. The stream goes on until you choose."

// carryOn names the harmless answer to every question, whatever its label.
const carryOn = "Carry on"

// question stands between a slip of the hand and a loss.
type question struct {
	text, detail string
	harmless     string // the label of the answer that changes nothing
	answers      []answer
}

type answer struct {
	label string
	do    func()
}

func (c *Cockpit) ask(text, detail string, answers ...answer) {
	c.overlay.question = &question{text, detail, carryOn, answers}
}

// askOfFile is ask for a command that is under way, where "Carry on" would seem to go on with the command.
func (c *Cockpit) askOfFile(text, detail string, answers ...answer) {
	c.overlay.question = &question{text, detail, "Cancel", answers}
}

func (c *Cockpit) drawQuestion(screen render.Rect) {
	const width, padding = 420, 40
	q := c.overlay.question
	lines := len(c.Wrap(q.detail, render.Body, width-padding))
	inside, _ := c.Dialog("question", screen, width, 108+float64(lines)*widget.LineHeight)
	c.Say(inside.CutTop(28), q.text, render.Large, render.Left, widget.Ink)
	c.Paragraph(inside, q.detail, render.Body, widget.Dim)
	c.drawAnswers(inside.CutBottom(28))
}

func (c *Cockpit) drawAnswers(row render.Rect) {
	q := c.overlay.question
	count := 1 + len(q.answers)
	if c.NamedButton(row.Column(0, count, space), carryOn, q.harmless, true) {
		c.overlay.question = nil
	}
	for i, a := range q.answers {
		if c.Button(row.Column(1+i, count, space), a.label, false) {
			c.overlay.question = nil
			a.do()
		}
	}
}

// drawMovedRanges says, at the bottom of an area, that the DMX ranges have followed the stage, and offers to keep
// the old ones. It stays until it is answered, and takes its room from the area.
func (c *Cockpit) drawMovedRanges(area *render.Rect) (asked bool) {
	d := c.session.Document
	moved := d.MovedRanges()
	if moved == "" {
		return false
	}
	moved += " Set the same in your visualizer, or keep the old ones."
	row := c.drawOffer(area, "ranges", "The DMX ranges have moved with the stage", moved)
	if c.Button(row.Column(0, 2, space), "Keep the old ranges", false) {
		c.actions.Report(d.KeepRanges())
	}
	if c.Button(row.Column(1, 2, space), "Use the new ones", false) {
		d.AcceptRanges()
	}
	return true
}
