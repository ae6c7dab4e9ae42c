package cockpit

import (
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// drawNotices stacks the notices up from the bottom of an area, the newest lowest. So that the stage
// stays in sight, an older one that would reach past a third of it is left out, unless it is a warning.
// None is cut off: warnings may cover the bar, and the newest moves down as far as it must.
func (c *Cockpit) drawNotices(area, screen render.Rect) {
	const padding, widest = 10, 520
	c.Clip(render.Rect{X: area.X, Y: screen.Y, W: area.W, H: screen.H})
	bottom := area.Y + area.H
	fits := func(text string) bool { return c.Width(text, render.Body) < min(area.W, widest)-2*padding }
	drawn := false
	for _, n := range slices.Backward(c.session.Notices.Shown()) {
		if !n.Warning {
			n.Text = shortenPath(n.Text, fits)
		}
		width := min(area.W, widest, c.Width(n.Text, render.Body)+2*padding+2)
		height := float64(len(c.Wrap(n.Text, render.Body, width-2*padding)))*widget.LineHeight + 12
		box := render.Rect{X: area.X + (area.W-width)/2, Y: bottom - height, W: width, H: height}
		highest := area.Y + area.H*2/3
		if n.Warning {
			highest = screen.Y
		}
		if drawn && box.Y < highest {
			continue
		}
		drawn = true
		box.Y = max(box.Y, screen.Y)
		bottom = box.Y - 4
		colour := widget.Ink
		if n.Warning {
			colour = widget.Amber
		}
		c.Rounded(box, 6, widget.Raised)
		c.Paragraph(box.Inset(padding, 6), n.Text, render.Body, colour)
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
