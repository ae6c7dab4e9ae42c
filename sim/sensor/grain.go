package sensor

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"
)

// Grain is the standard deviation of a camera's noise, in levels of 255, before its spec's factor.
const Grain = 2.0

const normalBits = 12

// normals are evenly spaced quantiles of the normal distribution. Picking one is far quicker than drawing one.
var normals = sync.OnceValue(func() *[1 << normalBits]float64 {
	var table [1 << normalBits]float64
	for i := range table {
		table[i] = math.Sqrt2 * math.Erfinv((2*float64(i)+1)/float64(len(table))-1)
	}
	return &table
})

// addGrain adds Gaussian noise to each colour of each pixel. It is new at every instant, whatever the camera's rate.
func (m *Moment) addGrain(s *Spec, to *image.RGBA) {
	var offsets [1 << normalBits]int32
	for i, normal := range normals() {
		offsets[i] = int32(math.Round(Grain * s.Noise * normal))
	}
	seeds := m.random(s, uint64(math.Round(m.Time*1e6)))
	random := rand.NewPCG(seeds.Uint64(), seeds.Uint64()) // quicker when it is called directly
	shift := func(level uint8, bits uint64) uint8 {
		return uint8(min(max(int32(level)+offsets[bits%uint64(len(offsets))], 0), 255))
	}
	for pixels := to.Pix; len(pixels) >= 4; pixels = pixels[4:] {
		bits := random.Uint64()
		pixels[0] = shift(pixels[0], bits)
		pixels[1] = shift(pixels[1], bits>>normalBits)
		pixels[2] = shift(pixels[2], bits>>(2*normalBits))
	}
}
