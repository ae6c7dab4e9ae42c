package editor_test

import (
	"errors"
	"slices"
	"testing"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/ruler"
)

func setMarkers(a *apptest.App, times ...float64) {
	a.Must(a.Editor.Change("Mark", func(q *sequence.Sequence) error {
		for _, seconds := range times {
			q.Markers = append(q.Markers, sequence.Marker{Time: seconds})
		}
		return nil
	}))
}

func TestRippleCarriesTheMarkersThatFollow(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	paste := func() error { return errors.Join(e.Copy(), e.Paste()) }
	marked := []float64{1, 2, 3, 9}
	for name, c := range map[string]struct {
		from, to, playhead float64 // s: the selection, and the playhead
		do                 func() error
		want               []float64
	}{
		"nudge":         {2, 2, 0, func() error { return e.Nudge(1) }, []float64{1, 2.5, 3.5, 9.5}},
		"drag past one": {2, 2, 0, func() error { return e.Move(2).To(0.5) }, []float64{0.5, 1, 1.5, 7.5}},
		"lengthen":      {0, 4, 0, func() error { return e.Lengthen(1) }, []float64{1.125, 2.25, 3.375, 9.5}},
		"delete":        {2, 2, 0, e.Delete, []float64{1, 2, 2, 7}},
		"paste a key":   {2, 2, 2.5, paste, []float64{1, 2, 5, 11}},
		"paste a shot":  {6, 8, 4, paste, []float64{1, 2, 3, 11.5}},
	} {
		for ripple, want := range map[bool][]float64{false: marked, true: c.want} {
			setShots(a, []float64{0, 2, 4}, []float64{6, 8})
			setMarkers(a, marked...)
			e.Ripple = ripple
			e.Select(editor.KeysBetween(e.Sequence(), c.from, c.to)...)
			a.Must(errors.Join(a.Transport.Seek(c.playhead), c.do()))
			var got []float64
			for _, marker := range e.Sequence().Markers {
				got = append(got, marker.Time)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, with ripple %v, leaves the markers at %v, not %v", name, ripple, got, want)
			}
		}
	}
}

func TestADragDoesNotSnapToAMarkerThatItCarries(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	setShots(a, []float64{0, 2, 4})
	setMarkers(a, 1.2, 2)
	e.Ripple = true
	e.Snap = ruler.SnapBeat
	e.Select(editor.Ref{Key: 1})
	a.Must(e.Move(2).To(2.2))
	if carried, left := e.Snapped(2.15, 0.1), e.Snapped(1.15, 0.1); carried != 2 || left != 1.2 {
		t.Errorf("it snaps to %v and %v", carried, left)
	}
}

func TestKeysThatGetOtherTimesSayThatTheirTargetMovesOn(t *testing.T) {
	for name, do := range map[string]func(e *editor.Editor) error{
		"nudge":  func(e *editor.Editor) error { return e.Nudge(1) },
		"drag":   func(e *editor.Editor) error { return e.Move(2).To(3) },
		"delete": (*editor.Editor).Delete,
		"paste":  func(e *editor.Editor) error { return errors.Join(e.Copy(), e.Paste()) },
	} {
		for _, target := range []string{"", "walker"} {
			a := withAimedSweep(t, target)
			a.Editor.Ripple = name != "drag"
			a.Editor.Select(editor.Ref{Key: 1})
			a.Must(do(&a.Editor))
			if a.Said("while “walker” moves on") != (target != "") {
				t.Errorf("%s, looking at %q, gives the notices %v", name, target, a.Notices.Shown())
			}
		}
	}
}
