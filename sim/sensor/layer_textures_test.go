package sensor

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALayersTexturesHaveALimitInWhichEqualFilesCountOnce(t *testing.T) {
	textured := func(side int) Member {
		var file bytes.Buffer
		must(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))))
		path := filepath.Join(t.TempDir(), "texture.png")
		must(0, os.WriteFile(path, file.Bytes(), 0o600))
		return Member{Tag: "any", Texture: path}
	}
	open := func(members ...Member) (*Annotation, error) {
		return Layer{Name: "layer", Kind: TextureLayer, Members: members}.Open()
	}
	huge := must(open(textured(1))).Members[0]
	huge.texture.pixels = maxLayerPixels - 16

	if _, err := open(huge, textured(4), textured(4)); err != nil {
		t.Errorf("two copies of a texture that just fits: %v", err)
	}
	if _, err := open(textured(4), textured(2), huge); !strings.Contains(fmt.Sprint(err), "limit of 250 million") {
		t.Errorf("one texture too many: got %v", err)
	}
}
