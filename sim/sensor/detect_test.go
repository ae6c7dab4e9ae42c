package sensor

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// board has a face of 2 m by 2 m that is some metres ahead of the camera of detected, and some to its left.
func board(name string, ahead, left float64) scene.Object {
	return scene.Object{
		Name: name, Shape: "box", Chance: 1, Position: geom.XYZ{ahead + 0.0005, left, 50}, Size: geom.XYZ{0.001, 2, 2},
	}
}

type finding struct {
	Detection
	Silhouette
}

// detected looks along X from 50 m up, with a focal length of 100 pixels.
func detected(bend Distortion, objects ...scene.Object) map[string]finding {
	camera, m := New(Camera), now(world(objects...))
	camera.Drone, camera.Offset, camera.Resolution, camera.Shading = 0, geom.XYZ{0, 0, 50}, [2]int{200, 100}, Flat
	camera.Distortion = bend
	var p Picture
	m.Shoot(&camera, &p)
	found := m.Detect(&camera, &p, func(*scene.Placed) bool { return true })
	byName := map[string]finding{}
	for i, s := range p.Silhouettes(found) {
		byName[found[i].Body.Name] = finding{found[i], s}
	}
	return byName
}

func sameBox(a, b r2.Box, tolerance float64) bool {
	return r2.Norm(r2.Sub(a.Min, b.Min)) < tolerance && r2.Norm(r2.Sub(a.Max, b.Max)) < tolerance
}

func TestADetectionTellsWhatIsSeenFromWhatIsHiddenAndWhatIsCutOff(t *testing.T) {
	found := detected(Distortion{}, board("front", 5, 1), board("half", 10, 0), board("hidden", 20, 3),
		board("edge", 10, -10), board("behind", -5, 0))
	for name, want := range map[string]struct {
		box                   r2.Box
		pixels, inside, whole int
	}{
		"front": {r2.NewBox(60, 30, 100, 70), 1600, 1600, 1600},
		"half":  {r2.NewBox(90, 40, 110, 60), 200, 400, 400},
		"edge":  {r2.NewBox(190, 40, 200, 60), 200, 200, 400},
	} {
		got := found[name]
		if !sameBox(got.Box, want.box, 0.05) || got.Pixels != want.pixels ||
			got.Seen.Dx()*got.Seen.Dy() != want.pixels || got.Silhouette != (Silhouette{want.inside, want.whole}) {
			t.Errorf("%s is %+v", name, got)
		}
	}
	if len(found) != 3 {
		t.Errorf("%d are found", len(found))
	}
}

func TestABodyThatPassesTheCameraIsBoxedOnlyWhereItIsInView(t *testing.T) {
	rail := board("rail", 0, 2.0005)
	rail.Size = geom.XYZ{20, 0.001, 1}
	if got := detected(Distortion{}, rail)["rail"].Box; !sameBox(got, r2.NewBox(0, 25, 80, 75), 0.05) {
		t.Errorf("its box is %v", got)
	}
}

func TestABodyBetweenThePixelsIsStillDetected(t *testing.T) {
	speck := board("speck", 500, 0)
	if got, found := detected(Distortion{}, speck)["speck"]; !found || got.Pixels != 0 ||
		!sameBox(got.Box, r2.NewBox(99.8, 49.8, 100.2, 50.2), 0.01) {
		t.Errorf("it is %+v", got)
	}
}

func TestA3DBoxTurnsWithItsBody(t *testing.T) {
	crate := board("crate", 10, 0)
	crate.Size, crate.Rotation = geom.XYZ{1, 2, 3}, geom.XYZ{0, 0, 30}
	got := detected(Distortion{}, crate)["crate"]
	if r3.Norm(r3.Sub(got.Size, crate.Size.Vec())) > 1e-9 || r3.Norm(r3.Sub(got.Middle, crate.Position.Vec())) > 1e-9 ||
		math.Abs(geom.Degrees(got.Pose.Attitude.Heading())-30) > 1e-6 {
		t.Errorf("it is %+v", got)
	}
}

func TestABoxFollowsTheDistortion(t *testing.T) {
	for _, k1 := range []float64{0.8, -0.4} {
		got := detected(Distortion{K1: k1}, board("board", 10, 7))["board"]
		low, high := got.Seen.Min, got.Seen.Max
		seen := r2.NewBox(float64(low.X), float64(low.Y), float64(high.X), float64(high.Y))
		if !sameBox(got.Box, seen, 1.5) {
			t.Errorf("with K1 %v the box is %v, and the pixels are in %v", k1, got.Box, got.Seen)
		}
	}
}

func TestAClassIsTheFirstTagOrTheNameWithoutNumbers(t *testing.T) {
	for want, b := range map[string]scene.Body{
		"person":    {Name: "picker 1", Tags: []string{"person", "staff"}},
		"rack post": {Name: "rack 2 post 14"},
		"7":         {Name: "7"},
	} {
		if got := Class(&b); got != want {
			t.Errorf("%s is a %s", b.Name, got)
		}
	}
}
