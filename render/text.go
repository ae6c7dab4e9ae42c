package render

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is a style of text. All have digits of one width, so that live figures do not jiggle.
type Font int

// The fonts.
const (
	Body Font = iota
	Small
	Strong
	Large
	fonts
)

func (f Font) size() float64 { return [...]float64{13, 11, 13, 16}[f] }

// Align is which point of a line of text is put at its place, from 0 for the start to 1 for the end.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

const (
	atlasSize  = 512 // pixels a side at scale 1
	solidTexel = 2   // the middle of an opaque square in the texture's corner
)

// atlas is the texture: the glyphs that have been used, at the present scale, in rows.
type atlas struct {
	image   *image.RGBA
	version int
	scale   float64
	faces   [fonts]font.Face
	ascii   [fonts][128]*glyph
	others  map[glyphKey]*glyph
	next    image.Point
	rowEnd  int
	full    bool
}

type glyphKey struct {
	font Font
	char rune
}

type glyph struct {
	box     image.Rectangle // from the pen on the baseline
	at      image.Point     // in the texture
	advance float64
}

// prepare starts afresh when the scale has changed or the texture is full.
func (a *atlas) prepare(scale float64) {
	if scale == a.scale && !a.full {
		return
	}
	side := atlasSize * int(math.Ceil(scale))
	*a = atlas{
		image: image.NewRGBA(image.Rect(0, 0, side, side)), version: a.version + 1, scale: scale,
		others: map[glyphKey]*glyph{}, next: image.Pt(3*solidTexel, 0), rowEnd: 3 * solidTexel,
	}
	draw.Draw(a.image, image.Rect(0, 0, 2*solidTexel, 2*solidTexel), image.White, image.Point{}, draw.Src)
	for f, data := range [fonts][]byte{goregular.TTF, goregular.TTF, gomedium.TTF, gomedium.TTF} {
		parsed, _ := opentype.Parse(data) // built in, and tested
		a.faces[f], _ = opentype.NewFace(parsed, &opentype.FaceOptions{Size: Font(f).size() * scale, DPI: 72, Hinting: font.HintingFull})
	}
}

func (a *atlas) glyph(f Font, char rune) *glyph {
	if char < 128 {
		if a.ascii[f][char] == nil {
			a.ascii[f][char] = a.add(f, char)
		}
		return a.ascii[f][char]
	}
	key := glyphKey{f, char}
	if a.others[key] == nil {
		a.others[key] = a.add(f, char)
	}
	return a.others[key]
}

func (a *atlas) add(f Font, char rune) *glyph {
	box, mask, origin, advance, _ := a.faces[f].Glyph(fixed.Point26_6{}, char)
	g, side := &glyph{advance: float64(advance) / 64}, a.image.Rect.Dx()
	if a.next.X+box.Dx() >= side {
		a.next = image.Pt(0, a.rowEnd)
	}
	a.full = a.full || a.next.Y+box.Dy() >= side
	if a.full || mask == nil {
		return g
	}
	g.box, g.at = box, a.next
	draw.Draw(a.image, image.Rectangle{g.at, g.at.Add(box.Size())}, mask, origin, draw.Src)
	a.next.X, a.rowEnd = a.next.X+box.Dx()+1, max(a.rowEnd, a.next.Y+box.Dy()+1)
	a.version = a.version + 1
	return g
}

// Texture returns the premultiplied image that the vertices refer to, and a number that changes with it.
func (c *Canvas) Texture() (texture *image.RGBA, version int) {
	return c.glyphs.image, c.glyphs.version
}

// Width returns the width of a line of text.
func (c *Canvas) Width(text string, f Font) float64 {
	width := 0.0
	for _, char := range text {
		width += c.glyphs.glyph(f, char).advance
	}
	return width / c.scale
}

// Text draws a line of text, whose capitals are centred on the height of at.
func (c *Canvas) Text(at Point, text string, f Font, align Align, colour Colour) {
	const capitalHeight = 0.72 // of the font's size
	if align != Left {
		at.X -= float64(align) * c.Width(text, f)
	}
	b := c.batch()
	x, y := math.Round(at.X*c.scale), math.Round((at.Y+capitalHeight*f.size()/2)*c.scale)
	for _, char := range text {
		g, first := c.glyphs.glyph(f, char), uint32(len(b.Vertices))
		if size := g.box.Size(); size.X > 0 {
			for _, corner := range [...]image.Point{{}, {X: size.X}, size, {Y: size.Y}} {
				on, in := g.box.Min.Add(corner), g.at.Add(corner)
				b.Vertices = append(b.Vertices, Vertex{
					float32(x) + float32(on.X), float32(y) + float32(on.Y), float32(in.X), float32(in.Y), colour,
				})
			}
			b.quad(first, first+1, first+2, first+3)
		}
		x += g.advance
	}
}

// Label draws a line of text in an area, and ends it with an ellipsis if it is too long.
func (c *Canvas) Label(r Rect, text string, f Font, align Align, colour Colour) {
	if c.Width(text, f) > r.W+0.5 {
		room := r.W - c.Width("…", f)
		for i, char := range text {
			room -= c.glyphs.glyph(f, char).advance / c.scale
			if room < 0 {
				text = text[:i] + "…"
				break
			}
		}
	}
	c.Text(Point{r.X + float64(align)*r.W, r.Y + r.H/2}, text, f, align, colour)
}

// Wrap breaks text into lines of at most a width, between words where it can.
func (c *Canvas) Wrap(text string, f Font, width float64) []string {
	var lines []string
	start, space, used := 0, -1, 0.0
	for i, char := range text {
		if char == ' ' {
			space = i
		}
		used += c.glyphs.glyph(f, char).advance / c.scale
		if used > width && i > start {
			end, next := i, i
			if space > start {
				end, next = space, space+1
			}
			lines, start = append(lines, text[start:end]), next
			used = c.Width(text[min(start, i):i]+string(char), f)
		}
	}
	return append(lines, text[start:])
}
