package dmx

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
)

func TestSpotsAimAsTheStreamDoes(t *testing.T) {
	settings := DefaultSettings()
	settings.Drones = 1
	settings.Heads = []Head{head(2, 1), head(2, 101)}
	settings.Heads[1].Position[0] += 3
	streamed := newPatch(&settings, nil)
	spots := NewSpots(settings.Heads)
	for step := range 40 {
		place := r3.Vec{X: float64(step)/4 - 5, Y: 0.1, Z: 2}
		now := sim.Snapshot{
			Time: float64(step) / 30, Bounds: cube, Drones: []sim.DroneState{posed(place, Angles{}, 60)},
		}
		streamed.encode(&now)
		beams := spots.Follow(&now)
		if len(beams) != 2 || beams[0] == beams[1] {
			t.Fatalf("the two heads have the beams %v", beams)
		}
		for i, beam := range beams {
			if beam != streamed.heads[i].beam {
				t.Fatalf("at step %d head %d has the beam %v, and streams %v", step, i+1, beam, streamed.heads[i].beam)
			}
		}
	}
}
