package cockpit_test

import (
	"math"
	"slices"
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// pictures returns the areas in which the window shows one.
func pictures(w *cockpittest.Window) (areas []render.Rect) {
	for _, b := range w.Cockpit.Batches {
		if b.Picture != nil {
			areas = append(areas, b.Clip)
		}
	}
	return areas
}

func awaitPicture(w *cockpittest.Window) render.Rect {
	w.Await("one picture", func() bool { return len(pictures(w)) == 1 })
	return pictures(w)[0]
}

// ink returns the corners of a colour that lie in an area.
func ink(w *cockpittest.Window, area render.Rect, colour render.Colour) (points []render.Point) {
	for _, b := range w.Cockpit.Batches {
		for _, v := range b.Vertices {
			at := render.Point{X: float64(v.X), Y: float64(v.Y)}
			if v.R == colour.R && v.G == colour.G && v.B == colour.B && area.Contains(at) {
				points = append(points, at)
			}
		}
	}
	return points
}

const markAhead = `positions = [{ name = "Ahead", position = [0, 6, 2] }]`

var markColour = render.RGB(0xc792ff)

func TestTheFirstStartIsAWireframeAndTheCameraIsSolid(t *testing.T) {
	w := cockpittest.Untitled(t)
	if w.Wait(30); len(pictures(w)) > 0 || w.Find("Solid").Value != "false" {
		t.Error("the first view is solid")
	}
	w.Use("Inset")
	inset := awaitPicture(w)
	w.Use("View: orbit", "View: chase", "View: audience")
	view := awaitPicture(w)
	if view.W < 1.5*inset.W || math.Abs(view.W/view.H-16.0/9) > 0.01 {
		t.Errorf("the camera's picture is %v, and the inset was %v", view, inset)
	}
	if w.Use("Solid"); len(pictures(w)) > 0 {
		t.Error("the camera view cannot be a wireframe")
	}
}

func TestTheCameraShowsNoAxesOrMarks(t *testing.T) {
	w := cockpittest.With(t, markAhead)
	w.Cockpit.Display.View = panel.ViewCamera
	frame := awaitPicture(w)
	for _, solid := range []bool{true, false} {
		w.Cockpit.Display.SolidCamera = solid
		w.Wait(1)
		if len(ink(w, frame, markColour))+len(ink(w, frame, render.AxisColours()[1])) > 0 {
			t.Errorf("there are marks or axes when solid is %v", solid)
		}
	}
}

func TestMarksLieOverASolidStageAndMoveOnlyWithItsPicture(t *testing.T) {
	w := cockpittest.With(t, markAhead)
	w.Use("Solid")
	area := awaitPicture(w)
	area.W /= 1.5 // without the plan
	picture := func() render.Batch {
		return w.Cockpit.Batches[slices.IndexFunc(w.Cockpit.Batches, func(b render.Batch) bool { return b.Picture != nil })]
	}
	first := ink(w, area, markColour)
	w.Press(render.Point{X: 300, Y: 300})
	for step := range 20 {
		shown, marks := picture().Picture, ink(w, area, markColour)
		w.MoveTo(render.Point{X: 303 + 3*float64(step), Y: 300})
		if picture().Picture == shown && !slices.Equal(marks, ink(w, area, markColour)) {
			t.Fatal("a mark moved over a picture that did not")
		}
	}
	w.Release()
	w.Await("the mark to follow", func() bool { return !slices.Equal(first, ink(w, area, markColour)) })
}

func TestEachFrameGuideHasItsProportionsAndItsThirds(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Cockpit.Display.View = panel.ViewCamera
	picture := awaitPicture(w)
	w.Use("Thirds")
	for _, frame := range []struct {
		name   string
		aspect float64
	}{{"16:9", 16.0 / 9}, {"2.39:1", 2.39}, {"1:1", 1}, {"9:16", 9.0 / 16}} {
		corners := ink(w, picture.Inset(-1, -1), widget.Ink)
		width := min(picture.W, picture.H*frame.aspect)
		height := width / frame.aspect
		for _, want := range []render.Point{picture.Centre().Add(-width/6, -height/2), picture.Centre().Add(width/2, height/6)} {
			near := func(p render.Point) bool { return math.Hypot(p.X-want.X, p.Y-want.Y) < 2 }
			if !slices.ContainsFunc(corners, near) {
				t.Errorf("no line of %s ends at %v", frame.name, want)
			}
		}
		w.Use(frame.name)
	}
}

func TestASolidStageShowsTheNextGate(t *testing.T) {
	green := func(settings string) int {
		w := cockpittest.With(t, settings)
		w.Use("Solid")
		area := awaitPicture(w)
		area.W /= 1.5 // without the plan
		return len(ink(w, area, render.AxisColours()[1]))
	}
	if green("scene.objects = [{ shape = 'gate', position = [0, 4, 2] }]") <= green("") {
		t.Error("no gate is green")
	}
}
