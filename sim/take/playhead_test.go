package take

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
)

func TestThePlayheadOfASnapshotIsThatOfItsPoseAcrossACutAndALoop(t *testing.T) {
	const cut = 0.5 // s
	motion := func(t float64) r3.Vec {
		if t < cut {
			return r3.Vec{X: t, Z: 5}
		}
		return r3.Vec{X: t, Y: 3, Z: 5}
	}
	w, deck := loaded()
	deck.Load(w, made(1, motion))
	deck.Title = "opening"
	deck.Loop = true
	deck.Play(w, 0)
	runner := sim.NewRunner(w)
	var s sim.Snapshot
	for seconds := 0.0; seconds < 2.2; seconds += 0.0013 {
		runner.Seek(seconds, &s)
		at := s.Drones[0].Camera.Position
		wrongShot := (at.Y > 1) != (s.Playhead.Time > cut-1e-6)
		if wrongShot || math.Abs(at.X-s.Playhead.Time) > 1e-4 || s.Playhead.Name != "opening" || !s.Playhead.Playing {
			t.Fatalf("after %.4f s the camera is at %v, and the playhead is %+v", seconds, at, s.Playhead)
		}
	}
}
