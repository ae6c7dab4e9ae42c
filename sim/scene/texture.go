package scene

import (
	"image"
	"math"
	"math/bits"
	"sync"

	"golang.org/x/image/draw"
)

// textureSide is the most pixels along a side that a texture keeps.
const textureSide = 2048

// Texture is an image that repeats, with ever smaller copies of itself for when it is far away. It never changes.
type Texture struct {
	levels []textureLevel

	paint   func() image.Image // of one that is made when it is first seen; else nil
	painted sync.Once
}

// ready makes the levels, if they have not been made.
func (t *Texture) ready() { t.painted.Do(t.makeLevels) }

func (t *Texture) makeLevels() {
	if t.paint != nil {
		t.levels = NewTexture(t.paint()).levels
	}
}

// textureLevel is one copy. Its sides are powers of two.
type textureLevel struct {
	width, height int
	texels        []uint64 // red, green and blue, 16 bits apart, so that one product weighs all three
}

// NewTexture returns the texture of an image that is not empty. What is transparent in it is black.
func NewTexture(from image.Image) *Texture {
	side := func(pixels int) int { return min(1<<bits.Len(uint(pixels-1)), textureSide) }
	size := from.Bounds().Size()
	even := image.NewRGBA(image.Rect(0, 0, side(size.X), side(size.Y)))
	draw.BiLinear.Scale(even, even.Rect, from, from.Bounds(), draw.Src, nil)

	level := textureLevel{even.Rect.Dx(), even.Rect.Dy(), make([]uint64, len(even.Pix)/4)}
	for i := range level.texels {
		level.texels[i] = uint64(even.Pix[4*i]) | uint64(even.Pix[4*i+1])<<16 | uint64(even.Pix[4*i+2])<<32
	}
	t := &Texture{levels: []textureLevel{level}}
	for len(level.texels) > 1 {
		level = level.halved()
		t.levels = append(t.levels, level)
	}
	return t
}

// halved averages squares, which is near enough to averaging light.
func (l *textureLevel) halved() textureLevel {
	half := textureLevel{width: max(l.width/2, 1), height: max(l.height/2, 1)}
	half.texels = make([]uint64, half.width*half.height)
	for i := range half.texels {
		x, y := 2*(i%half.width), 2*(i/half.width)
		four := [...]uint64{l.at(x, y), l.at(x+1, y), l.at(x, y+1), l.at(x+1, y+1)}
		for shift := 0; shift <= 32; shift += 16 {
			squares := uint64(0)
			for _, texel := range four {
				channel := texel >> shift & 0xFF
				squares += channel * channel
			}
			half.texels[i] |= uint64(math.Sqrt(float64(squares)/4)+0.5) << shift
		}
	}
	return half
}

func (l *textureLevel) at(x, y int) uint64 { return l.texels[y&(l.height-1)*l.width+x&(l.width-1)] }

// Size returns its width and its height, in pixels.
func (t *Texture) Size() (width, height int) {
	t.ready()
	return t.levels[0].width, t.levels[0].height
}

// At returns its colour at a point, in widths and heights from its top left corner. The colour is the mean over
// a square whose side is about 2^blur pixels.
func (t *Texture) At(u, v, blur float32) Colour {
	var colour [1]Colour
	t.Line(u, v, 0, 0, blur, colour[:])
	return colour[0]
}

// Line is [Texture.At] for points at even steps.
func (t *Texture) Line(u, v, stepU, stepV, blur float32, into []Colour) {
	const one = 1 << 24 // fixed point, in which whole repeats wrap away
	t.ready()
	x, y := int64(u*one), int64(v*one)
	stepX, stepY := int64(stepU*one), int64(stepV*one)
	// Two copies are blended only in the middle third of the way from one to the other, which saves time.
	steps := min(max(int(blur*256), 0), (len(t.levels)-1)<<8)
	index, share := steps>>8, 3*(steps&0xFF)-256
	if share >= 256 {
		index++
		share = 0
	}
	level := &t.levels[index]
	for i := range into {
		texel := level.between(x, y)
		if share > 0 {
			texel = mix(texel, t.levels[index+1].between(x, y), uint64(share))
		}
		into[i] = Colour{uint8(texel), uint8(texel >> 16), uint8(texel >> 32)}
		x += stepX
		y += stepY
	}
}

// between blends the four texels round a point that has 24 bits after its binary point.
func (l *textureLevel) between(u, v int64) uint64 {
	x := int(u*int64(l.width)>>16) - 128 // 256ths of a texel, from the middle of the first
	y := int(v*int64(l.height)>>16) - 128
	left, right := x>>8&(l.width-1), (x>>8+1)&(l.width-1)
	top, bottom := y>>8&(l.height-1)*l.width, (y>>8+1)&(l.height-1)*l.width
	across := uint64(x & 0xFF)
	upper := mix(l.texels[top+left], l.texels[top+right], across)
	lower := mix(l.texels[bottom+left], l.texels[bottom+right], across)
	return mix(upper, lower, uint64(y&0xFF))
}

// mix returns the texel that is some 256ths of the way from a to b.
func mix(a, b, share uint64) uint64 {
	const half, channels = 0x0080_0080_0080, 0x00FF_00FF_00FF
	return (a*(256-share) + b*share + half) >> 8 & channels
}
