package mvr

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// gltf is the part of a glTF 2 document that gives shapes. Its numbers are unsigned, so none is negative.
type gltf struct {
	Scene  uint32
	Scenes []struct{ Nodes []uint32 }
	Nodes  []struct {
		Mesh        *uint32
		Children    []uint32
		Matrix      *[16]float64
		Translation geom.XYZ
		Rotation    *[4]float64
		Scale       *geom.XYZ
	}
	Meshes    []struct{ Primitives []primitive }
	Accessors []struct {
		BufferView                       *uint32
		ByteOffset, ComponentType, Count uint32
	}
	BufferViews []struct{ ByteOffset, ByteStride uint32 }

	buffer    []byte
	left      *int64 // see [archive]; a small file can use one mesh without end
	vertices  []r3.Vec
	triangles [][3]int32
}

type primitive struct {
	Attributes struct{ Position *uint32 }
	Indices    *uint32
	Mode       *uint32
}

var errUnreadable = errors.New("is damaged, or compressed with Draco")

// parseGLB reads a model in metres with Y up, as one mesh.
func parseGLB(content []byte, left *int64) ([]piece, error) {
	const header, chunkHeader = 12, 8
	g := gltf{left: left}
	var chunks [2][]byte
	for i, rest := 0, content[min(header, len(content)):]; i < len(chunks) && len(rest) >= chunkHeader; i++ {
		size := min(binary.LittleEndian.Uint32(rest), uint32(len(rest)-chunkHeader))
		chunks[i], rest = rest[chunkHeader:][:size], rest[chunkHeader+size:]
	}
	g.buffer = chunks[1]
	if json.Unmarshal(chunks[0], &g) != nil || int64(g.Scene) >= int64(len(g.Scenes)) {
		return nil, errUnreadable
	}
	for _, root := range g.Scenes[g.Scene].Nodes {
		if err := g.node(root, scene.Transform{X: r3.Vec{X: 1}, Y: r3.Vec{Z: 1}, Z: r3.Vec{Y: -1}}, 0); err != nil {
			return nil, err
		}
	}
	mesh, err := scene.NewMesh(g.vertices, g.triangles)
	if err != nil {
		return nil, err
	}
	return []piece{{mesh, scene.Scaling(1)}}, nil
}

func (g *gltf) node(index uint32, parent scene.Transform, depth int) error {
	const nodeCost = 1000
	*g.left -= nodeCost
	if int64(index) >= int64(len(g.Nodes)) || depth > maxDepth || *g.left < 0 {
		return errUnreadable
	}
	n := g.Nodes[index]
	q := cmp.Or(n.Rotation, &[4]float64{3: 1})
	local := scene.Placing(n.Translation.Vec(), geom.Rotation{Real: q[3], Imag: q[0], Jmag: q[1], Kmag: q[2]},
		cmp.Or(n.Scale, &geom.XYZ{1, 1, 1}).Vec())
	if m := n.Matrix; m != nil {
		local = scene.Transform{X: geom.XYZ(m[:]).Vec(), Y: geom.XYZ(m[4:]).Vec(), Z: geom.XYZ(m[8:]).Vec(), Origin: geom.XYZ(m[12:]).Vec()}
	}
	place := parent.After(local)
	for i := 0; n.Mesh != nil && int64(*n.Mesh) < int64(len(g.Meshes)) && i < len(g.Meshes[*n.Mesh].Primitives); i++ {
		if err := g.primitive(g.Meshes[*n.Mesh].Primitives[i], &place); err != nil {
			return err
		}
	}
	for _, child := range n.Children {
		if err := g.node(child, place, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (g *gltf) primitive(p primitive, place *scene.Transform) error {
	const list, strip, fan = 4, 5, 6
	mode, first := *cmp.Or(p.Mode, new(uint32(list))), int32(len(g.vertices))
	*g.left -= 100
	if mode < list || mode > fan || p.Attributes.Position == nil { // points and lines have no surface
		return nil
	}
	var corners []int32
	err := g.each(*p.Attributes.Position, map[uint32]int64{5126: 12}, func(b []byte) {
		corners = append(corners, int32(len(g.vertices)))
		g.vertices = append(g.vertices, place.Point(vector(b)))
	})
	if err == nil && p.Indices != nil {
		corners = corners[:0]
		err = g.each(*p.Indices, map[uint32]int64{5121: 1, 5123: 2, 5125: 4}, func(b []byte) {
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
	return err
}

// each visits the elements of an accessor, whose size in bytes depends on its component type.
func (g *gltf) each(accessor uint32, sizes map[uint32]int64, visit func([]byte)) error {
	const elementCost = 24
	if int64(accessor) >= int64(len(g.Accessors)) {
		return errUnreadable
	}
	a := g.Accessors[accessor]
	*g.left -= elementCost * int64(a.Count)
	if a.BufferView == nil || int64(*a.BufferView) >= int64(len(g.BufferViews)) || *g.left < 0 {
		return errUnreadable
	}
	view, size := g.BufferViews[*a.BufferView], sizes[a.ComponentType]
	for i := range int64(a.Count) {
		at := int64(view.ByteOffset) + int64(a.ByteOffset) + i*cmp.Or(int64(view.ByteStride), size)
		if size == 0 || at+size > int64(len(g.buffer)) {
			return errUnreadable
		}
		visit(g.buffer[at:][:size])
	}
	return nil
}
