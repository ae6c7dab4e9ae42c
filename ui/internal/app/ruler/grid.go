// Package ruler measures a sequence's time: the grid of its beats, the units that it reads in, and the part in sight.
package ruler

import (
	"iter"
	"math"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// Grid is times that are evenly apart, in seconds. Its zero value has none.
type Grid struct{ Origin, Step float64 }

// Beats returns the grid of beats, which has no times without a tempo.
func Beats(b sequence.Beat) Grid {
	if b.Tempo == 0 {
		return Grid{}
	}
	return Grid{Origin: b.FirstBeat, Step: 60 / b.Tempo}
}

// Bars returns the grid of each bar's first beat.
func Bars(b sequence.Beat) Grid { return Beats(b).Every(float64(b.BeatsPerBar)) }

// Every returns a grid that is some times as wide.
func (g Grid) Every(steps float64) Grid { return Grid{Origin: g.Origin, Step: g.Step * steps} }

// Exists reports whether the grid has times.
func (g Grid) Exists() bool { return g.Step > 0 }

func (g Grid) at(index float64) float64      { return g.Origin + index*g.Step }
func (g Grid) index(seconds float64) float64 { return (seconds - g.Origin) / g.Step }

// Nearest returns the nearest time of the grid from 0 on, in whole milliseconds. With no grid it only rounds.
func (g Grid) Nearest(seconds float64) float64 {
	if g.Exists() {
		first := math.Ceil(g.index(-rounding))
		seconds = g.at(max(first, math.Round(g.index(seconds))))
	}
	return geom.Round(max(0, seconds), 3)
}

// Next is [Grid.Nearest] for the first time that is not earlier.
func (g Grid) Next(seconds float64) float64 {
	if g.Exists() {
		seconds = g.at(math.Ceil(g.index(seconds - rounding)))
	}
	return g.Nearest(seconds)
}

// rounding is the seconds by which a time in whole milliseconds may miss the grid.
const rounding = 0.00051

// Between returns the times of the grid in a span.
func (g Grid) Between(from, to float64) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		if !g.Exists() {
			return
		}
		for i := math.Ceil(g.index(from)); g.at(i) <= to; i++ {
			if !yield(g.at(i)) {
				return
			}
		}
	}
}

// Snap is which grid an edit keeps to.
type Snap int

// The choices.
const (
	SnapOff Snap = iota
	SnapBeat
	SnapBar
)

func (s Snap) String() string { return [...]string{"off", "beat", "bar"}[s] }

// Label names the choice. Without a tempo only markers and the playhead snap, so it is just on or off.
func (s Snap) Label(b sequence.Beat) string {
	if s != SnapOff && b.Tempo == 0 {
		return "on"
	}
	return s.String()
}

// Next returns the choice that follows, among those that differ with a beat.
func (s Snap) Next(b sequence.Beat) Snap {
	if s != SnapOff && b.Tempo == 0 {
		return SnapOff
	}
	return (s + 1) % (SnapBar + 1)
}

// Grid returns the grid that is meant.
func (s Snap) Grid(b sequence.Beat) Grid {
	switch s {
	case SnapBeat:
		return Beats(b)
	case SnapBar:
		return Bars(b)
	default:
		return Grid{}
	}
}
