package cockpit

import (
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// question stands between a slip of the hand and the end of a show.
type question struct {
	text, detail, verb string
	do                 func()
}

// guard does something at once, or asks first if the show is locked.
func (c *Cockpit) guard(text, verb string, do func()) {
	if c.session.Show().Lock {
		c.asked = &question{text, "The show is locked. The stream goes on until you choose.", verb, do}
	} else {
		do()
	}
}

// dialog dims the screen, and returns the inside of a card in its middle.
func (c *Cockpit) dialog(name string, screen render.Rect, width, height float64) (inside render.Rect, outsideClicked bool) {
	c.Surface(name+" shade", screen)
	c.Fill(screen, widget.Night.Fade(0.7))
	outsideClicked = c.Clicked(screen, "Outside")
	card := screen.Inset((screen.W-width)/2, (screen.H-height)/2)
	c.Card(name, card)
	return card.Inset(20, 16), outsideClicked
}

func (c *Cockpit) drawQuestion(screen render.Rect) {
	inside, _ := c.dialog("question", screen, 380, 124)
	c.Say(inside.CutTop(24), c.asked.text, render.Large, render.Left, widget.Ink)
	c.Say(inside.CutTop(22), c.asked.detail, render.Body, render.Left, widget.Dim)
	c.drawAnswers(inside.CutBottom(28))
}

func (c *Cockpit) drawAnswers(row render.Rect) {
	asked := c.asked
	if c.Button(row.Column(0, 2, space), "Carry on", true) {
		c.asked = nil
	}
	if c.Button(row.Column(1, 2, space), asked.verb, false) {
		c.asked = nil
		asked.do()
	}
}

func (c *Cockpit) drawHelp(screen render.Rect) {
	const line = 20
	bindings := input.Bindings()
	rows := (len(bindings) + 1) / 2
	inside, dismissed := c.dialog("help", screen, 880, float64(rows+1)*line+126)
	title := inside.CutTop(26)
	c.help = !c.Button(title.CutRight(70), "Close", false) && !dismissed
	c.Say(title, "Controls", render.Large, render.Left, widget.Ink)
	labels := new(c.session.Pilot.Mapping()).Labels()
	c.Paragraph(inside.CutBottom(2*widget.LineHeight+space).Add(0, space), "Left stick: "+labels[0]+". Right stick: "+labels[1]+
		". Drag the stage to orbit, and turn the wheel to zoom. A gamepad goes on flying while another program is in front. "+
		"Esc closes what is open before it quits.",
		render.Body, widget.Dim)
	inside.CutTop(space)
	for i, half := range slices.Collect(slices.Chunk(bindings, rows)) {
		column := inside.Column(i, 2, 30)
		write := func(font render.Font, colours [3]render.Colour, action, key, pad string) {
			row := column.CutTop(line)
			c.Say(row.CutLeft(164), action, font, render.Left, colours[0])
			c.Say(row.CutLeft(62), key, font, render.Left, colours[1])
			c.Say(row, pad, font, render.Left, colours[2])
		}
		write(render.Small, [3]render.Colour{widget.Faint, widget.Faint, widget.Faint}, "ACTION", "KEY", "PS4/XBOX")
		for _, b := range half {
			pad := b.PadLabel()
			if pad == "" && b.Action < input.Stop {
				pad = "Stick"
			}
			write(render.Body, [3]render.Colour{widget.Ink, widget.Accent, widget.Dim}, b.Label, b.KeyLabel(), pad)
		}
	}
}

// drawNotices stacks the notices up from the bottom of an area, the newest lowest. So that the stage
// stays in sight, an older one that would reach past a third of it is left out, unless it is a warning.
func (c *Cockpit) drawNotices(area render.Rect) {
	const padding, widest = 10, 520
	c.Clip(area)
	spared, drawn := area.H*2/3, false
	for _, n := range slices.Backward(c.session.Notices()) {
		if !n.Warning {
			n.Text = shortenPath(n.Text, func(text string) bool { return c.Width(text, render.Body) < min(area.W, widest)-2*padding })
		}
		width := min(area.W, widest, c.Width(n.Text, render.Body)+2*padding+2)
		height := float64(len(c.Wrap(n.Text, render.Body, width-2*padding)))*widget.LineHeight + 12
		if drawn && !n.Warning && area.H-height < spared {
			continue
		}
		drawn = true
		box, colour := area.CutBottom(height).Inset((area.W-width)/2, 0), widget.Ink
		if n.Warning {
			colour = widget.Amber
		}
		c.Rounded(box, 6, widget.Raised)
		c.Paragraph(box.Inset(padding, 6), n.Text, render.Body, colour)
		area.CutBottom(4)
	}
}

// shortenPath drops folders from the start of a full path in a text until that fits. The last folder stays.
func shortenPath(text string, fits func(string) bool) string {
	const separator = string(filepath.Separator)
	words := strings.Split(text, " ")
	first := slices.IndexFunc(words, filepath.IsAbs)
	if first < 0 {
		return text
	}
	parts := strings.Split(strings.Join(words[first:], " "), separator)
	for i := 2; i < len(parts)-1 && !fits(text); i++ {
		text = strings.Join(append(words[:first:first], "…"+separator+strings.Join(parts[i:], separator)), " ")
	}
	return text
}
