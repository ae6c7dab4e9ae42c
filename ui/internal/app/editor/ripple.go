package editor

import (
	"strings"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// carryMarkers moves each marker by the seconds that its time gives.
func carryMarkers(q *sequence.Sequence, by func(seconds float64) float64) {
	moved := false
	for i := range q.Markers {
		marker := &q.Markers[i]
		seconds := by(marker.Time)
		marker.Time = geom.Clamp(shifted(marker.Time, seconds), 0, lastTime)
		moved = moved || seconds != 0
	}
	if moved {
		sortMarkers(q)
	}
}

// makeRoom moves a key, all that follow it, and the markers from a time on, by a length in seconds.
func makeRoom(q *sequence.Sequence, first Ref, from, length float64) {
	delay(q, first, length)
	carryMarkers(q, func(seconds float64) float64 {
		if seconds < from {
			return 0
		}
		return length
	})
}

// tellOfKeyedTargets says which of the sequence's targets a ripple has left behind.
func (e *Editor) tellOfKeyedTargets() {
	if !e.Ripple {
		return
	}
	lookedAt := map[string]bool{}
	for _, key := range allKeys(e.Sequence()) {
		lookedAt[key.LookAt] = true
	}
	var names []string
	for _, target := range e.Document.Show().Targets {
		if len(target.Keys) > 1 && lookedAt[target.Name] {
			names = append(names, target.Name)
		}
	}
	if len(names) > 0 {
		e.Notices.Notify("Ripple does not move the keys of %s, since all sequences share them.", strings.Join(names, ", "))
	}
}
