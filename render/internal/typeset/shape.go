package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// shapingSize is the em at which all text is shaped, since the shaper takes only whole sizes.
const shapingSize fixed.Int26_6 = 1024 << 6

// With no kerning and no optional ligatures, the start of a text is as wide alone as it is in the whole.
// A caret is placed by that width.
var features = []shaping.FontFeature{{Tag: opentype.MustNewTag("kern")}, {Tag: opentype.MustNewTag("liga")}}

// shaper holds the library's tools, so that their memory is reused.
type shaper struct {
	faces      faces
	boundaries segmenter.Segmenter
	runs       shaping.Segmenter
	harfbuzz   shaping.HarfbuzzShaper
}

// faces chooses a font for each character.
type faces struct {
	goFace  *font.Face
	bundled *font.Face // only marks the runs that no font with outlines covers
	system  *System
}

func newFaces(goFace *font.Face, system *System) faces {
	return faces{goFace: goFace, bundled: font.NewFace(goFace.Font), system: system}
}

// ResolveFace implements [shaping.Fontmap].
func (f *faces) ResolveFace(char rune) *font.Face {
	if _, covered := f.goFace.NominalGlyph(char); covered {
		return f.goFace
	}
	_, isTriangle := triangles[char]
	if f.system == nil || isTriangle || !unicode.IsPrint(char) {
		return f.bundled
	}
	if face := f.system.face(char); face != nil {
		return face
	}
	return f.bundled
}

// draft is a line that is being set.
type draft struct {
	Line
	chars     []rune // composed: macOS stores the accents of file names apart, and the Go fonts have no such marks
	clusterOf []int  // for each of chars
	baseWidth int    // of the last glyph that moved the pen
}

func (f *Font) shape(text string) *Line {
	d := f.shaper.divide(text)
	input := shaping.Input{Text: d.chars, RunEnd: len(d.chars), Size: shapingSize, FontFeatures: features}
	runs := f.shaper.runs.Split(input, &f.shaper.faces)
	orderFromLeft(runs)
	for _, run := range runs {
		if run.Face == f.shaper.faces.bundled || run.Face == nil {
			f.setBundled(d, run)
		} else {
			f.setShaped(d, run)
		}
	}
	return &d.Line
}

// divide finds the clusters and the words of a text.
func (s *shaper) divide(text string) *draft {
	var starts []int // of each character, in bytes
	for start := range text {
		starts = append(starts, start)
	}
	s.boundaries.Init([]rune(text))
	startsWord := make([]bool, len(starts))
	for words := s.boundaries.LineIterator(); words.Next(); {
		startsWord[words.Line().Offset] = true
	}
	d := new(draft)
	for graphemes := s.boundaries.GraphemeIterator(); graphemes.Next(); {
		grapheme := graphemes.Grapheme()
		for _, char := range norm.NFC.String(string(grapheme.Text)) {
			d.chars = append(d.chars, char)
			d.clusterOf = append(d.clusterOf, len(d.Clusters))
		}
		d.Clusters = append(d.Clusters, Cluster{Start: starts[grapheme.Offset], StartsWord: startsWord[grapheme.Offset]})
	}
	return d
}

// orderFromLeft reverses each series of runs that is read from the right.
func orderFromLeft(runs []shaping.Input) {
	first := 0
	for i := range len(runs) + 1 {
		if i == len(runs) || runs[i].Direction != di.DirectionRTL {
			slices.Reverse(runs[first:i])
			first = i + 1
		}
	}
}

func (f *Font) setShaped(d *draft, run shaping.Input) {
	pixels := func(length fixed.Int26_6) int { return whole(float64(length) * f.size / float64(shapingSize)) }
	for _, g := range f.shaper.harfbuzz.ShapeNoExtents(run).Glyphs {
		index := g.TextIndex()
		if g.GlyphsCount() == 1 && isBlank(d.chars[index]) {
			f.setAlone(d, index)
			continue
		}
		glyph := f.glyph(outlined{run.Face, g.GlyphID})
		d.Glyphs = append(d.Glyphs, Placed{Glyph: glyph, X: d.Width + pixels(g.XOffset), Y: -pixels(g.YOffset)})
		d.advance(index, pixels(g.Advance))
	}
}

// isBlank reports whether a character has no picture. The library gives those the font of a neighbour,
// but their width must not depend on what is typed next.
func isBlank(char rune) bool {
	return unicode.IsSpace(char) || unicode.IsControl(char) || harfbuzz.IsDefaultIgnorable(char)
}

func (f *Font) setBundled(d *draft, run shaping.Input) {
	for i := range run.RunEnd - run.RunStart {
		if run.Direction == di.DirectionRTL {
			f.setAlone(d, run.RunEnd-1-i)
		} else {
			f.setAlone(d, run.RunStart+i)
		}
	}
}

// setAlone adds one character from the bundled fonts, with no shaping.
func (f *Font) setAlone(d *draft, index int) {
	const ideographicSpace = '\u3000'
	char := d.chars[index]
	switch {
	case harfbuzz.IsDefaultIgnorable(char):
	case char == ideographicSpace:
		d.advance(index, whole(f.size))
	case unicode.Is(unicode.Z, char):
		d.advance(index, f.ascii[' '].advance)
	case unicode.In(char, unicode.Mn, unicode.Me):
		if hasBitmap(char) {
			mark := f.glyph(bitmap(char))
			d.Glyphs = append(d.Glyphs, Placed{Glyph: mark, X: d.Width - (d.baseWidth+mark.advance)/2})
		}
	default:
		glyph := f.bundledGlyph(char)
		d.Glyphs = append(d.Glyphs, Placed{Glyph: glyph, X: d.Width})
		d.advance(index, glyph.advance)
	}
}

func (f *Font) bundledGlyph(char rune) *Glyph {
	if shape, found := triangles[char]; found {
		return f.glyph(shape)
	}
	if hasBitmap(char) {
		return f.glyph(bitmap(char))
	}
	return f.goGlyph(char)
}

// advance moves the pen for the character at an index.
func (d *draft) advance(index, by int) {
	d.Width += by
	d.Clusters[d.clusterOf[index]].Advance += by
	if by > 0 {
		d.baseWidth = by
	}
}
