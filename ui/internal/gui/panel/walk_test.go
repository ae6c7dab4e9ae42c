package panel_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

// view is a page, with what is clicked to bring more of its controls out.
type view struct {
	page   string
	clicks []string
	edits  int // how many of its controls edit the show, at least; the next number is refused in some fields
}

var views = []view{
	{"Flight", nil, 14},
	{"Flight", []string{"acro"}, 9},
	{"Flight", []string{"Vehicle"}, 20},
	{"Camera", nil, 8},
	{"Controller", nil, 0},
	{"Keys", nil, 0},
	{"Moves", nil, 1},
	{"Targets", []string{"Add at the camera"}, 6},
	{"Music", nil, 2},
	{"Shots", []string{"path", "shot 1", "Go to it"}, 14},
	{"Takes", nil, 1},
	{"Polish", nil, 0},
	{"Cues", []string{"A console runs playback over sACN", "Chase Art-Net timecode", "Add take"}, 9},
	{"Stage", []string{"Drum riser", "riser", "Add ahead"}, 45},
	{"Output", []string{"sACN", "Art-Net", "PSN", "OpenTrackIO", "FreeD"}, 35},
	{"Profile", []string{"3-4  Y"}, 14},
	{"Heads", []string{"Left spot"}, 26},
	{"Fleet", nil, 15},
	{"Remote", nil, 1},
	{"Vehicle", []string{"Setpoint mode"}, 5},
	{"Sensors", []string{"witness", "Add a sensor"}, 18},
	{"Bench", nil, 0},
}

func (v view) String() string { return strings.Join(append([]string{v.page}, v.clicks...), " ") }

// open shows the view in a show that has something of everything, with a take loaded.
func (v view) open(t *testing.T) *cockpittest.Window {
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{
		"show.toml": apptest.Sample(t, "show-v1.toml"),
		"take.take": apptest.Sample(t, "take-v1.take"),
	}), "show.toml")
	w.App.Transport.Open(w.App.Path("take.take"), false)
	w.Settle()
	w.Open(v.page)
	w.Use(v.clicks...)
	return w
}

// controls returns those of the open page.
func controls(w *cockpittest.Window) []widget.Spot {
	named := func(name string) int {
		return slices.IndexFunc(w.UI.Spots, func(s widget.Spot) bool { return s.Name == name })
	}
	spots := slices.Clone(w.UI.Spots[named("Scroll bar")+1 : named("File")])
	return slices.DeleteFunc(spots, func(s widget.Spot) bool { return s.Name == "" })
}

// work changes the control with an index as its kind asks: by dragging, by typing or by clicking.
func work(w *cockpittest.Window, index int) {
	area := w.Reveal(func() widget.Spot { return controls(w)[index] })
	spot := controls(w)[index]
	if strings.HasSuffix(spot.Name, " slider") {
		w.Drag(area, 0.2, 0.3, 0.37)
		w.Settle()
		return
	}
	w.ClickAt(area.Centre())
	w.Settle()
	asksAgain := spot.Name == "Clear" || spot.Name == "Delete" && w.Has("Really?")
	switch {
	case w.UI.Typing() && !w.Has("File name"):
		w.Type(otherValue(spot))
		w.Keys(widget.Enter)
	case asksAgain:
		w.ClickAt(area.Centre())
	}
	w.Settle()
}

func otherValue(field widget.Spot) string {
	if number, err := strconv.ParseFloat(field.Value, 64); err == nil {
		return fmt.Sprint(number + 1)
	}
	switch {
	case strings.HasSuffix(field.Name, " to"):
		return "127.0.0.2"
	case field.Name == "Colour":
		return "#123456"
	}
	return "other"
}

// eachControl works each control of a view, in a window of its own if the last one is no longer as it was.
func eachControl(t *testing.T, open func() *cockpittest.Window, check func(w *cockpittest.Window, index int)) {
	w := open()
	names := func() (all []string) {
		for _, spot := range controls(w) {
			all = append(all, spot.Name)
		}
		return all
	}
	first := names()
	for index := range first {
		check(w, index)
		w.Wait(1)
		if w.Has("File name") || !w.Has("Scroll bar") || !slices.Equal(names(), first) {
			w.App.Quit()
			w = open()
		}
		if t.Failed() {
			return
		}
	}
}

func TestTheViewsHaveEveryPage(t *testing.T) {
	for _, page := range cockpittest.Pages() {
		if !slices.ContainsFunc(views, func(v view) bool { return v.page == page }) {
			t.Errorf("no view has %s", page)
		}
	}
}

func TestEachEditIsOneNamedStepThatUndoTakesBack(t *testing.T) {
	for _, v := range views {
		t.Run(v.String(), func(t *testing.T) {
			edits := 0
			eachControl(t, func() *cockpittest.Window { return v.open(t) }, func(w *cockpittest.Window, index int) {
				if checkEdit(t, w, index) {
					edits++
				}
			})
			if edits < v.edits || v.edits == 0 && edits > 0 {
				t.Errorf("%d controls edit the show, want %d", edits, v.edits)
			}
		})
	}
}

// checkEdit works a control and undoes that. It reports whether the control edited the show.
func checkEdit(t *testing.T, w *cockpittest.Window, index int) bool {
	name := controls(w)[index].Name
	before := w.Show().Clone()
	earlierStep := w.LastStep()
	work(w, index)
	after := w.Show().Clone()
	step := w.LastStep()
	if show.Equal(after, before) {
		if step != earlierStep {
			t.Errorf("%s changed nothing, and made the step %q", name, step)
		}
		return false
	}
	if len(strings.Fields(step)) < 2 {
		t.Errorf("%s made the step %q, which does not say what was done to what", name, step)
	}
	w.Command('z')
	if !show.Equal(*w.Show(), before) || w.LastStep() != earlierStep {
		t.Errorf("one undo does not take back %s", name)
	}
	w.Command('y')
	if !show.Equal(*w.Show(), after) {
		t.Errorf("redo does not bring back %s", name)
	}
	w.Command('z')
	return true
}

func TestTheLockLetsNoControlChangeThePatchAndDimsThoseThatWould(t *testing.T) {
	for _, v := range views {
		if !slices.Contains([]string{"Stage", "Output", "Profile", "Heads", "Fleet"}, v.page) {
			continue
		}
		t.Run(v.String(), func(t *testing.T) {
			open := func() *cockpittest.Window {
				w := v.open(t)
				w.Use("File", "Lock the show")
				return w
			}
			refusals := 0
			eachControl(t, open, func(w *cockpittest.Window, index int) {
				if checkLocked(t, w, index) {
					refusals++
				}
			})
			if refusals == 0 {
				t.Error("nothing was refused")
			}
		})
	}
}

// checkLocked works a control of a locked show, and reports whether the lock refused it in place.
func checkLocked(t *testing.T, w *cockpittest.Window, index int) bool {
	const refusal = "The show is locked; unlock it in the File menu."
	dim := dimmed(w, w.Reveal(func() widget.Spot { return controls(w)[index] }))
	name := controls(w)[index].Name
	before := w.Show()
	work(w, index)
	if before.Repatches(w.Show()) {
		t.Errorf("%s changed the patch", name)
	}
	refused := beneath(w, controls(w)[min(index, len(controls(w))-1)].Area, refusal)
	if refused && !dim {
		t.Errorf("%s is refused, but not dimmed", name)
	}
	if edited := !show.Equal(before, w.Show()); edited {
		if dim {
			t.Errorf("%s is dimmed, but works", name)
		}
		w.Command('z')
	}
	w.UI.Blur()
	return refused
}

// dimmed reports whether the veil of a frozen row lies over the middle of an area.
func dimmed(w *cockpittest.Window, area render.Rect) bool {
	for _, batch := range w.UI.Batches {
		var corners []render.Point
		for _, vertex := range batch.Vertices {
			if vertex.Colour == widget.Panel.Fade(0.6) {
				corners = append(corners, render.Point{X: float64(vertex.X), Y: float64(vertex.Y)})
			}
		}
		for c := range slices.Chunk(corners, 4) {
			veil := render.Rect{X: c[0].X, Y: c[0].Y, W: c[2].X - c[0].X, H: c[2].Y - c[0].Y}
			if veil.Contains(area.Centre()) {
				return true
			}
		}
	}
	return false
}

// beneath reports whether a text is in sight just below an area.
func beneath(w *cockpittest.Window, area render.Rect, text string) bool {
	return slices.ContainsFunc(w.UI.Spots, func(s widget.Spot) bool {
		gap := s.Area.Y - (area.Y + area.H)
		inPanel := s.Area.X < area.X+area.W
		return s.Visible && inPanel && strings.Contains(s.Value, text) && 0 <= gap && gap < widget.Gap
	})
}

func TestEveryPageFitsTheSmallestWindowWithNoControlOverAnother(t *testing.T) {
	for _, v := range views {
		t.Run(v.String(), func(t *testing.T) {
			w := v.open(t)
			if len(controls(w)) == 0 {
				t.Fatal("the page is empty")
			}
			for index := range controls(w) {
				w.Reveal(func() widget.Spot { return controls(w)[index] })
			}
			onPage := controls(w)
			checkApart(t, onPage)
			around := slices.DeleteFunc(slices.Clone(w.UI.Spots), func(s widget.Spot) bool {
				inScene := s.Name == "Scene" || s.Area.W == 0 // a landmark
				return s.Name == "" || inScene || slices.Contains(onPage, s)
			})
			page := w.Find("Scroll bar").Area
			page.W = page.X - onPage[0].Area.X
			page.X = onPage[0].Area.X
			checkApart(t, append(around, widget.Spot{Name: "the page", Area: page}))
		})
	}
}

func checkApart(t *testing.T, spots []widget.Spot) {
	t.Helper()
	const least, slack = 12, 0.01 // pixels
	for i, spot := range spots {
		area := spot.Area
		if min(area.W, area.H) < least || area.X < 0 || area.X+area.W > widgettest.Screen.W {
			t.Errorf("%s is too small, or off the screen: %v", spot.Name, area)
		}
		for _, other := range spots[:i] {
			if shared := area.Intersect(other.Area); shared.W > slack && shared.H > slack {
				t.Errorf("%s lies over %s", spot.Name, other.Name)
			}
		}
	}
}
