package scene

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

func setFrom(t *testing.T, content string) (Set, error) {
	path := filepath.Join(t.TempDir(), "s.toml")
	must(0, os.WriteFile(path, []byte(content), 0o600))
	return LoadSet(path)
}

func sceneFrom(t *testing.T, objects string) *Scene {
	return must(must(setFrom(t, "objects = ["+objects+"]")).Build(1))
}

func namesOf(bodies []Body) string {
	var names []string
	for _, b := range bodies {
		names = append(names, b.Name)
	}
	return strings.Join(names, ",")
}

func TestASceneOfFormat2OpensWhole(t *testing.T) {
	set := must(LoadSet("../../testdata/scene-v2.toml"))
	s := must(set.Build(1))
	around := s.Surroundings()
	grass := materials["grass"][0].Texture
	spot := s.Scenery[1]
	for what, whole := range map[string]bool{
		"bodies":    namesOf(s.Bodies) == "deck,post 1,post 2,duo 1,duo 2",
		"scenery":   namesOf(s.Scenery) == "backdrop,spot,kit,kit player,fans 1,fans 2,fans 3,oak 1,oak 2",
		"air":       around.Hour == 20 && around.Fog == 300 && around.Haze == 0.7 && around.Fill == 0.05,
		"floor":     around.Floor.Texture == grass && around.Floor.Colour == Colour{0x50, 0x70, 0x38},
		"materials": s.Bodies[0].Materials[0] == materials["wood"][0] && s.Bodies[1].Materials == nil,
		"copies":    s.Bodies[2].Place.Origin == r3.Vec{X: 6, Y: 1, Z: 3},
		"props":     slices.Equal(set.Objects[3].Holding, []Prop{"guitar", "microphone"}),
		"light":     *spot.Light == Light{Intensity: 2, Angle: geom.Radians(30)} && spot.Motion != nil,
	} {
		if !whole {
			t.Errorf("the %s of %+v", what, set)
		}
	}
}

func TestSceneryChangesNothingThatIsSolid(t *testing.T) {
	const (
		goods   = `{ shape = "stack", count = [3, 3, 3], chance = 0.5 },`
		walkers = `{ shape = "people", count = 2, waypoints = [[0, 0, 0], [3, 0, 0]] },`
		scenery = `{ shape = "light" }, { shape = "crowd" }, { shape = "pick", scenery = true, choices = [{}] },`
	)
	bare := sceneFrom(t, goods+walkers)
	dressed := sceneFrom(t, scenery+goods+scenery+walkers)
	if fingerprintOf(bare) != fingerprintOf(dressed) || len(dressed.Scenery) != 6 {
		t.Errorf("%s became %s, with %s", namesOf(bare.Bodies), namesOf(dressed.Bodies), namesOf(dressed.Scenery))
	}
}

func TestAMistakeInALookNamesItsLineAndKey(t *testing.T) {
	for content, want := range map[string]string{
		"[[objects]]\nmaterial = 'gold'":                        "objects.1.material",
		"[[objects]]\ncopies = 3":                               "objects.1.copies: need a step",
		"[[objects]]\ncopies = -1":                              "objects.1.copies",
		"[[objects]]\nstep = [nan, 0, 0]":                       "objects.1.step",
		"[[objects]]\nchoices = [{copies = 2, step = [1,0,0]}]": "objects.1.choices",
		"[[objects]]\nholding = ['tuba']":                       "objects.1.holding",
		"[[objects]]\nangle = 0.1":                              "objects.1.angle",
		"[[objects]]\nintensity = -1":                           "objects.1.intensity",
		"[[objects]]\nsweep = 100":                              "objects.1.sweep",
		"[[objects]]\naim = [0, 0, 0]":                          "objects.1.aim",
		"[surroundings]\nhour = 25":                             "surroundings.hour",
		"[surroundings]\nfog = 0.3":                             "surroundings.fog",
		"[surroundings]\nhaze = nan":                            "surroundings.haze",
		"[surroundings]\nfill = -1":                             "surroundings.fill",
		"[surroundings]\nfloor = 'lava'":                        "surroundings.floor",
	} {
		if _, err := setFrom(t, content); !strings.Contains(fmt.Sprint(err), "s.toml:2: "+want) {
			t.Errorf("%q gives %v", content, err)
		}
	}
}

func TestALightShinesAtItsAimAndSweepsRoundIt(t *testing.T) {
	position := r3.Vec{X: -3, Y: 2, Z: 8}
	for _, aim := range []r3.Vec{{X: 1, Y: -4}, {X: -3, Y: 2}, {X: -3, Y: 2, Z: 20}, {X: 9, Y: 2, Z: 8}} {
		for _, sweep := range []float64{0, 20} {
			light := Object{Shape: "light", Chance: 1, Position: geom.XYZOf(position), Sweep: sweep}
			light.Aim = new(geom.XYZOf(aim))
			b := must(Build([]Object{light}, 1))[0]
			widest := 0.0
			for seconds := 0.0; seconds < 13; seconds += 0.05 {
				cosine := r3.Cos(r3.Scale(-1, b.At(seconds).Z), r3.Sub(aim, position))
				widest = max(widest, geom.Degrees(math.Acos(min(cosine, 1))))
			}
			if !(math.Abs(widest-sweep) < 0.1) {
				t.Errorf("aimed at %v with a sweep of %v°, it strays by %v°", aim, sweep, widest)
			}
		}
	}
}

func TestATextureIsPaintedOnceAndOnlyWhenItIsSeen(t *testing.T) {
	texels := 0
	texture := painted(4, func(_, _ float64) tint {
		texels++
		return tint{1, 0, 0}
	})
	if texels != 0 {
		t.Error("it was painted at once")
	}
	colour := texture.At(0.3, 0.3, 0)
	if width, _ := texture.Size(); colour != (Colour{255, 0, 0}) || width != 4 || texels != 16 {
		t.Errorf("%v, %d wide, from %d texels", colour, width, texels)
	}
}

func TestTheSidesOfACylinderAreSmoothAndItsEndsFlat(t *testing.T) {
	m := Cylinder()
	for i, triangle := range m.triangles {
		isEnd := math.Abs(r3.Unit(m.normal(triangle)).Z) > 0.5
		if m.faces[i].Smooth() == isEnd {
			t.Fatalf("triangle %d has %v", i, m.faces[i])
		}
		if corner := m.vertices[triangle[0]]; !isEnd && math.Abs(float64(m.faces[i].Normals[0][0])-2*corner.X) > 1e-6 {
			t.Fatalf("at %v the normal is %v", corner, m.faces[i].Normals[0])
		}
	}
}

// sculptures returns one of each kind of mesh that a sculptor makes.
func sculptures() map[string]*Mesh {
	all := map[string]*Mesh{
		"head": lampHead(), "shade": lampShade(), "bulb": bulb(), "kit": kit(), "tree": broadleaf(),
		"drummer": drumming[7](), "turning": figure(style{longHair: true}, turnStride(3, 0.4).posture()),
	}
	for i := range cheers {
		all[fmt.Sprint("cheer ", i)] = cheering()[i][2]
	}
	for i, prop := range props() {
		all[string(prop)] = figure(style{prop: prop}, walkStride(2, 0.8, 0.13*float64(i)).posture())
	}
	return all
}

// Cameras skip the backs of triangles and rays do not, so a back that showed would set them at odds.
func TestNoSculptureShowsTheBackOfATriangle(t *testing.T) {
	for name, m := range sculptures() {
		bounds := block(m.tree[0].Center(), r3.Scale(0.5, m.tree[0].Size()))
		backs := 0
		for i := range 4000 {
			anywhere := func(k int) r3.Vec {
				return r3.Vec{X: scatter(i, k, 0), Y: scatter(i, k, 1), Z: scatter(i, k, 2)}
			}
			through := bounds.Point(anywhere(0))
			along := r3.Unit(anywhere(1))
			var r ray
			r.set(geom.Along(through, along, -10), along)
			if normal, hit := m.cast(&r, new(20.0)); hit && r3.Dot(normal, along) > 0 {
				backs++
			}
		}
		if backs > 0 {
			t.Errorf("%s: %d rays meet a back", name, backs)
		}
		for _, face := range m.faces {
			if strings.Contains(fmt.Sprint(face.Normals), "NaN") {
				t.Fatalf("%s has the normals %v", name, face.Normals)
			}
		}
	}
}

func TestACrowdIsQuickToDrawAndKeepsToItsPlace(t *testing.T) {
	s := sceneFrom(t, `{ shape = "crowd", position = [0, -6, 0], size = [10, 4, 1.7], count = [12, 5] }`)
	meshes := map[*Mesh]bool{}
	for _, b := range s.Scenery {
		feet := b.At(3.3).Origin
		if math.Abs(feet.X) > 5 || math.Abs(feet.Y+6) > 2 || feet != b.Place.Origin || b.Place.X.Y < 1 {
			t.Errorf("%s is at %v", b.Name, b.At(3.3))
		}
		if b.At(0) == b.At(0.1) || len(b.Pose(3.3).vertices) > fewVertices {
			t.Errorf("%s stands still, or has %d vertices", b.Name, len(b.Pose(3.3).vertices))
		}
		meshes[b.Pose(3.3)] = true
	}
	if len(s.Scenery) != 60 || len(meshes) < 5 || len(meshes) > 30 {
		t.Errorf("%d people have %d meshes", len(s.Scenery), len(meshes))
	}
}
