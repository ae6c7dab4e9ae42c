package mvr

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
)

func zipped(entries ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for entry := range slices.Chunk(entries, 2) {
		w, _ := archive.Create(entry[0])
		_, _ = w.Write([]byte(entry[1]))
	}
	_ = archive.Close()
	return file.String()
}

func packed[T any](values ...T) string {
	b, _ := binary.Append(nil, binary.LittleEndian, values)
	return string(b)
}

func chunk(id uint16, body string) string { return packed(id) + packed(uint32(6+len(body))) + body }

// Both models are a triangle with corners at the origin, a metre along X, and two metres up.
var (
	studioModel = chunk(mainChunk, chunk(editorChunk, chunk(objectChunk, "name\x00"+chunk(meshChunk,
		chunk(vertexChunk, packed[uint16](3)+packed[float32](0, 0, 0, 1000, 0, 0, 0, 0, 2000))+chunk(faceChunk,
			packed[uint16](1, 0, 1, 2, 0))))))
	document = `{"scenes":[{"nodes":[0]}],"nodes":[{"children":[1],"scale":[1,2,1]},{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3},{"bufferView":0,"byteOffset":36,"componentType":5121,"count":3}],"bufferViews":[{}]}`
	glbModel = "glTF" + packed[uint32](2, 0, uint32(len(document))) + "JSON" + document +
		packed[uint32](39) + "BIN\x00" + packed[float32](0, 0, 0, 1, 0, 0, 0, 1, 0) + "\x00\x01\x02"
)

const spot = `<GDTF><FixtureType><Geometries><Geometry Name="Base"><Axis Name="Head" Position="{1,0,0,0}{0,1,0,0}{0,0,1,-0.4}{0,0,0,1}"/></Geometry></Geometries>
<DMXModes><DMXMode Name="Other"/><DMXMode Name="Wide"><DMXChannels>
<DMXChannel Offset="3,4"><LogicalChannel Attribute="Pan"><ChannelFunction PhysicalFrom="270" PhysicalTo="-270"/></LogicalChannel></DMXChannel>
<DMXChannel Offset="5" Geometry="Head"><LogicalChannel Attribute="Tilt"><ChannelFunction PhysicalFrom="-120" PhysicalTo="120"/></LogicalChannel></DMXChannel>
<DMXChannel Offset="1,2"><LogicalChannel Attribute="Dimmer"/></DMXChannel>
<DMXChannel Offset="6" Highlight="None"><LogicalChannel Attribute="Shutter1"><ChannelFunction Default="8192/2"/></LogicalChannel></DMXChannel>
</DMXChannels></DMXMode></DMXModes></FixtureType></GDTF>`

const description = `<?xml version="1.0" encoding="UTF-8"?><GeneralSceneDescription><Scene>
<AUXData><Symdef uuid="S"><ChildList><Geometry3D fileName="Model"/></ChildList></Symdef><Symdef uuid="loop"><ChildList><Symbol symdef="loop"/></ChildList></Symdef></AUXData>
<Layers><Layer name="Rig"><Matrix>{1,0,0}{0,1,0}{0,0,1}{0,0,1000}</Matrix><ChildList>
<GroupObject><Matrix>{0,1,0}{-1,0,0}{0,0,1}{5000,0,0}</Matrix><ChildList>
  <Truss name="T"><Matrix>{1,0,0}{0,1,0}{0,0,1}{2000,0,0}</Matrix><Geometries><Symbol symdef="s"/></Geometries></Truss>
  <SceneObject name="T"><Geometries><Geometry3D fileName="models\\MODEL2.glb"/><Geometry3D fileName="gone.glb"/><Symbol symdef="loop"/></Geometries></SceneObject>
</ChildList></GroupObject>
<Fixture name="Spot & wash"><Matrix>{1,0,0}{0,-1,0}{0,0,-1}{0,3000,0}</Matrix><GDTFSpec>Maker@Spot</GDTFSpec><GDTFMode>Wide</GDTFMode>
  <FixtureID>7</FixtureID><Addresses><Address break="0">1045</Address></Addresses></Fixture>
</ChildList></Layer></Layers></Scene></GeneralSceneDescription>`

func sample(description, glb, studio, gdtf string) []byte {
	return []byte(zipped("GeneralSceneDescription.xml", description, "Model.3ds",
		studio, "model2.glb", glb, "Maker@Spot.gdtf", zipped("description.xml", gdtf)))
}

func TestNestedMatricesSymbolsAndBothModelsLandWhereTheFileSays(t *testing.T) {
	rig, err := parse(sample(description, glbModel, studioModel, spot), fileLimit)
	if err != nil || len(rig.Bodies) != 3 {
		t.Fatalf("%d bodies, error %v", len(rig.Bodies), err)
	}
	for i, want := range [][]r3.Vec{
		{{X: 5, Y: 2, Z: 1}, {X: 5, Y: 3, Z: 1}, {X: 5, Y: 2, Z: 3}}, {{X: 5, Z: 1}, {X: 5, Y: 1, Z: 1}, {X: 5, Z: 3}},
	} {
		if got, _ := rig.Bodies[i].Buffers(0); !slices.Equal(got, want) {
			t.Errorf("%s is at %v", rig.Bodies[i].Name, got)
		}
	}
	if skipped := strings.Join(rig.Skipped, " "); rig.Bodies[1].Name != "T #2" ||
		!strings.Contains(skipped, `missing: "gone.glb".`) || !strings.Contains(skipped, "nesting") {
		t.Errorf("%s; %s", rig.Bodies[1].Name, skipped)
	}
}

func TestAGLTFModelHasItsBufferBesideItOrWithinIt(t *testing.T) {
	buffer := packed[float32](0, 0, 0, 1, 0, 0, 0, 1, 0) + "\x00\x01\x02"
	for _, uri := range []string{"my%20model.bin", "data:;base64," + base64.StdEncoding.EncodeToString([]byte(buffer))} {
		model := strings.Replace(document, `"bufferViews":[{}]`, `"bufferViews":[{"buffer":1}],"buffers":[{},{"uri":"`+uri+`"}]`, 1)
		rig, err := parse([]byte(zipped("GeneralSceneDescription.xml", sceneOf(`<Geometry3D fileName="m"/>`),
			"m.gltf", model, "my model.bin", buffer)), fileLimit)
		if err != nil || len(rig.Bodies) != 1 {
			t.Fatalf("%s: %v, error %v", uri, rig.Skipped, err)
		}
		if got, _ := rig.Bodies[0].Buffers(0); !slices.Equal(got, []r3.Vec{{}, {X: 1}, {Z: 2}}) {
			t.Errorf("%s: the corners are %v", uri, got)
		}
	}
}

func TestAFixtureIsAHeadWithItsAddressAndChannels(t *testing.T) {
	rig, _ := parse(sample(description, glbModel, studioModel, spot), fileLimit)
	if h := rig.Heads[0]; h.Name != "7 Spot & wash" || h.Universe != 3 || h.Address != 21 ||
		h.Position != (geom.XYZ{0, 3, 1.4}) || h.Mounting[0]*h.Mounting[0] != 180*180 ||
		h.PanChannels != [2]int{3, 4} || h.Pan[0] != 270 || h.TiltChannels != [2]int{5} ||
		!slices.Equal(h.Levels, []dmx.Level{{Channel: 1, Value: 255}, {Channel: 6, Value: 32}}) {
		t.Errorf("%+v", h)
	}
}

func TestWhatUnpacksOrMultipliesPastTheLimitIsRefused(t *testing.T) {
	if _, err := parse(sample(description, strings.Repeat(" ", 1<<20), studioModel, spot), 1<<19); !errors.Is(err, errTooLarge) {
		t.Errorf("a large model gives %v", err)
	}
	if _, err := parse(sample(strings.Replace(description, `<Symbol symdef="loop"/>`,
		`<Symbol symdef="loop"/><Symbol symdef="loop"/>`, 1), "", "", ""), fileLimit); !errors.Is(err, errTooLarge) {
		t.Errorf("symbols that double give %v", err)
	}
}

func FuzzRig(f *testing.F) {
	f.Add(description, glbModel, studioModel, spot)
	f.Add(description, dressedGLB(textured, `{"bufferView":1}`), studioModel, spot)
	f.Fuzz(func(t *testing.T, description, glb, studio, gdtf string) {
		rig, _ := parse(sample(description, glb, studio, gdtf), 1<<22)
		for _, b := range rig.Bodies {
			if vertices, _ := b.Buffers(0); strings.ContainsAny(fmt.Sprint(vertices), "NI") {
				t.Fatal(vertices)
			}
		}
	})
}
