package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"drone-sim/sim/sequence"
)

// Marker returns the index of the selected marker, or -1. While one is selected, no key is.
func (e *Editor) Marker() int {
	if !e.selectedHere() || e.marker == nil {
		return -1
	}
	return slices.Index(e.Sequence().Markers, *e.marker)
}

// SelectMarker selects a marker of the loaded sequence, in place of any keys.
func (e *Editor) SelectMarker(index int) {
	e.Select()
	e.marker = new(e.Sequence().Markers[index])
}

// AddMarker adds a marker at the playhead and selects it. If one is there already, it only selects that.
func (e *Editor) AddMarker() error {
	q := e.Sequence()
	if q == nil {
		return ErrNoSequence
	}
	marker := sequence.Marker{Time: e.grid().Nearest(e.Transport.Time), Name: freeMarkerName(q)}
	index := slices.IndexFunc(q.Markers, func(m sequence.Marker) bool {
		return math.Abs(m.Time-marker.Time) <= atKey || math.Abs(m.Time-e.Transport.Time) <= atKey
	})
	if index < 0 {
		err := e.Change("Add a marker", func(q *sequence.Sequence) error {
			q.Markers = append(q.Markers, marker)
			sortMarkers(q)
			return nil
		})
		if err != nil {
			return err
		}
		index = slices.Index(e.Sequence().Markers, marker)
	}
	e.SelectMarker(index)
	return nil
}

func freeMarkerName(q *sequence.Sequence) string {
	for number := len(q.Markers) + 1; ; number++ {
		name := fmt.Sprint("marker ", number)
		if !slices.ContainsFunc(q.Markers, func(m sequence.Marker) bool { return m.Name == name }) {
			return name
		}
	}
}

func sortMarkers(q *sequence.Sequence) {
	slices.SortStableFunc(q.Markers, func(a, b sequence.Marker) int { return cmp.Compare(a.Time, b.Time) })
}

// MoveMarker begins to move the selected marker, which may pass others. There must be one.
func (e *Editor) MoveMarker() *Slide {
	e.rippling = nil
	start := e.Sequence()
	index := e.Marker()
	from := start.Markers[index].Time
	apply := func(q *sequence.Sequence, seconds float64) {
		copy(q.Markers, start.Markers)
		q.Markers[index].Time = max(0, shifted(from, seconds))
		e.marker = new(q.Markers[index])
		if seconds != 0 {
			sortMarkers(q)
		}
	}
	return &Slide{
		From: from, editor: e, step: "Move a marker", least: -from, most: lastTime - from, latest: start, apply: apply,
	}
}

func (e *Editor) deleteMarker() error {
	index := e.Marker()
	return e.Change("Delete a marker", func(q *sequence.Sequence) error {
		q.Markers = slices.Delete(q.Markers, index, index+1)
		if len(q.Markers) == 0 {
			q.Markers = nil // as a file reads
		}
		return nil
	})
}
