package airsim

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"drone-sim/sim/files"
	"drone-sim/sim/scene"
)

// digest stands for the content of a file, so that objects with the same picture share it.
type digest [sha256.Size]byte

type keptTexture struct {
	texture *scene.Texture
	bytes   int64
}

func (s *server) setTexture(_ context.Context, name, path string, component int) (bool, error) {
	return s.dress(name, component, func(all inventory) (scene.Material, error) {
		texture, err := s.texture(all, path)
		return scene.Material{Colour: scene.Colour{255, 255, 255}, Texture: texture, Fitted: true, Gloss: 0.15}, err
	})
}

// readImageFile keeps to the allowed folder. With none it reads any file, unless another machine could then look at
// this one's pictures.
func (s *server) readImageFile(path string) (_ []byte, err error) {
	stat, open := os.Stat, os.Open
	if s.Folder != nil {
		stat, open = s.Folder.Stat, s.Folder.Open
		path, err = s.inFolder(path)
	} else if s.exposed.Load() {
		err = errors.New("other machines can reach the API, so textures are read only under --api-folder FOLDER")
	}
	if err != nil {
		return nil, err
	}
	// Opening a pipe would wait for ever.
	if info, err := stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > files.ImageLimit) {
		return nil, fmt.Errorf("%.200q is not a file of up to %d MB", path, files.ImageLimit>>20)
	}
	file, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %.200q: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, files.ImageLimit))
}

// texture reads an image file, if there is room for it beside those that clients have put in the scene.
func (s *server) texture(all inventory, path string) (*scene.Texture, error) {
	content, err := s.readImageFile(path)
	if err != nil {
		return nil, err
	}
	key := digest(sha256.Sum256(content))
	if kept, found := s.looks.textures[key]; found {
		return kept.texture, nil
	}
	worn := all.textures()
	maps.DeleteFunc(s.looks.textures, func(_ digest, kept keptTexture) bool { return !worn[kept.texture] })
	var budget scene.TextureBudget
	for _, kept := range s.looks.textures {
		budget.Bytes += kept.bytes
	}
	before := budget.Bytes
	texture, err := budget.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%.200q %w", path, err)
	}
	s.looks.textures[key] = keptTexture{texture, budget.Bytes - before}
	return texture, nil
}

// textures returns those that cover the floor, and the first face of each other thing.
func (all inventory) textures() map[*scene.Texture]bool {
	worn := map[*scene.Texture]bool{all.Scene.Surroundings().Floor.Texture: true}
	for i := range all.things {
		if materials := all.things[i].Materials; len(materials) > 0 {
			worn[materials[0].Texture] = true
		}
	}
	return worn
}
