package cockpit

import (
	"math"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// The shares of a frame's width and height in which action and titles are safe.
const (
	actionSafe = 0.93
	titleSafe  = 0.9
)

// fitted returns the largest area of some proportions in the middle of another, on whole pixels.
func fitted(area render.Rect, aspect float64) render.Rect {
	width := math.Round(min(area.W, area.H*aspect))
	height := math.Round(min(area.H, area.W/aspect))
	middle := area.Centre()
	return render.Rect{X: math.Round(middle.X - width/2), Y: math.Round(middle.Y - height/2), W: width, H: height}
}

// drawGuides dims what the chosen frame crops from the camera's picture, and draws the chosen lines in that frame.
func (c *Cockpit) drawGuides(picture render.Rect) {
	guides := c.Display.Guides
	frame := fitted(picture, guides.Frame.Aspect)
	if cropped := picture.W-frame.W > 2 || picture.H-frame.H > 2; cropped {
		c.dimAround(frame, picture)
	} else {
		frame = picture
	}
	c.outline(frame, widget.Faint)
	if guides.Thirds {
		for _, share := range [...]float64{1.0 / 3, 2.0 / 3} {
			c.guideLine(render.Rect{X: frame.X + share*frame.W, Y: frame.Y, W: 1, H: frame.H})
			c.guideLine(render.Rect{X: frame.X, Y: frame.Y + share*frame.H, W: frame.W, H: 1})
		}
	}
	if guides.Safe {
		for _, share := range [...]float64{actionSafe, titleSafe} {
			for _, side := range sides(frame.Inset(frame.W*(1-share)/2, frame.H*(1-share)/2)) {
				c.guideLine(side)
			}
		}
	}
}

func (c *Cockpit) dimAround(frame, picture render.Rect) {
	shade := widget.Night.Fade(0.75)
	c.Fill(picture.CutTop(frame.Y-picture.Y), shade)
	c.Fill(picture.CutBottom(picture.H-frame.H), shade)
	c.Fill(picture.CutLeft(frame.X-picture.X), shade)
	c.Fill(picture.CutRight(picture.W-frame.W), shade)
}

// guideLine is light with a dark edge, so that it shows by day and by night.
func (c *Cockpit) guideLine(line render.Rect) {
	c.Fill(line.Inset(-1, -1), widget.Night.Fade(0.2))
	c.Fill(line, widget.Ink.Fade(0.55))
}

func (c *Cockpit) outline(area render.Rect, colour render.Colour) {
	for _, side := range sides(area) {
		c.Fill(side, colour)
	}
}

// sides returns the outermost pixels of an area.
func sides(area render.Rect) [4]render.Rect {
	return [...]render.Rect{area.CutTop(1), area.CutBottom(1), area.CutLeft(1), area.CutRight(1)}
}
