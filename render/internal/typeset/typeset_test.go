package typeset

import (
	"slices"
	"strconv"
	"testing"
	"testing/synctest"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gomono"
)

// everything is a character map that gives one glyph for all characters.
type everything struct {
	font.Cmap
	id font.GID
}

func (e everything) Lookup(rune) (font.GID, bool) { return e.id, true }

// installed stands for a font of the system. It draws all characters as one of Go Mono, 12 pixels wide at size 20.
func installed(as rune) *font.Font {
	f := parseOnce(gomono.TTF)()
	id, _ := f.NominalGlyph(as)
	f.Cmap = everything{f.Cmap, id}
	return f
}

// frames lets some frames begin, and any search between them end or block.
func frames(f *Font, system *System) {
	for range 2 {
		f.BeginFrame(system.Poll())
		synctest.Wait()
	}
}

// sourceOf returns the font of a text's last glyph, or nil if that is a bitmap.
func sourceOf(f *Font, text string) *font.Font {
	glyphs, _ := f.Glyphs(text)
	if from, isOutlined := glyphs[len(glyphs)-1].Glyph.source.(outlined); isOutlined {
		return from.face.Font
	}
	return nil
}

func TestTheSystemIsNotSearchedForWhatIsBuiltIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		system := NewSystem(func(char rune) *font.Font {
			t.Errorf("it was searched for %+q", char)
			return nil
		})
		f := NewFont(20, Regular, system)
		f.Width("Left\tspot\n ±5° Левый e\u0301 ▸ ▾ ← → ↑ ↓ • … \u200b\u0085\xff")
		frames(f, system)
	})
}

func TestFramesGoOnWithTheBitmapUntilASlowSearchAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		found := installed('W')
		disk := make(chan struct{})
		system := NewSystem(func(rune) *font.Font {
			<-disk
			return found
		})
		f := NewFont(20, Regular, system)
		for range 3 {
			if sourceOf(f, "舞") != nil {
				t.Error("the bitmap is not used during the search")
			}
			frames(f, system)
		}
		close(disk)
		synctest.Wait()
		sourceOf(f, "舞") // so that the line is remembered
		f.BeginFrame(system.Poll())
		if sourceOf(f, "舞") != found {
			t.Error("the system's font is not used once it is found")
		}
		if sourceOf(f, "台") != found {
			t.Error("the next character flickers through the bitmap")
		}
		if sourceOf(f, "舞1") != f.face.Font {
			t.Error("a digit is not in the Go font")
		}
		if got, want := f.Width(" 舞 舞"), 2*f.Width(" ")+2*12; got != want {
			t.Errorf("with spaces the width is %d, want %d", got, want)
		}
	})
}

func TestTheBitmapStaysWhenASearchFails(t *testing.T) {
	for name, find := range map[string]Finder{
		"no font":        func(rune) *font.Font { return nil },
		"a damaged font": func(rune) *font.Font { panic("index out of range") },
	} {
		synctest.Test(t, func(t *testing.T) {
			system := NewSystem(find)
			f := NewFont(20, Regular, system)
			f.Width("舞")
			frames(f, system)
			if sourceOf(f, "舞") != nil || system.answers != nil {
				t.Errorf("%s: the bitmap is not used, or the search has not ended", name)
			}
		})
	}
}

func TestAFontWithNoOutlineForACharacterCannotDrawIt(t *testing.T) {
	if canDraw(font.NewFace(installed(' ')), '😀') || !canDraw(font.NewFace(installed('W')), '😀') {
		t.Fatal("a blank glyph is not told from one with an outline")
	}
}

func TestHebrewIsSetFromTheRight(t *testing.T) {
	glyphs, _ := NewFont(13, Regular, nil).Glyphs("aאב!גדb")
	var got []source
	for _, placed := range glyphs {
		if b, isBitmap := placed.Glyph.source.(bitmap); isBitmap {
			got = append(got, b)
		}
	}
	if want := []source{bitmap('ד'), bitmap('ג'), bitmap('ב'), bitmap('א')}; !slices.Equal(got, want) {
		t.Fatalf("from the left it is %c", got)
	}
}

func TestASteadyLineIsShapedOnceAndLiveFiguresDoNotPileUp(t *testing.T) {
	f := NewFont(13, Regular, nil)
	steady := f.shaped("舞台")
	for frame := range 100 {
		f.BeginFrame(false)
		f.Width("高さ " + strconv.Itoa(frame))
		if f.shaped("舞台") != steady {
			t.Fatal("the steady line was shaped again")
		}
	}
	if count := len(f.thisFrame) + len(f.lastFrame); count > 4 {
		t.Fatalf("%d lines are remembered", count)
	}
}
