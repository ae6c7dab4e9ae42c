package sensor

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

var distortions = []Distortion{{}, {K1: 0.6, K2: 0.1, P1: 0.03, P2: -0.02}, {K1: -0.4, K3: 0.2}, {K1: 10, K2: 10}}

// watcher returns a small fixed camera that faces upstage.
func watcher(at geom.XYZ) Spec {
	camera := New(Camera)
	camera.Drone, camera.Offset, camera.Rotation = 0, at, geom.XYZ{0, 0, 90}
	camera.Resolution, camera.FOV, camera.Shading = [2]int{160, 90}, 90, Flat
	return camera
}

func shot(m *Moment, camera Spec) *Picture {
	p := new(Picture)
	m.Shoot(&camera, p)
	return p
}

func TestEachPixelOfADistortedPictureProjectsBackToItself(t *testing.T) {
	m, camera := now(world(wall)), watcher(geom.XYZ{3, 0, 2})
	for _, camera.Distortion = range distortions {
		if err := camera.Validate(); err != nil {
			t.Fatal(err)
		}
		p, lens := shot(m, camera), m.optics(&camera)
		for i, id := range p.IDs {
			if id == Sky {
				continue
			}
			point := p.point(i)
			pixel, _ := lens.project(point)
			if r2.Norm(r2.Sub(pixel, r2.Vec{X: float64(i % p.Width), Y: float64(i / p.Width)})) > 0.01 {
				t.Fatalf("%v: pixel %d projects to %v", camera.Distortion, i, pixel)
			}
			offWall, offFloor := id == 1 && math.Abs(point.Y-10) > 1e-3, id == 0 && math.Abs(point.Z) > 1e-3
			if (offWall || offFloor) && p.Depth[i] < 12 {
				t.Fatalf("%v: pixel %d of body %d is at %v", camera.Distortion, i, id, point)
			}
		}
	}
}

func TestADistortedPictureShowsABodyWhereItProjects(t *testing.T) {
	mark := scene.Object{Shape: "box", Position: geom.XYZ{7, 10, 6}, Size: geom.XYZ{1, 0.01, 1}, Chance: 1}
	m, camera := now(world(mark)), watcher(geom.XYZ{0, 0, 2})
	var p Picture // reused, as a caller would
	for _, camera.Distortion = range slices.Concat(distortions[:3], distortions[:1]) {
		m.Shoot(&camera, &p)
		var sum r2.Vec
		count := 0.0
		for i, id := range p.IDs {
			if id == 1 {
				sum = r2.Add(sum, r2.Vec{X: float64(i % p.Width), Y: float64(i / p.Width)})
				count++
			}
		}
		lens := m.optics(&camera)
		want, _ := lens.project(mark.Position.Vec())
		if got := r2.Scale(1/count, sum); !(r2.Norm(r2.Sub(got, want)) < 0.7) {
			t.Errorf("%v: it shows at %v, and projects to %v", camera.Distortion, got, want)
		}
	}
}

func TestADistortionThatFoldsIsRefused(t *testing.T) {
	for _, d := range []Distortion{{K1: -1}, {P1: 1}, {K2: 11}, {K3: math.NaN()}} {
		if d.Validate() == nil {
			t.Errorf("%v is accepted", d)
		}
	}
}

func TestFlowOfAWallIsTheStepOfTheCameraOverItsDepth(t *testing.T) {
	m := now(world(wall))
	here, there := watcher(geom.XYZ{0, 0, 5}), watcher(geom.XYZ{1, 0, 5.5})
	got := shot(m, here).Flow(m, &there)[45*160+80]
	if math.Hypot(float64(got[0])+8, float64(got[1])-4) > 1e-3 {
		t.Errorf("the flow is %v", got)
	}
	there.Rotation[2] = -90
	if got := shot(m, here).Flow(m, &there)[45*160+80]; got[0] != UnknownFlow {
		t.Errorf("behind the camera the flow is %v", got)
	}
}

func TestFlowIsTheReprojectionOfAFlyingDrone(t *testing.T) {
	w := world(wall)
	fly(w, 100)
	before := now(w)
	fly(w, 60)
	after := now(w)
	was, is := before.Drones[0], after.Drones[0]
	camera := watcher(geom.XYZOf(r3.Add(was.Position, r3.Vec{Y: -1})))
	camera.Distortion = distortions[1]
	p, lens, seen := shot(before, camera), after.optics(&camera), 0
	for i, f := range p.Flow(after, &camera) {
		if p.IDs[i] != 2 {
			continue
		}
		seen++
		onBody := was.Attitude.Undo(r3.Sub(p.point(i), was.Position))
		want, _ := lens.project(r3.Add(is.Position, is.Attitude.Apply(onBody)))
		got := r2.Vec{X: float64(i%p.Width) + float64(f[0]), Y: float64(i/p.Width) + float64(f[1])}
		if r2.Norm(r2.Sub(got, want)) > 1e-3 {
			t.Fatalf("pixel %d flows to %v, and projects to %v", i, got, want)
		}
	}
	if seen < 100 {
		t.Errorf("only %d pixels show the drone", seen)
	}
}

func TestFlowFollowsTheLegsOfAWalker(t *testing.T) {
	w := world(scene.Object{
		Name: "walker", Shape: "people", Count: []int{1}, Chance: 1, Waypoints: []geom.XYZ{{-20, 3, 0}, {20, 3, 0}},
	})
	before := now(w)
	fly(w, 40)
	after := now(w)
	camera := watcher(geom.XYZ{before.Scene.Bodies[0].At(0).Origin.X, 1.8, 0.4})
	camera.Resolution = [2]int{320, 120}
	p, q := shot(before, camera), shot(after, camera)
	seen, found := 0, 0
	for i, f := range p.Flow(after, &camera) {
		to := i + int(math.Round(float64(f[0]))) + int(math.Round(float64(f[1])))*p.Width
		if p.IDs[i] == 1 && 0 <= to && to < len(q.IDs) {
			seen++
			if q.IDs[to] == 1 {
				found++
			}
		}
	}
	if seen < 500 || found < seen*97/100 {
		t.Errorf("%d of the walker's %d pixels lead to it", found, seen)
	}
}

func TestFlowFollowsABodyWhoseIndexChanges(t *testing.T) {
	moved, other := wall, wall
	moved.Position[0]++
	other.Name, other.Position[1] = "other", 50
	camera := watcher(geom.XYZ{0, 0, 5})
	got := shot(now(world(other, wall)), camera).Flow(now(world(moved)), &camera)[45*160+80]
	if math.Hypot(float64(got[0])-8, float64(got[1])) > 1e-3 {
		t.Errorf("the flow is %v", got)
	}
}

func TestCameraNoiseFollowsTheSeedAndLeavesTheTruthAlone(t *testing.T) {
	w, camera := world(wall), watcher(geom.XYZ{0, 0, 5})
	camera.Noise = 3
	noisy := func(seed int64) *Picture {
		m := now(w)
		m.Noise, m.Seed = true, seed
		return shot(m, camera)
	}
	clean, first := shot(now(w), camera), noisy(1)
	if !slices.Equal(clean.Depth, first.Depth) || !slices.Equal(clean.IDs, first.IDs) {
		t.Error("noise changes depths or IDs")
	}
	if !bytes.Equal(first.Colour.Pix, noisy(1).Colour.Pix) || bytes.Equal(first.Colour.Pix, noisy(2).Colour.Pix) {
		t.Error("noise does not follow the seed")
	}
	var sum, squares float64
	for i, level := range first.Colour.Pix {
		off := float64(level) - float64(clean.Colour.Pix[i])
		sum += off
		squares += off * off
	}
	levels := float64(3 * len(clean.Depth))
	mean, deviation := sum/levels, math.Sqrt(squares/levels)
	if math.Abs(mean) > 0.1 || math.Abs(deviation-3*Grain) > 0.1 {
		t.Errorf("its mean is %v and its deviation %v", mean, deviation)
	}
	w.Step()
	if bytes.Equal(first.Colour.Pix, noisy(1).Colour.Pix) {
		t.Error("the next instant has the same noise")
	}
}
