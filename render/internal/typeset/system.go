package typeset

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// Finder returns a font that can draw a character, or nil. It may be slow. Calls to it never overlap.
type Finder func(char rune) *font.Font

// System looks for fonts on another goroutine, so that no frame waits for a disk.
type System struct {
	find    Finder
	loaded  []*font.Face
	chosen  map[rune]*font.Face // for each character that was asked for; nil if none is known
	wanted  []rune
	answers chan map[rune]*font.Font // nil while no search runs
}

// NewSystem returns a system that does not call find until a character needs it.
func NewSystem(find Finder) *System {
	return &System{find: find, chosen: map[rune]*font.Face{}}
}

// face returns the font for a character, or nil. Until the search has answered, any loaded font stands in.
func (s *System) face(char rune) *font.Face {
	face, asked := s.chosen[char]
	if asked {
		return face
	}
	if i := slices.IndexFunc(s.loaded, func(f *font.Face) bool { return canDraw(f, char) }); i >= 0 {
		face = s.loaded[i]
	}
	s.chosen[char] = face
	s.wanted = append(s.wanted, char)
	return face
}

// Poll takes the answers of a search that has ended, and starts the next. It never waits.
// It reports whether any character has a better font than before.
func (s *System) Poll() (betterFont bool) {
	select {
	case found := <-s.answers:
		betterFont = s.accept(found)
	default:
	}
	if s.answers == nil && len(s.wanted) > 0 {
		s.answers = make(chan map[rune]*font.Font, 1)
		go search(s.find, s.wanted, s.answers)
		s.wanted = nil
	}
	return betterFont
}

// Await is [System.Poll] that waits until every character so far has been searched for.
func (s *System) Await() (betterFont bool) {
	betterFont = s.Poll()
	for s.answers != nil {
		betterFont = s.accept(<-s.answers) || betterFont
		betterFont = s.Poll() || betterFont
	}
	return betterFont
}

// accept ends a search.
func (s *System) accept(found map[rune]*font.Font) (betterFont bool) {
	s.answers = nil
	for char, f := range found {
		face := s.load(f)
		betterFont = betterFont || face != s.chosen[char]
		s.chosen[char] = face
	}
	return betterFont
}

// load returns this goroutine's face for a font. A font can be shared between goroutines, and a face cannot.
func (s *System) load(f *font.Font) *font.Face {
	if i := slices.IndexFunc(s.loaded, func(face *font.Face) bool { return face.Font == f }); i >= 0 {
		return s.loaded[i]
	}
	face := font.NewFace(f)
	s.loaded = append(s.loaded, face)
	return face
}

func search(find Finder, chars []rune, answers chan<- map[rune]*font.Font) {
	found := map[rune]*font.Font{}
	defer func() {
		_ = recover() // a damaged font file must not end a show; the bundled font stays in use
		answers <- found
	}()
	for _, char := range chars {
		if f := find(char); f != nil {
			found[char] = f
		}
	}
}

// canDraw reports whether a face has an outline for a character. Fonts of coloured emoji have none.
func canDraw(face *font.Face, char rune) bool {
	id, covered := face.NominalGlyph(char)
	if !covered {
		return false
	}
	outline, _ := face.GlyphDataOutline(id)
	return len(outline.Segments) > 0
}

// Installed returns a finder of the machine's fonts. Its first call scans them, and keeps an index in the
// user's cache folder. If that fails, it finds nothing.
func Installed() Finder {
	scan := sync.OnceValues(scanInstalled)
	return func(char rune) *font.Font {
		installed, err := scan()
		if err != nil {
			return nil
		}
		installed.SetScript(language.LookupScript(char))
		if face := installed.ResolveFace(char); face != nil && canDraw(face, char) {
			return face.Font
		}
		return nil
	}
}

func scanInstalled() (*fontscan.FontMap, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	installed := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	installed.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	return installed, installed.UseSystemFonts(filepath.Join(cache, "drone-sim"))
}
