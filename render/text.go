package render

import (
	"image"
	"math"
	"strings"

	"drone-sim/render/internal/typeset"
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

func (f Font) weight() typeset.Weight {
	if f == Strong || f == Large {
		return typeset.Medium
	}
	return typeset.Regular
}

// Align is which point of a line of text is put at its place, from 0 for the start to 1 for the end.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

const atlasSize = 512 // pixels a side at scale 1, until it has to grow

// lettering is the fonts at the present scale, and the texture that holds the glyphs that have been drawn.
type lettering struct {
	scale  float64
	fonts  [fonts]*typeset.Font
	atlas  typeset.Atlas
	system *typeset.System // nil for the bundled fonts alone
}

// beginFrame starts afresh when the scale has changed or the texture is full.
func (l *lettering) beginFrame(scale float64) {
	if scale != l.scale || l.atlas.Full {
		l.scale = scale
		l.atlas.Clear(atlasSize * int(math.Ceil(scale)))
		for f := range fonts {
			l.fonts[f] = typeset.NewFont(f.size()*scale, f.weight(), l.system)
		}
	}
	betterFont := l.system != nil && l.system.Poll()
	for _, font := range l.fonts {
		font.BeginFrame(betterFont)
	}
}

// UseSystemFonts lets the machine's fonts draw what the Go fonts lack, from the next [Canvas.Reset] on.
// They are searched in the background when such a character is first met, and an index of them is kept in
// the user's cache folder. Until then, and without this call, a bundled bitmap font draws such characters.
func (c *Canvas) UseSystemFonts() {
	c.letters.system = typeset.NewSystem(typeset.Installed())
	c.letters.scale = 0 // so that the fonts are made again
}

// Texture returns the premultiplied image that the vertices refer to, and a number that changes with it.
// The image may grow while a frame is drawn.
func (c *Canvas) Texture() (texture *image.RGBA, version int) {
	return c.letters.atlas.Image, c.letters.atlas.Version
}

// Width returns the width of a line of text. In scripts that are read from the left and do not join their
// letters, the width of a text's start is where the rest is drawn.
func (c *Canvas) Width(text string, f Font) float64 {
	return float64(c.letters.fonts[f].Width(text)) / c.scale
}

// Text draws a line of text, whose capitals are centred on the height of at.
func (c *Canvas) Text(at Point, text string, f Font, align Align, colour Colour) {
	const capitalHeight = 0.72 // of the font's size
	glyphs, width := c.letters.fonts[f].Glyphs(text)
	start := image.Point{
		X: int(math.Round(at.X*c.scale - float64(align)*float64(width))),
		Y: int(math.Round((at.Y + capitalHeight*f.size()/2) * c.scale)),
	}
	b := c.batch()
	visible := c.pixels(b.Clip.Inset(-4*f.size(), -2*f.size())) // a glyph reaches beyond its pen
	for _, placed := range glyphs {
		pen := start.Add(image.Pt(placed.X, placed.Y))
		if pen.In(visible) { // what is scrolled away takes no room in the texture
			c.letters.atlas.Add(placed.Glyph)
			b.glyph(placed.Glyph, pen, colour)
		}
	}
}

// pixels returns an area in device pixels.
func (c *Canvas) pixels(r Rect) image.Rectangle {
	return image.Rect(int(r.X*c.scale), int(r.Y*c.scale), int((r.X+r.W)*c.scale), int((r.Y+r.H)*c.scale))
}

func (b *Batch) glyph(g *typeset.Glyph, pen image.Point, colour Colour) {
	if g.Box.Empty() {
		return
	}
	x, y := float32(pen.X+g.Box.Min.X), float32(pen.Y+g.Box.Min.Y)
	u, v := float32(g.At.X), float32(g.At.Y)
	width, height := float32(g.Box.Dx()), float32(g.Box.Dy())
	first := uint32(len(b.Vertices))
	b.Vertices = append(b.Vertices,
		Vertex{x, y, u, v, colour},
		Vertex{x + width, y, u + width, v, colour},
		Vertex{x + width, y + height, u + width, v + height, colour},
		Vertex{x, y + height, u, v + height, colour},
	)
	b.quad(first, first+1, first+2, first+3)
}

// Label draws a line of text in an area, and ends it with an ellipsis if it is too long.
func (c *Canvas) Label(r Rect, text string, f Font, align Align, colour Colour) {
	if c.Width(text, f) > r.W+0.5 {
		text = shortened(text, c.letters.fonts[f], r.W*c.scale)
	}
	c.Text(Point{r.X + float64(align)*r.W, r.Y + r.H/2}, text, f, align, colour)
}

// shortened returns as much of a text as fits in some device pixels with an ellipsis after it.
func shortened(text string, font *typeset.Font, room float64) string {
	used := font.Width("…")
	for _, cluster := range font.Clusters(text) {
		used += cluster.Advance
		if float64(used) > room {
			return text[:cluster.Start] + "…"
		}
	}
	return text
}

// Wrap breaks text into lines of at most a width, between words where it can.
func (c *Canvas) Wrap(text string, f Font, width float64) []string {
	var lines []string
	clusters := c.letters.fonts[f].Clusters(text)
	start := 0
	for {
		count := fitting(text, clusters, width*c.scale)
		if count == len(clusters) {
			return append(lines, strings.TrimRight(text[start:], " "))
		}
		clusters = clusters[count:]
		lines = append(lines, strings.TrimRight(text[start:clusters[0].Start], " "))
		start = clusters[0].Start
	}
}

// fitting returns how many clusters go on a line of some device pixels: whole words if it can, and at least one.
func fitting(text string, clusters []typeset.Cluster, room float64) int {
	used := 0
	lastWord := 0
	for i, cluster := range clusters {
		if cluster.StartsWord {
			lastWord = i
		}
		used += cluster.Advance
		if float64(used) <= room || i == 0 || text[cluster.Start] == ' ' { // spaces may hang over the end
			continue
		}
		if lastWord > 0 {
			return lastWord
		}
		return i
	}
	return len(clusters)
}
