package sensor

import (
	"image"
	"math"
	"sync"
)

// Grain is the standard deviation of a camera's noise, in levels of 255, before its spec's factor.
const Grain = 2.0

const normalBits = 12

// normals are evenly spaced quantiles of the normal distribution. Picking one is far quicker than drawing one.
var normals = sync.OnceValue(func() *[1 << normalBits]float32 {
	var table [1 << normalBits]float32
	for i := range table {
		table[i] = float32(math.Sqrt2 * math.Erfinv((2*float64(i)+1)/float64(len(table))-1))
	}
	return &table
})

// addGrain adds Gaussian noise to each colour of each pixel. It is new at every instant, whatever the camera's rate.
func (m *Moment) addGrain(s *Spec, to *image.RGBA) {
	random := m.random(s, uint64(math.Round(m.Time*1e6)))
	table, deviation := normals(), float32(Grain*s.Noise)
	for i := 0; i < len(to.Pix); i += 4 {
		bits := random.Uint64()
		for c, level := range to.Pix[i : i+3] {
			noisy := int(float32(level) + deviation*table[bits%uint64(len(table))] + 0.5)
			to.Pix[i+c] = uint8(min(max(noisy, 0), 255))
			bits >>= normalBits
		}
	}
}
