package sim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func looseAsset(asset string, at r3.Vec, degrees geom.XYZ, size float64) scene.Body {
	b, _ := scene.Asset(asset)
	b.Name = asset
	b.Place = scene.Placing(at, geom.FromDegrees(degrees), r3.Vec{X: size, Y: size, Z: size})
	b.Loose = &scene.Loose{Density: 10}
	return b
}

func fixedBox(at, size r3.Vec, degrees geom.XYZ) scene.Body {
	return scene.Body{Name: "box", Mesh: scene.Cube(), Place: scene.Placing(at, geom.FromDegrees(degrees), size)}
}

// yard is a world in open air, whose drone hovers out of the way.
type yard struct{ *World }

func newYard(t testing.TB, bodies ...scene.Body) yard {
	settings := DefaultSettings()
	settings.Stage.Open = true
	settings.Stage.Home = &Place{Position: geom.XYZ{0, -50, 4}}
	w, err := NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	w.SetScene(scene.New(bodies))
	return yard{w}
}

func (y yard) run(seconds float64) yard {
	for range int(seconds / y.dt) {
		y.Step()
	}
	return y
}

func (y yard) places() (places []scene.Transform) {
	var now Snapshot
	y.Snapshot(&now)
	for _, b := range now.Scene.Present() {
		places = append(places, b.At(now.SceneTime()))
	}
	return places
}

func (y yard) at(body int) r3.Vec { return y.places()[body].Origin }

func (y yard) expectAt(t *testing.T, body int, want r3.Vec, within float64) {
	t.Helper()
	if got := y.at(body); !(geom.Length(r3.Sub(got, want)) < within) {
		t.Errorf("body %d is at %.4v, not at %v", body, got, want)
	}
}

func (y yard) expectAsleep(t *testing.T) {
	t.Helper()
	before := y.places()
	if y.run(0.1).loose.awake || !slices.Equal(before, y.places()) {
		t.Error("something still moves")
	}
}

func TestALooseBodyFallsFreely(t *testing.T) {
	y := newYard(t, looseAsset("Cube", r3.Vec{Z: 20}, geom.XYZ{}, 1)).run(1)
	y.expectAt(t, 0, r3.Vec{Z: 20 - geom.Gravity/2}, 0.03)
}

func TestEveryLooseAssetComesToRestOnTheFloorOrOnADeck(t *testing.T) {
	for _, asset := range scene.Assets() {
		for _, ground := range []float64{0, 1} {
			t.Run(fmt.Sprint(asset, ground), func(t *testing.T) {
				deck := fixedBox(r3.Vec{Z: ground - 0.5001}, r3.Vec{X: 40, Y: 40, Z: 1}, geom.XYZ{})
				y := newYard(t, looseAsset(asset, r3.Vec{Z: 5}, geom.XYZ{25, 40, 10}, 0.5), deck).run(12)
				y.expectAsleep(t)
				vertices, _ := y.shownScene().Present()[0].Buffers(y.SceneTime())
				lowest := math.Inf(1)
				for _, v := range vertices {
					lowest = min(lowest, v.Z)
				}
				if lowest < ground-0.01 || lowest > ground+0.2 { // a model lies on the box round it
					t.Errorf("its lowest point is at %.3f m", lowest)
				}
			})
		}
	}
}

func TestAStackOfLooseCubesStands(t *testing.T) {
	var cubes []scene.Body
	for level := range 6 {
		cubes = append(cubes, looseAsset("Cube", r3.Vec{Z: 0.6 + 1.1*float64(level)}, geom.XYZ{}, 1))
	}
	y := newYard(t, cubes...).run(5)
	y.expectAt(t, 5, r3.Vec{Z: 5.5}, 0.03)
	y.expectAsleep(t)
}

func TestALooseBodyThatStartsInTheFloorRisesWithNoJump(t *testing.T) {
	y := newYard(t, looseAsset("Cube", r3.Vec{}, geom.XYZ{}, 1))
	for range 100 {
		if z := y.run(0.02).at(0).Z; z > 0.501 {
			t.Fatalf("it reaches %.3f m", z)
		}
	}
	y.expectAt(t, 0, r3.Vec{Z: 0.5}, 0.005)
}

func TestLooseBodiesThatStartInOnePlaceSpillOverTheFloor(t *testing.T) {
	var balls []scene.Body
	for range 30 {
		balls = append(balls, looseAsset("Sphere", r3.Vec{Z: 1}, geom.XYZ{}, 1))
	}
	for i, place := range newYard(t, balls...).run(5).places() {
		if place.Origin.Z < 0.49 || place.Origin.Z > 2.5 {
			t.Fatalf("ball %d is at %.3v", i, place.Origin)
		}
	}
}

func TestAFastLooseBodyIsStoppedByAThinShelf(t *testing.T) {
	for _, asset := range []string{"Cube", "Sphere"} {
		shelf := fixedBox(r3.Vec{Z: 2}, r3.Vec{X: 3, Y: 3, Z: 0.01}, geom.XYZ{})
		y := newYard(t, looseAsset(asset, r3.Vec{Z: 80}, geom.XYZ{}, 0.1), shelf).run(6)
		y.expectAt(t, 0, r3.Vec{Z: 2.055}, 0.02)
	}
}

func TestOnASlopeABallRollsAndACubeHolds(t *testing.T) {
	slope := fixedBox(r3.Vec{Z: 2}, r3.Vec{X: 8, Y: 8, Z: 0.1}, geom.XYZ{0, 15, 0})
	y := newYard(t, looseAsset("Cube", r3.Vec{Y: 2, Z: 2.32}, geom.XYZ{0, 15, 0}, 0.5),
		looseAsset("Sphere", r3.Vec{Z: 2.32}, geom.XYZ{}, 0.5), slope).run(20)
	y.expectAt(t, 0, r3.Vec{Y: 2, Z: 2.31}, 0.02)
	if ball := y.at(1); ball.X < 4 || math.Abs(ball.Z-0.25) > 0.005 {
		t.Errorf("the ball is at %.3v", ball)
	}
	y.expectAsleep(t)
}

func TestALooseCubeSlidesOverSeamsAndOffAnEdge(t *testing.T) {
	bodies := []scene.Body{looseAsset("Cube", r3.Vec{X: -3, Z: 5.6}, geom.XYZ{0, 35, 0}, 0.5)}
	for along := -4.0; along <= 4; along++ {
		at := r3.Add(r3.Vec{Z: 3}, geom.FromDegrees(geom.XYZ{0, 35, 0}).Apply(r3.Vec{X: along}))
		bodies = append(bodies, fixedBox(at, r3.Vec{X: 1, Y: 2, Z: 0.2}, geom.XYZ{0, 35, 0}))
	}
	y := newYard(t, bodies...).run(2.5)
	if place := y.places()[0]; place.Origin.X < 0 || place.Attitude().AngleTo(bodies[0].Place.Attitude()) > 0.05 {
		t.Errorf("it has caught on a seam at %.3v", place.Origin)
	}
	if at := y.run(5).at(0); math.Abs(at.Z-0.25) > 0.01 {
		t.Errorf("it ends at %.3v", at)
	}
}

func TestALooseBodyFallsWhenWhatBearsItGoes(t *testing.T) {
	cube := looseAsset("Cube", r3.Vec{Z: 3}, geom.XYZ{}, 1)
	y := newYard(t, cube, fixedBox(r3.Vec{Z: 1}, r3.Vec{X: 2, Y: 2, Z: 2}, geom.XYZ{})).run(2)
	y.SetScene(scene.New([]scene.Body{cube}))
	y.expectAt(t, 0, r3.Vec{Z: 2.5}, 0.005)
	y.run(2).expectAt(t, 0, r3.Vec{Z: 0.5}, 0.005)
}

func TestALooseBallPassesASliverOfAMesh(t *testing.T) {
	sliver, err := scene.NewMesh([]r3.Vec{{X: -1}, {X: 1}, {Y: 1e-9}}, [][3]int32{{0, 1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	at := r3.Vec{Y: 1000, Z: 2} // where rounding leaves it no area
	wire := scene.Body{Mesh: sliver, Place: scene.Placing(at, geom.Identity(), r3.Vec{X: 1, Y: 1e-5, Z: 1})}
	y := newYard(t, looseAsset("Sphere", r3.Vec{Y: 1000, Z: 3}, geom.XYZ{}, 1), wire)
	y.run(2).expectAt(t, 0, r3.Vec{Y: 1000, Z: 0.5}, 0.005)
}

func TestWhatMovesInTheSceneWakesAndPushesALooseBody(t *testing.T) {
	belt := scene.Object{Shape: "conveyor", Chance: 1, Speed: 0.3}
	bodies, err := scene.Build([]scene.Object{belt}, 1)
	if err != nil {
		t.Fatal(err)
	}
	aheadOfTheLoad := r3.Vec{X: bodies[1].Place.Origin.X + 1.5, Z: 1}
	y := newYard(t, append([]scene.Body{looseAsset("Cube", aheadOfTheLoad, geom.XYZ{}, 0.3)}, bodies...)...).run(2)
	if y.loose.awake {
		t.Error("it has not come to rest")
	}
	if at := y.run(15).at(0); at.X < 2.5 {
		t.Errorf("it is at %.3v", at)
	}
}

func TestAVehicleKnocksALooseBodyAwayAndFeelsIt(t *testing.T) {
	pedestal := fixedBox(r3.Vec{Z: 1}, r3.Vec{X: 0.1, Y: 0.1, Z: 2}, geom.XYZ{})
	y := newYard(t, looseAsset("Cube", r3.Vec{Z: 2.25}, geom.XYZ{}, 0.5), pedestal).run(2)
	y.expectAsleep(t)
	d := y.Drone(0)
	thrown := Motion{Position: r3.Vec{X: -1, Z: 2.3}, Velocity: r3.Vec{X: 8}, Attitude: geom.Identity()}
	if err := d.SetMotion(thrown); err != nil {
		t.Fatal(err)
	}
	y.run(0.15)
	if c := d.touch.last; c.Object != "Cube" || c.Index != 1 || c.Speed < 5 || d.Motion().Velocity.X > 5 {
		t.Errorf("the contact is %+v, and the drone goes on at %.2v", c, d.Motion().Velocity)
	}
	if at := y.run(5).at(0); at.X < 1 || at.Z > 0.26 {
		t.Errorf("the cube is at %.3v", at)
	}
}

func TestAVehicleRestsOnALooseBody(t *testing.T) {
	y := newYard(t, looseAsset("Cube", r3.Vec{Z: 0.5}, geom.XYZ{}, 1))
	d := y.Drone(0)
	if err := d.SetMotion(Motion{Position: r3.Vec{Z: 1.5}, Attitude: geom.Identity()}); err != nil {
		t.Fatal(err)
	}
	if err := d.SetMotors(make([]float64, d.Thrusters())); err != nil {
		t.Fatal(err)
	}
	y.run(10).expectAt(t, 0, r3.Vec{Z: 0.5}, 0.005)
	if m := d.Motion(); math.Abs(m.Position.Z-1-d.craft.Design.Clearance) > 0.01 || geom.Length(m.Velocity) > 0.01 {
		t.Errorf("the drone is at %.3v, and moves at %.3v", m.Position, m.Velocity)
	}
}

func TestASlideStopsWhereALooseBodyHasFallen(t *testing.T) {
	y := newYard(t, looseAsset("Cube", r3.Vec{Y: -45, Z: 10}, geom.XYZ{}, 5)).run(2)
	d := y.Drone(0)
	err := d.Slide(Motion{Position: r3.Vec{Z: 4}, Attitude: geom.Identity()})
	if at := d.Motion().Position; err != nil || at.Y > -47.5 {
		t.Errorf("it ends at %.3v, with %v", at, err)
	}
}

func heap(count int, assets ...string) (bodies []scene.Body) {
	for i := range count {
		n := float64(i)
		at := r3.Vec{X: 0.7 * math.Sin(n), Y: 0.7 * math.Cos(2*n), Z: 1 + 0.6*n}
		bodies = append(bodies, looseAsset(assets[i%len(assets)], at, geom.XYZ{10 * n, 7 * n, 3 * n}, 0.5))
	}
	return bodies
}

func TestLooseBodiesRepeatAfterARestartAndLeaveSnapshotsAlone(t *testing.T) {
	y := newYard(t, heap(12, "Cube", "Sphere", "Cylinder", "Cone")...)
	starts := y.places()
	var kept Snapshot
	y.Snapshot(&kept)
	first := y.run(3).places()
	y.Restart()
	if !slices.Equal(y.places(), starts) || !slices.Equal(y.run(3).places(), first) {
		t.Error("the second run differs")
	}
	if kept.Scene.Present()[0].Place != starts[0] || first[0] == starts[0] {
		t.Error("the snapshot has moved, or the body has not")
	}
}

func TestSleepingLooseBodiesAllocateNothing(t *testing.T) {
	y := newYard(t, heap(3, "Cube")...).run(6)
	var now Snapshot
	if count := testing.AllocsPerRun(20, func() { y.Step(); y.Snapshot(&now) }); count > 0 {
		t.Errorf("a step allocates %v times", count)
	}
}

func BenchmarkLooseHeap(b *testing.B) {
	for _, asset := range []string{"Cube", "Sphere", "Cylinder"} {
		b.Run(asset, func(b *testing.B) {
			y := newYard(b, heap(50, asset)...).run(3)
			for b.Loop() {
				y.Step()
			}
		})
	}
}
