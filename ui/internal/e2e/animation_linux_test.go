package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math"
	"slices"
	"testing"
)

// circleShow flies slowly enough for every frame to be caught.
const circleShow = `
stage = { size = [28, 20, 12], home = { position = [0, -8.8, 5], heading = 90 } }
scene = { name = "concert" }
flight = { stage = { speed = 1.5, turn = 60, lean = 10 } }
camera = { fov = 90, tilt = -6 }
`

func TestAFlightRoundTheConcertIsDrawnAsALoop(t *testing.T) {
	t.Parallel()
	const frames, largest = 72, 1_500_000
	onlyForPictures(t)
	dir, show := t.TempDir(), circleShow
	for i, x := range []int{-8, -3, 3, 8} {
		show += fmt.Sprintf("[[output.heads]]\nname = 'Spot %d'\nuniverse = 2\naddress = %d\nposition = [%d, -0.5, 9.1]\n", i+1, 1+32*i, x)
	}
	w := openIn(t, dir, write(t, dir, "show.toml", show))
	w.plugPS4()
	w.click("Inset")
	w.guest.MoveCursor(900, 2)
	laps := 0.0
	flown := func(goal float64) func() bool {
		return func() bool {
			laps += math.Remainder(w.steerRound()-laps, 1)
			return laps >= goal
		}
	}
	var pictures []*image.RGBA
	for i := range frames { // by then the trail has its full length
		w.until("the next frame", flown(0.9+float64(i)/frames))
		pictures = append(pictures, w.picture())
	}
	if laps > 1.92 {
		t.Skip("the machine is too busy to catch every frame")
	}
	var file bytes.Buffer
	must(0, gif.EncodeAll(&file, animate(pictures)))
	write(t, *screenshots, "flight.gif", file.String())
	if file.Len() > largest {
		t.Errorf("the animation has %d bytes", file.Len())
	}
}

// steerRound sets the sticks to fly a tilted circle while facing the stage, and returns the share of a lap flown.
func (w *window) steerRound() float64 {
	const radius, middle = 5, -3.8
	p := w.pose()
	x, y, z, heading := p.x*28/20, p.y-middle, p.z*12/20, (p.pan-90)*math.Pi/180 // a pose assumes the usual stage
	angle := math.Atan2(x, -y)
	course := angle + 0.1 + 0.4*(math.Hypot(x, y)-radius)
	axes, push := w.pads[0].StandardAxes, func(by float64) float64 { return max(-1, min(1, by)) }
	axes[rightX], axes[rightY] = math.Sin(heading-course), -math.Cos(heading-course)
	axes[leftX] = push(3 * (heading - math.Atan2(16-y, -x)))
	axes[leftY] = push(0.4 * (z - 5.2 - 1.8*math.Sin(angle)))
	return angle / (2 * math.Pi)
}

// animate makes a loop in which each frame holds only the pixels that differ from the last.
func animate(pictures []*image.RGBA) *gif.GIF {
	const delay = 7 // hundredths of a second
	palette, bounds := commonColours(pictures), pictures[0].Rect
	withClear := append(slices.Clone(palette), color.RGBA{})
	loop := &gif.GIF{Config: image.Config{ColorModel: withClear, Width: bounds.Dx(), Height: bounds.Dy()}}
	nearest, shown := map[color.RGBA]uint8{}, make([]uint8, bounds.Dx()*bounds.Dy())
	for n, picture := range pictures {
		frame := image.NewPaletted(bounds, withClear)
		for i := range frame.Pix {
			c := pixel(picture, i)
			index, known := nearest[c]
			if !known {
				index = uint8(palette.Index(c))
				nearest[c] = index
			}
			frame.Pix[i] = index
			if n > 0 && shown[i] == index {
				frame.Pix[i] = uint8(len(palette))
			}
			shown[i] = index
		}
		loop.Image = append(loop.Image, frame)
		loop.Delay = append(loop.Delay, delay)
		loop.Disposal = append(loop.Disposal, gif.DisposalNone)
	}
	return loop
}

func pixel(picture *image.RGBA, i int) color.RGBA {
	return color.RGBA{picture.Pix[4*i], picture.Pix[4*i+1], picture.Pix[4*i+2], 255}
}

// commonColours returns the most frequent colours that can be told apart.
func commonColours(pictures []*image.RGBA) (palette color.Palette) {
	const most = 127
	counts := map[color.RGBA]int{}
	for n := 0; n < len(pictures); n += 10 {
		for i := range len(pictures[n].Pix) / 4 {
			counts[pixel(pictures[n], i)]++
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) }) {
		apart := 20.0
		if counts[c] > 20000 { // a background
			apart = 1
		}
		alike := func(other color.Color) bool {
			o := color.RGBAModel.Convert(other).(color.RGBA)
			return math.Hypot(math.Hypot(float64(c.R)-float64(o.R), float64(c.G)-float64(o.G)), float64(c.B)-float64(o.B)) < apart
		}
		if len(palette) < most && !slices.ContainsFunc(palette, alike) {
			palette = append(palette, c)
		}
	}
	return palette
}
