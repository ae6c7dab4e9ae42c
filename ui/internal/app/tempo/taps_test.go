package tempo

import (
	"math"
	"math/rand/v2"
	"testing"

	"drone-sim/sim/sequence"
)

func TestUnevenTapsWithABeatLeftOutGiveTheBeat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var taps Taps
	taps.Add(100) // of an earlier run
	for beat := range 32 {
		if beat != 9 {
			at := 20.3 + 0.5*float64(beat) + 0.02*random.NormFloat64()
			taps.Add(at)
			taps.Add(at + 0.02) // a bounce
		}
	}
	if grid, known := taps.Grid(); !known || math.Abs(grid.Tempo-120) > 0.3 || math.Abs(grid.Downbeat-20.3) > 0.02 {
		t.Errorf("got %+v", grid)
	}
	taps.Add(60)
	if _, known := taps.Grid(); known {
		t.Error("the run outlasted a pause")
	}
}

func TestTheFirstBeatIsTheEarliestStartOfABar(t *testing.T) {
	for downbeat, want := range map[float64]float64{20.3: 0.3, 1.5: 1.5, -0.005: 0, -0.5: 1.5} {
		if got := (Grid{Tempo: 120, Downbeat: downbeat}).Beat(4).FirstBeat; got != want {
			t.Errorf("a downbeat at %v gives %v", downbeat, got)
		}
	}
	if got := BeatLater(sequence.Beat{Tempo: 120, FirstBeat: 1.7, BeatsPerBar: 4}); got.FirstBeat != 0.2 {
		t.Errorf("a beat later is %+v", got)
	}
}
