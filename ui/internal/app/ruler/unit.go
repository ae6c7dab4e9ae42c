package ruler

import (
	"fmt"
	"math"
	"strings"

	"drone-sim/sim/sequence"
)

// Unit is how time reads.
type Unit int

// The units.
const (
	Seconds Unit = iota
	Timecode
	BarsAndBeats
)

func (u Unit) String() string { return [...]string{"Seconds", "Timecode", "Bars"}[u] }

// In returns the unit that a sequence reads in. Without a tempo it has no bars.
func (u Unit) In(q *sequence.Sequence) Unit {
	if u == BarsAndBeats && q.Tempo == 0 {
		return Seconds
	}
	return u
}

// Next returns the unit that follows, among those that a sequence has.
func (u Unit) Next(q *sequence.Sequence) Unit { return ((u.In(q) + 1) % (BarsAndBeats + 1)).In(q) }

// Format writes a time of a sequence: "1:05.30", "01:01:05:09" or "bar 33.3". Before the first bar it has seconds.
func (u Unit) Format(q *sequence.Sequence, rate FrameRate, seconds float64) string {
	switch {
	case u == Timecode:
		return rate.Format(q.Timecode + seconds)
	case u.In(q) == BarsAndBeats && !beforeBars(q.Beat, seconds):
		return "bar " + barAndBeat(q.Beat, seconds)
	default:
		hundredths := int(math.Round(max(0, seconds) * 100))
		return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
	}
}

func beforeBars(b sequence.Beat, seconds float64) bool { return seconds+rounding < b.FirstBeat }

// barAndBeat counts both from 1 at the first beat.
func barAndBeat(b sequence.Beat, seconds float64) string {
	beats := math.Floor(Beats(b).index(seconds + rounding))
	bars := math.Floor(beats / float64(b.BeatsPerBar))
	return fmt.Sprintf("%d.%d", int(bars)+1, int(beats-bars*float64(b.BeatsPerBar))+1)
}

// Label is [Unit.Format] for a tick of the ruler, which leaves out what is usual.
func (u Unit) Label(q *sequence.Sequence, rate FrameRate, seconds float64) string {
	switch {
	case u.In(q) != BarsAndBeats:
		return strings.TrimSuffix(u.Format(q, rate, seconds), ".00")
	case beforeBars(q.Beat, seconds):
		return ""
	default:
		return strings.TrimSuffix(barAndBeat(q.Beat, seconds), ".1")
	}
}

// Ticks returns the finest grid of round times that are at least some seconds apart.
func (u Unit) Ticks(q *sequence.Sequence, rate FrameRate, apart float64) Grid {
	switch u.In(q) {
	case Timecode:
		return Grid{Origin: rate.lastHour(q.Timecode) - q.Timecode, Step: rate.roundStep(apart)}
	case BarsAndBeats:
		if beats := Beats(q.Beat); beats.Step >= apart {
			return beats
		}
		return Bars(q.Beat).AtLeast(apart)
	default:
		return Grid{Step: roundSeconds(apart)}
	}
}

// AtLeast returns every first, second, fourth or further time of a grid, so that they are some seconds apart.
func (g Grid) AtLeast(apart float64) Grid {
	for g.Exists() && g.Step < apart {
		g = g.Every(2)
	}
	return g
}

func roundSeconds(least float64) float64 {
	for _, step := range [...]float64{0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800} {
		if step >= least {
			return step
		}
	}
	const hour = 3600
	return hour * math.Ceil(least/hour)
}
