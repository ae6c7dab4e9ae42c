package editor_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/ruler"
)

// setShots gives the loaded sequence a shot for each list of times, at 120 beats a minute. Each key has its own tilt.
func setShots(a *apptest.App, shots ...[]float64) {
	a.Must(a.Editor.Change("Set up", func(q *sequence.Sequence) error {
		q.Tempo = 120
		q.Markers = nil
		q.Shots = nil
		tilt := 0.0
		for _, times := range shots {
			shot := sequence.Shot{Mount: sim.MountLevel}
			for _, seconds := range times {
				tilt++
				shot.Keys = append(shot.Keys, sequence.Key{Time: seconds, Position: geom.XYZ{0, 0, 3}, Tilt: tilt, FOV: 50})
			}
			q.Shots = append(q.Shots, shot)
		}
		return nil
	}))
}

func timesOf(q *sequence.Sequence) string {
	shots := make([][]float64, len(q.Shots))
	for i, shot := range q.Shots {
		for _, key := range shot.Keys {
			shots[i] = append(shots[i], key.Time)
		}
	}
	return fmt.Sprint(shots)
}

func TestEachEditOfTheTimelineLeavesTheTimesThatAnEditorExpects(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	paste := func() error { return errors.Join(e.Copy(), e.Paste()) }
	later := func() error { return e.Nudge(1) }
	longer := func() error { return e.Lengthen(1) }
	const unchanged = "[[0 2 4] [6 8]]"
	for name, c := range map[string]struct {
		from, to, playhead float64 // s: the selection, and the playhead
		do                 func() error
		plain, rippled     string
	}{
		"nudge":            {2, 2, 0, later, "[[0 2.5 4] [6 8]]", "[[0 2.5 4.5] [6.5 8.5]]"},
		"lengthen":         {0, 4, 0, longer, "[[0 2.25 4.5] [6 8]]", "[[0 2.25 4.5] [6.5 8.5]]"},
		"delete a key":     {2, 2, 0, e.Delete, "[[0 4] [6 8]]", "[[0 2] [4 6]]"},
		"delete a shot":    {0, 4, 0, e.Delete, "[[6 8]]", "[[0 2]]"},
		"paste a key":      {2, 2, 3, paste, "[[0 2 3 4] [6 8]]", "[[0 2 3 6] [8 10]]"},
		"paste over keys":  {0, 2, 1, paste, "[[0 1 3 4] [6 8]]", "[[0 1 3 6 8] [10 12]]"},
		"paste past a cut": {0, 2, 5, paste, unchanged, "[[0 2 4 5 7] [10 12]]"},
		"paste a shot":     {6, 8, 4, paste, "[[0 2 4] [4 6] [6 8]]", "[[0 2 4] [4 6] [8.5 10.5]]"},
		"paste in a shot":  {6, 8, 3, paste, unchanged, "[[0 2 3] [3 5] [5.5 6.5] [8.5 10.5]]"},
		"split":            {0, 0, 1, e.SplitShot, "[[0 1] [1 2 4] [6 8]]", "[[0 1] [1 2 4] [6 8]]"},
	} {
		for ripple, want := range map[bool]string{false: c.plain, true: c.rippled} {
			setShots(a, []float64{0, 2, 4}, []float64{6, 8})
			e.Ripple = ripple
			e.Select(editor.KeysBetween(e.Sequence(), c.from, c.to)...)
			a.Must(a.Transport.Seek(c.playhead))
			err := c.do()
			if got := timesOf(e.Sequence()); got != want || (err != nil) != (want == unchanged) {
				t.Errorf("%s, with ripple %v: %s and %v, not %s", name, ripple, got, err, want)
			}
			if err != nil {
				continue
			}
			if a.Must(a.Document.Undo()); timesOf(e.Sequence()) != unchanged {
				t.Errorf("%s, with ripple %v, is more than one step", name, ripple)
			}
		}
	}
}

// drawShots returns awkward times: not round, as near as keys may be, and with shots that move up to their cuts.
func drawShots(t *rapid.T) (shots [][]float64) {
	gaps := rapid.SampledFrom([]float64{sequence.LeastGap, 0.005, 1.0 / 30, 3.0 / 7, 2})
	seconds := 0.0
	for shot := range rapid.IntRange(1, 4).Draw(t, "shots") {
		var times []float64
		for key := range rapid.IntRange(1, 4).Draw(t, "keys") {
			mayMeet := key == 0 && (shot == 0 || len(shots[shot-1]) > 1)
			if !mayMeet || rapid.Bool().Draw(t, "apart") {
				seconds += gaps.Draw(t, "gap")
			}
			times = append(times, seconds)
		}
		shots = append(shots, times)
	}
	return shots
}

func selectSome(t *rapid.T, e *editor.Editor) {
	all := editor.KeysBetween(e.Sequence(), 0, e.Sequence().End())
	e.Select(rapid.SliceOfN(rapid.SampledFrom(all), 1, 6).Draw(t, "selection")...)
	e.Ripple = rapid.Bool().Draw(t, "ripple")
}

func TestNoDragIsRefusedOrChangesMoreThanTheTimesOfItsKeys(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	rapid.Check(t, func(t *rapid.T) {
		setShots(a, drawShots(t)...)
		selectSome(t, e)
		before := e.Sequence()
		slides := []*editor.Slide{e.Move(0)}
		if e.CanStretch() {
			slides = append(slides, e.StretchStart(), e.StretchEnd())
		}
		slide := slides[rapid.IntRange(0, len(slides)-1).Draw(t, "slide")]
		for _, to := range []float64{rapid.Float64Range(-5, 20).Draw(t, "to"), -1e6, 1e6} {
			if err := slide.To(to); err != nil {
				t.Fatal(err)
			}
			for _, ref := range editor.KeysBetween(before, 0, before.End()) {
				want := *ref.In(before)
				if e.IsSelected(ref) || e.Ripple && ref.Compare(e.Selection()[0]) > 0 {
					want.Time = ref.In(e.Sequence()).Time
				}
				if got := *ref.In(e.Sequence()); got != want {
					t.Fatalf("%v became %+v", ref, got)
				}
			}
		}
		if err := slide.To(slide.From); err != nil || timesOf(e.Sequence()) != timesOf(before) {
			t.Fatalf("back at the start it has %s and %v", timesOf(e.Sequence()), err)
		}
		a.Document.EndDrag()
	})
}

func TestNoDeleteOrPasteMakesAnInvalidSequence(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	rapid.Check(t, func(t *rapid.T) {
		setShots(a, drawShots(t)...)
		selectSome(t, e)
		a.Must(errors.Join(e.Copy(), a.Transport.Seek(rapid.Float64Range(0, 6).Draw(t, "playhead"))))
		if rapid.Bool().Draw(t, "delete") {
			if err := e.Delete(); err != nil {
				t.Fatal(err)
			}
		}
		err := e.Paste()
		if _, invalid := errors.AsType[*setting.Error](err); invalid || err != nil && e.Ripple {
			t.Fatal(err)
		}
	})
}

func TestKeysAndCutsAreSetOnTheGridButAKeyThatIsThereIsSetAnew(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	setShots(a, []float64{0, 2.2, 4})
	e.Snap = ruler.SnapBeat
	a.Must(errors.Join(a.Transport.Seek(1.1), e.SetKey(), a.Transport.Seek(2.2), e.SetKey()))
	e.Snap = ruler.SnapBar
	a.Must(errors.Join(a.Transport.Seek(6.7), e.Cut()))
	if got := timesOf(e.Sequence()); got != "[[0 1 2.2 4] [6]]" || a.Transport.Time != 6 {
		t.Errorf("the keys are at %s, and the playhead at %v", got, a.Transport.Time)
	}
}

func TestMarkersAndThePlayheadAttractOnlyWithinReach(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	setShots(a, []float64{0, 4})
	a.Must(errors.Join(a.Transport.Seek(1.2), e.AddMarker(), a.Transport.Seek(3.3), e.SelectAll()))
	e.Snap = ruler.SnapBeat
	got := []float64{e.Snapped(1.15, 0.1), e.Snapped(1.05, 0.1), e.Snapped(3.35, 0.1)}
	if !slices.Equal(got, []float64{1.2, 1, 3.3}) {
		t.Errorf("they snap to %v", got)
	}
}

func TestASelectionKeepsItsSpacingWhereItStops(t *testing.T) {
	a := withOpening(t)
	e := &a.Editor
	setShots(a, []float64{0, 2, 4}, []float64{6, 8})
	e.Select(editor.KeysBetween(e.Sequence(), 2, 4)...)
	slide := e.Move(2)
	for to, want := range map[float64]string{-9: "[[0 0.01 2.01] [6 8]]", 99: "[[0 4 6] [6 8]]"} {
		if a.Must(slide.To(to)); timesOf(e.Sequence()) != want {
			t.Errorf("dragged to %v s it has %s, not %s", to, timesOf(e.Sequence()), want)
		}
	}
}
