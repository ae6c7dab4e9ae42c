package scene

import (
	"image"
	"image/color"
	"math"

	"drone-sim/sim/geom"
)

// tint is red, green and blue, from 0 to 1.
type tint [3]float64

func grey(level float64) tint { return tint{level, level, level} }

func (t tint) times(by float64) tint { return tint{t[0] * by, t[1] * by, t[2] * by} }

func (t tint) toward(other tint, share float64) tint {
	for i := range t {
		t[i] = geom.Lerp(t[i], other[i], share)
	}
	return t
}

// pattern gives the colour at a point of a square that repeats. Both coordinates run from 0 to 1.
type pattern func(u, v float64) tint

// painted returns the texture of a pattern, with some pixels along a side. It is painted when it is first seen.
func painted(side int, p pattern) *Texture {
	return &Texture{paint: func() image.Image {
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		level := func(share float64) uint8 { return uint8(255*geom.Clamp(share, 0, 1) + 0.5) }
		for y := range side {
			for x := range side {
				t := p((float64(x)+0.5)/float64(side), (float64(y)+0.5)/float64(side))
				picture.SetRGBA(x, y, color.RGBA{level(t[0]), level(t[1]), level(t[2]), 255})
			}
		}
		return picture
	}}
}

// scatter returns a number from -1 to 1 that looks random, and depends only on three others.
func scatter(a, b, c int) float64 {
	bits := uint64(a)*0x9E3779B97F4A7C15 + uint64(b)*0xC2B2AE3D27D4EB4F + uint64(c)*0x165667B19E3779F9
	bits = (bits ^ bits>>31) * 0xBF58476D1CE4E5B9
	bits = (bits ^ bits>>29) * 0x94D049BB133111EB
	return float64(bits>>11)/(1<<52) - 1
}

// noise wanders from -1 to 1, with some bumps across the square and down it.
func noise(u, v float64, across, down int) float64 {
	column, right := math.Modf(u * float64(across))
	row, below := math.Modf(v * float64(down))
	at := func(x, y int) float64 { return scatter((int(column)+x)%across, (int(row)+y)%down, across+1000*down) }
	right = geom.Smooth(right)
	return geom.Lerp(geom.Lerp(at(0, 0), at(1, 0), right), geom.Lerp(at(0, 1), at(1, 1), right), geom.Smooth(below))
}

// clouds is noise with finer noise upon it.
func clouds(u, v float64, bumps int) float64 {
	return 0.55*noise(u, v, bumps, bumps) + 0.3*noise(u, v, 2*bumps+1, 2*bumps+1) + 0.15*noise(u, v, 5*bumps, 5*bumps)
}

// line is 1 at each whole number, and falls to 0 at a distance from it.
func line(at, reach float64) float64 { return 1 - geom.Smooth(math.Abs(at-math.Round(at))/reach) }

// wave runs from -1 to 1, once in each turn.
func wave(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

func cement(u, v float64) float64 {
	return 0.93 + 0.045*clouds(u, v, 5) + 0.02*noise(u, v, 70, 70) + 0.02*noise(u, v, 256, 256)
}

// concrete is one slab, with a joint round it.
func concrete(u, v float64) tint {
	return grey(cement(u, v) * (1 - 0.3*max(line(u, 0.004), line(v, 0.004))))
}

// grid is five squares by five on concrete, with a stronger line round them.
func grid(u, v float64) tint {
	thin := max(line(5*u, 0.02), line(5*v, 0.02))
	thick := max(line(u, 0.006), line(v, 0.006))
	return grey(cement(u, v) * (1 - max(0.2*thin, 0.32*thick)))
}

// cardboard has tape down the middle, and a label with a bar code.
func cardboard(u, v float64) tint {
	onLabel := u > 0.62 && u < 0.82 && v > 0.5 && v < 0.64
	onCode := u > 0.64 && u < 0.8 && v > 0.57 && v < 0.62
	switch {
	case onCode && scatter(int(u*128), 0, 0) > 0:
		return grey(0.3)
	case onLabel:
		return tint{0.98, 1, 1}
	case math.Abs(u-0.5) < 0.035:
		return tint{0.76, 0.7, 0.6}
	}
	return tint{0.88, 0.86, 0.82}.times(1 + 0.03*clouds(u, v, 4) + 0.015*noise(u, v, 100, 4))
}

// corrugated is sheet steel with upright ribs: each has a side in the light, and one in the shade.
func corrugated(u, _ float64) tint {
	const ribs = 6
	return grey(0.92 + 0.08*line(ribs*u, 0.14) - 0.2*line(ribs*u-0.35, 0.14))
}

// deck is two scuffed panels.
func deck(u, v float64) tint {
	seam := max(line(u, 0.008), line(2*v, 0.016))
	return grey((0.9 + 0.06*clouds(u, v, 4) + 0.03*noise(u, v, 128, 128)) * (1 - 0.45*seam))
}

// fabric hangs in folds.
func fabric(u, v float64) tint {
	return grey(0.76 + 0.2*wave(9*u+0.45*noise(u, v, 7, 1)) + 0.04*noise(u, v, 32, 2))
}

// grass is mown in stripes, and dry in patches.
func grass(u, v float64) tint {
	stripe := geom.Clamp(8*wave(2*u), -1, 1)
	blades := 0.09*noise(u, v, 256, 256) + 0.05*noise(u, v, 90, 90)
	lush := tint{0.82, 0.95, 0.85}.toward(tint{1, 0.97, 0.8}, 0.5+0.6*clouds(u, v, 7))
	return lush.times(0.88 + 0.04*stripe + blades)
}

func leaves(u, v float64) tint {
	return grey(0.75 + 0.22*clouds(u, v, 9) + 0.16*noise(u, v, 50, 50))
}

// speaker is a cabinet with a cone behind its grille.
func speaker(u, v float64) tint {
	fromMiddle := math.Hypot(u-0.5, v-0.5)
	cone := 1 - geom.Smooth((fromMiddle-0.34)/0.03)
	return grey((0.85 - 0.35*cone + 0.25*line(fromMiddle, 0.12)) * (1 - 0.7*line(v, 0.05)))
}

// wood is eight planks, with the grain along them.
func wood(u, v float64) tint {
	const planks = 8
	plank := int(v * planks)
	grain := noise(math.Mod(u+0.37*float64(plank), 1), v, 3, 120)
	return grey((0.87 + 0.07*scatter(plank, 0, 0) + 0.07*grain) * (1 - 0.55*line(planks*v, 0.07)))
}

// screen shows ribbons of light over a dusk.
func screen(u, v float64) tint {
	night := tint{0.05, 0.04, 0.24}
	dusk := tint{0.5, 0.08, 0.5}.toward(tint{0.08, 0.2, 0.65}, 0.5+0.5*wave(u))
	colour := night.toward(dusk, geom.Smooth(0.45-0.5*wave(2*v-0.05)+0.25*clouds(u, v, 4)))
	const ribbons = 14
	for i := range ribbons {
		share := float64(i) / (ribbons - 1)
		height := 0.47 + 0.085*wave(u+0.3*share) + 0.06*(share-0.3)*wave(2*u+0.5*share) + 0.07*(share-0.5)
		off := (v - height) / 0.003
		own := tint{0.15, 0.85, 1}.toward(tint{1, 0.3, 0.7}, share)
		colour = colour.toward(own, 0.95/(1+off*off))
	}
	return colour
}
