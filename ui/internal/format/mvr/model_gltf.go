package mvr

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
	"drone-sim/ui/internal/format/gltf"
)

// gltfModel is the part of a glTF 2 document that gives shapes.
type gltfModel struct {
	gltf.Document
	Meshes []struct{ Primitives []primitive }

	archive   archive
	size      int64 // vertices and triangles, at most
	vertices  []r3.Vec
	triangles [][3]int32

	looks         *looks
	look          gltfLook
	hasLook       bool  // a primitive has normals or a material
	triangleCount int64 // at most
}

type primitive struct {
	Attributes struct {
		Position     *uint32
		Normal       gltf.Optional
		Points       gltf.Optional `json:"TEXCOORD_0"`
		SecondPoints gltf.Optional `json:"TEXCOORD_1"`
	}
	Material gltf.Optional
	Indices  *uint32
	Mode     *uint32
}

// The modes of a primitive that have a surface.
const list, strip, fan = 4, 5, 6

func (p primitive) mode() uint32 {
	if p.Mode == nil {
		return list
	}
	return *p.Mode
}

var errUnreadable = errors.New("is damaged, or compressed with Draco")

// parseGLB reads a glTF model that is packed in one file.
func parseGLB(content []byte, from archive, l *looks) ([]piece, error) {
	document, packed := gltf.Unpack(content)
	return parseGLTF(document, packed, from, l)
}

// parseGLTF reads a model in metres with Y up, as one mesh. Packed is the buffer that comes with a GLB file.
func parseGLTF(document, packed []byte, from archive, l *looks) ([]piece, error) {
	if err := from.check(int64(bytes.Count(document, []byte(","))), maxJSONValues, "values in a model"); err != nil {
		return nil, err
	}
	g := gltfModel{archive: from, looks: l}
	if json.Unmarshal(document, &g) != nil || int64(g.Scene) >= int64(len(g.Scenes)) {
		return nil, errUnreadable
	}
	if err := g.readBuffers(packed); err != nil {
		return nil, err
	}
	if err := g.walk(g.count); err != nil {
		return nil, err
	}
	if err := from.addModel(g.size); err != nil {
		return nil, err
	}
	g.beginLook(document)
	if err := g.walk(g.primitive); err != nil {
		return nil, err
	}
	mesh, err := scene.NewFacedMesh(g.vertices, g.triangles, g.look.faces)
	if err != nil {
		return nil, err
	}
	if g.look.damaged {
		l.notify("Left out the damaged normals, materials or texture coordinates of a model", l.model)
	}
	return []piece{{mesh, g.look.materials, scene.Scaling(1)}}, nil
}

func (g *gltfModel) readBuffers(packed []byte) error {
	var total int64
	for _, buffer := range g.Buffers {
		total += sizeOf(g.entry(buffer.URI))
	}
	if err := g.archive.checkBytes(total, entryLimit, "for a model"); err != nil {
		return err
	}
	g.Data = make([][]byte, max(1, len(g.Buffers)))
	g.Data[0] = packed
	for i, buffer := range g.Buffers {
		if buffer.URI == "" {
			continue
		}
		content, err := g.readBuffer(buffer.URI)
		if err != nil {
			return fmt.Errorf("has a buffer that %w", err)
		}
		g.Data[i] = content
	}
	return nil
}

// readBuffer returns what is written in the URI itself, or the file of the archive that it names.
func (g *gltfModel) readBuffer(uri string) ([]byte, error) {
	if gltf.IsInline(uri) {
		return gltf.Inline(uri)
	}
	return g.archive.unpack(g.entry(uri), entryLimit, "a model")
}

// entry returns the file that a URI names, or nil. Not every program escapes the name.
func (g *gltfModel) entry(uri string) *zip.File {
	unescaped, _ := url.PathUnescape(uri)
	return g.archive.entry(uri, unescaped)
}

// visitor is given a primitive that has a surface, in its place.
type visitor func(primitive, *scene.Transform) error

func (g *gltfModel) walk(visit visitor) error {
	for _, root := range g.Scenes[g.Scene].Nodes {
		if err := g.node(root, gltf.ToWorld(), 0, visit); err != nil {
			return err
		}
	}
	return nil
}

func (g *gltfModel) node(index uint32, parent scene.Transform, depth int, visit visitor) error {
	if err := g.archive.step(1); err != nil {
		return err
	}
	if int64(index) >= int64(len(g.Nodes)) {
		return errUnreadable
	}
	if depth > maxDepth {
		return fmt.Errorf("has more than %d levels of nesting", maxDepth)
	}
	n := &g.Nodes[index]
	place := parent.After(n.Place())
	var primitives []primitive
	if n.Mesh != nil && int64(*n.Mesh) < int64(len(g.Meshes)) {
		primitives = g.Meshes[*n.Mesh].Primitives
	}
	if err := g.archive.step(len(primitives)); err != nil {
		return err
	}
	for _, p := range primitives {
		if p.mode() < list || p.mode() > fan || p.Attributes.Position == nil { // points and lines have no surface
			continue
		}
		if err := visit(p, &place); err != nil {
			return err
		}
	}
	for _, child := range n.Children {
		if err := g.node(child, place, depth+1, visit); err != nil {
			return err
		}
	}
	return nil
}

func (g *gltfModel) count(p primitive, _ *scene.Transform) error {
	vertices := *p.Attributes.Position
	corners := *cmp.Or(p.Indices, &vertices)
	if int64(max(vertices, corners)) >= int64(len(g.Accessors)) {
		return errUnreadable
	}
	triangles := int64(g.Accessors[corners].Count)
	if p.mode() == list {
		triangles /= 3
	}
	g.size += int64(g.Accessors[vertices].Count) + triangles
	g.triangleCount += triangles
	g.hasLook = g.hasLook || p.Attributes.Normal.Given || p.Material.Given
	return nil
}

func (g *gltfModel) primitive(p primitive, place *scene.Transform) error {
	mode := p.mode()
	first := int32(len(g.vertices))
	var corners []int32
	err := g.each(*p.Attributes.Position, map[uint32]int64{gltf.Float32: 12}, func(b []byte) {
		corners = append(corners, int32(len(g.vertices)))
		g.vertices = append(g.vertices, place.Point(vector(b)))
	})
	if err == nil && p.Indices != nil {
		corners = corners[:0]
		err = g.each(*p.Indices, map[uint32]int64{gltf.Uint8: 1, gltf.Uint16: 2, gltf.Uint32: 4}, func(b []byte) {
			var wide [4]byte
			copy(wide[:], b)
			corners = append(corners, first+int32(binary.LittleEndian.Uint32(wide[:])))
		})
	}
	for i := 2; i < len(corners); i++ {
		if mode == fan {
			g.triangles = append(g.triangles, [3]int32{corners[0], corners[i-1], corners[i]})
		} else if mode == strip || i%3 == 2 {
			g.triangles = append(g.triangles, [3]int32(corners[i-2:]))
		}
	}
	if err == nil && g.look.faces != nil {
		g.addFaces(p, place, first)
	}
	return err
}

// each visits the elements of an accessor, whose size in bytes depends on its component type.
func (g *gltfModel) each(accessor uint32, sizes map[uint32]int64, visit func([]byte)) error {
	if g.Each(&g.Accessors[accessor], sizes, visit) != nil { // count has seen that it is there
		return errUnreadable
	}
	return nil
}
