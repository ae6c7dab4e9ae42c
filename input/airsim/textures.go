package airsim

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim/files"
	"drone-sim/sim/scene"
)

// digest stands for the content of a file, so that objects with the same picture share it.
type digest [sha256.Size]byte

type keptTexture struct {
	texture *scene.Texture
	bytes   int64
}

func (s *server) setTexture(ctx context.Context, name, path string, component int) (bool, error) {
	return s.dress(name, component, func(all inventory) (scene.Material, error) {
		texture, err := s.texture(ctx, all, path)
		return scene.Material{Colour: scene.Colour{255, 255, 255}, Texture: texture, Fitted: true, Gloss: 0.15}, err
	})
}

// texture reads an image file, if there is room for it beside those that clients have put in the scene.
func (s *server) texture(ctx context.Context, all inventory, path string) (*scene.Texture, error) {
	if s.Folder == nil && !rpc.Local(ctx) { // or it could look at any of this machine's pictures
		return nil, errors.New("a script on another machine may use only the textures under --api-folder FOLDER")
	}
	path, err := s.imagePath(path)
	if err != nil {
		return nil, err
	}
	content, err := files.Read(path, files.ImageLimit)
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
