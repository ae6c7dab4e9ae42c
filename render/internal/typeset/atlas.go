package typeset

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	// SolidTexel is the middle of an opaque square in the texture's corner, for shapes of one colour.
	SolidTexel = 2

	largestSide  = 4096 // pixels; it holds more glyphs than a 4K screen has room for
	largestGlyph = 16   // ems across; only a broken font has a larger one
)

// Glyph is the picture of a character, or of a part of one. Its fields are set by [Atlas.Add].
type Glyph struct {
	Box image.Rectangle // from the pen on the baseline; empty for a blank glyph
	At  image.Point     // in the texture

	source  source
	size    float64
	advance int
	added   bool
}

// Atlas is a texture that holds glyphs in rows. It grows when it must, and no glyph moves when it does.
type Atlas struct {
	Image   *image.RGBA // premultiplied
	Version int         // changes with Image
	Full    bool        // a glyph was left out; start again with a new atlas and new fonts

	next   image.Point
	rowEnd int
	raster vector.Rasterizer
}

// Clear empties the atlas, and gives it a size. The fonts that have used it must not be used again.
func (a *Atlas) Clear(side int) {
	*a = Atlas{
		Image:   image.NewRGBA(image.Rect(0, 0, side, side)),
		Version: a.Version + 1,
		next:    image.Pt(3*SolidTexel, 0),
		rowEnd:  3 * SolidTexel,
	}
	draw.Draw(a.Image, image.Rect(0, 0, 2*SolidTexel, 2*SolidTexel), image.White, image.Point{}, draw.Src)
}

// Add makes sure that a glyph is in the texture.
func (a *Atlas) Add(g *Glyph) {
	if !g.added {
		a.paint(g)
	}
}

func (a *Atlas) paint(g *Glyph) {
	g.added = true
	outline := g.source.outline(g.size)
	box := bounds(outline)
	if box.Empty() || float64(max(box.Dx(), box.Dy())) > largestGlyph*g.size {
		return
	}
	area, found := a.reserve(box.Size())
	if !found {
		a.Full = true
		return
	}
	g.Box = box
	g.At = area.Min
	a.trace(outline, box)
	a.raster.Draw(a.Image, area, image.White, image.Point{})
	a.Version++
}

// reserve finds a free area, with a pixel between it and the next.
func (a *Atlas) reserve(size image.Point) (area image.Rectangle, found bool) {
	if a.next.X+size.X >= a.Image.Rect.Dx() {
		a.next = image.Pt(0, a.rowEnd)
	}
	area = image.Rectangle{Min: a.next, Max: a.next.Add(size)}
	for !area.In(a.Image.Rect) {
		side := min(2*a.Image.Rect.Dx(), largestSide)
		if side <= a.Image.Rect.Dx() {
			return area, false
		}
		larger := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.Draw(larger, a.Image.Rect, a.Image, image.Point{}, draw.Src)
		a.Image = larger
	}
	a.next.X = area.Max.X + 1
	a.rowEnd = max(a.rowEnd, area.Max.Y+1)
	return area, true
}

// bounds returns the whole pixels that an outline touches.
func bounds(outline []font.Segment) (box image.Rectangle) {
	if len(outline) == 0 {
		return box
	}
	low := outline[0].Args[0]
	high := low
	for _, segment := range outline {
		for _, p := range segment.ArgsSlice() {
			low = font.SegmentPoint{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = font.SegmentPoint{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	box.Min = image.Pt(int(math.Floor(float64(low.X))), int(math.Floor(float64(low.Y))))
	box.Max = image.Pt(int(math.Ceil(float64(high.X))), int(math.Ceil(float64(high.Y))))
	return box
}

// trace gives an outline to the rasteriser, whose origin is the corner of a box.
func (a *Atlas) trace(outline []font.Segment, box image.Rectangle) {
	a.raster.Reset(box.Dx(), box.Dy())
	for _, segment := range outline {
		p := segment.Args
		for i := range p {
			p[i].Move(-float32(box.Min.X), -float32(box.Min.Y))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			a.raster.ClosePath()
			a.raster.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			a.raster.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			a.raster.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			a.raster.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	a.raster.ClosePath()
}
