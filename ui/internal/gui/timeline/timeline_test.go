package timeline_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/flaw"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/timeline"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

// The pixels from the top of the timeline to each lane's middle, in the smallest window.
const (
	rulerLane  = 8
	markerLane = 22
	shotLane   = 37
	keyLane    = 54
	graphLane  = 75
)

type window struct {
	*cockpittest.Window
	t testing.TB
}

// open opens a sequence at 120 beats a minute, with a shot for each list of times.
func open(t testing.TB, shots ...[]float64) window {
	var file strings.Builder
	file.WriteString("version = 2\n[[sequences]]\nname = 'piece'\ntempo = 120\n")
	for _, times := range shots {
		file.WriteString("[[sequences.shots]]\nkeys = [\n")
		for _, seconds := range times {
			fmt.Fprintf(&file, "{ time = %v, position = [%.3f, %.3f, 4] },\n", seconds, 3*math.Sin(seconds), math.Cos(seconds))
		}
		file.WriteString("]\n")
	}
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{"show.toml": file.String()}), "show.toml")
	w.App.Must(w.App.Editor.Open("piece"))
	w.Wait(2)
	return window{w, t}
}

func twoShots(t testing.TB) window { return open(t, []float64{0, 2, 4}, []float64{6, 8}) }

func (w window) at(lane, seconds float64) render.Point {
	const edge = 14
	area := w.Find("Timeline").Area.Inset(edge, 0)
	view := w.App.Editor.View()
	return render.Point{X: area.X + area.W*(seconds-view.From)/view.Length(), Y: area.Y + lane}
}

func (w window) drag(from, to render.Point) {
	w.Wait(31) // so that it is no double click
	w.Press(from)
	w.MoveTo(render.Point{X: (from.X + to.X) / 2, Y: to.Y})
	w.MoveTo(to)
	w.Release()
}

func (w window) mustHave(want string) {
	w.t.Helper()
	var shots [][]float64
	for _, shot := range w.App.Editor.Sequence().Shots {
		var times []float64
		for _, key := range shot.Keys {
			times = append(times, key.Time)
		}
		shots = append(shots, times)
	}
	if got := fmt.Sprint(shots); got != want {
		w.t.Fatalf("the keys are at %s, not %s", got, want)
	}
}

func TestADraggedKeySnapsStopsAtItsNeighbourAndIsOneStep(t *testing.T) {
	w := twoShots(t)
	w.Use("Snap")
	w.drag(w.at(keyLane, 2), w.at(keyLane, 3.1))
	w.mustHave("[[0 3 4] [6 8]]")
	w.drag(w.at(keyLane, 3), w.at(keyLane, 7))
	w.mustHave("[[0 3.99 4] [6 8]]")
	w.Command('z')
	w.Command('z')
	w.mustHave("[[0 2 4] [6 8]]")
}

func TestABoxSelectsAndAHandleStretchesWithWhatFollows(t *testing.T) {
	w := twoShots(t)
	w.Use("Snap", "Ripple")
	w.drag(w.at(graphLane, 4.5), w.at(graphLane, 0).Add(-5, 0))
	w.drag(w.at(keyLane, 4).Add(10, 0), w.at(keyLane, 5).Add(10, 0))
	w.mustHave("[[0 2.5 5] [7 9]]")
}

func TestAShotMovesByItsBlockAndACutByItsEdge(t *testing.T) {
	w := twoShots(t)
	w.Use("Snap")
	w.drag(w.at(shotLane, 7), w.at(shotLane, 6))
	w.mustHave("[[0 2 4] [5 7]]")
	w.drag(w.at(shotLane, 5), w.at(shotLane, 1))
	w.mustHave("[[0 2 4] [4 7]]")
	w.drag(w.at(shotLane, 4), w.at(shotLane, 3))
	w.mustHave("[[0 1.5 3] [3 7]]")
}

func TestAClickOnlySelectsAndADoubleClickGoesThere(t *testing.T) {
	w := twoShots(t)
	w.ClickAt(w.at(keyLane, 2))
	w.MustSee("0:00.00")
	w.ClickAt(w.at(keyLane, 2))
	w.MustSee("0:02.00")
	w.Use("Time unit", "Time unit")
	w.MustSee("bar 2.1")
	if step := w.LastStep(); step != "" {
		t.Errorf("the clicks made the step %q", step)
	}
	w.Hold("B", 2)
	w.Wait(1)
	w.MustSee("Full window", "shot 1, key 2 of 3", "bar 2.1")
}

func TestKeysAreCopiedPastedNudgedAndDeletedByKeysAndByTheMenu(t *testing.T) {
	w := twoShots(t)
	w.ClickAt(w.at(keyLane, 2))
	w.Command('c')
	w.ClickAt(w.at(rulerLane, 9))
	w.Command('v')
	w.Hold("Quote", 2)
	w.mustHave("[[0 2 4] [6 8 9.5]]")
	w.Use("Edit keys", "Delete the selection")
	w.mustHave("[[0 2 4] [6 8]]")
}

func TestAMarkerIsAddedOnTheGridDraggedAndDeleted(t *testing.T) {
	w := twoShots(t)
	w.Use("Snap", "Snap")
	w.ClickAt(w.at(rulerLane, 2.7))
	w.Hold("Slash", 2)
	w.drag(w.at(markerLane, 2), w.at(markerLane, 6.4))
	if got := fmt.Sprint(w.App.Editor.Sequence().Markers); got != "[{6 marker 1}]" {
		t.Errorf("the markers are %s", got)
	}
	w.Hold("Delete", 2)
	w.mustHave("[[0 2 4] [6 8]]")
	if markers := w.App.Editor.Sequence().Markers; len(markers) > 0 {
		t.Errorf("%v is left", markers)
	}
}

func TestAnUndoDuringADragEndsIt(t *testing.T) {
	w := twoShots(t)
	w.ClickAt(w.at(rulerLane, 9))
	w.Hold("X", 2)
	w.Press(w.at(shotLane, 9).Add(25, 0))
	w.Command('z')
	w.MoveTo(w.at(shotLane, 8.5))
	w.Release()
	w.mustHave("[[0 2 4] [6 8]]")
}

func TestTheWheelZoomsAboutThePointerAndTheViewFollowsThePlayhead(t *testing.T) {
	w := twoShots(t)
	pointer := w.at(keyLane, 3)
	w.MoveTo(pointer)
	w.Tick(widget.Input{Wheel: 8})
	view := w.App.Editor.View()
	if view.Length() > 2 || math.Abs(w.at(keyLane, 3).X-pointer.X) > 0.01 {
		t.Errorf("the view is %+v", *view)
	}
	w.App.Must(w.App.Transport.Seek(7))
	w.Wait(1)
	if !view.Holds(7) || view.Length() > 2 {
		t.Errorf("the view is %+v", *view)
	}
	w.Use("Fit the timeline")
	if !view.Holds(0) || !view.Holds(8) {
		t.Errorf("the fitted view is %+v", *view)
	}
}

func TestTheFlawUnderThePointerIsNamed(t *testing.T) {
	w := twoShots(t)
	w.Settle()
	u := &widget.UI{}
	var line timeline.Timeline
	w.App.Transport.Flaws = []flaw.Flaw{{From: 3, To: 4, Text: "It hits the wall."}}
	for seconds, want := range map[float64]bool{3.5: true, 5: false} {
		for range 2 { // a surface has the pointer from its second tick
			u.Begin(widget.Input{Pointer: w.at(keyLane, seconds)}, widgettest.Screen, 1)
			u.Surface("all", widgettest.Screen)
			line.Draw(u, w.App.Runner, w.Find("Timeline").Area.Inset(0, -14))
			u.End()
		}
		if named := slices.ContainsFunc(u.Spots, func(s widget.Spot) bool { return s.Value == "It hits the wall." }); named != want {
			t.Errorf("at %v s it is named: %v", seconds, named)
		}
	}
}

// BenchmarkAFrameOfDraggingAmong2000Keys has the whole window: the edit, its validation and the drawing.
func BenchmarkAFrameOfDraggingAmong2000Keys(b *testing.B) {
	shots := make([][]float64, 20)
	for i := range 2000 {
		shots[i/100] = append(shots[i/100], float64(i))
	}
	w := open(b, shots...)
	w.Settle()
	key := w.at(keyLane, 1050)
	w.Press(key)
	side := 10.0
	for b.Loop() {
		before := w.Show()
		side = -side
		w.MoveTo(key.Add(side, 0))
		if w.Show() == before {
			b.Fatal("nothing moved")
		}
	}
}

func TestTimecodeCountsFramesAtTheRateOfTheShow(t *testing.T) {
	w := twoShots(t)
	w.App.Must(w.App.Transport.Seek(2.5))
	w.Use("Time unit")
	w.MustSee("00:00:02:15")
	w.Open("Cues")
	w.Use("Frame rate 24")
	w.MustSee("00:00:02:12")
}

func TestSnapAndTheUnitOfTimeAreAsTheyWereLeftAtTheNextStart(t *testing.T) {
	w := twoShots(t)
	w.Use("Snap", "Snap", "Time unit")
	w.App.Quit()
	next := cockpittest.Start(t, w.App.Dir, "show.toml")
	next.App.Must(next.App.Editor.Open("piece"))
	next.Wait(1)
	next.MustSee("00:00:00:00")
	if snap := next.App.Editor.Snap; snap != ruler.SnapBar {
		t.Errorf("snap is %v", snap)
	}
}

func TestOutIsLitOnlyOnceItIsSetThoughTheMusicOutlastsTheSequence(t *testing.T) {
	w := twoShots(t)
	// A minute of silence: one channel of 8 bits at 8,000 Hz.
	const header = "RIFF\x24\x53\x07\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00" +
		"\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x00\x53\x07\x00"
	song := w.App.Path("song.wav")
	apptest.Write(t, song, header+strings.Repeat("\x80", 60*8000))
	w.App.Must(w.App.Document.Edit("Add music", func(s *show.Show) { s.Playback.Music = song }))
	w.App.Must(w.App.Transport.LoadSequence("piece", false)) // as --play does
	w.Await("the music", func() bool { return w.App.Transport.Music != nil })
	w.App.Must(w.App.Transport.Seek(3))
	w.Wait(1)
	for _, lit := range []string{"false", "true", "false"} {
		if got := w.Find("Out").Value; got != lit {
			t.Fatalf("lit is %s with the out point at %v s", got, w.App.Transport.Out)
		}
		w.Use("Out")
	}
}

func TestTheSelectionOutlastsANewNameButNotAnotherSequence(t *testing.T) {
	w := twoShots(t)
	mustSelect := func(when string, want int) {
		t.Helper()
		if got := len(w.App.Editor.Selection()); got != want {
			t.Fatalf("%s, %d keys are selected, not %d", when, got, want)
		}
	}
	w.ClickAt(w.at(keyLane, 2))
	w.App.Must(w.App.Document.Edit("Rename", func(s *show.Show) { s.RenameSequence("piece", "finale") }))
	mustSelect("after a new name", 1)
	w.Command('z')
	mustSelect("after undoing that", 1)
	w.App.Must(w.App.Editor.Add("Duplicate", w.App.Editor.Sequence().Clone()))
	mustSelect("in a copy", 0)
}

func TestTheStripSaysOnlyOnceWhichKeyWasReachedOrSet(t *testing.T) {
	w := twoShots(t)
	for _, key := range []input.Key{"B", "BracketRight", "N"} {
		w.Hold(key, 2)
		w.Wait(1)
		if strings.Count(w.Text(), w.App.Editor.Place()) != 1 {
			t.Errorf("after %s it shows:\n%s", key, w.Text())
		}
	}
}

func TestAPunchInIsNotToldToGoBackToTheCurve(t *testing.T) {
	w := open(t, []float64{0, 4, 8})
	w.Open("Moves")
	w.Enter("Count-in", "0")
	w.Use("Punch in")
	w.Hold("W", 60)
	if !w.App.Transport.Recording() || !w.App.Editor.Astray() || w.Sees("off the curve") {
		t.Errorf("the window says %s", w.Text())
	}
}

func TestNoLabelOfTheRulerIsCutOff(t *testing.T) {
	w := twoShots(t)
	lanes := w.Find("Timeline").Area
	view := w.App.Editor.View()
	labels := 0
	for range 20 {
		view.From += 0.05
		view.To += 0.05
		w.Wait(1)
		for _, spot := range w.Cockpit.Spots {
			if spot.Name != "" || spot.Area.Y != lanes.Y {
				continue
			}
			labels++
			if spot.Area.X < lanes.X || spot.Area.X+spot.Area.W > lanes.X+lanes.W {
				t.Fatalf("%s is at %v, in a timeline at %v", spot.Value, spot.Area, lanes)
			}
		}
	}
	if labels == 0 {
		t.Error("the ruler has no labels")
	}
}
