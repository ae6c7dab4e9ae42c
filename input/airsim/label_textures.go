package airsim

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"drone-sim/sim/sensor"
)

const maxTextured = 4096 // objects in one call

// readTextureStem notes how the paths of a layer's textures begin, if the settings give them a folder.
func (s *Settings) readTextureStem(layer object) {
	folder := read(layer, "TexturePath", "")
	if folder == "" {
		return
	}
	if s.textureStems == nil {
		s.textureStems = map[string]string{}
	}
	s.textureStems[read(layer, "Name", "")] = filepath.Join(folder, read(layer, "TexturePrefix", "")+"-")
}

// labelByTexture serves a script on another machine even with no allowed folder, as it did when it was released.
func (s *server) labelByTexture(_ context.Context, layer, name, path string, isPattern bool) (bool, error) {
	path, err := s.imagePath(path)
	if err != nil {
		return false, err
	}
	return s.label(layer, sensor.TextureLayer, name, isPattern, sensor.Member{Texture: path})
}

// enableTextures gives each object that matches the texture that is named after its mesh, and reports whether any does.
func (s *server) enableTextures(_ context.Context, layer, name string, isPattern bool) (bool, error) {
	stem, known := s.Settings.textureStems[layer]
	if !known {
		return false, fmt.Errorf("the settings give no TexturePath for a layer named %.60q", layer)
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	all := s.inventory()
	matches, err := matcher(all.listedName(name, isPattern), isPattern)
	if err != nil {
		return false, err
	}
	wearers, count := map[string][]string{}, 0 // patterns, by the name of the mesh
	for i := range all.things {
		if b := &all.things[i]; matches(b.Name) {
			mesh := meshName(b)
			wearers[mesh] = append(wearers[mesh], regexp.QuoteMeta(b.Name))
			count++
		}
	}
	if count > maxTextured {
		return false, fmt.Errorf("one call gives textures to at most %d objects", maxTextured)
	}
	var members []sensor.Member
	for _, mesh := range slices.Sorted(maps.Keys(wearers)) {
		path, err := findTexture(stem, mesh)
		if err != nil {
			return false, err
		}
		members = append(members, sensor.Member{Pattern: strings.Join(wearers[mesh], "|"), Texture: path})
	}
	return count > 0, s.addMembers(all.layers, layer, sensor.TextureLayer, members...)
}

// findTexture returns the path of a mesh's texture, which never leaves the folder of the stem.
func findTexture(stem, mesh string) (string, error) {
	if strings.ContainsAny(mesh, `/\`) { // it may be a name that a client has chosen
		return "", fmt.Errorf("%.60q cannot be part of a file's name", mesh)
	}
	path := stem + mesh
	for _, extension := range []string{".png", ".jpg", ".jpeg", ".bmp"} {
		if _, err := os.Stat(path + extension); err == nil {
			return path + extension, nil
		}
	}
	return "", fmt.Errorf("there is no texture %.300q, as a PNG, JPEG or BMP file", path)
}
