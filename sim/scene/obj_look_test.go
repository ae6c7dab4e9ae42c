package scene

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/spatial/r3"
)

const mappedTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

var (
	orange = Colour{255, 128, 0}
	blue   = Colour{0, 0, 255}
)

func pngOf(c Colour, side int) string {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{c[0], c[1], c[2], 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return file.String()
}

// claiming returns a PNG file whose header states a size that its pixels do not have.
func claiming(side uint32) string {
	file := []byte(pngOf(orange, 1))
	binary.BigEndian.PutUint32(file[16:], side)
	binary.BigEndian.PutUint32(file[20:], side)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

// modelAmong reads m.obj from a new folder of files.
func modelAmong(t *testing.T, contents map[string]string) Model {
	t.Helper()
	folder := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(folder, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(content), 0o600))
	}
	return must(ReadOBJ(filepath.Join(folder, "m.obj"), &TextureBudget{}))
}

func firstMaterial(b Body) Material {
	surface := Surface{Body: &Placed{Body: &b, Mesh: b.Mesh}}
	return *surface.Material()
}

func TestEachCornerKeepsItsNormalAndItsPlaceOnTheTexture(t *testing.T) {
	var text strings.Builder
	text.WriteString("mtllib m.mtl\no plain\n" + triangle + "o dressed\nusemtl a\n")
	for row := range 20 { // enough for the tree to change their order
		for _, p := range [][2]int{{0, 0}, {2, 1}, {4, 0}, {2, 4}} { // concave
			x, y := p[0]+5*(row*7%20), p[1]
			fmt.Fprintf(&text, "v %d %d 0\nvt %d %d\nvn %d %d 9\n", x, y, x, y, x, y)
		}
		// The second face has no area.
		text.WriteString("f -4/-4/-4 -3/-3/-3 -2/-2/-2 -1/-1/-1\nf -1/-1/-1 -1/-1/-1 -2/-2/-2\n")
	}
	model := modelAmong(t, map[string]string{
		"m.obj": text.String(), "m.mtl": "newmtl a\nmap_Kd -s 2 3 -o 0.5 0.25 0 a.png", "a.png": pngOf(orange, 2),
	})
	if m := firstMaterial(model.Bodies[0]); m != plainMaterial {
		t.Errorf("a face with no material has %+v", m)
	}
	mesh := model.Bodies[1].Mesh
	if len(mesh.faces) != 40 || model.Notices != nil {
		t.Fatalf("%d faces, and %q", len(mesh.faces), model.Notices)
	}
	for i, face := range mesh.faces {
		for k, vertex := range mesh.triangles[i] {
			p := mesh.vertices[vertex]
			n := r3.Unit(r3.Vec{X: p.X, Y: p.Y, Z: 9})
			if face.UV[k] != [2]float32{float32(2*p.X + 0.5), float32(0.75 - 3*p.Y)} {
				t.Fatalf("%v is at %v on the texture", p, face.UV[k])
			}
			if got := face.Normals[k]; math.Hypot(float64(got[0])-n.X, float64(got[1])-n.Y) > 1e-6 {
				t.Fatalf("%v has the normal %v", p, got)
			}
		}
	}
}

func TestATextureIsFoundHoweverItWasExported(t *testing.T) {
	const usual = "mtllib m.mtl\nusemtl a\n"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, c := range []struct{ obj, mtlName, mtl, image string }{
		{usual, "m.mtl", "newmtl a\nKd 0 0 0\nmap_Kd a.png", "a.png"},
		{usual, "m.mtl", "\ufeffNEWMTL a\r\n\tMAP_KD  Old Wood.PNG \r\n", "old wood.png"},
		{usual, "m.mtl", must(utf16.String("newmtl a\nmap_Kd März.png")), "März.png"},
		{usual, "m.mtl", "newmtl a\nmap_Kd M\xe4rz.png", "März.png"},
		{usual, "m.mtl", `newmtl a` + "\n" + `map_Kd .\Maps\\a.png`, "maps/a.png"},
		{usual, "m.mtl", `newmtl a` + "\n" + `map_Kd C:\Users\Jo Ann\maps\a.png`, "maps/a.png"},
		{usual, "m.mtl", `newmtl a` + "\n" + `map_Kd \\server\share\a.png`, "Textures/a.png"},
		{usual, "m.mtl", "newmtl a\nmap_Kd -bm 0,5 -clamp on -s 1 1 \"2 #1.png\"", "2 #1.png"},
		{"mtllib m.mtl\nusemtl a\u00a0b\n", "m.mtl", "newmtl a  b\nmap_Kd a.png", "a.png"},
		{usual, "m.mtl", "newmtl a # wood\nmap_Kd a.png # oak", "a.png"},
		{"mtllib .\\Sub\\My Set.MTL\nusemtl A\n", "sub/my set.mtl", "newmtl a\nmap_Kd ../a.png", "a.png"},
		{"mtllib e.mtl m.mtl # both\nusemtl M #2\n", "m.mtl", "newmtl M #1\nnewmtl M #2\nmap_Kd a.png", "a.png"},
	} {
		model := modelAmong(t, map[string]string{
			"m.obj": c.obj + mappedTriangle, "e.mtl": "", c.mtlName: c.mtl, c.image: pngOf(orange, 2),
		})
		m := firstMaterial(model.Bodies[0])
		if model.Notices != nil || m.Texture == nil || m.Texture.At(0, 0, 0) != orange ||
			m.Colour != (Colour{255, 255, 255}) {
			t.Errorf("%q: %+v, and %q", c.mtl, m, model.Notices)
		}
	}
}

func TestAMaterialHasItsColourGlossAndGlow(t *testing.T) {
	for statements, want := range map[string]Material{
		"Kd 1 0,5 0\nNs 250":                  {Colour: orange, Gloss: 0.5},
		"Kd 0\nNs 250\nKs 0 0 0":              {},
		"Kd 0 0 0\nKe 0 0 1\nNs 0":            {Colour: blue, Glow: 1},
		"Kd 0 0 1\nKe 1\nNs 0\nmap_Ke a.png":  {Colour: blue}, // it glows only in parts
		"Ns 9000":                             {Tinted: true, Gloss: 1},
		"Kd 0 0 1\nNs 0\nmap_Kd unneeded.png": {Colour: blue},
	} {
		model := modelAmong(t, map[string]string{
			"m.obj": "mtllib m.mtl\nusemtl a\n" + triangle, "m.mtl": "newmtl a\n" + statements,
		})
		if got := firstMaterial(model.Bodies[0]); got != want || model.Notices != nil {
			t.Errorf("%q gives %+v, and %q", statements, got, model.Notices)
		}
	}
}

func TestAFaultOfTheLookIsOneNoticeAndAPlainColour(t *testing.T) {
	const usual = "mtllib m.mtl\nusemtl a\n" + mappedTriangle
	for notice, c := range map[string]struct{ obj, mtl string }{
		`"gone.mtl" is missing`:          {"mtllib gone.mtl\nusemtl a\n" + mappedTriangle, ""},
		`"a.txt" is not named .mtl`:      {"mtllib a.txt\nusemtl a\n" + mappedTriangle, ""},
		`"a" is in no MTL file`:          {usual, "newmtl b"},
		`m.mtl:2: "red" is not a number`: {usual, "newmtl a\nKd red"},
		`"x\gone.png" is missing`:        {usual, "newmtl a\nmap_Kd x\\gone.png"},
		`"folder.png" is missing`:        {usual, "newmtl a\nmap_Kd folder.png"},
		`"a.txt" is not named .png`:      {usual, "newmtl a\nmap_Kd a.txt"},
		"is not a PNG, JPEG or BMP":      {usual, "newmtl a\nmap_Kd text.png"},
		"is a damaged image":             {usual, "newmtl a\nmap_Kd cut.png"},
		"limit of 8192 pixels a side":    {usual, "newmtl a\nmap_Kd wide.png"},
		"m.obj:5: a normal or a texture": {"v 0 0 0\nv 1 0 0\nv 0 1 0\nvn nan nan nan\nf 1//1 2//2 3//1", ""},
	} {
		model := modelAmong(t, map[string]string{
			"m.obj": c.obj, "m.mtl": c.mtl, "a.txt": pngOf(orange, 2), "text.png": "text", "folder.png/a": "",
			"cut.png": claiming(16), "wide.png": claiming(8193),
		})
		m := firstMaterial(model.Bodies[0])
		if len(model.Notices) != 1 || !strings.Contains(model.Notices[0], notice) || !m.Tinted || m.Texture != nil {
			t.Errorf("want %s, got %q and %+v", notice, model.Notices, m)
		}
	}
}

func TestAFaceIsSmoothOnlyIfANormalDiffersFromItsOwn(t *testing.T) {
	for normal, want := range map[string]bool{"0 0 1": false, "0 0 -2": false, "0 0.1 1": true} {
		b := must(objFrom("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nvn " + normal + "\nf 1//1 2//1 3//2"))[0]
		if got := b.Mesh.faces[0].Smooth(); got != want {
			t.Errorf("with %s it is smooth: %v", normal, got)
		}
	}
}

func TestAFileWithNoLookKeepsNoFaces(t *testing.T) {
	for _, content := range []string{triangle, mappedTriangle, "usemtl a\n" + triangle} {
		if b := must(objFrom(content))[0]; b.Mesh.faces != nil || b.Materials != nil {
			t.Errorf("%q keeps %v and %v", content, b.Mesh.faces, b.Materials)
		}
	}
}

func TestPastTheLimitOfTrianglesTheLookIsDroppedWithANotice(t *testing.T) {
	var look objLook
	look.addNormal([]string{"0", "0", "1"})
	for _, triangles := range []int{1, MaxFaces + 1} {
		look.addFace([]string{"1//1", "2//1", "3//1"}, [][3]int{{0, 1, 2}}, triangles, 1)
		library := newMaterialReader("m.obj", &TextureBudget{})
		_, maps := library.read(&look)
		dropped := look.finish(triangles, maps) == nil
		told := strings.Contains(fmt.Sprint(library.report()), "limit of 2000000 triangles")
		if past := triangles > MaxFaces; dropped != past || told != past {
			t.Errorf("at %d triangles: dropped %v, told %v", triangles, dropped, told)
		}
	}
}

func TestTheTexturesOfASceneShrinkAndThenAreRefusedBeforeDecoding(t *testing.T) {
	budget := TextureBudget{Bytes: maxTextureBytes/2 + 1}
	texture := must(budget.Decode([]byte(pngOf(orange, 600))))
	kept := int64(0)
	for _, level := range texture.levels {
		kept += 8 * int64(len(level.texels))
	}
	charged := budget.Bytes - maxTextureBytes/2 - 1
	width, _ := texture.Size()
	if width != thriftySide || charged < kept || charged > kept+8 || texture.At(0.9, 0.9, 0) != orange {
		t.Errorf("it is %d wide, keeps %d bytes and is charged %d", width, kept, charged)
	}
	for limit, spent := range map[string]TextureBudget{
		"512 MB": {Bytes: maxTextureBytes - 1}, "1000 million pixels": {decoded: maxTexturePixels - 1},
	} {
		if _, err := spent.Decode([]byte(claiming(64))); !strings.Contains(fmt.Sprint(err), limit) {
			t.Errorf("got %v, want %s", err, limit)
		}
	}
}

func TestAMeshWearsItsFilesMaterialsUnlessItsObjectNamesOne(t *testing.T) {
	model := modelAmong(t, map[string]string{
		"m.obj": "mtllib m.mtl\nusemtl a\n" + triangle, "m.mtl": "newmtl a\nKd 0 0 1",
	})
	objects := []Object{{Shape: "mesh", Chance: 1}, {Shape: "mesh", Chance: 1, Material: "metal"}}
	bodies := must(BuildFrom(objects, 1, func(string) ([]Body, error) { return model.Bodies, nil }))
	own, named := firstMaterial(bodies[0]), firstMaterial(bodies[1])
	if own.Colour != blue || named != materials["metal"][0] {
		t.Errorf("they wear %+v and %+v", own, named)
	}
}

func FuzzMTL(f *testing.F) {
	f.Add("newmtl a #1\nKd 1 0,5 0\nKe 2\nKs 0\nNs 96\nmap_Kd -s 2 2 1 -o 1 -clamp on \"a b.png\" # c\nmap_Ke a.png\n")
	f.Fuzz(func(t *testing.T, text string) {
		const most = 4
		parsed, _ := parseMTL("m.mtl", strings.NewReader(text), most)
		if len(parsed) > most {
			t.Fatal(len(parsed), "materials")
		}
		for _, m := range parsed {
			look := objLook{faces: []Face{{UV: [3][2]float32{{1, 2}}}}}
			drawn := m.material(nil)
			point := look.finish(1, []mtlMap{m.picture()})[0].UV[0]
			sum := float64(point[0]+point[1]) + drawn.Glow
			if math.IsNaN(sum-sum) || !(drawn.Gloss >= 0 && drawn.Gloss <= 1) {
				t.Fatalf("%+v at %v", drawn, point)
			}
		}
	})
}
