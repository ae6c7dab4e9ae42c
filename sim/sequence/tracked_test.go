package sequence_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

func TestASteepLookAtATrackedTargetPassesAKeyWithoutAJerk(t *testing.T) {
	const step = 0.01 // s

	var performer r3.Vec // whom no time of the sequence foretells
	tracks := map[string]sequence.Track{"singer": func(float64) r3.Vec { return performer }}
	var keys []sequence.Key
	for _, seconds := range []float64{0, 2, 4} {
		keys = append(keys, sequence.Key{Time: seconds, Position: geom.XYZ{0, -2, 10}, FOV: 40, LookAt: "singer"})
	}
	q := &sequence.Sequence{Shots: []sequence.Shot{{Keys: keys}}}
	camera := sequence.NewCamera(q, sequence.Setting{Tracks: tracks})
	last := camera.At(0).Camera
	for seconds := step; seconds < 5; seconds += step {
		performer.X = seconds
		now := camera.At(seconds).Camera
		if turn := geom.Degrees(geom.Length(now.Mul(last.Inverse()).Vector())); turn > 1 {
			t.Fatalf("it turns %.1f° at %.2f s", turn, seconds)
		}
		last = now
	}
}
