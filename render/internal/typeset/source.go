package typeset

import (
	"image"
	"iter"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/math/fixed"
)

// source is where a glyph's form comes from. Both methods take the size of an em.
type source interface {
	advance(size float64) float64
	outline(size float64) []font.Segment // from the pen on the baseline, with Y down
}

// outlined is a glyph of an OpenType font.
type outlined struct {
	face *font.Face
	id   font.GID
}

func (o outlined) advance(size float64) float64 {
	return float64(o.face.HorizontalAdvance(o.id)) * size / float64(o.face.Upem())
}

func (o outlined) outline(size float64) []font.Segment {
	scale := float32(size) / float32(o.face.Upem())
	outline, _ := o.face.GlyphDataOutline(o.id) // a glyph that has none is blank
	segments := make([]font.Segment, len(outline.Segments))
	for i, segment := range outline.Segments {
		segments[i].Op = segment.Op
		for j, p := range segment.ArgsSlice() {
			segments[i].Args[j] = font.SegmentPoint{X: p.X * scale, Y: -p.Y * scale}
		}
	}
	return segments
}

// triangle is three corners, in ems.
type triangle [3]font.SegmentPoint

// triangles are the marks of menus and folds. The Go fonts lack them, and they are not worth a search of the system.
var triangles = map[rune]triangle{
	'▸': {{X: 0.16, Y: -0.62}, {X: 0.56, Y: -0.36}, {X: 0.16, Y: -0.10}},
	'▾': {{X: 0.07, Y: -0.54}, {X: 0.59, Y: -0.54}, {X: 0.33, Y: -0.14}},
}

func (triangle) advance(size float64) float64 { return 0.66 * size }

func (t triangle) outline(size float64) []font.Segment {
	for i := range t {
		t[i].X *= float32(size)
		t[i].Y *= float32(size)
	}
	return appendPolygon(nil, t[:]...)
}

// bitmap is a character of the bundled bitmap font, which covers Chinese, Japanese and Korean.
type bitmap rune

const bitmapEm = 12 // dots

// hasBitmap reports whether the font has a character. It claims to have all, and leaves some blank.
func hasBitmap(char rune) bool {
	for range bitmap(char).dots() {
		return true
	}
	return false
}

// dots returns the top left corner of each dot that has ink.
func (b bitmap) dots() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		box, mask, origin, _, _ := bitmapfont.Face.Glyph(fixed.Point26_6{}, rune(b))
		for y := range box.Dy() {
			for x := range box.Dx() {
				_, _, _, ink := mask.At(origin.X+x, origin.Y+y).RGBA()
				if ink > 0 && !yield(box.Min.Add(image.Pt(x, y))) {
					return
				}
			}
		}
	}
}

// dotSize returns the pixels across a dot: a whole number if one is near, since only that is crisp.
func dotSize(size float64) float64 {
	const tolerance = 0.15
	exact := size / bitmapEm
	if nearest := math.Round(exact); math.Abs(nearest-exact) < tolerance*exact {
		return nearest
	}
	return exact
}

// advance is a whole em for a wide character if that fits, so that little moves when a system font takes over.
func (b bitmap) advance(size float64) float64 {
	dots, _ := bitmapfont.Face.GlyphAdvance(rune(b))
	return float64(dots.Round()) * max(dotSize(size), size/bitmapEm)
}

func (b bitmap) outline(size float64) []font.Segment {
	side := float32(dotSize(size))
	corner := func(x, y int) font.SegmentPoint {
		return font.SegmentPoint{X: float32(x) * side, Y: float32(y) * side}
	}
	var segments []font.Segment
	for p := range b.dots() {
		segments = appendPolygon(segments, corner(p.X, p.Y), corner(p.X+1, p.Y), corner(p.X+1, p.Y+1), corner(p.X, p.Y+1))
	}
	return segments
}

func appendPolygon(segments []font.Segment, corners ...font.SegmentPoint) []font.Segment {
	step := opentype.SegmentOpMoveTo
	for _, corner := range corners {
		segments = append(segments, font.Segment{Op: step, Args: [3]font.SegmentPoint{corner}})
		step = opentype.SegmentOpLineTo
	}
	return segments
}
