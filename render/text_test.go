package render

import (
	"bytes"
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"
)

func newCanvas(scale float64) *Canvas {
	c := new(Canvas)
	c.Reset(screen, scale)
	return c
}

// paintGlyphs paints a canvas that holds only text, as a graphics card would.
func paintGlyphs(c *Canvas, area image.Rectangle) *image.Alpha {
	picture := image.NewAlpha(area)
	texture, _ := c.Texture()
	for corners := range slices.Chunk(c.Batches[0].Vertices, 4) {
		first, last := corners[0], corners[2]
		on := image.Rect(int(first.X), int(first.Y), int(last.X), int(last.Y))
		draw.Draw(picture, on, texture, image.Pt(int(first.U), int(first.V)), draw.Over)
	}
	return picture
}

func pixelsOf(text string, scale float64) []byte {
	c := newCanvas(scale)
	c.Text(Point{10, 20}, text, Body, Left, labelColour)
	return paintGlyphs(c, image.Rect(0, 0, 400, 80)).Pix
}

func TestLatinAndCyrillicAreDrawnAsAnotherRasteriserDrawsTheGoFonts(t *testing.T) {
	const text = "The quick brown fox, AV fi: -0123456789 ±5° µs × … Левый прожектор"
	files := map[Font][]byte{Body: goregular.TTF, Small: goregular.TTF, Strong: gomedium.TTF, Large: gomedium.TTF}
	for _, scale := range []float64{1, 1.25, 1.5, 2} {
		for f, file := range files {
			c := newCanvas(scale)
			c.Text(Point{0, 20}, text, f, Left, labelColour)
			got := paintGlyphs(c, image.Rect(0, 0, 1200, 80))

			parsed, _ := opentype.Parse(file)
			options := opentype.FaceOptions{Size: f.size() * scale, DPI: 72, Hinting: font.HintingFull}
			face, _ := opentype.NewFace(parsed, &options)
			want := image.NewAlpha(got.Rect)
			baseline := int(math.Round((20 + 0.36*f.size()) * scale))
			other := font.Drawer{Dst: want, Src: image.White, Face: face, Dot: fixed.P(0, baseline)}
			other.DrawString(text)

			if share := difference(got, want); share > 0.02 { // the two round their outlines differently
				t.Errorf("font %d at scale %v: %.1f%% of the ink differs", f, scale, 100*share)
			}
		}
	}
}

// difference returns by how much two pictures differ, as a share of the ink of the second.
func difference(got, want *image.Alpha) float64 {
	var wrong, ink float64
	for i := range want.Pix {
		wrong += math.Abs(float64(got.Pix[i]) - float64(want.Pix[i]))
		ink += float64(want.Pix[i])
	}
	return wrong / ink
}

func TestDigitsHaveOneWidthBesideAnyScript(t *testing.T) {
	c := newCanvas(1.25)
	for f := range fonts {
		for _, digit := range "0123456789" {
			if got, want := c.Width("第"+string(digit), f), c.Width("第", f)+c.Width("0", f); math.Abs(got-want) > 1e-9 {
				t.Errorf("font %d: with %c the width is %v, want %v", f, digit, got, want)
			}
		}
	}
}

func TestEachScriptAndSymbolHasItsOwnPictureWithNoFontInstalled(t *testing.T) {
	for _, scale := range []float64{1, 2} {
		seen := map[string]string{
			string(pixelsOf(" ", scale)):          "a space",
			string(pixelsOf("\U0010fffd", scale)): "an empty box",
		}
		for _, char := range "舞台あスｽ设们燈무Жї⌘▸▾←→↑↓•…" {
			picture := string(pixelsOf(string(char), scale))
			if other, found := seen[picture]; found {
				t.Errorf("at scale %v, %c looks like %s", scale, char, other)
			}
			seen[picture] = string(char)
		}
	}
}

func TestAccentsThatAreStoredApartLookAsIfComposed(t *testing.T) {
	for apart, composed := range map[string]string{"e\u0301": "é", "и\u0306": "й", "か\u3099": "が", "\u1106\u116e": "무"} {
		if !bytes.Equal(pixelsOf(apart+"x", 1), pixelsOf(composed+"x", 1)) {
			t.Errorf("%+q does not look like %s", apart, composed)
		}
	}
}

func TestAnAccentWithNoComposedFormIsDrawnAndTakesNoRoom(t *testing.T) {
	const stressed = "а\u0301"
	if c := newCanvas(1); c.Width(stressed, Body) != c.Width("а", Body) {
		t.Error("it takes room")
	}
	if bytes.Equal(pixelsOf(stressed, 1), pixelsOf("а", 1)) {
		t.Error("it is not drawn")
	}
}

// letters draws what a reader sees as single characters.
var letters = rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "W", "1", " ", "-", "Ж", "舞", "あ", "。", "무", "\u3000", "▸",
	"e\u0301", "а\u0301", "か\u3099", "葛\U000e0100", "😀", "\xff",
}), 0, 24)

func TestTheWidthOfAStartIsWhereTheRestIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := strings.Join(letters.Draw(t, "start"), "")
		rest := strings.Join(letters.Draw(t, "rest"), "")
		whole := newCanvas(1.5)
		whole.Text(Point{0, 20}, start+rest, Body, Left, labelColour)
		parts := newCanvas(1.5)
		parts.Text(Point{0, 20}, start, Body, Left, labelColour)
		parts.Text(Point{parts.Width(start, Body), 20}, rest, Body, Left, labelColour)
		if !slices.Equal(whole.Batches[0].Vertices, parts.Batches[0].Vertices) {
			t.Fatal("the text is not drawn as its two parts are")
		}
	})
}

func TestWrappedTextFitsAndKeepsItsWords(t *testing.T) {
	var c Canvas
	c.Reset(screen, 2)
	lines := c.Wrap("the output goes on /a/very/long/path/with/no/spaces/in/it", Body, 100)
	if lines[0] != "the output goes" || len(lines) < 4 || slices.ContainsFunc(lines,
		func(l string) bool { return c.Width(l, Body) > 100 }) {
		t.Fatalf("wrapped as %q", lines)
	}
}

func TestJapaneseWrapsWithoutSpacesAndNoLineStartsWithAFullStop(t *testing.T) {
	c := newCanvas(1)
	got := c.Wrap("舞台の左側。照明", Body, c.Width("舞台の左側", Body))
	if want := []string{"舞台の左", "側。照明"}; !slices.Equal(got, want) {
		t.Fatalf("wrapped as %q, want %q", got, want)
	}
}

func TestAnyWrappedTextFitsAndKeepsEachLetterWhole(t *testing.T) {
	c := newCanvas(2)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(letters.Draw(t, "text"), "")
		width := rapid.Float64Range(14, 120).Draw(t, "width")
		lines := c.Wrap(text, Body, width)
		for _, line := range lines {
			if c.Width(line, Body) > width || strings.IndexAny(line, "\u0301\u3099\U000e0100") == 0 {
				t.Fatalf("wrapped as %+q", lines)
			}
		}
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("%+q has lost something", lines)
		}
	})
}

func TestALongLabelIsCutBetweenLettersAndEndsWithAnEllipsis(t *testing.T) {
	c := newCanvas(1)
	c.Label(Rect{X: 10, Y: 10, W: c.Width("舞が…", Body) + 5, H: 20}, "舞か\u3099台の左", Body, Left, labelColour)
	if !bytes.Equal(paintGlyphs(c, image.Rect(0, 0, 400, 80)).Pix, pixelsOf("舞が…", 1)) {
		t.Fatal("it does not look like 舞が…")
	}
}

// hanzi returns a row of 90 characters that no other row has.
func hanzi(row int) string {
	chars := make([]rune, 90)
	for i := range chars {
		chars[i] = '一' + rune(row*len(chars)+i)
	}
	return string(chars)
}

func TestAScreenFullOfDifferentCharactersIsWholeInItsFirstFrameAndThenCostsNoUpload(t *testing.T) {
	const rows, height = 45, 16
	for _, scale := range []float64{1, 2} {
		drawRows := func(c *Canvas, from, to int) {
			for row := from; row < to; row++ {
				c.Text(Point{0, (float64(row) + 0.5) * height}, hanzi(row), Body, Left, labelColour)
			}
		}
		full := newCanvas(scale)
		drawRows(full, 0, rows)
		for _, row := range []int{0, rows - 1} {
			alone := newCanvas(scale)
			drawRows(alone, row, row+1)
			area := alone.pixels(Rect{Y: float64(row * height), W: screen.W, H: height})
			if !bytes.Equal(paintGlyphs(full, area).Pix, paintGlyphs(alone, area).Pix) {
				t.Errorf("at scale %v, row %d is not as it is alone", scale, row)
			}
		}
		_, before := full.Texture()
		full.Reset(screen, scale)
		drawRows(full, 0, rows)
		if _, after := full.Texture(); after != before {
			t.Errorf("at scale %v, the texture changes in the second frame", scale)
		}
	}
}

func TestTextThatIsScrolledAwayOrOnlyMeasuredTakesNoRoomInTheTexture(t *testing.T) {
	c := newCanvas(1)
	_, before := c.Texture()
	c.Width(hanzi(0), Body)
	c.Text(Point{0, screen.H + 100}, hanzi(1), Body, Left, labelColour)
	if _, after := c.Texture(); after != before {
		t.Fatal("the texture has changed")
	}
}

func TestAFullTextureStartsAgain(t *testing.T) {
	const scale = 8 // so that few glyphs fill it
	c := newCanvas(scale)
	for row := 0; !c.letters.atlas.Full; row++ {
		c.Text(Point{0, 20}, hanzi(row), Large, Left, labelColour)
	}
	c.Reset(screen, scale)
	c.Text(Point{0, 20}, hanzi(100), Large, Left, labelColour)
	fresh := newCanvas(scale)
	fresh.Text(Point{0, 20}, hanzi(100), Large, Left, labelColour)
	if !slices.Equal(c.Batches[0].Vertices, fresh.Batches[0].Vertices) {
		t.Fatal("new text is not drawn as it is on a new canvas")
	}
}

const sentence = "The output goes on while the show is locked, at 44 packets a second, within ±0.5°."

// benchmarkFrame draws a hundred rows, each with a name, a live figure and a paragraph.
func benchmarkFrame(b *testing.B, name, paragraph string) {
	var c Canvas
	frame := 0
	for b.Loop() {
		frame++
		c.Reset(screen, 1)
		for row := range 100 {
			area := Rect{Y: float64(7 * row), W: 90, H: 20}
			figure := strconv.Itoa(100*frame+row) + "°"
			c.Label(area, name, Body, Left, labelColour)
			c.Label(area, figure, Strong, Right, labelColour)
			c.Text(Point{c.Width(name, Body), area.Y}, name, Small, Centre, labelColour)
			c.Wrap(paragraph, Body, 300)
		}
	}
}

func BenchmarkLatinText(b *testing.B) { benchmarkFrame(b, "Front truss, left spot", sentence) }

func BenchmarkJapaneseText(b *testing.B) {
	benchmarkFrame(b, "舞台前方の左スポット", "ショーがロックされている間も、出力は毎秒44パケットで続きます。")
}
