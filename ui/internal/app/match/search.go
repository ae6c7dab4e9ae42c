package match

import (
	"math"

	"drone-sim/sim/geom"
)

// The steps of round numbers, from the roundest down.
var (
	lengthSteps = []float64{1000, 100, 50, 10, 5, 1, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001}
	angleSteps  = []float64{360, 180, 90, 30, 10, 5, 1, 0.5, 0.1, 0.05, 0.01}
)

// search narrows in on a number from answers of "more" and "less". It tries round numbers first,
// since people type those into receivers.
type search struct{ above, below float64 }

func newSearch() search { return search{math.Inf(-1), math.Inf(1)} }

// next returns the guess after one that was too small or too large. While no bound is known on that
// side it goes no further than limit.
func (s *search) next(guess float64, more bool, limit float64, steps []float64) float64 {
	for range 2 {
		low, high := s.above, s.below
		if more {
			s.above, low = guess, guess
			if math.IsInf(high, 1) {
				high = limit
			}
		} else {
			s.below, high = guess, guess
			if math.IsInf(low, -1) {
				low = limit
			}
		}
		if found, ok := roundest(low, high, steps); ok {
			return found
		}
		*s = newSearch() // the answers contradict each other, so only the last one counts
	}
	return guess
}

// roundest returns the roundest number between two others, and of those the nearest to the middle.
func roundest(low, high float64, steps []float64) (float64, bool) {
	for _, step := range steps {
		if n := tidy(step * math.Round((low+high)/2/step)); low+1e-9 < n && n < high-1e-9 {
			return n, true
		}
	}
	return 0, false
}

// tidy removes the error of binary fractions, which would show in a file.
func tidy(v float64) float64 { return geom.Round(v, 6) }
