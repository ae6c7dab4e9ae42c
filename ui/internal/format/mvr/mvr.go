// Package mvr reads a rig from a My Virtual Rig file. Real files stray from the schema, so it takes what it can,
// and says what it skipped.
package mvr

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim/files"
	"drone-sim/sim/scene"
)

const (
	fileLimit = 1 << 30 // bytes of the file, and again of all that is unpacked from it
	maxBodies = 100000
	maxVisits = 1000000 // of elements, since symbols within symbols multiply
	maxDepth  = 64
)

var errTooLarge = fmt.Errorf("holds more than the limit of %d GB unpacked, or of %d objects", fileLimit>>30, maxBodies)

// Rig is what a file holds.
type Rig struct {
	Bodies  []scene.Body
	Heads   []dmx.Head // the fixtures that pan and tilt; the address is 0 where the file gives none
	Skipped []string   // a sentence for each kind
}

// reader walks the description.
type reader struct {
	archive
	Rig
	symbols map[string]*element
	meshes  map[string][]piece
	types   map[string]*fixtureType
	names   map[string]int
	skipped map[string][]string // examples, by reason
	visits  int
}

// piece is a mesh in its place within a model file, in metres with Z up.
type piece struct {
	mesh  *scene.Mesh
	place scene.Transform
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
	zipped, err := openArchive(content, &limit)
	if err != nil {
		return Rig{}, errors.New("is not an MVR file, which is a zip archive")
	}
	root, err := zipped.document("GeneralSceneDescription.xml")
	if err != nil {
		return Rig{}, err
	}
	r := reader{
		archive: zipped, symbols: map[string]*element{}, meshes: map[string][]piece{}, types: map[string]*fixtureType{},
		names: map[string]int{}, skipped: map[string][]string{},
	}
	for _, symbol := range root.find("Scene", "AUXData").all("Symdef") {
		r.symbols[strings.ToLower(symbol.attr("uuid"))] = symbol
	}
	for _, layer := range root.find("Scene", "Layers").all("Layer") {
		r.walk(layer, scene.Scaling(1), owner{name: "object", layer: layer.attr("name")}, 0)
	}
	if r.exhausted() {
		return Rig{}, errTooLarge
	}
	for _, reason := range slices.Sorted(maps.Keys(r.skipped)) {
		examples := fmt.Sprintf("%.60q", r.skipped[reason][0])
		if more := len(r.skipped[reason]) - 1; more > 0 {
			examples += fmt.Sprintf(" and %d more", more)
		}
		r.Skipped = append(r.Skipped, "Skipped "+reason+": "+examples+".")
	}
	return r.Rig, nil
}

func (r *reader) exhausted() bool {
	return *r.left < 0 || r.visits > maxVisits || len(r.Bodies) > maxBodies
}

func (r *reader) skip(reason, example string) { r.skipped[reason] = append(r.skipped[reason], example) }

// owner is the object that geometry belongs to.
type owner struct{ name, kind, layer string }

func (r *reader) walk(e *element, parent scene.Transform, of owner, depth int) {
	r.visits++
	if r.exhausted() {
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

var numberPattern = regexp.MustCompile(`[^{},\s]+`)

func numbers(text string) (values []float64) {
	for _, word := range numberPattern.FindAllString(text, 17) {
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

func (r *reader) add(mesh *scene.Mesh, place scene.Transform, of owner) string {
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
	if place.Usable() {
		r.Bodies = append(r.Bodies, scene.Body{Name: name, Mesh: mesh, Place: place, Colour: colour, Tags: []string{of.kind, of.layer}})
	}
	return name
}

func (r *reader) addModel(name string, place scene.Transform, of owner) {
	pieces, known := r.meshes[name]
	if !known {
		content, err := r.read(name, name+".glb", name+".3ds")
		if err == nil && bytes.HasPrefix(content, []byte("glTF")) {
			pieces, err = parseGLB(content, r.left)
		} else if err == nil {
			pieces, err = parse3DS(content)
		}
		r.meshes[name] = pieces
		if err != nil {
			r.skip("a model that "+err.Error(), path.Base(name))
		}
	}
	for _, p := range pieces {
		r.add(p.mesh, place.After(p.place), of)
	}
}
