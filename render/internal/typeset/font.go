// Package typeset turns text in any script into glyphs, and keeps their pictures in one texture.
//
// A character comes from the Go fonts if they have it, else from a font of the system, else from a
// bundled bitmap font. All lengths are device pixels. Nothing here is safe for concurrent use.
package typeset

import (
	"bytes"
	"math"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
)

// Weight is how heavy the Go font is. The other fonts have one weight.
type Weight int

// The weights.
const (
	Regular Weight = iota
	Medium
)

var goFonts = [...]func() *font.Font{Regular: parseOnce(goregular.TTF), Medium: parseOnce(gomedium.TTF)}

func parseOnce(file []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		face, _ := font.ParseTTF(bytes.NewReader(file)) // built in, and tested
		return face.Font
	})
}

// Line is text that has been set.
type Line struct {
	Width    int
	Glyphs   []Placed
	Clusters []Cluster // in the order of the text
}

// Placed is a glyph at a distance right and down from the start of a line's baseline.
type Placed struct {
	Glyph *Glyph
	X, Y  int
}

// Cluster is what a reader sees as one character, such as a letter with its accents.
type Cluster struct {
	Start      int // byte of the text
	Advance    int
	StartsWord bool // a line may break before it
}

// Font sets text in one size and weight.
//
// The Go fonts have no kerning and no ligatures, so text that they cover needs no shaping. Such text is
// called plain here. Other text is shaped, and remembered for as long as each frame asks for it.
type Font struct {
	size   float64 // of an em
	face   *font.Face
	shaper shaper

	glyphs  map[source]*Glyph
	ascii   [utf8.RuneSelf]*Glyph
	plain   map[rune]*Glyph // nil for a character that needs shaping
	scratch Line

	thisFrame, lastFrame map[string]*Line
}

// NewFont returns a font whose em has a size. With a nil system it uses only the bundled fonts.
func NewFont(size float64, weight Weight, system *System) *Font {
	face := font.NewFace(goFonts[weight]())
	f := &Font{
		size:      size,
		face:      face,
		shaper:    shaper{faces: newFaces(face, system)},
		glyphs:    map[source]*Glyph{},
		plain:     map[rune]*Glyph{},
		thisFrame: map[string]*Line{},
		lastFrame: map[string]*Line{},
	}
	for char := range f.ascii {
		f.ascii[char] = f.goGlyph(rune(char))
	}
	return f
}

// BeginFrame forgets the lines that the last frame did not use, or all of them if a better font has come.
func (f *Font) BeginFrame(betterFont bool) {
	f.thisFrame, f.lastFrame = f.lastFrame, f.thisFrame
	clear(f.thisFrame)
	if betterFont {
		clear(f.lastFrame)
	}
}

// Width returns the width of a line of text.
func (f *Font) Width(text string) int {
	width := 0
	for _, char := range text {
		glyph := f.plainGlyph(char)
		if glyph == nil {
			return f.shaped(text).Width
		}
		width += glyph.advance
	}
	return width
}

// Glyphs returns what to draw for a line of text, and its width. The slice is good until the next call.
func (f *Font) Glyphs(text string) (glyphs []Placed, width int) {
	glyphs = f.scratch.Glyphs[:0]
	for _, char := range text {
		glyph := f.plainGlyph(char)
		if glyph == nil {
			line := f.shaped(text)
			return line.Glyphs, line.Width
		}
		glyphs = append(glyphs, Placed{Glyph: glyph, X: width})
		width += glyph.advance
	}
	f.scratch.Glyphs = glyphs
	return glyphs, width
}

// Clusters returns the places where a text may be cut. The slice is good until the next call.
// Plain text has words only after spaces, which keeps flags, paths and negative numbers whole.
func (f *Font) Clusters(text string) []Cluster {
	clusters := f.scratch.Clusters[:0]
	afterSpace := false
	for start, char := range text {
		glyph := f.plainGlyph(char)
		if glyph == nil {
			return f.shaped(text).Clusters
		}
		clusters = append(clusters, Cluster{Start: start, Advance: glyph.advance, StartsWord: afterSpace})
		afterSpace = char == ' '
	}
	f.scratch.Clusters = clusters
	return clusters
}

// plainGlyph returns the glyph of a character, or nil if the character needs shaping.
func (f *Font) plainGlyph(char rune) *Glyph {
	if char < utf8.RuneSelf {
		return f.ascii[char]
	}
	return f.plainBeyondASCII(char)
}

func (f *Font) plainBeyondASCII(char rune) *Glyph {
	glyph, known := f.plain[char]
	if known {
		return glyph
	}
	if _, covered := f.face.NominalGlyph(char); covered && !unicode.Is(unicode.Cf, char) {
		glyph = f.goGlyph(char)
	}
	f.plain[char] = glyph
	return glyph
}

// goGlyph returns the Go font's glyph for a character, which is an empty box if it has none.
func (f *Font) goGlyph(char rune) *Glyph {
	id, _ := f.face.NominalGlyph(char)
	return f.glyph(outlined{f.face, id})
}

func (f *Font) glyph(from source) *Glyph {
	if f.glyphs[from] == nil {
		f.glyphs[from] = &Glyph{source: from, size: f.size, advance: whole(from.advance(f.size))}
	}
	return f.glyphs[from]
}

func (f *Font) shaped(text string) *Line {
	if line := f.thisFrame[text]; line != nil {
		return line
	}
	line := f.lastFrame[text]
	if line == nil {
		line = f.shape(text)
	}
	f.thisFrame[text] = line
	return line
}

// whole rounds a length to whole pixels, which keeps text crisp. Like other font engines, it counts in 64ths.
func whole(length float64) int { return int(math.Round(math.Round(64*length) / 64)) }
