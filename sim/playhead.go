package sim

import (
	"math"

	"drone-sim/sim/geom"
)

// Playhead is where playback stands at the instant of a snapshot.
type Playhead struct {
	Name      string  // of what is loaded; empty if nothing is
	Time      float64 // s
	Start     float64 // s after midnight that timecode reads at time 0
	Playing   bool
	Recording bool
}

// SetPlayhead gives the function that each snapshot asks for its playhead. It must not allocate or wait.
func (w *World) SetPlayhead(read func() Playhead) { w.playhead = read }

// playheadBetween returns the playhead that belongs to the poses a fraction t of the way from one step to the next.
// At a cut the pose is already that of the next step, and so is the playhead.
func playheadBetween(a, b *Snapshot, t float64) Playhead {
	const leap = 0.25 // s in one step, as when a loop begins again
	from := a.Playhead
	to := b.Playhead
	ranOn := from.Name == to.Name && math.Abs(to.Time-from.Time) < leap
	if t < 1 && ranOn && !cutBetween(a, b) {
		to.Time = geom.Lerp(from.Time, to.Time, t)
	}
	return to
}

// cutBetween reports whether playback has put a drone somewhere else from one step to the next.
func cutBetween(a, b *Snapshot) bool {
	for i := range min(len(a.Drones), len(b.Drones)) {
		if b.Drones[i].Replayed && a.Drones[i].Jumps != b.Drones[i].Jumps {
			return true
		}
	}
	return false
}
