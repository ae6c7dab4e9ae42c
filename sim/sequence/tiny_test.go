package sequence_test

import (
	"math"
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

func TestKeysHoweverNearEachOtherGiveANumber(t *testing.T) {
	for gap := 1.0; gap > 0; gap /= 1000 {
		keys := []sequence.Key{{}, {Time: 1, Position: geom.XYZ{gap}}, {Time: 2, Position: geom.XYZ{1, 1}}}
		camera := sequence.NewCamera(&sequence.Sequence{Shots: []sequence.Shot{{Keys: keys}}}, sequence.Setting{})
		if got := camera.At(1.5).Position; math.IsNaN(geom.Length(got)) {
			t.Fatalf("with keys %g m apart the camera is at %v", gap, got)
		}
	}
}
