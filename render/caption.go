package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"drone-sim/render/internal/typeset"
)

// Captions writes lines of text in any script on images, in white on a dark plate. It may wait for a search of the
// machine's fonts, so it is not for a window. It is not safe for concurrent use.
type Captions struct {
	size   float64 // pixels to an em
	system *typeset.System
	font   *typeset.Font
	atlas  typeset.Atlas
}

// NewCaptions returns captions whose em is some pixels.
func NewCaptions(size float64) *Captions {
	c := &Captions{size: size, system: typeset.NewSystem(typeset.Installed())}
	c.startAfresh()
	return c
}

func (c *Captions) startAfresh() {
	c.atlas.Clear(atlasSize)
	c.font = typeset.NewFont(c.size, typeset.Medium, c.system)
}

// Draw writes a line along the bottom of an area, with an ellipsis if it is too long. It returns the plate.
func (c *Captions) Draw(on *image.RGBA, area image.Rectangle, text string, align Align) image.Rectangle {
	const side, height, descent = 0.55, 1.7, 0.5 // ems: beside the text, of the plate, and below the baseline
	if c.atlas.Full {
		c.startAfresh()
	}
	c.font.Width(text) // which asks for the fonts that it needs
	c.font.BeginFrame(c.system.Await())
	room := area.Dx() - 2*c.pixels(side)
	if c.font.Width(text) > room {
		text = shortened(text, c.font, float64(room))
	}
	glyphs, width := c.font.Glyphs(text)
	if width > room {
		return image.Rectangle{}
	}
	left := area.Min.X + int(float64(align)*float64(room-width))
	plate := image.Rect(left, area.Max.Y-c.pixels(height), left+width+2*c.pixels(side), area.Max.Y)
	draw.Draw(on, plate, image.NewUniform(color.RGBA{A: 160}), image.Point{}, draw.Over)
	start := image.Pt(left+c.pixels(side), area.Max.Y-c.pixels(descent))
	for _, placed := range glyphs {
		c.atlas.Add(placed.Glyph)
		pen := start.Add(image.Pt(placed.X, placed.Y))
		draw.Draw(on, placed.Glyph.Box.Add(pen), c.atlas.Image, placed.Glyph.At, draw.Over)
	}
	return plate
}

func (c *Captions) pixels(ems float64) int { return int(math.Round(ems * c.size)) }
