package scene

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtinScene(name string, seed int64) *Scene {
	return New(must(Build(must(LoadSet(name)).Objects, seed)))
}

func listed(s *Scene, seconds float64) string {
	var all strings.Builder
	for i := range s.Bodies {
		fmt.Fprintln(&all, s.Bodies[i].Name, s.Bodies[i].At(seconds))
	}
	return all.String()
}

func TestTheWorldMovesAndDependsOnlyOnTheSeed(t *testing.T) {
	one := listed(builtinScene("warehouse", 1), 30)
	if one != listed(builtinScene("warehouse", 1), 30) || one == listed(builtinScene("warehouse", 2), 30) {
		t.Error("the seed must decide it")
	}
	moved := map[string]bool{}
	for _, b := range builtinScene("warehouse", 1).Bodies {
		for seconds := 0.0; b.Motion != nil && seconds < 600; seconds += 0.37 {
			place := b.At(seconds)
			box := place.bounds(b.Mesh.tree[0].Box)
			if gap(box.Min, &b.swept)+gap(box.Max, &b.swept) > 1e-9 {
				t.Fatalf("at %v s %s is at %v, outside %v", seconds, b.Name, box, b.swept)
			}
			kind, _, _ := strings.Cut(b.Name, " ")
			moved[kind] = moved[kind] || place != b.Place
		}
	}
	if !moved["picker"] || !moved["office"] || !moved["belt"] || !moved["robot"] {
		t.Errorf("moved: %v", moved)
	}
}

func TestAnExportedSceneLooksTheSameToRays(t *testing.T) {
	for _, name := range Builtin()[1:] {
		var file strings.Builder
		s := builtinScene(name, 1)
		must(0, s.WriteOBJ(&file))
		was := s.At(0, 0, nil)
		again := New(must(objFrom(file.String()))).At(0, 0, nil)
		for i := range 3000 {
			from := r3.Vec{X: 0.3, Y: -1, Z: 4}
			along := geom.FromEuler(0, math.Sin(float64(i)), 2.4*float64(i)).Apply(r3.Vec{X: 1})
			a, first := was.Cast(from, along, 100)
			b, second := again.Cast(from, along, 100)
			if math.Abs(first-second) > 0.002 || a.Body != nil && a.Body.Name != b.Body.Name {
				t.Fatalf("%s: ray %d runs %v and %v", name, i, first, second)
			}
		}
	}
}

func TestAFanFindsWhatSingleRaysFind(t *testing.T) {
	var fan Fan
	for _, name := range Builtin() {
		in, from := builtinScene(name, 1).At(7, 0, nil), r3.Vec{X: 0.3, Y: -1, Z: 3}
		for i := range 300 {
			turn := geom.FromEuler(float64(i%3), math.Sin(float64(i/2)), math.Pi/4*float64(i))
			fan.Aim(in, from, turn.Apply(r3.Vec{X: 1}), turn.Apply(r3.Vec{Y: 1}), 18)
			for up := -90.0; up <= 90; up += 10 {
				along := turn.Mul(geom.FromEuler(0, geom.Radians(up), 0)).Apply(r3.Vec{X: 1})
				_, want := in.Cast(from, along, 18)
				if _, got := fan.Cast(along); got != want {
					t.Fatalf("%s: along %v the fan gives %v and a ray %v", name, along, got, want)
				}
			}
		}
	}
}

func TestOnlyCreasesAndRimsAreFeatureEdges(t *testing.T) {
	square := must(objFrom("v 0 0 0\nv 1,5 0 0\nv 1,5 1 0\nv 0 1 0 # last\nvn 0 0 1\nf -4//1 -3//1 3/1 4\n"))
	if len(Cube().Edges) != 12 || len(square[0].Mesh.Edges) != 4 {
		t.Errorf("%d and %d edges", len(Cube().Edges), len(square[0].Mesh.Edges))
	}
}

func TestABackslashContinuesALineOfAMesh(t *testing.T) {
	bodies := must(objFrom("v 0 0 \\\n 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 \\\r\n3\\\n4"))
	if triangles := bodies[0].Mesh.triangles; len(triangles) != 2 {
		t.Errorf("got %v", triangles)
	}
}

func TestASceneOfFormat1OpensWhole(t *testing.T) {
	set := must(LoadSet("../../testdata/scene-v1.toml"))
	s := New(must(Build(set.Objects, 1)))
	var names []string
	for _, b := range s.Bodies {
		names = append(names, b.Name)
	}
	const want = "deck,pillar,front truss,start,set/low ramp,set/high ramp,crew 1,crew 2," +
		"cases 1,cases 2,cases 3,cases 4," +
		"prop drum,stage door,belt,belt load 1,robot,robot upper,robot lower"
	if got := strings.Join(names, ","); got != want {
		t.Fatalf("got %s", got)
	}
	deck, ramp := s.Bodies[0], s.Bodies[4]
	if set.Stage != (geom.XYZ{24, 16, 10}) || deck.Colour != (Colour{0x50, 0x58, 0x66}) ||
		deck.Tags[1] != "set" || s.Gates[0].Gate.Z != 2.5 ||
		geom.Length(r3.Sub(deck.Place.Point(r3.Vec{X: 0.5}), r3.Vec{Y: 7, Z: 0.5})) > 1e-9 ||
		ramp.Place.Point(r3.Vec{X: 1}) != (r3.Vec{X: 8, Y: -3}) ||
		set.Objects[5].Speed != 0.9 || set.Objects[8].Chance != 0.5 {
		t.Errorf("got %+v", set)
	}
}

func TestAMistakeInAMeshNamesItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"v 0 0 0\nf 1 2 3": `m.obj:2: "2" is not one of the 1`, "\nv 1 nan 2": "m.obj:2: ",
		"v 1 2": "m.obj:1: a vertex", "": "m.obj: has no faces",
	} {
		if _, err := objFrom(content); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// look fails if a scene gives a depth that is no number.
func look(t *testing.T, bodies []Body) {
	band := Band{Rows: 8}
	New(bodies).Seen(3, 0, nil).Draw(&Lens{r3.Vec{X: -5, Z: 1}, geom.Identity(), 4, 8, 8}, &band)
	if strings.ContainsAny(fmt.Sprint(band.Nearness), "NI") {
		t.Fatal(band.Nearness)
	}
}

func FuzzOBJ(f *testing.F) {
	f.Add("o a\nv 0 0 0\nv 0 1 0\nv 0 0 2\nf 1 2 -1\n")
	f.Fuzz(func(t *testing.T, content string) {
		bodies, _ := objFrom(content)
		look(t, bodies)
	})
}

func FuzzObjects(f *testing.F) {
	for _, shape := range shapes() {
		f.Add(fmt.Sprintf("[[objects]]\nshape = %q\ncount = [2, 2]\nsize = [1, 2, 3]\n"+
			"waypoints = [[0, 0, 0], [1, 0, 0]]\nchoices = [{}]", shape))
	}
	f.Fuzz(func(t *testing.T, content string) {
		var set Set
		if files.DecodeTOML(files.Text{Content: content}, version,
			&set) == nil && CheckObjects("", set.Objects) == nil && Files(set.Objects) == nil {
			bodies, _ := Build(set.Objects, 1)
			look(t, bodies)
		}
	})
}
