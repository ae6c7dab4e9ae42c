// Package tempo finds the beat of music, from a person's taps or from its sound.
package tempo

import (
	"math"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// Grid is a steady beat.
type Grid struct {
	Tempo    float64 // beats a minute
	Downbeat float64 // s: the start of any bar
}

func (g Grid) period() float64 { return 60 / g.Tempo }

// Beat returns the grid as a sequence keeps it, from the start of its earliest bar.
func (g Grid) Beat(beatsPerBar int) sequence.Beat {
	const slack = 0.02 // s by which a downbeat at the very start may seem to be before it
	g.Tempo = geom.Round(g.Tempo, 3)
	bar := g.period() * float64(beatsPerBar)
	first := g.Downbeat - bar*math.Floor((g.Downbeat+slack)/bar)
	return sequence.Beat{Tempo: g.Tempo, FirstBeat: geom.Round(max(0, first), 3), BeatsPerBar: beatsPerBar}
}

// BeatLater returns the same beats, with each bar starting one later. There must be a tempo.
func BeatLater(b sequence.Beat) sequence.Beat {
	return Grid{Tempo: b.Tempo, Downbeat: b.FirstBeat + 60/b.Tempo}.Beat(b.BeatsPerBar)
}
