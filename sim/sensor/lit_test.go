package sensor

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/scene"
)

var (
	white = scene.Colour{255, 255, 255}
	night = scene.Surroundings{Hour: 0, Floor: scene.Material{Colour: scene.Colour{128, 128, 128}}}
	noon  = scene.Surroundings{Hour: 12, Floor: night.Floor}
)

// staged returns a moment of some bodies, with its drone far away.
func staged(surroundings scene.Surroundings, bodies ...scene.Body) *Moment {
	w := world()
	w.SetScene(scene.New(bodies).In(surroundings))
	m := now(w)
	m.Drones[0].Position = r3.Vec{X: 5000, Z: 5}
	return m
}

func box(middle, size r3.Vec) scene.Body {
	return scene.Body{Mesh: scene.Cube(), Place: scene.Placing(middle, geom.Identity(), size), Colour: white}
}

// spot returns a light that hangs at a point and shines straight down.
func spot(at r3.Vec, degrees float64) scene.Body {
	b := box(at, r3.Vec{X: 0.01, Y: 0.01, Z: 0.01})
	b.Scenery = true
	b.Light = &scene.Light{Intensity: 1, Angle: geom.Radians(degrees)}
	return b
}

func looking(from, at r3.Vec) scene.Lens {
	return scene.Lens{Position: from, Attitude: geom.Facing(r3.Sub(at, from)), Focal: 300, Width: 320, Height: 240}
}

func film(m *Moment, lens scene.Lens) *Picture {
	var p Picture
	m.Film(Framing{Lens: lens}, &p)
	return &p
}

// shown returns the colour in which a point shows.
func shown(p *Picture, point r3.Vec) color.RGBA {
	projection := p.Projection()
	at := projection.Point(point)
	return p.Colour.RGBAAt(int(math.Round(at.Y/at.X)), int(math.Round(at.Z/at.X)))
}

func level(p *Picture, point r3.Vec) int { return int(shown(p, point).G) }

func TestTheSunsShadowEndsWhereItsRayPassesTheEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		day := noon
		day.Hour = rapid.Float64Range(9, 15).Draw(t, "hour")
		height := rapid.Float64Range(2, 4).Draw(t, "height")
		roof := box(r3.Vec{Z: height}, r3.Vec{X: 2, Y: 2, Z: 0.01})
		if rapid.Bool().Draw(t, "moving") {
			place := roof.Place
			roof.Motion = func(float64) scene.Transform { return place }
		}
		sin, cos := math.Sincos((day.Hour - 6) * math.Pi / 12)
		toSun := r3.Vec{X: cos, Y: -sin * math.Cos(geom.Radians(58)), Z: sin * math.Sin(geom.Radians(58))}
		edge := geom.Along(r3.Vec{X: 1, Z: height}, toSun, -height/toSun.Z)

		p := film(staged(day, roof), looking(r3.Add(edge, r3.Vec{Y: -1, Z: 1.5}), edge))
		inside, outside := level(p, r3.Add(edge, r3.Vec{X: -0.08})), level(p, r3.Add(edge, r3.Vec{X: 0.08}))
		if inside > outside-40 {
			t.Fatalf("8 cm inside the shadow's edge is %d, and 8 cm outside is %d", inside, outside)
		}
	})
}

func TestASpotLightsItsConeAndNoMore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		degrees := rapid.Float64Range(5, 60).Draw(t, "angle")
		radius := 8 * math.Tan(geom.Radians(degrees)/2)
		p := film(staged(night, spot(r3.Vec{Z: 8}, degrees)), looking(r3.Vec{Y: -4 * radius, Z: 3 * radius}, r3.Vec{}))
		inside, outside := level(p, r3.Vec{X: 0.7 * radius}), level(p, r3.Vec{X: 1.05*radius + 0.1})
		if inside < 80 || outside > 10 {
			t.Fatalf("inside the pool is %d, and outside is %d", inside, outside)
		}
	})
}

func TestASpotsShadowGrowsWithItsDistance(t *testing.T) {
	plate := box(r3.Vec{Z: 4}, r3.Vec{X: 1, Y: 1, Z: 0.01})
	p := film(staged(night, spot(r3.Vec{Z: 8}, 50), plate), looking(r3.Vec{Y: -4, Z: 3}, r3.Vec{}))
	if inside, outside := level(p, r3.Vec{X: 0.9}), level(p, r3.Vec{X: 1.1}); inside > 10 || outside < 80 {
		t.Errorf("inside the shadow is %d, and outside is %d", inside, outside)
	}
}

func TestABeamShowsOnlyInHazeAndStopsAtWhatItHits(t *testing.T) {
	hazy := night
	hazy.Haze = 1
	light := spot(r3.Vec{Z: 9}, 20)
	shelf := box(r3.Vec{Z: 4}, r3.Vec{X: 4, Y: 4, Z: 0.05})
	screen := box(r3.Vec{Y: -3, Z: 7.5}, r3.Vec{X: 1, Y: 0.1, Z: 0.4})
	lens := looking(r3.Vec{Y: -14, Z: 5}, r3.Vec{Z: 5})
	p := film(staged(hazy, light, shelf, screen), lens)
	for name, c := range map[string]struct {
		picture *Picture
		point   r3.Vec
		lit     bool
	}{
		"in the beam":     {p, r3.Vec{Z: 6}, true},
		"beside it":       {p, r3.Vec{X: 0.8, Z: 6}, false},
		"past the shelf":  {p, r3.Vec{Z: 3}, false},
		"behind a screen": {p, screen.Place.Origin, false},
		"in clear air":    {film(staged(night, light), lens), r3.Vec{Z: 6}, false},
	} {
		if got := level(c.picture, c.point); got > 50 != c.lit {
			t.Errorf("%s is %d", name, got)
		}
	}
}

func TestAFollowSpotLightsItsTargetFromInsideItsOwnBody(t *testing.T) {
	head := r3.Vec{Y: -10, Z: 8}
	m := staged(night, box(head, r3.Vec{X: 0.4, Y: 0.4, Z: 0.6}))
	m.SetBeams([]rig.Beam{{From: head, To: r3.Vec{X: 2}, Width: 2}})
	p := film(m, looking(r3.Vec{Y: -8, Z: 5}, r3.Vec{}))
	if on, off := level(p, r3.Vec{X: 2}), level(p, r3.Vec{}); on < 100 || off > 10 {
		t.Errorf("the target is %d, and 2 m from it is %d", on, off)
	}
}

func TestADroneGlowsInItsColourButNotInItsOwnCamera(t *testing.T) {
	m := staged(night)
	m.Drones[0].Position = r3.Vec{Z: 0.7}
	m.Drones[0].Colour = scene.Colour{0, 255, 0}
	lens := looking(r3.Vec{Y: -4, Z: 2}, r3.Vec{})
	p := film(m, lens)
	for _, point := range []r3.Vec{m.Drones[0].Position, {}} {
		if c := shown(p, point); c.G < 80 || c.R > c.G/2 {
			t.Errorf("%v shows as %v", point, c)
		}
	}
	m.Film(Framing{Lens: lens, Drone: 1}, p)
	if got := level(p, r3.Vec{}); got > 10 {
		t.Errorf("its own camera sees the floor as %d", got)
	}
}

func TestFogHidesWhatIsFurtherThanOneCanSee(t *testing.T) {
	foggy := noon
	foggy.Fog = 20
	contrast := func(distance float64) int {
		black := box(r3.Vec{Y: distance, Z: 2}, r3.Vec{X: distance / 5, Y: 0.1, Z: 4})
		black.Colour = scene.Colour{}
		p := film(staged(foggy, black), looking(r3.Vec{Z: 2}, black.Place.Origin))
		return level(p, r3.Vec{X: distance / 4, Y: distance, Z: 2}) - level(p, black.Place.Origin)
	}
	if near, far := contrast(2), contrast(40); near < 50 || far > 3 {
		t.Errorf("black stands out by %d at 2 m, and by %d at 40 m", near, far)
	}
}

func TestColourHasSoftEdgesAndDepthHasNone(t *testing.T) {
	slab := box(r3.Vec{Y: 10, Z: 5}, r3.Vec{X: 3, Y: 0.01, Z: 3})
	slab.Place = scene.Placing(slab.Place.Origin, geom.FromEuler(0, 0.1, 0), slab.Place.Scale())
	slab.Materials = []scene.Material{{Tinted: true, Glow: 0.5}}
	m := staged(night, slab)
	camera := New(Camera)
	camera.Drone, camera.Offset, camera.Rotation = 0, geom.XYZ{0, 0, 5}, geom.XYZ{0, 0, 90}
	var lit, flat Picture
	m.Shoot(&camera, &lit)
	camera.Shading = Flat
	m.Shoot(&camera, &flat)
	if !slices.Equal(lit.Depth, flat.Depth) || !slices.Equal(lit.IDs, flat.IDs) {
		t.Error("the shading changes depths or IDs")
	}
	full, partial := level(&lit, slab.Place.Origin), 0
	var centroids [2]r3.Vec // of the colour and of the ID, with the weight as Z
	for i, id := range lit.IDs {
		at := r3.Vec{X: float64(i % lit.Width), Y: float64(i / lit.Width), Z: 1}
		green := int(lit.Colour.Pix[4*i+1])
		if green > 50 {
			centroids[0] = r3.Add(centroids[0], at)
		}
		if green > 50 && green < full-10 {
			partial++
		}
		if id == 1 {
			centroids[1] = r3.Add(centroids[1], at)
		}
	}
	if partial < 150 {
		t.Errorf("only %d pixels are partly covered", partial)
	}
	apart := r3.Sub(r3.Scale(1/centroids[0].Z, centroids[0]), r3.Scale(1/centroids[1].Z, centroids[1]))
	if geom.Length(apart) > 0.1 {
		t.Errorf("colour and IDs are %v pixels apart", apart)
	}
}

func chequer(squares int) *scene.Texture {
	board := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := range board.Pix {
		board.Pix[i] = uint8((i%64*squares/64 + i/64*squares/64) % 2 * 255)
	}
	return scene.NewTexture(board)
}

func TestAFineFloorDoesNotShimmerFromAfar(t *testing.T) {
	tiled := noon
	tiled.Floor = scene.Material{Colour: white, Texture: chequer(8), Repeat: 1}
	m := staged(tiled)
	before := film(m, looking(r3.Vec{Z: 2}, r3.Vec{Y: 10}))
	after := film(m, looking(r3.Vec{X: 0.06, Y: 0.06, Z: 2}, r3.Vec{X: 0.06, Y: 10.06}))
	change := func(row int) (most int) {
		for column := range before.Width {
			by := int(before.Colour.RGBAAt(column, row).G) - int(after.Colour.RGBAAt(column, row).G)
			most = max(most, by, -by)
		}
		return most
	}
	if near, far := change(before.Height-1), change(85); near < 100 || far > 3 {
		t.Errorf("half a square's move changes the near floor by %d, and the far floor by %d", near, far)
	}
}

func TestATextureFollowsItsCoordinatesAndNormalsRoundAFace(t *testing.T) {
	left, right := [3]float32{-0.8, -0.6, 0}, [3]float32{0.8, -0.6, 0}
	mesh := must(scene.NewFacedMesh(
		[]r3.Vec{{X: -1, Z: 3}, {X: 1, Z: 3}, {X: 1, Z: 1}, {X: -1, Z: 1}}, [][3]int32{{0, 1, 2}, {0, 2, 3}},
		[]scene.Face{
			{Normals: [3][3]float32{left, right, right}, UV: [3][2]float32{{0, 0}, {1, 0}, {1, 1}}},
			{Normals: [3][3]float32{left, right, left}, UV: [3][2]float32{{0, 0}, {1, 1}, {0, 1}}},
		}))
	morning := noon
	morning.Hour = 8
	sheet := scene.Body{
		Mesh: mesh, Place: scene.Scaling(1), Materials: []scene.Material{{Colour: white, Texture: chequer(2)}},
	}
	p := film(staged(morning, sheet), looking(r3.Vec{Y: -4, Z: 2}, r3.Vec{Z: 2}))
	topLeft, bottomRight := level(p, r3.Vec{X: -0.5, Z: 2.5}), level(p, r3.Vec{X: 0.5, Z: 1.5})
	if max(topLeft, bottomRight) > 20 {
		t.Errorf("the black squares are %d and %d", topLeft, bottomRight)
	}
	away := level(p, r3.Vec{X: -0.9, Z: 1.5})
	middle := level(p, r3.Vec{X: -0.1, Z: 1.5})
	toward := level(p, r3.Vec{X: 0.9, Z: 2.5})
	if away < 60 || middle < away+10 || toward < middle+10 {
		t.Errorf("as the normal turns to the sun, white shows as %d, %d and %d", away, middle, toward)
	}
}

func TestALitPictureDependsOnNeitherTheCoresNorThePicturesBeforeIt(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, name := range scene.Builtin() {
		w := builtin(name)
		var used Picture
		for i := range 4 {
			fly(w, 100)
			lens := looking(r3.Vec{X: float64(4*i - 8), Y: -12, Z: 4}, r3.Vec{Y: 3, Z: 3})
			runtime.GOMAXPROCS(4)
			now(w).Film(Framing{Lens: lens}, &used)
			runtime.GOMAXPROCS(1)
			if !bytes.Equal(used.Colour.Pix, film(now(w), lens).Colour.Pix) {
				t.Errorf("%s differs in frame %d", name, i)
			}
		}
	}
}

func TestSceneryIsSeenAndChangesNoID(t *testing.T) {
	curtain := box(r3.Vec{Y: 5, Z: 2}, r3.Vec{X: 1, Y: 0.1, Z: 4})
	curtain.Scenery = true
	m := staged(noon, curtain, box(r3.Vec{Y: 9, Z: 2}, r3.Vec{X: 8, Y: 0.1, Z: 4}))
	camera := New(Camera)
	camera.Drone, camera.Offset, camera.Rotation = 0, geom.XYZ{0, 0, 2}, geom.XYZ{0, 0, 90}
	var p Picture
	m.Shoot(&camera, &p)
	middle := p.Height/2*p.Width + p.Width/2
	if int(p.IDs[middle]) != m.Scene.Scenery[0].ID || p.IDs[middle+100] != 1 || m.Vehicles()[0].ID != 2 {
		t.Errorf("the curtain is %d, the wall %d and the drone %d",
			p.IDs[middle], p.IDs[middle+100], m.Vehicles()[0].ID)
	}
	if free := m.Scene.Clearance(curtain.Place.Origin, 10); free < 3.9 {
		t.Errorf("something solid is %v m from the curtain's middle", free)
	}
}

// concertViews are a wide shot over the crowd, the stage from its corner, a close-up, and the crowd from the stage.
var concertViews = [][2]r3.Vec{
	{{X: -3, Y: -14, Z: 5}, {Y: 3, Z: 4}},
	{{X: 7, Y: -4, Z: 3.5}, {Y: 3, Z: 3}},
	{{X: 1, Y: -1.5, Z: 2.6}, {Y: 3, Z: 2.5}},
	{{X: 2, Y: 5, Z: 5}, {Y: -6, Z: 1}},
}

func BenchmarkFilmOfTheConcert(b *testing.B) {
	for _, shading := range Shadings() {
		b.Run(string(shading), func(b *testing.B) {
			w := builtin("concert")
			var p Picture
			draw := func(frame int) {
				view := concertViews[frame%len(concertViews)]
				lens := looking(view[0], view[1])
				lens.Width, lens.Height, lens.Focal = 960, 540, 700
				fly(w, 8)
				now(w).Film(Framing{Lens: lens, Drone: 1, Shading: shading}, &p)
			}
			for frame := range 60 { // textures, poses and still shadows are made on first use
				draw(frame)
			}
			for frame := 0; b.Loop(); frame++ {
				draw(frame)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
