package scene

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"

	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// The limits of the MTL files of one OBJ file.
const (
	mtlLimit     = 16 << 20 // bytes of each
	maxLibraries = 100
	maxMaterials = math.MaxUint16 // as many as a face can tell apart
)

// mtlMaterial is a material as an MTL file states it.
type mtlMaterial struct {
	name     string
	library  string      // the path of that file
	diffuse  *[3]float64 // nil if it states none
	emission [3]float64
	gloss    float64
	matt     bool // its highlight is black

	colourMap, glowMap mtlMap
}

// mtlMap is a texture, and how it lies.
type mtlMap struct {
	file          string // empty for none
	scale, offset [3]float64
}

// parseMTL takes all that it can use, up to a count of materials. The error is about the first line that it cannot.
func parseMTL(path string, file io.Reader, most int) (materials []*mtlMaterial, first error) {
	fail := func(line int, err error) {
		if first == nil && err != nil {
			first = &files.Error{Path: path, Line: line, Problem: err.Error()}
		}
	}
	lines := files.Lines(file, maxStatement)
	number := 1
	for ; lines.Scan(); number++ {
		keyword, rest := cutWord(strings.TrimPrefix(lines.Text(), "\ufeff"))
		keyword = strings.ToLower(keyword)
		switch {
		case strings.ContainsRune(lines.Text(), 0):
			fail(number, errors.New("this is not text"))
			return materials, first
		case keyword == "newmtl" && len(materials) == most:
			fail(number, fmt.Errorf("this is past the limit of %d materials", maxMaterials))
			return materials, first
		case keyword == "newmtl":
			materials = append(materials, &mtlMaterial{name: rest, library: path, gloss: plainMaterial.Gloss})
		case len(materials) > 0:
			fail(number, materials[len(materials)-1].set(keyword, rest))
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		fail(number, fmt.Errorf("the line is longer than the limit of %d MB", maxStatement>>20))
	}
	fail(number, lines.Err())
	return materials, first
}

// cutWord returns the first word of a text and the rest, with no space round either.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// set takes one statement, and ignores those of a kind that is not drawn.
func (m *mtlMaterial) set(keyword, rest string) error {
	const sharpest = 1000 // Ns
	switch keyword {
	case "map_kd":
		m.colourMap = parseMap(rest)
	case "map_ke":
		m.glowMap = parseMap(rest)
	case "kd", "ke", "ks", "ns":
		levels, err := parseLevels(rest)
		if err != nil {
			return err
		}
		switch keyword {
		case "kd":
			m.diffuse = &levels
		case "ke":
			m.emission = levels
		case "ks":
			m.matt = levels == [3]float64{}
		case "ns":
			m.gloss = math.Sqrt(max(levels[0], 0) / sharpest)
		}
	}
	return nil
}

// parseLevels reads red, green and blue, or one number for all three.
func parseLevels(text string) (levels [3]float64, err error) {
	text, _, _ = strings.Cut(text, "#")
	words := strings.Fields(text)
	if len(words) == 1 {
		words = []string{words[0], words[0], words[0]}
	}
	if len(words) < len(levels) {
		return levels, errors.New("this needs one number or three")
	}
	for i := 0; i < len(levels) && err == nil; i++ {
		levels[i], err = setting.ParseNumber(words[i])
	}
	return levels, err
}

// mapOptions says how many words may follow each option of a texture. All but the first must be numbers.
var mapOptions = map[string]int{
	"-s": 3, "-o": 3, "-t": 3, "-mm": 2, "-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1,
	"-colorspace": 1, "-imfchan": 1, "-texres": 1, "-type": 1,
}

// parseMap reads options, and then the name of a file, which may hold spaces and #.
func parseMap(text string) mtlMap {
	m := mtlMap{scale: [3]float64{1, 1, 1}}
	for {
		option, rest := cutWord(text)
		option = strings.ToLower(option)
		if mapOptions[option] == 0 {
			break
		}
		text = rest
		for i := range mapOptions[option] {
			word, after := cutWord(text)
			value, err := setting.ParseNumber(word)
			if err != nil && i > 0 {
				break
			}
			text = after
			switch option {
			case "-s":
				m.scale[i] = cmp.Or(value, 1)
			case "-o":
				m.offset[i] = value
			}
		}
	}
	if !isImageName(strings.Trim(text, `"`)) {
		text = withoutComment(text)
	}
	m.file = strings.Trim(text, `"`)
	return m
}

func withoutComment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// picture returns the one texture that is drawn.
func (m *mtlMaterial) picture() mtlMap {
	if m.colourMap.file == "" {
		return m.glowMap
	}
	return m.colourMap
}

// material returns how it is drawn with its texture, or without it for nil.
func (m *mtlMaterial) material(texture *Texture) Material {
	f := Finish{Colour: *cmp.Or(m.diffuse, &[3]float64{}), Emission: m.emission, Gloss: m.gloss, Texture: texture}
	if m.matt {
		f.Gloss = 0
	}
	glowsInParts := m.glowMap.file != "" && (texture == nil || m.glowMap.file != m.picture().file)
	if glowsInParts {
		f.Emission = [3]float64{}
	}
	// Beside a texture, exporters write any Kd: black, grey or the texture's mean.
	if texture != nil {
		f.Colour = [3]float64{1, 1, 1}
	}
	material := f.Material()
	statesColour := m.diffuse != nil && m.picture().file == ""
	material.Tinted = material.Colour == Colour{} && !statesColour
	return material
}
