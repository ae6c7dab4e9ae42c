package scene

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"drone-sim/sim/files"
)

// materialReader reads the materials and textures that an OBJ file names. What it cannot use becomes a notice.
type materialReader struct {
	companions
	path     string // of the OBJ file
	budget   *TextureBudget
	named    map[string]*mtlMaterial
	loose    map[string]*mtlMaterial // by looseName
	textures map[string]*Texture     // by path; nil for one that cannot be used
	unread   bool                    // an MTL file is missing
	notices  []string
	unsaid   int // notices past those
}

func newMaterialReader(path string, budget *TextureBudget) *materialReader {
	return &materialReader{
		path: path, budget: budget,
		named: map[string]*mtlMaterial{}, loose: map[string]*mtlMaterial{}, textures: map[string]*Texture{},
	}
}

func (r *materialReader) notify(format string, args ...any) {
	const most = 3 // so that a lost folder of textures does not bury all other news
	sentence := fmt.Sprintf(format, args...)
	switch {
	case slices.Contains(r.notices, sentence):
	case len(r.notices) == most:
		r.unsaid++
	default:
		r.notices = append(r.notices, sentence)
	}
}

// report returns a sentence for each of the first faults, and one that counts the rest.
func (r *materialReader) report() []string {
	if r.unsaid == 0 {
		return r.notices
	}
	return append(r.notices, fmt.Sprintf("%s: and %d more such faults of materials and textures.", r.path, r.unsaid))
}

// read returns the materials that faces count, and how the texture of each lies. Both are nil if none was found.
func (r *materialReader) read(look *objLook) (materials []Material, maps []mtlMap) {
	if look.dropped {
		r.notify("%s is drawn in one colour and without its normals: it is past the limit of %d triangles for those.",
			r.path, MaxFaces)
	}
	if look.broken != 0 {
		r.notify("%s:%d: a normal or a texture coordinate cannot be used, and is left out.", r.path, look.broken)
	}
	if len(look.uses) == 0 || len(look.libraries) == 0 {
		return nil, nil
	}
	if len(look.uses) == maxMaterials {
		r.notify("%s: materials past the limit of %d are a plain colour.", r.path, maxMaterials)
	}
	for i, name := range look.libraries {
		if i == maxLibraries {
			r.notify("%s: MTL files past the limit of %d are not read.", r.path, maxLibraries)
		} else if err := r.readLibrary(name); err != nil {
			r.unread = true
			r.notify("%s: the material file \"%.200s\" %v, so plain colours are used.", r.path, printable(name), err)
		}
	}
	materials = make([]Material, 1+len(look.uses))
	maps = make([]mtlMap, len(materials))
	materials[0] = plainMaterial
	for i, u := range look.uses {
		materials[1+i], maps[1+i] = r.material(u)
	}
	if len(r.named) == 0 {
		return nil, nil
	}
	return materials, maps
}

var errMissing = errors.New("is missing")

func (r *materialReader) readLibrary(name string) error {
	if !strings.EqualFold(filepath.Ext(name), ".mtl") {
		return errors.New("is not named .mtl")
	}
	path, found := r.find(filepath.Dir(r.path), name)
	if !found {
		return errMissing
	}
	file, err := files.Open(path, mtlLimit)
	if err != nil {
		return unreadable(err)
	}
	defer file.Close()
	materials, err := parseMTL(path, file, maxMaterials-len(r.named))
	if err != nil {
		r.notify("%v; the materials may look wrong.", err)
	}
	for _, m := range materials { // the first of a name counts
		r.named[m.name] = cmp.Or(r.named[m.name], m)
		r.loose[looseName(m.name)] = cmp.Or(r.loose[looseName(m.name)], m)
	}
	return nil
}

// unreadable words an error of reading so that it follows the file's name.
func unreadable(err error) error {
	if inFile, ok := errors.AsType[*files.Error](err); ok {
		return fmt.Errorf("cannot be read (%s)", inFile.Problem)
	}
	return err
}

// comment follows a name. A number is none, since 3ds Max writes names like "Material #25".
var comment = regexp.MustCompile(`\s#(\D.*)?$`)

// looseName is a material's name without letter case, quotes or a comment, and with single spaces.
func looseName(name string) string {
	words := strings.Fields(comment.ReplaceAllString(name, ""))
	return strings.ToLower(strings.Trim(strings.Join(words, " "), `"`))
}

func (r *materialReader) material(u use) (Material, mtlMap) {
	m := cmp.Or(r.named[u.name], r.loose[looseName(u.name)])
	if m == nil {
		meansNone := u.name == "(null)" || strings.EqualFold(u.name, "none") || strings.EqualFold(u.name, "default")
		if !r.unread && !meansNone {
			r.notify("%s: the material %.60q is in no MTL file, so it is a plain colour.", r.path, u.name)
		}
		return plainMaterial, mtlMap{}
	}
	picture := m.picture()
	if picture.file == "" || !u.mapped {
		return m.material(nil), picture
	}
	texture, err := r.texture(filepath.Dir(m.library), picture.file)
	if err != nil {
		r.notify("%s: the texture \"%.200s\" %v, so a plain colour is used.", m.library, printable(picture.file), err)
	}
	return m.material(texture), picture
}

// printable is for a path in a message, where quoting would double each backslash.
func printable(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsPrint(c) {
			return c
		}
		return unicode.ReplacementChar
	}, name)
}

// texture reads each file once, and returns its fault only then.
func (r *materialReader) texture(folder, name string) (*Texture, error) {
	if !isImageName(name) {
		return nil, errors.New("is not named .png, .jpg, .jpeg or .bmp")
	}
	path, found := r.find(folder, name)
	if texture, known := r.textures[path]; known {
		return texture, nil
	}
	r.textures[path] = nil
	if !found {
		return nil, errMissing
	}
	content, err := files.Read(path, files.ImageLimit)
	if err != nil {
		return nil, unreadable(err)
	}
	r.textures[path], err = r.budget.Decode(content)
	return r.textures[path], err
}

// fileMaterials returns those that the bodies of a file share. An object's own, if it has one, replaces each.
func fileMaterials(pieces []Body, own []Material) []Material {
	switch {
	case len(pieces) == 0:
		return nil
	case len(own) == 0:
		return pieces[0].Materials
	}
	return slices.Repeat(own[:1], max(len(pieces[0].Materials), 1))
}
