package window

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/render"
	"drone-sim/ui/internal/widget"
)

// painter hands a canvas to the graphics card.
type painter struct {
	texture  *ebiten.Image
	version  int
	vertices []ebiten.Vertex
	picture  *ebiten.Image
	shown    *image.RGBA // what that holds
}

func (p *painter) paint(screen *ebiten.Image, canvas *render.Canvas) {
	night := widget.Night
	screen.Fill(color.RGBA{R: uint8(255 * night.R), G: uint8(255 * night.G), B: uint8(255 * night.B), A: 255})
	if len(canvas.Batches) == 0 {
		return
	}
	p.upload(canvas.Texture())
	pixel := func(v float64) int { return int(math.Round(v * canvas.Scale())) }
	for _, batch := range canvas.Batches {
		p.vertices = p.vertices[:0]
		for _, v := range batch.Vertices {
			p.vertices = append(p.vertices, ebiten.Vertex{DstX: v.X, DstY: v.Y, SrcX: v.U, SrcY: v.V, ColorR: v.R, ColorG: v.G, ColorB: v.B, ColorA: v.A})
		}
		clip := image.Rect(pixel(batch.Clip.X), pixel(batch.Clip.Y), pixel(batch.Clip.X+batch.Clip.W), pixel(batch.Clip.Y+batch.Clip.H))
		if part, ok := screen.SubImage(clip).(*ebiten.Image); ok && len(batch.Indices) > 0 {
			part.DrawTriangles32(p.vertices, batch.Indices, p.source(batch.Picture), nil)
		}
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
	} else if picture != p.shown {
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
