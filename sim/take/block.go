package take

import (
	"encoding/binary"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const (
	blockSamples = 240
	widestChange = 56  // bits
	farthest     = 1e6 // m, and m/s
)

// The channels of a sample, in the order that they are stored.
const (
	timeChannel     = 0
	positionChannel = 1
	velocityChannel = 4
	attitudeChannel = 7
	cameraChannel   = 11
	fovChannel      = 15
	focusChannel    = 16
	colourChannel   = 17
	jumpsChannel    = 20
	channels        = 21
)

// scales are the whole numbers in one SI unit of each channel. Each is several times finer than a
// 16-bit DMX word of that quantity.
var scales = [channels]float64{
	ticksPerSecond, 1e5, 1e5, 1e5, 4e3, 4e3, 4e3, 25e4, 25e4, 25e4, 25e4, 25e4, 25e4, 25e4, 25e4, 25e4, 1e4, 1, 1, 1, 1,
}

// vector is a sample as a list of numbers.
type vector [channels]float64

// flatten keeps each quaternion on the side of the one before, since q and -q are the same rotation.
func flatten(s *sample, before *vector) vector {
	p, v, a, c := s.Position, s.Velocity, s.Attitude, s.Camera
	flat := vector{
		s.Time, p.X, p.Y, p.Z, v.X, v.Y, v.Z, a.Real, a.Imag, a.Jmag, a.Kmag, c.Real, c.Imag, c.Jmag, c.Kmag,
		s.FOV, s.Focus, float64(s.Colour[0]), float64(s.Colour[1]), float64(s.Colour[2]), float64(s.Jumps),
	}
	for _, first := range [...]int{attitudeChannel, cameraChannel} {
		if q := flat[first:][:4]; floats.Dot(q, before[first:][:4]) < 0 {
			floats.Scale(-1, q)
		}
	}
	return flat
}

// sample returns a valid sample, whatever the numbers are.
func (v *vector) sample() sample {
	within := func(i int) float64 { return geom.Clamp(v[i], -farthest, farthest) }
	point := func(i int) r3.Vec { return r3.Vec{X: within(i), Y: within(i + 1), Z: within(i + 2)} }
	rotation := func(i int) geom.Rotation {
		q := geom.Rotation{Real: v[i], Imag: v[i+1], Jmag: v[i+2], Kmag: v[i+3]}
		if q == (geom.Rotation{}) {
			return geom.Identity()
		}
		return q.Unit()
	}
	level := func(i int) uint8 { return uint8(geom.Clamp(v[colourChannel+i], 0, 255) + 0.5) }
	return sample{geom.Clamp(v[timeChannel], 0, Longest), sim.Pose{
		Position: point(positionChannel), Velocity: point(velocityChannel),
		Attitude: rotation(attitudeChannel), Camera: rotation(cameraChannel),
		FOV: geom.Clamp(v[fovChannel], 0.01, 3.13), Focus: geom.Clamp(v[focusChannel], 0, farthest),
		Colour: sim.Colour{level(0), level(1), level(2)}, Jumps: int(math.Round(v[jumpsChannel])),
	}}
}

// block is a run of one drone's samples. Motion is smooth, so the third difference of each channel is
// small, and is stored in just the bits that it needs. docs/take-format.md has the layout.
type block struct {
	first, last int64 // ticks
	data        []byte
}

// interval returns the mean ticks between the block's samples, or 0 if it has only one.
func (b block) interval() int64 {
	samples, _ := binary.Uvarint(b.data)
	return (b.last - b.first) / max(1, int64(samples)-1)
}

// follows reports whether no sample is missing between an earlier block and this one.
func (b block) follows(before block) bool {
	return b.first-before.last <= max(b.interval(), before.interval())*3/2
}

// trend is a channel's value, and its first and second difference.
type trend struct{ value, slope, bend int64 }

func (t *trend) advance(change int64) {
	t.bend += change
	t.slope += t.bend
	t.value += t.slope
}

// pack takes up to blockSamples samples.
func pack(samples []sample) block {
	var values [channels][blockSamples]int64
	var flat vector
	for i := range samples {
		flat = flatten(&samples[i], &flat)
		for c, value := range flat {
			values[c][i] = int64(math.Round(geom.Clamp(value, -farthest, farthest) * scales[c]))
		}
	}
	last := len(samples) - 1
	b := block{first: values[timeChannel][0], last: values[timeChannel][last]}
	b.data = binary.AppendUvarint(binary.AppendUvarint(make([]byte, 0, 256), uint64(len(samples))), uint64(b.last))

	var widths [channels]int
	for c := range values {
		v := values[c][:len(samples)]
		t := trend{value: v[0], bend: v[min(2, last)] - 2*v[min(1, last)] + v[0]}
		t.slope = v[min(1, last)] - v[0] - t.bend
		b.data = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(b.data, t.value), t.slope), t.bend)
		for i := 1; i <= last; i++ {
			change := v[i] - t.value - t.slope - t.bend
			t.advance(change)
			v[i] = change<<1 ^ change>>63 // zigzag
			widths[c] = max(widths[c], bits.Len64(uint64(v[i])))
		}
		b.data = append(b.data, byte(widths[c]))
	}

	pending, count := uint64(0), 0
	for i := 1; i <= last; i++ {
		for c, width := range widths {
			pending |= uint64(values[c][i]) << count
			for count += width; count >= 8; count -= 8 {
				b.data = append(b.data, byte(pending))
				pending >>= 8
			}
		}
	}
	b.data = append(b.data, byte(pending))
	return b
}

// unpacker reads the samples of a block in order.
type unpacker struct {
	trends [channels]trend
	widths [channels]int
	left   int // samples
	begun  bool
	last   int64

	data    []byte
	pending uint64
	count   int // bits in pending
}

// open begins a block, and reports whether it is whole.
func (u *unpacker) open(b block) (whole bool) {
	*u, whole = unpacker{data: b.data}, true
	number := func() uint64 {
		value, size := binary.Uvarint(u.data)
		u.data, whole = u.data[max(0, size):], whole && size > 0
		return value
	}
	samples, sampleBits := number(), 0
	u.last = int64(number())
	for c := range u.trends {
		u.trends[c] = trend{unzigzag(number()), unzigzag(number()), unzigzag(number())}
		width := number()
		u.widths[c] = int(width)
		sampleBits = sampleBits + int(width)
		whole = whole && width <= widestChange
	}
	u.left = int(samples)
	return whole && 1 <= samples && samples <= blockSamples && (u.left-1)*sampleBits <= 8*len(u.data)
}

func unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

func (u *unpacker) next() sample {
	var v vector
	for c, width := range u.widths {
		if u.begun {
			for ; u.count < width; u.data, u.count = u.data[1:], u.count+8 {
				u.pending |= uint64(u.data[0]) << u.count
			}
			u.trends[c].advance(unzigzag(u.pending & (1<<width - 1)))
			u.pending, u.count = u.pending>>width, u.count-width
		}
		v[c] = float64(u.trends[c].value) / scales[c]
	}
	u.left, u.begun = u.left-1, true
	return v.sample()
}

// parseBlock checks the bytes of a block.
func parseBlock(data []byte) (block, bool) {
	var u unpacker
	whole := u.open(block{data: data})
	b := block{u.trends[timeChannel].value, u.last, data}
	return b, whole && 0 <= b.first && b.first <= b.last && b.last <= Longest*ticksPerSecond
}
