package window

import (
	"errors"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// The shaders. The final screen has no sub-images, so clipped takes each vertex's distances to the
// four edges of its batch's clip, and draws nothing where one is negative.
const (
	flatSource = `//kage:unit pixels
package main
func Fragment(_ vec4, _ vec2, colour vec4) vec4 { return colour }`

	clippedSource = `//kage:unit pixels
package main
func Fragment(_ vec4, texel vec2, colour vec4, margins vec4) vec4 {
	inside := step(0, min(min(margins.x, margins.y), min(margins.z, margins.w)))
	return imageSrc0UnsafeAt(texel) * colour * inside
}`

	// smoothSource is clipped for a picture that is stretched: it blends the four nearest texels.
	smoothSource = `//kage:unit pixels
package main
func Fragment(_ vec4, texel vec2, _ vec4, margins vec4) vec4 {
	inside := step(0, min(min(margins.x, margins.y), min(margins.z, margins.w)))
	first := imageSrc0Origin() + 0.5
	last := first + imageSrc0Size() - 1
	at := clamp(texel, first, last)
	share := fract(at - 0.5)
	low := at - share
	high := min(low+1, last)
	upper := mix(imageSrc0UnsafeAt(low), imageSrc0UnsafeAt(vec2(high.x, low.y)), share.x)
	lower := mix(imageSrc0UnsafeAt(vec2(low.x, high.y)), imageSrc0UnsafeAt(high), share.x)
	return mix(upper, lower, share.y) * inside
}`
)

// painter hands a canvas to the graphics card.
type painter struct {
	flat, clipped, smooth *ebiten.Shader
	texture               *ebiten.Image
	version               int
	vertices              []ebiten.Vertex
	pictures              []picture // in the order in which a frame shows them
}

// picture is an image on the card.
type picture struct {
	texture *ebiten.Image
	holds   *image.RGBA
}

func newPainter() (painter, error) {
	flat, flatErr := ebiten.NewShader([]byte(flatSource))
	clipped, clippedErr := ebiten.NewShader([]byte(clippedSource))
	smooth, smoothErr := ebiten.NewShader([]byte(smoothSource))
	return painter{flat: flat, clipped: clipped, smooth: smooth}, errors.Join(flatErr, clippedErr, smoothErr)
}

func (p *painter) paint(screen ebiten.FinalScreen, canvas *render.Canvas) {
	background := ebiten.DrawRectShaderOptions{Blend: ebiten.BlendCopy}
	background.ColorScale.Scale(widget.Night.R, widget.Night.G, widget.Night.B, 1)
	screen.DrawRectShader(screen.Bounds().Dx(), screen.Bounds().Dy(), p.flat, &background)
	if len(canvas.Batches) == 0 {
		return
	}
	p.upload(canvas.Texture())
	pixel := func(v float64) float32 { return float32(math.Round(v * canvas.Scale())) }
	pictures := 0
	for _, batch := range canvas.Batches {
		left, top := pixel(batch.Clip.X), pixel(batch.Clip.Y)
		right, bottom := pixel(batch.Clip.X+batch.Clip.W), pixel(batch.Clip.Y+batch.Clip.H)
		p.vertices = p.vertices[:0]
		for _, v := range batch.Vertices {
			p.vertices = append(p.vertices, ebiten.Vertex{
				DstX: v.X, DstY: v.Y, SrcX: v.U, SrcY: v.V,
				ColorR: v.R * v.A, ColorG: v.G * v.A, ColorB: v.B * v.A, ColorA: v.A,
				Custom0: v.X - left, Custom1: v.Y - top, Custom2: right - v.X, Custom3: bottom - v.Y,
			})
		}
		shader, source := p.clipped, p.texture
		if batch.Picture != nil {
			shader = p.smooth
			source = p.source(pictures, batch.Picture)
			pictures++
		}
		options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{source}}
		screen.DrawTrianglesShader32(p.vertices, batch.Indices, shader, &options)
	}
}

func (p *painter) upload(texture *image.RGBA, version int) {
	if version == p.version {
		return
	}
	p.texture, p.version = written(p.texture, texture), version
}

// source returns the texture of the frame's picture with an index, and uploads that only if it is new.
func (p *painter) source(index int, pixels *image.RGBA) *ebiten.Image {
	if index == len(p.pictures) {
		p.pictures = append(p.pictures, picture{})
	}
	kept := &p.pictures[index]
	if kept.holds != pixels {
		*kept = picture{written(kept.texture, pixels), pixels}
	}
	return kept.texture
}

// written returns an image of the card's that holds some pixels: the given one, if it has their size.
func written(to *ebiten.Image, pixels *image.RGBA) *ebiten.Image {
	if to != nil && to.Bounds() != pixels.Rect {
		to.Deallocate()
		to = nil
	}
	if to == nil {
		to = ebiten.NewImage(pixels.Rect.Dx(), pixels.Rect.Dy())
	}
	to.WritePixels(pixels.Pix)
	return to
}
