package move_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/move"
)

var singer = r3.Vec{X: 1, Y: 2, Z: 1.5}

func track(float64) r3.Vec { return singer }

// keysOf returns a move from 3 s to 13 s, which starts some metres in front of the singer.
func keysOf(m move.Move, away float64) ([]sequence.Key, error) {
	from := sequence.Key{Time: 3, Position: geom.XYZOf(r3.Add(singer, r3.Vec{Y: -away})), FOV: 50}
	return move.Keys(m, from, 10, "singer", track)
}

func film(t *testing.T, m move.Move, away float64) (*sequence.Camera, []sequence.Key) {
	keys, err := keysOf(m, away)
	if err != nil || keys[0].Time != 3 || keys[len(keys)-1].Time != 13 {
		t.Fatalf("%+v, %v", keys, err)
	}
	q := &sequence.Sequence{Shots: []sequence.Shot{{Keys: keys}}}
	return sequence.NewCamera(q, sequence.Setting{Tracks: map[string]sequence.Track{"singer": track}}), keys
}

func TestAnOrbitIsRoundAndEvenAndLooksAtItsTarget(t *testing.T) {
	for _, radius := range []float64{0.5, 3, 8, 40} {
		for _, degrees := range []float64{20, -90, 360, 1000} {
			camera, keys := film(t, move.Orbit{Degrees: degrees}, radius)
			pace := r3.Norm(camera.At(8).Velocity)
			for s := 3.0; s <= 13; s += 0.005 {
				p := camera.At(s)
				toward := r3.Sub(singer, p.Position)
				cruising := keys[1].Time < s && s < keys[len(keys)-2].Time
				uneven := cruising && math.Abs(r3.Norm(p.Velocity)/pace-1) > 0.05
				if math.Abs(r3.Norm(toward)-radius) > 0.03 || uneven || r3.Cos(toward, p.Camera.Apply(r3.Vec{X: 1})) < 1-1e-9 {
					t.Fatalf("%v° at %v m: at %v s it is %v m away, at %v m/s for %v",
						degrees, radius, s, r3.Norm(toward), r3.Norm(p.Velocity), pace)
				}
			}
			if turned := keys[len(keys)-1].Heading - keys[0].Heading; math.Abs(turned-degrees) > 0.02 {
				t.Errorf("an orbit of %v° turns by %v°", degrees, turned)
			}
		}
	}
}

func TestEachMoveEndsWhereItsValuesSay(t *testing.T) {
	for m, want := range map[move.Move]r3.Vec{
		move.Orbit{Degrees: 90, Rise: 1}: {X: 5, Z: 1},
		move.PushIn{Distance: 2}:         {Y: -3},
		move.PushIn{Distance: -2}:        {Y: -7},
		move.Crane{Rise: 4}:              {Y: -5, Z: 4},
		move.FlyBy{Distance: 3, Rise: 2}: {X: 4.8, Y: 1.4, Z: 2},
	} {
		camera, _ := film(t, m, 5)
		if got := r3.Sub(camera.At(13).Position, singer); r3.Norm(r3.Sub(got, want)) > 1e-3 {
			t.Errorf("%#v ends at %v", m, got)
		}
	}
}

func TestAMoveThroughTheTargetOrToNowhereIsRefused(t *testing.T) {
	for _, m := range []move.Move{move.PushIn{Distance: 5}, move.FlyBy{}, move.FlyBy{Distance: 6}, move.Crane{}, move.Orbit{}} {
		if keys, err := keysOf(m, 5); err == nil {
			t.Errorf("%#v gives %v", m, keys)
		}
	}
}
