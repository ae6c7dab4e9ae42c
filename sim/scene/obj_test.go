package scene

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"

func objFrom(content string) ([]Body, error) {
	model, err := parseOBJ("m.obj", strings.NewReader(content), &TextureBudget{})
	return model.Bodies, err
}

func area(m *Mesh) (sum float64) {
	for _, t := range m.triangles {
		sum += geom.Length(m.normal(t)) / 2
	}
	return sum
}

func TestTheOpeningOfAConcaveFaceStaysOpen(t *testing.T) {
	arch := New(must(LoadOBJ("../../testdata/concave.obj")))
	for x, want := range map[float64]float64{0: math.Inf(1), -3.9: math.Inf(1), 3.9: math.Inf(1), -5: 5, 5: 5} {
		if _, got := arch.At(0, 0, nil).Cast(r3.Vec{X: x, Z: 3}, r3.Vec{Y: 1}, 20); got != want {
			t.Errorf("at X %v the ray runs %v m, want %v", x, got, want)
		}
	}
}

func TestAFaceOfAnyShapeKeepsItsArea(t *testing.T) {
	shapes := map[string][][2]float64{
		"dart":             {{0, 0}, {2, 1}, {4, 0}, {2, 4}},
		"hole":             {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}},
		"corners in line":  {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
		"a repeated point": {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for count := 4; count < 40; count++ {
		name := fmt.Sprint("star of ", count)
		for i := range count {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			radius := 0.1 + 5*random.Float64()
			shapes[name] = append(shapes[name], [2]float64{radius * cos, radius * sin})
		}
	}
	for name, points := range shapes {
		for start := range 2 * len(points) { // from each corner, and both ways round
			turn := geom.FromEuler(float64(start%3), float64(start%5), 0)
			var text, face strings.Builder
			want := 0.0
			slices.Reverse(points)
			for i, p := range points {
				next := points[(i+1)%len(points)]
				want += (p[0]*next[1] - p[1]*next[0]) / 2
				v := turn.Apply(r3.Vec{X: p[0], Y: p[1]})
				fmt.Fprintln(&text, "v", v.X, v.Y, v.Z)
				fmt.Fprint(&face, " ", 1+(i+start/2)%len(points))
			}
			got := area(must(objFrom(text.String() + "f" + face.String()))[0].Mesh)
			if math.Abs(got-math.Abs(want)) > 1e-6 {
				t.Fatalf("%s from %d: the area is %v, want %v", name, start, got, math.Abs(want))
			}
		}
	}
}

func TestAMeshReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("o März\n" + triangle))
	for content, name := range map[string]string{
		"# M\xe4rz\nmtllib B\xfchne.mtl\ng \xe4\n" + triangle: "m",
		"o B\xfchne\n" + triangle:                             "B\ufffdhne",
		"mtllib C:\\maps\\\no back\\\n" + triangle:            `back\`,
		"\ufeff" + strings.ReplaceAll(triangle, "\n", "\r\n"): "m",
		strings.ReplaceAll(triangle, "\n", "\r"):              "m",
		utf16:                                                 "März",
	} {
		if bodies, err := objFrom(content); err != nil || bodies[0].Name != name || area(bodies[0].Mesh) != 0.5 {
			t.Errorf("%q: got %v, %v", content, bodies, err)
		}
	}
	if _, err := LoadOBJ("../../testdata/ansi-comment.obj"); err != nil {
		t.Error(err)
	}
}

func TestAnExportReadsBackWhateverTheNames(t *testing.T) {
	for name, want := range map[string]string{
		`back\`: "back_", `a \ `: "a _", "#1": "_1", "a\nv 1": "a v 1", "a\x00": "a_",
	} {
		var file strings.Builder
		body := Body{Name: name, Mesh: Cube(), Place: Scaling(1)}
		must(0, New([]Body{body, body}).WriteOBJ(&file))
		again, err := objFrom(file.String())
		if err != nil || len(again) != 2 || again[1].Name != want || area(again[1].Mesh) != 6 {
			t.Errorf("%q: got %v, %v", name, again, err)
		}
	}
}

func TestObjectsPastTheLimitJoinTheLastBody(t *testing.T) {
	bodies := must(objFrom(strings.Repeat("o chair\n"+triangle, maxBodies+5)))
	last := bodies[len(bodies)-1]
	if len(bodies) != maxBodies || last.Name != "chair and 5 more" || area(last.Mesh) != 3 {
		t.Errorf("%d bodies, and the last is %q of %v m²", len(bodies), last.Name, area(last.Mesh))
	}
}

func TestAMeshPastALimitIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"\n#" + strings.Repeat("x", maxStatement):                    "m.obj:2: the line is longer",
		triangle + "f" + strings.Repeat(" 1 2 \\\n", maxStatement/4): "the line is longer",

		triangle + "f" + strings.Repeat(" 1", 100000): "m.obj:5: its concave faces have too many corners",

		"Kaydara FBX Binary\x00": "m.obj:1: this is not text",
	} {
		if _, err := objFrom(content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// hills returns a square of ground with two triangles to each square metre.
func hills(size int) string {
	var text strings.Builder
	for i := range size * size {
		fmt.Fprintf(&text, "v %.6f %.6f %.6f\n", float64(i%size), float64(i/size), 2+math.Sin(float64(i)))
		if i%size > 0 && i > size {
			fmt.Fprintln(&text, "f", i-size, i-size+1, i+1)
			fmt.Fprintln(&text, "f", i-size, i+1, i)
		}
	}
	return text.String()
}

func TestALargeMeshIsSmallAndEveryTriangleIsFound(t *testing.T) {
	const size = 330
	// A far triangle puts the ground in one cell of the curve.
	content := hills(size) + "v 1e6 0 0\nv 1e6 1 0\nv 1e6 0 1\nf -1 -2 -3\n"
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	s := New(must(objFrom(content)))
	runtime.GC()
	runtime.ReadMemStats(&after)
	if kept := int(after.HeapAlloc) - int(before.HeapAlloc); kept > 2*len(content) {
		t.Errorf("it keeps %d bytes for %d", kept, len(content))
	}
	for i := range size * (size - 1) {
		if i%size == size-1 { // on the rim
			continue
		}
		above := r3.Vec{X: float64(i % size), Y: float64(i / size), Z: 9}
		if got, want := s.Ground(above, 0), 2+math.Sin(float64(i)); math.Abs(got-want) > 1e-5 {
			t.Fatalf("under %v the ground is at %v, want %v", above, got, want)
		}
	}
}

func TestBodiesAddedOneByOneAreAllFoundAndChangeNoEarlierScene(t *testing.T) {
	crate := func(name string, x float64) Body {
		return Body{Name: name, Mesh: Cube(), Place: block(r3.Vec{X: x, Z: 1}, r3.Vec{X: 1, Y: 1, Z: 1})}
	}
	scenes := []*Scene{{}}
	for i := range 100 {
		scenes = append(scenes, scenes[i].With(crate(fmt.Sprint(i), float64(2*i))))
		scenes[i].With(crate("a branch", float64(2*i)))
	}
	for count, s := range scenes {
		for i := range 100 {
			above := r3.Vec{X: float64(2 * i), Z: 5}
			hit, _ := s.At(0, 0, nil).Cast(above, r3.Vec{Z: -1}, 9)
			there := i < count
			if (hit.Body != nil) != there || (s.Ground(above, 0) == 1.5) != there ||
				(s.Clearance(above, 9) == 3.5) != there {
				t.Fatalf("scene %d is wrong about body %d", count, i)
			}
			if there && s.Name(hit.Body.Index) != fmt.Sprint(i) {
				t.Fatalf("scene %d calls body %d %q", count, i, s.Name(hit.Body.Index))
			}
		}
	}
}
