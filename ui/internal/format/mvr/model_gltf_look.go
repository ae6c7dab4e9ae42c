package mvr

import (
	"cmp"
	"encoding/json"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
	"drone-sim/ui/internal/format/gltf"
)

// gltfLook is the part of a glTF 2 document that gives colours. It is decoded apart, so that its faults spare the shape.
type gltfLook struct {
	Materials []gltfMaterial
	Textures  []struct{ Source gltf.Optional }
	Images    []gltfImage

	faces     []scene.Face // nil if the model keeps none
	materials []scene.Material
	numbers   map[materialUse]uint16 // in materials
	damaged   bool
}

type gltfMaterial struct {
	PBR struct {
		BaseColorFactor  *[3]float64
		BaseColorTexture *textureUse
		RoughnessFactor  *float64
	} `json:"pbrMetallicRoughness"`
	EmissiveFactor  [3]float64
	EmissiveTexture *textureUse
	Extensions      struct {
		Emissive struct{ EmissiveStrength *float64 } `json:"KHR_materials_emissive_strength"`
	}
}

type textureUse struct {
	Index      gltf.Optional
	TexCoord   int
	Extensions struct {
		Transform struct {
			Offset   [2]float64
			Rotation float64
			Scale    *[2]float64
		} `json:"KHR_texture_transform"`
	}
}

type gltfImage struct {
	URI        string
	BufferView gltf.Optional

	read    bool
	texture *scene.Texture
}

// materialUse is a material on a primitive that has places on a texture, or on one that has none.
type materialUse struct {
	*gltfMaterial
	mapped bool
}

// picture returns the one texture that is drawn, or nil.
func (m *gltfMaterial) picture() *textureUse {
	return cmp.Or(m.PBR.BaseColorTexture, m.EmissiveTexture)
}

// place returns where the texture's transform puts a point.
func (t *textureUse) place(point [2]float64) (u, v float64) {
	transform := &t.Extensions.Transform
	if transform.Scale != nil {
		point = [2]float64{point[0] * transform.Scale[0], point[1] * transform.Scale[1]}
	}
	sin, cos := math.Sincos(transform.Rotation)
	return transform.Offset[0] + cos*point[0] + sin*point[1], transform.Offset[1] - sin*point[0] + cos*point[1]
}

// beginLook makes room for the faces, if the model has any look and the rig has room for it.
func (g *gltfModel) beginLook(document []byte) {
	if !g.hasLook || !g.looks.admit(g.triangleCount) {
		return
	}
	if json.Unmarshal(document, &g.look) != nil {
		g.look = gltfLook{damaged: true}
	}
	g.look.faces = make([]scene.Face, 0, g.triangleCount)
	g.look.materials = []scene.Material{scene.PlainMaterial()}
	g.look.numbers = map[materialUse]uint16{}
}

// addFaces gives a look to the triangles of a primitive, whose vertices are the last from the first on.
func (g *gltfModel) addFaces(p primitive, place *scene.Transform, first int32) {
	count := len(g.vertices) - int(first)
	normals := g.normals(p, place, count)
	m := gltf.Item(g.look.Materials, p.Material)
	var points [][2]float64
	if m != nil && m.picture() != nil {
		points = g.points(p, m.picture(), count)
	}
	material := g.materialNumber(materialUse{m, points != nil})
	for _, t := range g.triangles[len(g.look.faces):] {
		face := scene.Face{Material: material}
		var atCorners [3]r3.Vec
		for k, vertex := range t {
			at := int(vertex) - int(first)
			if 0 <= at && at < len(normals) {
				atCorners[k] = normals[at]
			}
			if 0 <= at && at < len(points) {
				face.SetUV(k, points[at][0], points[at][1])
			}
		}
		face.SetNormals(atCorners)
		g.look.faces = append(g.look.faces, face)
	}
}

// eachVertex is each for an attribute that may be absent, and reports whether it had one element for every vertex.
func (g *gltfModel) eachVertex(accessor gltf.Optional, count int, sizes map[uint32]int64, visit func([]byte)) bool {
	if !accessor.Given {
		return false
	}
	a := gltf.Item(g.Accessors, accessor)
	whole := a != nil && int(a.Count) == count && g.each(accessor.Value, sizes, visit) == nil
	g.look.damaged = g.look.damaged || !whole
	return whole
}

func (g *gltfModel) normals(p primitive, place *scene.Transform, count int) (normals []r3.Vec) {
	// A normal goes by the transposed inverse, and these are its columns but for a factor.
	turn := scene.Transform{X: r3.Cross(place.Y, place.Z), Y: r3.Cross(place.Z, place.X), Z: r3.Cross(place.X, place.Y)}
	add := func(b []byte) { normals = append(normals, turn.Point(vector(b))) }
	if !g.eachVertex(p.Attributes.Normal, count, map[uint32]int64{gltf.Float32: 12}, add) {
		return nil
	}
	return normals
}

// points returns the place of each vertex on a texture, or nil.
func (g *gltfModel) points(p primitive, on *textureUse, count int) (points [][2]float64) {
	accessor := p.Attributes.Points
	if on.TexCoord == 1 {
		accessor = p.Attributes.SecondPoints
	}
	add := func(b []byte) {
		a := &g.Accessors[accessor.Value]
		u, v := on.place([2]float64{a.Number(b), a.Number(b[len(b)/2:])})
		points = append(points, [2]float64{u, v})
	}
	if !g.eachVertex(accessor, count, map[uint32]int64{gltf.Uint8: 2, gltf.Uint16: 4, gltf.Float32: 8}, add) {
		return nil
	}
	return points
}

func (g *gltfModel) materialNumber(use materialUse) uint16 {
	number, known := g.look.numbers[use]
	if known || use.gltfMaterial == nil || len(g.look.materials) > maxMaterials {
		return number
	}
	g.look.numbers[use] = uint16(len(g.look.materials))
	g.look.materials = append(g.look.materials, g.material(use))
	return g.look.numbers[use]
}

func (g *gltfModel) material(m materialUse) scene.Material {
	white := [3]float64{1, 1, 1}
	f := scene.Finish{
		Colour:   onScreen(*cmp.Or(m.PBR.BaseColorFactor, &white), 1),
		Emission: onScreen(m.EmissiveFactor, *cmp.Or(m.Extensions.Emissive.EmissiveStrength, new(1.0))),
		Gloss:    1 - *cmp.Or(m.PBR.RoughnessFactor, new(1.0)),
	}
	if m.mapped {
		f.Texture = g.texture(g.image(m.picture()))
	}
	glowsInParts := m.EmissiveTexture != nil && (f.Texture == nil || g.image(m.EmissiveTexture) != g.image(m.picture()))
	if glowsInParts {
		f.Emission = [3]float64{}
	}
	material := f.Material()
	material.Tinted = m.picture() != nil && f.Texture == nil && material.Colour == scene.Colour{255, 255, 255}
	return material
}

// onScreen turns amounts of light, times a factor, into sRGB levels.
func onScreen(light [3]float64, factor float64) (levels [3]float64) {
	for i := range light {
		levels[i] = scene.EncodeSRGB(light[i] * factor)
	}
	return levels
}

// image returns that of a texture, or nil.
func (g *gltfModel) image(use *textureUse) *gltfImage {
	if texture := gltf.Item(g.look.Textures, use.Index); texture != nil {
		return gltf.Item(g.look.Images, texture.Source)
	}
	return nil
}

// texture returns that of an image, which may be nil, or else nil.
func (g *gltfModel) texture(image *gltfImage) *scene.Texture {
	if image == nil {
		g.looks.plain(g.looks.model, errMissing)
		return nil
	}
	if image.read {
		return image.texture
	}
	image.read = true
	if image.URI != "" && !gltf.IsInline(image.URI) {
		image.texture = g.looks.filed(g.entry(image.URI), image.URI)
	} else if content, err := g.embedded(image); err != nil {
		g.looks.plain(g.looks.model, err)
	} else {
		image.texture = g.looks.texture(content, g.looks.model)
	}
	return image.texture
}

func (g *gltfModel) embedded(image *gltfImage) ([]byte, error) {
	if image.URI != "" {
		return g.readBuffer(image.URI)
	}
	view := gltf.Item(g.BufferViews, image.BufferView)
	if view == nil || int64(view.Buffer) >= int64(len(g.Data)) {
		return nil, errDamaged
	}
	buffer := g.Data[view.Buffer]
	end := int64(view.ByteOffset) + int64(view.ByteLength.Value)
	if end > int64(len(buffer)) {
		return nil, errDamaged
	}
	return buffer[view.ByteOffset:end], nil
}
