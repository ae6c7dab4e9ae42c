package window

import (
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
)

// painter hands a canvas to the graphics card.
type painter struct {
	flat, clipped *ebiten.Shader
	texture       *ebiten.Image
	version       int
	vertices      []ebiten.Vertex
	picture       *ebiten.Image
	shown         *image.RGBA // what that holds
}

func newPainter() (p painter, err error) {
	if p.flat, err = ebiten.NewShader([]byte(flatSource)); err == nil {
		p.clipped, err = ebiten.NewShader([]byte(clippedSource))
	}
	return p, err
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
		options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.source(batch.Picture)}}
		screen.DrawTrianglesShader32(p.vertices, batch.Indices, p.clipped, &options)
	}
}

func (p *painter) upload(texture *image.RGBA, version int) {
	if version == p.version {
		return
	}
	p.texture, p.version = written(p.texture, texture), version
}

func (p *painter) source(picture *image.RGBA) *ebiten.Image {
	if picture == nil {
		return p.texture
	}
	if picture != p.shown {
		p.picture, p.shown = written(p.picture, picture), picture
	}
	return p.picture
}

// written returns an image of the card's that holds some pixels: the given one, if it has their size.
func written(to *ebiten.Image, pixels *image.RGBA) *ebiten.Image {
	if to == nil || to.Bounds() != pixels.Rect {
		to = ebiten.NewImage(pixels.Rect.Dx(), pixels.Rect.Dy())
	}
	to.WritePixels(pixels.Pix)
	return to
}
