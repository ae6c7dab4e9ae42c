package shade

import (
	"encoding/binary"
	"math"
	"sync"

	"drone-sim/sim/scene"
)

// linear holds the light that each sRGB level stands for.
var linear = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(scene.DecodeSRGB(float64(i) / 255))
	}
	return table
}()

func lightOf(c scene.Colour) vec { return vec{linear[c[0]], linear[c[1]], linear[c[2]]} }

// The tone curve is a table over the top bits of a float32, with 64 steps to a stop. It has an entry for any bits.
const (
	toneShift = 23 - 6
	toneSteps = 1 << (32 - toneShift)
)

// toneCurve gives sRGB levels, in 256ths. It is an S, like film's, so that bright light fades to white.
var toneCurve = sync.OnceValue(func() *[toneSteps]uint16 {
	const exposure = 0.7
	var table [toneSteps]uint16
	for i := range table {
		light := math.Float32frombits(uint32(i)<<toneShift | 1<<(toneShift-1))
		if !(light > 1e-5) { // nor NaN
			continue
		}
		x := exposure * float64(min(light, 100))
		shown := min(1, x*(2.51*x+0.09)/(x*(2.43*x+0.59)+0.14))
		table[i] = uint16(255 * 256 * scene.EncodeSRGB(shown))
	}
	return &table
})

// dither rounds neighbouring pixels differently, in 256ths of a level, so that dark haze shows no bands.
var dither = [2][2]uint32{{32, 160}, {224, 96}}

// develop writes a row of light as red, green, blue and alpha.
func develop(light []vec, row int, pixels []uint8) {
	const bleed = 0.012 // of the three channels into each, so that even a pure colour burns out
	curve, roundings := toneCurve(), &dither[row&1]
	for x, c := range light {
		white, rounding := bleed*c.sum(), roundings[x&1]
		red := (uint32(curve[math.Float32bits(c.x+white)>>toneShift]) + rounding) >> 8
		green := (uint32(curve[math.Float32bits(c.y+white)>>toneShift]) + rounding) >> 8
		blue := (uint32(curve[math.Float32bits(c.z+white)>>toneShift]) + rounding) >> 8
		binary.LittleEndian.PutUint32(pixels[4*x:4*x+4], red|green<<8|blue<<16|0xFF<<24)
	}
}
