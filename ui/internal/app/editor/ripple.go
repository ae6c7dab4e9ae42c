package editor

import (
	"slices"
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

// tellOfMovingTargets names those that have moved on from keys to which an edit has given other times.
func (e *Editor) tellOfMovingTargets(before *sequence.Sequence) {
	type view struct {
		from   geom.XYZ
		target string
	}
	times := map[view][]float64{}
	for _, key := range allKeys(before) {
		if key.LookAt != "" {
			v := view{key.Position, key.LookAt}
			times[v] = append(times[v], key.Time)
		}
	}
	var names []string
	for _, key := range allKeys(e.Sequence()) {
		earlier := times[view{key.Position, key.LookAt}]
		track := e.Transport.Tracks[key.LookAt]
		if len(earlier) == 0 || track == nil || slices.Contains(names, key.LookAt) {
			continue
		}
		stayed := func(seconds float64) bool { return track(seconds) == track(key.Time) }
		if !slices.ContainsFunc(earlier, stayed) {
			names = append(names, key.LookAt)
		}
	}
	if len(names) > 0 {
		moving := strings.Join(names, "” and “")
		e.Notices.Notify("These keys keep their places while “%s” moves on, so check their framing.", moving)
	}
}
