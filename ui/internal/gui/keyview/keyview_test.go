package keyview_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

const piece = `version = 2
[[targets]]
name = "singer"
position = [0, 1, 1.6]
[[targets]]
name = "dancer"
keys = [{ time = 0, position = [-7, 4, 1] }, { time = 20, position = [7, -2, 0.5] }]
[[sequences]]
name = "opening"
[[sequences.shots]]
keys = [
  { time = 0, position = [-8.00004, -6.00004, 5.00004] },
  { time = 4, position = [-3, -3, 7], look_at = "singer" },
  { time = 8, position = [4, -5, 3], look_at = "singer" },
]
[[sequences.shots]]
keys = [{ time = 10, position = [8, 5, 8] }, { time = 14, position = [3, 7, 5] }]
`

var (
	first  = editor.Ref{}
	second = editor.Ref{Key: 1}
	third  = editor.Ref{Key: 2}
	keys   = []editor.Ref{first, second, third, {Shot: 1}, {Shot: 1, Key: 1}}
	views  = []panel.View{panel.ViewOrbit, panel.ViewAudience, panel.ViewTop, panel.ViewFront, panel.ViewSide}
	empty  = render.Point{X: 30, Y: 150}
)

type window struct{ *cockpittest.Window }

func open(t testing.TB, text string) window {
	w := window{cockpittest.Start(t, apptest.Folder(t, map[string]string{"show.toml": text}), "show.toml")}
	w.App.Must(w.App.Editor.Open("opening"))
	w.Wait(2)
	return w
}

func (w window) look(view panel.View) {
	w.Cockpit.Display.View = view
	w.Wait(2)
}

func (w window) at(name string) render.Point { return w.Find(name).Area.Centre() }

// placeOf returns where a key appears, and leaves it selected.
func (w window) placeOf(key editor.Ref) render.Point {
	w.App.Editor.Select(key)
	w.Wait(1)
	return w.at("Move")
}

func (w window) position(key editor.Ref) geom.XYZ { return key.In(w.App.Editor.Sequence()).Position }

func (w window) drag(from render.Point, right, down float64) {
	w.Press(from)
	w.MoveTo(from.Add(right/2, down/2))
	w.MoveTo(from.Add(right, down))
	w.Release()
}

func (w window) clickWith(held widget.Modifiers, at render.Point) {
	w.MoveTo(at)
	w.Tick(widget.Input{Pressed: true, Modifiers: held})
}

func (w window) handles() (names []string) {
	for _, spot := range w.UI.Spots {
		if strings.HasPrefix(spot.Name, "Move in ") {
			names = append(names, spot.Name)
		}
	}
	return names
}

func apart(a, b render.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func TestAHandleMovesAKeyOnlyItsOwnWayAndOneUndoRestoresIt(t *testing.T) {
	w := open(t, piece)
	moves := 0
	rapid.Check(t, func(t *rapid.T) {
		w.look(rapid.SampledFrom(views).Draw(t, "view"))
		key := rapid.SampledFrom(keys).Draw(t, "key")
		w.placeOf(key)
		handle := rapid.SampledFrom(w.handles()).Draw(t, "handle")
		before, from := w.Show(), w.position(key)
		pixels := rapid.Float64Range(-3000, 3000)
		w.drag(w.at(handle), pixels.Draw(t, "right"), pixels.Draw(t, "down"))
		for axis, to := range w.position(key) {
			free := strings.Contains(handle, "XYZ"[axis:axis+1])
			if to != from[axis] && (!free || to != geom.Round(to, 3) || math.Abs(to) > 1000) {
				t.Fatalf("%s took it from %v to %v", handle, from, w.position(key))
			}
		}
		if w.position(key) != from {
			moves++
			w.App.Must(w.App.Document.Undo())
		}
		if !show.Equal(w.Show(), before) {
			t.Fatal("the show is not as it was")
		}
		w.App.Editor.Select()
	})
	if moves < 20 {
		t.Errorf("only %d drags moved a key", moves)
	}
}

func TestADraggedKeyKeepsItsPlaceUnderThePointer(t *testing.T) {
	w := open(t, piece)
	w.App.Must(w.App.Transport.Seek(4)) // the sequence has the drone, which the chase view follows
	rapid.Check(t, func(t *rapid.T) {
		w.look(rapid.SampledFrom(append(views, panel.ViewChase)).Draw(t, "view"))
		from := w.placeOf(second)
		if rapid.Bool().Draw(t, "not selected") {
			w.App.Editor.Select()
		}
		off := rapid.Float64Range(-4, 4)
		grip := from.Add(off.Draw(t, "x"), off.Draw(t, "y"))
		right, down := rapid.Float64Range(4, 40).Draw(t, "right"), rapid.Float64Range(-30, 30).Draw(t, "down")
		w.Press(grip)
		w.MoveTo(grip.Add(right, down))
		w.Wait(3)
		missed := apart(w.at("Move"), from.Add(right, down))
		told := w.Sees(fmt.Sprintf("X %.3f", w.position(second)[0]))
		w.Release()
		w.App.Must(w.App.Document.Undo())
		w.Wait(3)
		if missed > 0.2 || !told {
			t.Fatalf("it is %v pixels off; its coordinates show: %v", missed, told)
		}
	})
}

func TestAnArrowFollowsThePointerAlongItself(t *testing.T) {
	w := open(t, piece)
	for _, handle := range []string{"Move in X", "Move in Y", "Move in Z"} {
		from := w.placeOf(second)
		tip := w.at(handle)
		w.drag(tip, (from.X-tip.X)/2, (from.Y-tip.Y)/2)
		if want := from.Add((from.X-tip.X)/2, (from.Y-tip.Y)/2); apart(w.at("Move"), want) > 0.1 {
			t.Errorf("%s: it is at %v, not %v", handle, w.at("Move"), want)
		}
	}
}

func TestClicksSelectKeysAndChangeNothing(t *testing.T) {
	w := open(t, piece)
	before := w.Show()
	places := map[editor.Ref]render.Point{}
	for _, key := range keys {
		places[key] = w.placeOf(key)
	}
	rapid.Check(t, func(t *rapid.T) {
		w.ClickAt(empty)
		var want []editor.Ref
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 0, 5).Draw(t, "keys") {
			held := rapid.SampledFrom([]widget.Modifiers{{}, {Shift: true}, {Command: true}}).Draw(t, "held")
			w.clickWith(held, places[key].Add(2, -2))
			switch index := slices.Index(want, key); {
			case held == widget.Modifiers{}:
				want = []editor.Ref{key}
			case index >= 0:
				want = slices.Delete(want, index, index+1)
			default:
				want = append(want, key)
			}
		}
		slices.SortFunc(want, editor.Ref.Compare)
		if got := w.App.Editor.Selection(); !slices.Equal(got, want) || w.Show() != before {
			t.Fatalf("selected %v, not %v; last step %q", got, want, w.LastStep())
		}
	})
}

func TestTheWholeSelectionMovesTogether(t *testing.T) {
	w := open(t, piece)
	w.look(panel.ViewTop)
	from := w.placeOf(third)
	w.App.Editor.Select(second, third)
	unselected := w.position(first)
	w.drag(from, 30, 0)
	by := w.position(third)[0] - 4
	if want := (geom.XYZ{-3 + by, -3, 7}).Round(3); by < 1 || w.position(second) != want || w.position(first) != unselected {
		t.Errorf("after %v m the keys are %v", by, w.App.Editor.Sequence().Shots[0].Keys)
	}
}

func TestEscapePutsBackWhatIsDraggedAndLeavesNoStep(t *testing.T) {
	w := open(t, piece)
	before := w.Show()
	for _, from := range []render.Point{w.placeOf(first), w.at("Target singer")} {
		w.Press(from)
		w.MoveTo(from.Add(30, 10))
		if show.Equal(w.Show(), before) {
			t.Fatal("nothing moved")
		}
		w.Hold("Escape", 2)
		w.MoveTo(from.Add(50, 10))
		w.Release()
		if !show.Equal(w.Show(), before) || w.LastStep() != "" || w.Wishes.Done {
			t.Errorf("last step %q, quit %v", w.LastStep(), w.Wishes.Done)
		}
	}
}

func TestAnUndoDuringADragEndsIt(t *testing.T) {
	w := open(t, piece)
	before := w.Show()
	from := w.placeOf(first)
	w.Press(from)
	w.MoveTo(from.Add(30, 10))
	w.Command('z')
	w.MoveTo(from.Add(50, 10))
	w.Release()
	if w.Show() != before {
		t.Error("the drag went on")
	}
}

func TestATargetAndTheKeyOfOneAreDraggedInOneStep(t *testing.T) {
	w := open(t, piece)
	w.look(panel.ViewFront)
	before := w.Show()
	for _, name := range []string{"singer", "dancer"} {
		from := w.at("Target " + name)
		was := w.App.Transport.Tracks[name](0)
		w.drag(from, 20, -20)
		is := w.App.Transport.Tracks[name](0)
		if apart(w.at("Target "+name), from.Add(20, -20)) > 0.1 || is.Y != was.Y || is.X <= was.X || is.Z <= was.Z {
			t.Errorf("%s went from %v to %v", name, was, is)
		}
		w.Command('z')
		if w.Show() != before || w.App.Transport.Tracks[name](0) != was {
			t.Errorf("one undo did not put %s back", name)
		}
	}
}

func TestADragElsewhereSteersTheViewAndKeepsTheSelection(t *testing.T) {
	w := open(t, piece)
	before := w.Show()
	for _, view := range append([]panel.View{panel.ViewOrbit}, panel.FlatViews...) {
		w.look(view)
		from := w.placeOf(first)
		w.drag(empty, 25, 15)
		to := w.at("Move")
		panned := apart(to, from.Add(25, 15)) < 0.1
		if to == from || panned == (view == panel.ViewOrbit) || w.Cockpit.Display.View != view || w.Show() != before {
			t.Errorf("%s: the key went from %v to %v", view, from, to)
		}
	}
}

func TestAFlatViewZoomsAboutThePointerAndCanShowAllAgain(t *testing.T) {
	w := open(t, strings.Replace(piece, "[8, 5, 8]", "[60, 45, 38]", 1))
	for _, chip := range []string{"Top", "Front", "Side"} {
		w.Click(chip)
		far := w.placeOf(keys[3]) // off the stage, and yet in sight
		at := w.placeOf(second)
		w.MoveTo(at)
		w.Tick(widget.Input{Wheel: -3})
		if apart(w.at("Move"), at) > 0.1 || apart(w.placeOf(keys[3]), at) > 0.7*apart(far, at) {
			t.Errorf("%s did not zoom out about the pointer", chip)
		}
		w.Click("Show all")
		if w.placeOf(keys[3]) != far {
			t.Errorf("%s is not as it was at first", chip)
		}
	}
}

func TestADoubleClickOnTheCurveInsertsAKeyButNotAcrossACut(t *testing.T) {
	w := open(t, piece)
	w.look(panel.ViewTop)
	between := func(a, b editor.Ref) render.Point {
		from, to := w.placeOf(a), w.placeOf(b)
		w.App.Editor.Select()
		return from.Add((to.X-from.X)/2, (to.Y-from.Y)/2)
	}
	for _, at := range []render.Point{between(third, keys[3]), between(keys[3], keys[4])} {
		w.ClickAt(at)
		w.ClickAt(at)
	}
	shots := w.App.Editor.Sequence().Shots
	if len(shots[0].Keys) != 3 || len(shots[1].Keys) != 3 || math.Abs(shots[1].Keys[1].Time-12) > 0.01 {
		t.Errorf("the shots are %v", shots)
	}
}

func TestFlatViewsAreOnOfferOnlyWithASequence(t *testing.T) {
	w := open(t, piece)
	w.Open("Camera")
	w.look(panel.ViewCamera)
	for _, want := range panel.FlatViews {
		w.App.Press(action.NextView)
		if w.Wait(1); w.Cockpit.Display.View != want {
			t.Fatalf("the view is %s, not %s", w.Cockpit.Display.View, want)
		}
	}
	w.Click("Eject")
	if w.Wait(1); w.Cockpit.Display.View != panel.ViewOrbit || w.Has("Top") {
		t.Errorf("the view is %s, among:\n%s", w.Cockpit.Display.View, w.Text())
	}
}

func TestEveryChipIsInSightBesideAPanelInTheSmallestWindow(t *testing.T) {
	w := open(t, piece)
	w.Open("Output")
	for _, view := range panel.FlatViews {
		w.look(view)
		for _, chip := range []string{"Top", "Front", "Side", "Show all"} {
			area := w.Find(chip).Area
			if area.X+area.W > w.Find("Eject").Area.X || area.Y+area.H > w.Find("Eject").Area.Y {
				t.Errorf("%s is at %v", chip, area)
			}
		}
	}
}

// BenchmarkAWholeFrameOfDragging is a tick of the window in which one of 2,000 keys is dragged, with the edit.
func BenchmarkAWholeFrameOfDragging(b *testing.B) {
	var text strings.Builder
	text.WriteString("version = 2\n[[sequences]]\nname = 'opening'\n[[sequences.shots]]\nkeys = [\n")
	for at := 0.0; at < 2000; at++ {
		fmt.Fprintf(&text, "{ time = %v, position = [%f, %f, 5] },\n", at, 9*math.Sin(at/4), 9*math.Cos(at/5.3))
	}
	w := open(b, text.String()+"]\n")
	from := w.placeOf(editor.Ref{Key: 1000})
	w.Press(from)
	for frame := 0; b.Loop(); frame++ {
		w.MoveTo(from.Add(float64(5+frame%20), 0))
	}
	if w.LastStep() != "Move a key" {
		b.Fatal("nothing was dragged")
	}
}

func TestTheCamerasViewAndALockedShowThatPlaysAreKeptClear(t *testing.T) {
	w := open(t, piece)
	w.App.Document.SetLock(true)
	w.placeOf(first)
	if w.look(panel.ViewCamera); w.Has("Move") || w.Has("Target singer") {
		t.Error("the camera's view has aids")
	}
	w.App.Must(w.App.Transport.Play())
	if w.look(panel.ViewOrbit); w.Has("Move") || w.Has("Target singer") {
		t.Error("a running show has aids")
	}
}

func TestTheNamesOfTargetsThatStandCloseCoverNeitherEachOtherNorARing(t *testing.T) {
	names := []string{"singer", "bass", "guitar", "drums"}
	text := piece
	for i, name := range names[1:] {
		text += fmt.Sprintf("[[targets]]\nname = '%s'\nposition = [%d, 1, 0.5]\n", name, i)
	}
	w := open(t, text)
	var plates []render.Rect
	for _, spot := range w.Cockpit.Spots {
		if slices.Contains(names, spot.Value) {
			plates = append(plates, spot.Area)
		}
	}
	if len(plates) != len(names) {
		t.Fatalf("the names are at %v", plates)
	}
	for i, plate := range plates {
		for j, name := range names {
			shared := plate.Intersect(plates[j])
			if i != j && shared.W > 0 && shared.H > 0 || plate.Contains(w.at("Target "+name)) {
				t.Errorf("the name %s covers %s", names[i], name)
			}
		}
	}
}
