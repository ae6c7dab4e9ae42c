package render

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

var screen = Rect{W: 1280, H: 720}

func homeScene(t testing.TB) *Scene {
	world, err := sim.NewWorld(sim.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	var s sim.Snapshot
	world.Snapshot(&s)
	return &Scene{Snapshot: &s, Stage: s.Bounds}
}

func TestTheCameraViewSpansItsFieldOfViewWithStageRightOnTheRight(t *testing.T) {
	s := homeScene(t)
	view := Through(s.Snapshot.Drones[0].Camera, s.Stage, screen)
	for point, want := range map[r3.Vec]Point{{Y: 5, Z: 4}: {640, 360}, {X: 5, Y: 5, Z: 4}: {1280, 360}, {Y: 4, Z: 5}: {640, 200}} {
		if got, _ := view.Project(point); math.Hypot(got.X-want.X, got.Y-want.Y) > 1e-6 {
			t.Errorf("%v appears at %v, want %v", point, got, want)
		}
	}
	if _, visible := view.Project(r3.Vec{Y: -5, Z: 4}); visible {
		t.Error("a point behind the camera is visible")
	}
}

func TestThePlanHasTheAudienceAtTheBottom(t *testing.T) {
	view := Plan(homeScene(t).Stage, Rect{W: 220, H: 220})
	if got, _ := view.Project(r3.Vec{X: 10, Y: -10, Z: 7}); math.Hypot(got.X-210, got.Y-210) > 1e-6 {
		t.Fatalf("the front right corner is at %v", got)
	}
}

func TestALineThroughTheEyeKeepsItsDirection(t *testing.T) {
	view := Through(sim.Shot{Attitude: geom.Identity(), FOV: math.Pi / 2}, r3.Box{}, screen)
	from, to, visible := view.clip(r3.Vec{X: -10, Z: -1}, r3.Vec{X: 10, Z: -1})
	if a, b := view.flatten(from), view.flatten(to); !visible || math.Abs(a.Y-720) > 1e-6 || math.Abs(b.Y-424) > 1e-6 {
		t.Fatalf("the floor runs from %v to %v", a, b)
	}
}

func TestFromAnyViewpointTheSceneIsOneBatchOnTheScreen(t *testing.T) {
	s, canvas := homeScene(t), new(Canvas)
	place, angle := rapid.Float64Range(-12, 12), rapid.Float64Range(-4, 4)
	rapid.Check(t, func(t *rapid.T) {
		shot := sim.Shot{
			Position: r3.Vec{X: place.Draw(t, "x"), Y: place.Draw(t, "y"), Z: place.Draw(t, "z")},
			Attitude: geom.FromEuler(angle.Draw(t, "roll"), angle.Draw(t, "pitch"), angle.Draw(t, "yaw")), FOV: 2,
		}
		canvas.Reset(screen, 1)
		s.Draw(canvas, Through(shot, s.Stage, screen))
		const labels = 40 // pixels by which text may overhang
		if len(canvas.Batches) != 1 || slices.ContainsFunc(canvas.Batches[0].Vertices, func(v Vertex) bool {
			return !screen.Inset(-labels, -labels).Contains(Point{float64(v.X), float64(v.Y)})
		}) {
			t.Fatal("a vertex is off the screen, or not a number")
		}
	})
}

func TestATrailFadesAwayAndDoesNotSpanAJump(t *testing.T) {
	var trail Trail
	for frame := range 6000 {
		trail.Add(&sim.DroneState{}, float64(frame)/60)
	}
	if count := len(trail.points); count < 100 || count > 200 {
		t.Fatalf("holds %d points", count)
	}
	trail.Add(&sim.DroneState{Jumps: 1}, 100)
	if len(trail.points) != 1 {
		t.Fatalf("holds %d points after a jump", len(trail.points))
	}
}

func BenchmarkScene(b *testing.B) {
	s, canvas := homeScene(b), new(Canvas)
	for b.Loop() {
		canvas.Reset(screen, 1)
		s.Draw(canvas, Orbit{}.View(s.Stage, r3.Vec{}, screen, screen))
	}
}

func TestAFixtureTooSmallForEdgesIsStillDrawn(t *testing.T) {
	s, canvas := homeScene(t), new(Canvas)
	vertices := func(tag string) int {
		lamp := scene.Body{Mesh: scene.Cylinder(), Place: scene.Scaling(0.001), Tags: []string{tag}}
		s.Bodies = scene.New([]scene.Body{lamp}).At(0, 0, nil)
		canvas.Reset(screen, 1)
		s.Draw(canvas, Audience(s.Stage, screen, screen))
		return len(canvas.Batches[0].Vertices)
	}
	if vertices("fixture") <= vertices("truss") {
		t.Error("it has vanished")
	}
}
