package sensor

import (
	"math"
	"slices"
	"sync"

	"drone-sim/sim/scene"
)

// IDs is how many IDs have a colour of their own.
const IDs = 140 * 140 * 140

// IDColour returns the colour of an ID in a segmentation image, which is black for the sky. The table is the one
// that the Cosys-AirSim client ships: the first n³ colours use n levels, each as far from the others as it can be.
func IDColour(id int) scene.Colour {
	if id < 0 {
		return scene.Colour{}
	}
	id %= IDs
	newest := int(math.Cbrt(float64(id) + 0.5))
	rest := id - newest*newest*newest
	for uses := 1; ; uses++ { // the channels that have the newest level, as bits
		colour, digits := scene.Colour{}, rest
		count := 1
		for channel := 2; channel >= 0; channel-- {
			level := newest
			if uses>>(2-channel)&1 == 0 {
				count *= newest
				if newest > 0 {
					level, digits = digits%newest, digits/newest
				}
			}
			colour[channel] = levels()[level]
		}
		if rest < count {
			return colour
		}
		rest -= count
	}
}

// ColourID is the inverse of [IDColour]. It gives [Sky] for a colour that no ID has.
func ColourID(c scene.Colour) int {
	newest := max(slices.Index(levels(), c[0]), slices.Index(levels(), c[1]), slices.Index(levels(), c[2]))
	for id := max(0, newest*newest*newest); id < (newest+1)*(newest+1)*(newest+1); id++ {
		if IDColour(id) == c {
			return id
		}
	}
	return Sky
}

// levels halves the gaps between them again and again. Dark ones that the engine's gamma would merge are left out,
// and some come out one lower.
var levels = sync.OnceValue(func() (levels []uint8) {
	lowered := []int{87, 89, 91, 97, 99, 103, 107, 111, 115, 121, 123}
	for gap := 256; gap >= 1; gap /= 2 {
		for level := gap - 1; level < 256; level += 2 * gap {
			if slices.Contains(lowered, level) {
				levels = append(levels, uint8(level-1))
			} else if level > 149 || level >= 79 && level < 149 && level%2 == 1 {
				levels = append(levels, uint8(level))
			}
		}
	}
	return levels
})
