package sensor

import (
	"crypto/sha256"
	"fmt"
	"image"

	"drone-sim/sim/files"
)

// maxLayerPixels is how far the textures of an open layer may grow. That is about 1 GB.
const maxLayerPixels = 250_000_000

// digest stands for the content of a file.
type digest [sha256.Size]byte

// labelTexture is a picture that the members with the same file share.
type labelTexture struct {
	picture image.Image
	file    digest
	pixels  int
}

// labelTextures are those of one layer.
type labelTextures map[digest]*labelTexture

// texturesOf returns those that some members have read before.
func texturesOf(members []Member) labelTextures {
	all := labelTextures{}
	for _, m := range members {
		if m.texture != nil {
			all[m.texture.file] = m.texture
		}
	}
	return all
}

// read returns the texture in a file. If limited, it decodes one that is new only if there is room for it.
func (all labelTextures) read(path string, limited bool) (*labelTexture, error) {
	content, err := files.Read(path, files.ImageLimit)
	if err != nil {
		return nil, err
	}
	file := digest(sha256.Sum256(content))
	if known := all[file]; known != nil {
		return known, nil
	}
	size, err := files.ImageSize(content)
	if err != nil {
		return nil, files.Explain(path, err)
	}
	pixels := size.X * size.Y
	if limited && all.pixels()+pixels > maxLayerPixels {
		const problem = "is past the limit of %d million pixels for a layer's textures"
		return nil, &files.Error{Path: path, Problem: fmt.Sprintf(problem, maxLayerPixels/1_000_000)}
	}
	picture, err := files.DecodeImage(content)
	if err != nil {
		return nil, files.Explain(path, err)
	}
	all[file] = &labelTexture{picture, file, pixels}
	return all[file], nil
}

func (all labelTextures) pixels() (sum int) {
	for _, t := range all {
		sum += t.pixels
	}
	return sum
}
