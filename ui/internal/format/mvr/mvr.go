// Package mvr reads a rig from a My Virtual Rig file. Real files stray from the schema, so it takes what it can,
// and says what it skipped.
package mvr

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/files"
	"drone-sim/sim/scene"
)

// Rig is what a file holds.
type Rig struct {
	Bodies  []scene.Body
	Heads   []Head    // the fixtures that pan and tilt, or may do so
	Types   []Type    // of those
	Patch   []Patched // of every fixture, whether it moves or not
	Skipped []string  // a sentence for each kind of thing in its picture that was skipped or guessed
	Doubts  []string  // likewise for the channels of its fixtures, which matter only to follow spots
}

// reader walks the description.
type reader struct {
	archive
	Rig
	looks      *looks
	symbols    map[string]*element
	meshes     map[*zip.File][]piece
	gdtfs      map[*zip.File][]Type // the modes of each
	types      map[typeName]int     // an index in Types, or noHead
	footprints map[typeName]int     // 0 where it is not known
	names      map[string]int
	notices    tally // for Skipped
	doubts     tally
}

// tally gathers notices, by what they say.
type tally map[string]examples

// examples are the things that one notice is about.
type examples struct {
	first string
	count int
}

// piece is a mesh in its place within a model file, in metres with Z up.
type piece struct {
	mesh      *scene.Mesh
	materials []scene.Material
	place     scene.Transform
}

// Load reads a file.
func Load(name string) (Rig, error) {
	content, err := files.Read(name, fileLimit)
	if err != nil {
		return Rig{}, err
	}
	rig, err := parse(content, fileLimit)
	if err != nil {
		return Rig{}, &files.Error{Path: name, Problem: err.Error()}
	}
	return rig, nil
}

func parse(content []byte, limit int64) (Rig, error) {
	zipped, err := openArchive(content, &budget{unpackLimit: limit})
	if err != nil {
		return Rig{}, err
	}
	root, err := zipped.document("GeneralSceneDescription.xml")
	if err != nil {
		return Rig{}, err
	}
	r := reader{
		archive: zipped, symbols: map[string]*element{}, meshes: map[*zip.File][]piece{}, gdtfs: map[*zip.File][]Type{},
		types:      map[typeName]int{},
		footprints: map[typeName]int{}, names: map[string]int{}, notices: tally{}, doubts: tally{},
	}
	r.looks = newLooks(r.notices.add)
	for _, symbol := range root.find("Scene", "AUXData").all("Symdef") {
		r.symbols[strings.ToLower(symbol.attr("uuid"))] = symbol
	}
	for _, layer := range root.find("Scene", "Layers").all("Layer") {
		r.walk(layer, scene.Scaling(1), owner{name: "object", layer: layer.attr("name")}, 0)
	}
	if r.err != nil {
		return Rig{}, r.err
	}
	r.Skipped = r.notices.sentences()
	r.Doubts = r.doubts.sentences()
	return r.Rig, nil
}

func (t tally) add(notice, example string) {
	before := t[notice]
	t[notice] = examples{cmp.Or(before.first, example), before.count + 1}
}

func (t tally) sentences() (all []string) {
	for _, notice := range slices.Sorted(maps.Keys(t)) {
		about := t[notice]
		sentence := fmt.Sprintf("%s: %.60q", notice, about.first)
		if about.count > 1 {
			sentence += fmt.Sprintf(" and %d more", about.count-1)
		}
		all = append(all, sentence+".")
	}
	return all
}

func (r *reader) skip(reason, example string) { r.notices.add("Skipped "+reason, example) }

// owner is the object that geometry belongs to.
type owner struct{ name, kind, layer string }

func (r *reader) walk(e *element, parent scene.Transform, of owner, depth int) {
	if r.step(placeCost+e.size()) != nil {
		return
	}
	local, ok := matrix(e.find("Matrix").text())
	place := parent.After(local)
	if !ok || !place.Usable() || depth > maxDepth {
		r.skip("an object whose matrix or nesting cannot be used", cmp.Or(e.attr("name"), of.name))
		return
	}
	before := len(r.Bodies)
	switch e.name {
	case "Geometry3D":
		r.addModel(e.attr("fileName"), place, of)
	case "Symbol":
		if symbol := r.symbols[strings.ToLower(e.attr("symdef"))]; symbol != nil {
			r.walk(symbol, place, of, depth+1)
		} else {
			r.skip("a symbol that is not defined", of.name)
		}
	case "Fixture":
		r.addFixture(e, place, owner{cmp.Or(e.attr("name"), "fixture"), "fixture", of.layer})
	case "SceneObject", "Truss", "Support", "VideoScreen", "Projector":
		of.kind = strings.ToLower(e.name)
		of.name = cmp.Or(e.attr("name"), of.kind)
	}
	for _, child := range slices.Concat(e.find("Geometries").all(""), e.find("ChildList").all("")) {
		r.walk(child, place, of, depth+1)
	}
	if strings.ToLower(e.name) == of.kind && len(r.Bodies) == before && len(e.find("Geometries").all("")) == 0 {
		r.skip("an object with no model of its own", of.name)
	}
}

func numbers(text string) (values []float64) {
	separates := func(c rune) bool { return c == '{' || c == '}' || c == ',' || c <= ' ' }
	for word := range strings.FieldsFuncSeq(text, separates) {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// matrix reads three basis vectors, and an origin in millimetres.
func matrix(text string) (scene.Transform, bool) {
	v := numbers(text)
	if len(v) != 12 {
		return scene.Scaling(1), strings.TrimSpace(text) == ""
	}
	vec := func(i int) r3.Vec { return r3.Vec{X: v[i], Y: v[i+1], Z: v[i+2]} }
	return scene.Transform{X: vec(0), Y: vec(3), Z: vec(6), Origin: r3.Scale(0.001, vec(9))}, true
}

func (r *reader) add(p piece, parent scene.Transform, of owner) string {
	place := parent.After(p.place)
	name := strings.Join(strings.Fields(of.name), " ")
	name = strings.ToValidUTF8(name[:min(len(name), 54)], "")
	r.names[name]++
	if r.names[name] > 1 {
		name += " #" + strconv.Itoa(r.names[name])
	}
	colour := scene.Colour{150, 160, 175}
	if of.kind == "fixture" {
		colour = scene.Colour{240, 210, 130}
	}
	if place.Usable() && r.check(int64(len(r.Bodies)+1), maxBodies, "objects") == nil {
		r.Bodies = append(r.Bodies, scene.Body{
			Name: name, Mesh: p.mesh, Materials: p.materials, Place: place, Colour: colour, Tags: []string{of.kind, of.layer},
		})
	}
	return name
}

func (r *reader) addModel(name string, place scene.Transform, of owner) {
	entry := r.entry(name, name+".glb", name+".gltf", name+".3ds")
	pieces, known := r.meshes[entry]
	if !known || entry == nil {
		var err error
		r.looks.model = path.Base(name)
		pieces, err = r.readModel(entry)
		r.meshes[entry] = pieces
		if err != nil {
			r.skip("a model that "+err.Error(), path.Base(name))
		}
	}
	for _, p := range pieces {
		if len(p.materials) <= 1 { // the first is the plain one
			p.materials = r.looks.standIn(of)
		}
		r.add(p, place, of)
	}
}

func (r *reader) readModel(entry *zip.File) ([]piece, error) {
	content, err := r.unpack(entry, entryLimit, "a model")
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(content, []byte("glTF")):
		return parseGLB(content, r.archive, r.looks)
	case path.Ext(key(entry.Name)) == ".gltf":
		return parseGLTF(bytes.TrimPrefix(content, []byte("\uFEFF")), nil, r.archive, r.looks)
	}
	return parse3DS(content, r.budget, r.looks)
}
