package mvr

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"math"

	"drone-sim/sim/files"
	"drone-sim/sim/scene"
)

// looks is what the models of a rig share for how they look. No fault in that refuses a model.
type looks struct {
	notify func(notice, example string)
	model  string // the name of the one that is being read

	layers     map[string]int // a number for each that has a model with no materials
	faces      int64
	imageBytes int64 // looked at, with every repeat counted
	textures   scene.TextureBudget
	byEntry    map[*zip.File]*scene.Texture         // nil for one that cannot be used
	byContent  map[[sha256.Size]byte]*scene.Texture // many models embed the same image
}

func newLooks(notify func(notice, example string)) *looks {
	return &looks{
		notify: notify, layers: map[string]int{},
		byEntry: map[*zip.File]*scene.Texture{}, byContent: map[[sha256.Size]byte]*scene.Texture{},
	}
}

// maxMaterials is how many of a model a face can tell apart, besides the plain one.
const maxMaterials = math.MaxUint16

// admit reports whether there is room for a face on each triangle of the model.
func (l *looks) admit(triangles int64) bool {
	if l.faces+triangles > scene.MaxFaces {
		const notice = "Used a plain colour for a model past the limit of %d triangles with normals or materials"
		l.notify(fmt.Sprintf(notice, scene.MaxFaces), l.model)
		return false
	}
	l.faces += triangles
	return true
}

// Models that state no material get these. Indoors there is no sun to set things apart, so each layer has a tone.
var (
	aluminium  = []scene.Material{{Colour: scene.Colour{205, 208, 212}, Gloss: 0.6}}
	layerTones = [][]scene.Material{
		{{Colour: scene.Colour{150, 148, 144}, Gloss: 0.15}},
		{{Colour: scene.Colour{232, 222, 205}, Gloss: 0.15}},
		{{Colour: scene.Colour{84, 86, 92}, Gloss: 0.15}},
		{{Colour: scene.Colour{176, 162, 146}, Gloss: 0.15}},
		{{Colour: scene.Colour{108, 122, 140}, Gloss: 0.15}},
	}
)

// standIn returns the materials of a model that has none.
func (l *looks) standIn(of owner) []scene.Material {
	if of.kind == "truss" {
		return aluminium
	}
	if _, known := l.layers[of.layer]; !known {
		l.layers[of.layer] = len(l.layers)
	}
	return layerTones[l.layers[of.layer]%len(layerTones)]
}

func (l *looks) plain(texture string, err error) {
	l.notify("Used a plain colour for a texture that "+err.Error(), texture)
}

var errLargeImage = fmt.Errorf("is larger than the limit of %d MB", files.ImageLimit>>20)

// filed returns the texture in an entry, which may be nil, or else nil.
func (l *looks) filed(entry *zip.File, name string) *scene.Texture {
	if texture, known := l.byEntry[entry]; known {
		return texture
	}
	if entry == nil {
		l.plain(name, errMissing)
		return nil
	}
	l.byEntry[entry] = nil
	if sizeOf(entry) > files.ImageLimit {
		l.plain(name, errLargeImage)
		return nil
	}
	content, err := contentOf(entry) // once, so the archive's own size bounds the work
	if err != nil {
		l.plain(name, err)
		return nil
	}
	l.byEntry[entry] = l.texture(content, name)
	return l.byEntry[entry]
}

// texture returns that in the content of an image file, or nil.
func (l *looks) texture(content []byte, name string) *scene.Texture {
	l.imageBytes += int64(len(content))
	if len(content) > files.ImageLimit {
		l.plain(name, errLargeImage)
		return nil
	}
	if l.imageBytes > fileLimit {
		l.plain(name, pastLimit(fileLimit>>20, "MB of images"))
		return nil
	}
	sum := sha256.Sum256(content)
	texture, known := l.byContent[sum]
	if !known {
		var err error
		if texture, err = l.textures.Decode(content); err != nil {
			l.plain(name, err)
		}
		l.byContent[sum] = texture
	}
	return texture
}
