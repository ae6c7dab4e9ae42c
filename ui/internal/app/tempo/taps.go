package tempo

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

const (
	// LeastTaps is how many give a tempo.
	LeastTaps = 4

	longestTap  = 2.5  // s between taps, past which a new run begins
	shortestTap = 0.15 // s: 400 bpm
)

// Taps is a run of taps to a beat. The zero value has none.
type Taps struct {
	times []float64 // s in the music
	beats []float64 // the number of each one's beat, from 0
}

// Add notes a tap at a time in the music. After a pause or a jump back it begins a new run.
func (t *Taps) Add(seconds float64) {
	if t.Count() == 0 {
		*t = Taps{times: []float64{seconds}, beats: []float64{0}}
		return
	}
	gap := seconds - t.times[t.Count()-1]
	switch {
	case gap < 0 || gap > longestTap:
		*t = Taps{}
		t.Add(seconds)
		return
	case gap < shortestTap: // the key bounced
		return
	}
	passed := 1.0
	if grid, known := t.Grid(); known {
		passed = max(1, math.Round(gap/grid.period())) // a beat may be left out
	}
	t.beats = append(t.beats, t.beats[t.Count()-1]+passed)
	t.times = append(t.times, seconds)
}

// Count returns the taps of the run.
func (t *Taps) Count() int { return len(t.times) }

// Grid returns the beat that fits the run best, if there are enough taps. The first tap is its downbeat.
func (t *Taps) Grid() (Grid, bool) {
	if t.Count() < LeastTaps {
		return Grid{}, false
	}
	first, period := stat.LinearRegression(t.beats, t.times, nil, false)
	return Grid{Tempo: 60 / period, Downbeat: first}, true
}
