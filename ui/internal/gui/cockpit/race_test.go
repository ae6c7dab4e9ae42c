package cockpit

import (
	"math"
	"testing"

	"drone-sim/sim"
)

func TestTheGhostFliesTheBestLapAndNotTheLast(t *testing.T) {
	var g ghost
	var d sim.DroneState
	// lap flies 10 m along X in a time, and returns where the ghost is after a second.
	lap := func(seconds float64) float64 {
		x := math.NaN()
		d.Lap.Running = true
		for d.Position.X = 0; d.Position.X < 10; d.Position.X += 2.5 / seconds {
			into := d.Position.X / 10 * seconds
			if tail := g.follow(&d, d.Lap.Began+into); math.Abs(into-1) < 1e-9 && tail != nil {
				x = tail[len(tail)-1].X
			}
		}
		d.Lap.Began += seconds
		d.Lap.Done++
		d.Lap.Last = seconds
		if d.Lap.Best == 0 || seconds < d.Lap.Best {
			d.Lap.Best = seconds
		}
		return x
	}
	if first := lap(5); !math.IsNaN(first) {
		t.Errorf("in the first lap there is a ghost at %v m", first)
	}
	if got := [...]float64{lap(10), lap(2), lap(5)}; got != [...]float64{2, 2, 5} {
		t.Errorf("after a second of each later lap it is at %v m", got)
	}
}
