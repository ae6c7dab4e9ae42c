package files

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // a format of textures
	_ "image/png"  // another

	_ "golang.org/x/image/bmp" // and the third
)

// ImageLimit is the size in bytes past which an image file is refused.
const ImageLimit = 64 << 20

const widestImage = 8192 // pixels

// ImageSize returns the width and height that [DecodeImage] would give, from the header alone.
// Its error reads on from the file's name.
func ImageSize(content []byte) (image.Point, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case err != nil || min(header.Width, header.Height) < 1:
		return image.Point{}, errors.New("is not a PNG, JPEG or BMP image")
	case max(header.Width, header.Height) > widestImage:
		return image.Point{}, fmt.Errorf("is larger than the limit of %d pixels a side", widestImage)
	}
	return image.Pt(header.Width, header.Height), nil
}

// DecodeImage returns the picture in a PNG, JPEG or BMP file. Its error reads on from the file's name.
func DecodeImage(content []byte) (image.Image, error) {
	if _, err := ImageSize(content); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, errors.New("is a damaged image")
	}
	return picture, nil
}
