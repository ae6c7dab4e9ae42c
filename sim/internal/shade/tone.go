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
		v := float64(i) / 255
		if v <= 0.04045 {
			table[i] = float32(v / 12.92)
		} else {
			table[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()

func lightOf(c scene.Colour) vec { return vec{linear[c[0]], linear[c[1]], linear[c[2]]} }

// The tone curve is a table over the top bits of a float32: 16 stops from 2^-12, in 256 steps each.
const (
	toneShift = 23 - 8
	toneFirst = (127 - 12) << 8
	toneSteps = 16 << 8
)

// toneCurve gives sRGB levels, in 256ths. It is an S, like film's, so that bright light fades to white.
var toneCurve = sync.OnceValue(func() *[toneSteps]uint16 {
	const exposure = 0.7
	var table [toneSteps]uint16
	for i := 1; i < toneSteps; i++ {
		x := exposure * float64(math.Float32frombits(uint32(toneFirst+i)<<toneShift))
		shown := min(1, x*(2.51*x+0.09)/(x*(2.43*x+0.59)+0.14))
		level := 12.92 * shown
		if shown > 0.0031308 {
			level = 1.055*math.Pow(shown, 1/2.4) - 0.055
		}
		table[i] = uint16(255 * 256 * level)
	}
	return &table
})

// dither rounds neighbouring pixels differently, in 256ths of a level, so that dark haze shows no bands.
var dither = [2][2]uint32{{32, 160}, {224, 96}}

// develop writes a row of light as red, green, blue and alpha.
func develop(light []vec, row int, pixels []uint8) {
	const bleed = 0.012 // of the three channels into each, so that even a pure colour burns out
	curve := toneCurve()
	for x, c := range light {
		white, rounding := bleed*c.sum(), dither[row&1][x&1]
		red := (uint32(curve[toneIndex(c.x+white)]) + rounding) >> 8
		green := (uint32(curve[toneIndex(c.y+white)]) + rounding) >> 8
		blue := (uint32(curve[toneIndex(c.z+white)]) + rounding) >> 8
		binary.LittleEndian.PutUint32(pixels[4*x:], red|green<<8|blue<<16|0xFF<<24)
	}
}

func toneIndex(light float32) int32 {
	return min(max(int32(math.Float32bits(light))>>toneShift-toneFirst, 0), toneSteps-1)
}
