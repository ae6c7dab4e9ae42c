package scene

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// corners has a right angle, a slight bend, a short leg and a turn back.
var corners = []r3.Vec{{}, {X: 6}, {X: 6, Y: 3.1}, {X: 7, Y: 7}, {X: 7.5, Y: 7}, {X: 7, Y: 7}}

func TestAFootOnTheGroundKeepsItsPlaceAndOneAlwaysIs(t *testing.T) {
	const slip = 0.07 // m in a whole step, since walkers share their poses
	for _, speed := range []float64{0.3, 0.7, 1.3, 2} {
		r := newRoute(corners, speed, 1.75)
		var prints [2]*r3.Vec
		for seconds := 0.0; seconds < r.total; seconds += 0.005 {
			place := r.place(seconds)
			for h, f := range r.stride(seconds).posture().feet {
				at := place.Point(f.at)
				switch {
				case at.Z > 1e-6:
					prints[h] = nil
				case prints[h] == nil:
					prints[h] = &at
				case geom.Length(r3.Sub(at, *prints[h])) > slip:
					t.Fatalf("at %v m/s and %.2f s a foot has slid from %v to %v", speed, seconds, *prints[h], at)
				}
			}
			if walking := r.at(seconds).turned > 1; walking && prints == [2]*r3.Vec{} {
				t.Fatalf("at %v m/s and %.2f s both feet are in the air", speed, seconds)
			}
		}
	}
}

func TestNoLimbJumpsBetweenStepsOrAtACorner(t *testing.T) {
	r := newRoute(corners, 1.3, 1.75)
	before := upright()
	for seconds := 0.0; seconds < r.total; seconds += 0.005 {
		p := r.stride(seconds).posture()
		for _, h := range hands {
			foot := geom.Length(r3.Sub(p.feet[h].at, before.feet[h].at))
			wrist := geom.Length(r3.Sub(p.wrists[h], before.wrists[h]))
			if !(foot < 0.06 && wrist < 0.025) {
				t.Fatalf("at %.3f s a foot jumps by %v heights, and a wrist by %v", seconds, foot, wrist)
			}
		}
		before = p
	}
}

func TestAWalkerIsSeenInAPoseAndHitAsTheSameBlocks(t *testing.T) {
	s := sceneFrom(t, `{ shape = "people", waypoints = [[0, 0, 0], [5, 0, 0]] }`)
	for seconds := 0.0; seconds < 6; seconds += 0.1 {
		solid := slices.Collect(s.At(seconds, 0, nil).Bodies())[0]
		seen := slices.Collect(s.Seen(seconds, 0, nil).Bodies())[0]
		if solid.Mesh != person() || seen.Mesh == person() || seen.Mesh != s.Bodies[0].Pose(seconds) {
			t.Fatalf("at %v s the meshes are wrong, or a pose is made twice", seconds)
		}
		if math.Abs(seen.Bounds.Min.Z) > 0.02 || math.Abs(seen.Bounds.Max.Z-1.75) > 0.06 {
			t.Fatalf("at %v s it stands from %v to %v m", seconds, seen.Bounds.Min.Z, seen.Bounds.Max.Z)
		}
	}
}

func TestAnyWalkHasPoses(t *testing.T) {
	s := sceneFrom(t, `{ shape = "people", waypoints = [[1, 1, 0], [1, 1, 0]] },
		{ shape = "people", waypoints = [[0, 0, 0], [0, 0, 3], [0.01, 0, 3]], speed = 10, holding = "carton" },
		{ shape = "people", waypoints = [[0, 0, 0], [1e5, 0, 0]], size = [1, 1, 0.001], speed = 10, holding = "bass" },
		{ shape = "people", waypoints = [[0, 0, 0], [9, 0, 0]], speed = 1e-320, holding = "microphone" },
		{ shape = "drums" }, { shape = "crowd" }`)
	for _, b := range slices.Concat(s.Bodies, s.Scenery[1:]) {
		for _, seconds := range []float64{0, 0.3, 0.61, 1, -7.7, 1e9} {
			if height := b.Pose(seconds).tree[0].Max.Z; height < 0.8 || height > 1.2 {
				t.Errorf("at %v s %s is %v high", seconds, b.Name, height)
			}
		}
	}
}

func TestPosesTakeBoundedMemory(t *testing.T) {
	var p poses
	for i := range maxPoses + 1 {
		p.mesh(style{}, stride{step: 1 + i/stepPhases, phase: i % stepPhases})
	}
	if len(p.meshes) > maxPoses {
		t.Errorf("%d are kept", len(p.meshes))
	}
}
