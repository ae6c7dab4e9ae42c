package mvr

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

var orange = scene.Colour{255, 128, 0}

var orangePNG = func() string {
	picture := image.NewRGBA(image.Rect(0, 0, 1, 1))
	picture.Set(0, 0, color.RGBA{orange[0], orange[1], orange[2], 255})
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.String()
}()

// dressedGLB returns the usual triangle, stretched to twice its height, with normals and places on a texture.
func dressedGLB(material, image string) string {
	buffer := packed[float32](0, 0, 0, 1, 0, 0, 0, 1, 0) + strings.Repeat(packed[float32](0, 2, 1), 3) +
		packed[uint16](0, 0, 65535, 0, 0, 65535) + orangePNG
	text := fmt.Sprintf(`{"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"scale":[1,2,1]}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"material":0}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3},{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3},
			{"bufferView":0,"byteOffset":72,"componentType":5123,"count":3}],
		"bufferViews":[{},{"byteOffset":84,"byteLength":%d}],"materials":[%s],"textures":[{"source":0}],"images":[%s]}`,
		len(orangePNG), material, image)
	return "glTF" + packed[uint32](2, 0, uint32(len(text))) + "JSON" + text + packed(uint32(len(buffer))) + "BIN\x00" + buffer
}

const textured = `{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}`

// rigOf returns a rig that has a model twice, in two files.
func rigOf(t *testing.T, model string) Rig {
	t.Helper()
	rig, err := parse([]byte(zipped(
		"GeneralSceneDescription.xml", sceneOf(`<Geometry3D fileName="a"/><Geometry3D fileName="b"/>`),
		"a", model, "b", model, "My Wood.png", orangePNG, "text.png", "text",
	)), fileLimit)
	if err != nil || len(rig.Bodies) != 2 {
		t.Fatalf("%q, error %v", rig.Skipped, err)
	}
	return rig
}

// seen returns the surface of a body that a camera has in its middle.
func seen(b scene.Body, from, along r3.Vec) *scene.Surface {
	lens := scene.Lens{Position: from, Attitude: geom.Facing(along), Focal: 1, Width: 1, Height: 1}
	band := scene.Band{Rows: 1}
	scene.New([]scene.Body{b}).Seen(0, -100, nil).Draw(&lens, &band)
	return &band.Surfaces[band.Seen[0]]
}

func front(b scene.Body) *scene.Surface { return seen(b, r3.Vec{X: 0.2, Y: -3, Z: 0.2}, r3.Vec{Y: 1}) }

func TestAGLTFTextureIsEmbeddedOrInAURIOrInTheArchiveAndIsKeptOnce(t *testing.T) {
	dataURI := "data:image/png;base64," + base64.StdEncoding.EncodeToString([]byte(orangePNG))
	for _, image := range []string{`{"bufferView":1}`, `{"uri":"` + dataURI + `"}`, `{"uri":"maps/my%20wood.PNG"}`} {
		rig := rigOf(t, dressedGLB(textured, image))
		texture := front(rig.Bodies[0]).Material().Texture
		if rig.Skipped != nil || texture == nil || texture.At(0, 0, 0) != orange || front(rig.Bodies[1]).Material().Texture != texture {
			t.Errorf("%s: %q", image, rig.Skipped)
		}
	}
}

func TestAGLTFFaceHasItsNormalsAndPlacesAfterTheirTransforms(t *testing.T) {
	moved := strings.Replace(textured, `"index":0`, `"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,0],"scale":[2,3]}}`, 1)
	face := front(rigOf(t, dressedGLB(moved, `{"bufferView":1}`)).Bodies[0]).Face()
	if face.UV != [3][2]float32{{1, 0}, {3, 0}, {1, 3}} || face.Normals[2] != [3]float32{0, -math.Sqrt2 / 2, math.Sqrt2 / 2} {
		t.Errorf("%+v", face)
	}
}

func TestAGLTFMaterialsAmountsOfLightBecomeAScreensLevels(t *testing.T) {
	for material, want := range map[string]scene.Material{
		`{"pbrMetallicRoughness":{"baseColorFactor":[1,0.216,0,1],"roughnessFactor":0.25}}`: {Colour: orange, Gloss: 0.75},
		`{"pbrMetallicRoughness":{"baseColorFactor":[0,0,0,1]},"emissiveFactor":[0,0,1]}`:   {Colour: scene.Colour{0, 0, 255}, Glow: 1},
	} {
		got := *front(rigOf(t, dressedGLB(material, "")).Bodies[0]).Material()
		if got.Glow = geom.Round(got.Glow, 6); got != want {
			t.Errorf("%s gives %+v", material, got)
		}
	}
}

func TestAFaultOfAModelsLookIsANoticeAndAPlainColour(t *testing.T) {
	for notice, model := range map[string]string{
		`is missing: "gone.png"`:    dressedGLB(textured, `{"uri":"gone.png"}`),
		`is missing: "a"`:           dressedGLB(textured, ""),
		"is not a PNG, JPEG or BMP": dressedGLB(textured, `{"uri":"text.png"}`),
		`is damaged: "a"`:           dressedGLB(textured, `{"bufferView":-1}`),
		"damaged normals":           dressedGLB(`{"emissiveFactor":"red"}`, ""),
	} {
		rig := rigOf(t, model)
		if m := front(rig.Bodies[0]).Material(); len(rig.Skipped) != 1 || !strings.Contains(rig.Skipped[0], notice) || m.Texture != nil {
			t.Errorf("want %s, got %q and %+v", notice, rig.Skipped, m)
		}
	}
}

func TestAModelPastTheRigsLimitOfFacesKeepsItsShapeAlone(t *testing.T) {
	var notices []string
	l := newLooks(func(notice, _ string) { notices = append(notices, notice) })
	l.faces = scene.MaxFaces - 1
	for i := range 2 {
		pieces, err := parseGLB([]byte(dressedGLB("{}", "")), archive{budget: &budget{}}, l)
		if err != nil || len(notices) != i || (pieces[0].materials == nil) != (i == 1) {
			t.Errorf("model %d: %q, error %v", i+1, notices, err)
		}
	}
}

func TestA3DSFaceHasTheDiffuseColourOfItsGroup(t *testing.T) {
	mesh := func(y float32, groups string) string {
		return chunk(objectChunk, "name\x00"+chunk(meshChunk,
			chunk(vertexChunk, packed[uint16](3)+packed(0, y, 0, 1000, y, 0, 0, y, 2000))+
				chunk(faceChunk, packed[uint16](1, 0, 1, 2, 0)+groups)))
	}
	material := chunk(materialChunk, chunk(nameChunk, "paint\x00")+chunk(diffuseChunk, chunk(byteColourChunk, string(orange[:]))))
	painted := mesh(0, chunk(groupChunk, "paint\x00"+packed[uint16](2, 0, 9)))
	b := rigOf(t, chunk(mainChunk, chunk(editorChunk, mesh(500, "")+painted+material))).Bodies[0]
	back := seen(b, r3.Vec{X: 0.2, Y: 3, Z: 0.2}, r3.Vec{Y: -1})
	if front(b).Material().Colour != orange || !back.Material().Tinted {
		t.Errorf("the front is %+v, and the back %+v", front(b).Material(), back.Material())
	}
}

func TestAFixtureIsDarkWithTheLinesAndTheFlatColourOfAPlainCan(t *testing.T) {
	rig, _ := parse([]byte(zipped("GeneralSceneDescription.xml", sceneOf("<Fixture/>"))), fileLimit)
	b := rig.Bodies[0]
	side := seen(b, r3.Vec{Y: -3, Z: -0.3}, r3.Vec{Y: 1})
	if mean := side.Material().Texture.At(0, 0, 9); mean[0] > 60 || side.Material().Tinted || !side.Face().Smooth() {
		t.Errorf("its side is %v", mean)
	}
	if !slices.Equal(b.Mesh.Edges, scene.Cylinder().Edges) || b.Colour != (scene.Colour{240, 210, 130}) {
		t.Errorf("it is %v, with %d lines", b.Colour, len(b.Mesh.Edges))
	}
}

func TestModelsWithNoMaterialDifferByTheirLayer(t *testing.T) {
	const model = `<Geometry3D fileName="m"/>`
	layers := sceneOf(model + model + `</ChildList></Layer><Layer name="other"><ChildList>` + model)
	rig, _ := parse([]byte(zipped("GeneralSceneDescription.xml", layers, "m.3ds", studioModel)), fileLimit)
	tone := func(i int) scene.Colour { return front(rig.Bodies[i]).Material().Colour }
	if tone(0) != tone(1) || tone(1) == tone(2) || rig.Bodies[1].Colour != rig.Bodies[2].Colour {
		t.Errorf("the tones are %v, %v and %v", tone(0), tone(1), tone(2))
	}
}
