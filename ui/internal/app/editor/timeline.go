package editor

import (
	"math"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/ruler"
)

// Timeline is how a person has set the timeline. None of it is part of the show.
type Timeline struct {
	Snap   ruler.Snap
	Unit   ruler.Unit
	Ripple bool // the keys and the markers that follow an edit move along

	view     ruler.View
	viewed   string // the name of the sequence that the view is of
	copied   clip
	rippling *Slide // the latest slide, if that carries markers; or nil
}

// View returns the part of the loaded sequence that is in sight.
func (e *Editor) View() *ruler.View {
	if name := e.Transport.Title(); name != e.viewed {
		e.viewed = name
		e.Fit()
	}
	return &e.view
}

// Fit brings all of the sequence and its music into sight.
func (e *Editor) Fit() {
	_, end := e.Transport.Span()
	e.view.Fit(end)
}

// Zoom magnifies the view about the playhead, or about its middle if that is out of sight.
func (e *Editor) Zoom(factor float64) {
	view := e.View()
	about := e.Transport.Time
	if !view.Holds(about) {
		about = view.From + view.Length()/2
	}
	view.Zoom(factor, about)
}

// Clock writes a time of the loaded sequence in the chosen unit.
func (e *Editor) Clock(seconds float64) string {
	return e.Unit.Format(e.Sequence(), e.Document.Show().Playback.FrameRate, seconds)
}

func (e *Editor) grid() ruler.Grid { return e.Snap.Grid(e.Sequence().Beat) }

// Snapped returns where something goes that is dragged to a time. While snap is on, that is a marker or the resting
// playhead within a reach in seconds, or else the grid.
func (e *Editor) Snapped(seconds, reach float64) float64 {
	snapped := e.grid().Nearest(seconds)
	if e.Snap == ruler.SnapOff {
		return snapped
	}
	attract := func(to float64) {
		if distance := math.Abs(to - seconds); distance <= reach {
			reach = distance
			snapped = to
		}
	}
	if !e.Transport.Playing {
		attract(geom.Round(e.Transport.Time, 3))
	}
	for _, marker := range e.stillMarkers() {
		attract(marker.Time)
	}
	return snapped
}

// stillMarkers returns those that do not move with what is dragged.
func (e *Editor) stillMarkers() []sequence.Marker {
	q := e.Sequence()
	if e.rippling != nil && e.rippling.latest == q {
		return e.rippling.still
	}
	if selected := e.Marker(); selected >= 0 { // which may be what is dragged
		return slices.Concat(q.Markers[:selected], q.Markers[selected+1:])
	}
	return q.Markers
}

// Attracted returns the nearest time on the grid if that is within a reach in seconds, or else the time itself.
func (e *Editor) Attracted(seconds, reach float64) float64 {
	if snapped := e.grid().Nearest(seconds); math.Abs(snapped-seconds) <= reach {
		return snapped
	}
	return seconds
}

// here returns the time at which an edit at the playhead is made: that of the key it rests on, or else the nearest
// on the grid.
func (e *Editor) here() float64 {
	q := e.Sequence()
	seconds := e.Transport.Time
	if _, onKey := keyTime(q, seconds); !onKey || e.Transport.Playing {
		seconds = e.grid().Nearest(seconds)
	}
	seconds, _ = keyTime(q, seconds)
	return seconds
}

// keyTime returns the time of the key that a time is at, or else that time.
func keyTime(q *sequence.Sequence, seconds float64) (at float64, onKey bool) {
	if len(q.Shots) == 0 {
		return seconds, false
	}
	if key, exact := KeyAt(q, seconds); exact {
		return key.In(q).Time, true
	}
	return seconds, false
}

// onGrid moves each key but the first on to a grid, and shortens no span.
func onGrid(keys []sequence.Key, grid ruler.Grid) {
	delay := 0.0
	for i := 1; i < len(keys) && grid.Exists(); i++ {
		next := grid.Next(keys[i].Time + delay)
		delay = next - keys[i].Time
		keys[i].Time = next
	}
}
