package scene

import (
	"fmt"
	"image"
	"math/bits"

	"golang.org/x/image/draw"

	"drone-sim/sim/files"
)

// The limits of all the textures of a scene.
const (
	maxTextureBytes  = 512 << 20     // that they keep
	maxTexturePixels = 1_000_000_000 // that are decoded for them
	thriftySide      = 512           // pixels that a side keeps once half of those bytes are spent
)

// TextureBudget counts what the textures of a scene have cost. The zero value is ready.
type TextureBudget struct {
	Bytes   int64 // kept
	decoded int64 // pixels
}

// Decode returns the texture in an image file, if there is room for it. Its error reads on from the file's name.
func (b *TextureBudget) Decode(content []byte) (*Texture, error) {
	size, err := files.ImageSize(content)
	if err != nil {
		return nil, err
	}
	side := textureSide
	if b.Bytes > maxTextureBytes/2 {
		side = thriftySide
	}
	kept := size
	for max(kept.X, kept.Y) > side {
		kept = halfOf(kept)
	}
	pixels := int64(size.X * size.Y)
	if b.decoded+pixels > maxTexturePixels {
		const millions = maxTexturePixels / 1_000_000
		return nil, fmt.Errorf("is past the limit of %d million pixels for a scene's textures", millions)
	}
	if b.Bytes+textureBytes(kept) > maxTextureBytes {
		return nil, fmt.Errorf("is past the limit of %d MB for a scene's textures", maxTextureBytes>>20)
	}
	b.decoded += pixels
	picture, err := files.DecodeImage(content)
	if err != nil {
		return nil, err
	}
	b.Bytes += textureBytes(kept)
	return NewTexture(shrunk(opaque(picture), side)), nil
}

func halfOf(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

// textureBytes returns the memory of a texture, whose smaller copies add a third.
func textureBytes(size image.Point) int64 {
	const texelBytes = 8
	texels := int64(1) << (bits.Len(uint(size.X-1)) + bits.Len(uint(size.Y-1)))
	return texels * texelBytes * 4 / 3
}

// opaque keeps the colour of what is transparent, since no surface is.
func opaque(picture image.Image) image.Image {
	if withAlpha, ok := picture.(*image.NRGBA); ok {
		for alpha := 3; alpha < len(withAlpha.Pix); alpha += 4 {
			withAlpha.Pix[alpha] = 0xFF
		}
	}
	return picture
}

// shrunk halves a picture until it fits a side. That takes far less memory than scaling it in one step.
func shrunk(picture image.Image, side int) image.Image {
	for size := picture.Bounds().Size(); max(size.X, size.Y) > side; {
		size = halfOf(size)
		half := image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Scale(half, half.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = half
	}
	return picture
}
