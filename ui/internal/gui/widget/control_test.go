package widget_test

import (
	"errors"
	"testing"

	"drone-sim/render"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

var (
	formArea  = render.Rect{W: 350, H: 400}
	elsewhere = render.Point{X: 900, Y: 500}
	upToTen   = setting.Range{Max: 10}
)

func atForm(t *testing.T, describe func(*widget.Form)) *widgettest.Person {
	return widgettest.New(t, func(u *widget.UI) { u.Scroll("form", formArea, describe) })
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// rightEnd returns a point just inside the right end of a control.
func rightEnd(spot widget.Spot) render.Point { return spot.Area.Centre().Add(spot.Area.W/2-1, 0) }

func TestARowThatAppearsAboveAFieldDoesNotTakeItsTyping(t *testing.T) {
	var above, name string
	extraRow := false
	p := atForm(t, func(f *widget.Form) {
		if extraRow {
			f.Entry("Above", &above, "")
		}
		f.Entry("Name", &name, "")
	})
	p.Click("Name")
	p.Type("fro")
	extraRow = true
	p.Type("nt")
	p.Keys(widget.Enter)
	expect(t, "name", name, "front")
	expect(t, "the new field", above, "")
}

func TestScopesKeepADragOnItsOwnSliderWhenOneOfTheSameNameAppears(t *testing.T) {
	speeds := map[string]*float64{"first": new(1.0), "second": new(1.0)}
	heads := []string{"second"}
	p := atForm(t, func(f *widget.Form) {
		for _, head := range heads {
			f.Within(head, func() {
				f.Within("motion", func() { f.Range("Speed", speeds[head], upToTen) })
			})
		}
	})
	slider := p.Find("Speed slider")
	p.Press(slider.Area.Centre())
	heads = []string{"first", "second"}
	p.MoveTo(rightEnd(slider))
	expect(t, "the dragged speed", *speeds["second"], 10)
	expect(t, "the other speed", *speeds["first"], 1)
}

func TestControlsOfOneNameAreToldApartByTheirOrder(t *testing.T) {
	var clicks [2]int
	p := atForm(t, func(f *widget.Form) {
		for i := range clicks {
			if f.Push("Remove") {
				clicks[i]++
			}
		}
	})
	lower := p.Find("Remove").Area.Centre()
	p.Press(lower)
	p.MoveTo(lower.Add(0, -32))
	p.Release()
	expect(t, "after a slip from one to the other", clicks, [2]int{0, 0})
	p.Click("Remove")
	expect(t, "after a click", clicks, [2]int{0, 1})
}

func TestAUseIsNamedByItsLabel(t *testing.T) {
	size := []float64{1, 2, 3}
	speed := 1.0
	walls := false
	mode := "slow"
	shape := "box"
	p := atForm(t, func(f *widget.Form) {
		widget.Fields(f, "Size W, D, H", size, upToTen)
		f.Range("Speed", &speed, upToTen)
		f.Toggle("Walls", &walls)
		widget.Choice(f, "Mode", &mode, []string{"slow", "fast"})
		widget.Select(f, "Shape", &shape, []string{"box", "gate"})
		f.FileButton("Music", "song.mp3")
		f.Push("Add a head")
	})
	expectUse := func(want widget.Use) {
		t.Helper()
		use, ok := p.UI.Used()
		expect(t, "used", ok, want != widget.Use{})
		expect(t, "use", use, want)
	}

	p.Click("Size W, D, H 2")
	p.Type("7")
	expectUse(widget.Use{})
	p.Keys(widget.Enter)
	expectUse(widget.Use{Name: "Size W, D, H"})
	p.Press(p.Find("Speed slider").Area.Centre())
	expectUse(widget.Use{Name: "Speed", Dragging: true})
	p.Release()
	p.Click("Walls")
	expectUse(widget.Use{Name: "Walls"})
	p.Click("Mode fast")
	expectUse(widget.Use{Name: "Mode"})
	p.Click("Shape")
	p.Click("gate")
	expectUse(widget.Use{Name: "Shape"})
	p.Click("Music")
	expectUse(widget.Use{Name: "Music"})
	p.Click("Add a head")
	expectUse(widget.Use{Name: "Add a head", Button: true})

	expect(t, "depth", size[1], 7)
	expect(t, "speed", speed, 5)
	expect(t, "walls", walls, true)
	expect(t, "mode", mode, "fast")
	expect(t, "shape", shape, "gate")
	expect(t, "the choices are still shown", p.Has("gate"), false)
	expect(t, "the file", p.Find("Music").Value, "song.mp3")
}

func TestAGestureEndsOnceWhenItsControlIsLetGoOrVanishes(t *testing.T) {
	for _, vanishes := range []bool{false, true} {
		speed := 1.0
		shown := true
		p := atForm(t, func(f *widget.Form) {
			if shown {
				f.Range("Speed", &speed, upToTen)
			}
		})
		p.Press(p.Find("Speed slider").Area.Centre())
		p.MoveTo(elsewhere)
		expect(t, "ended during the drag", p.UI.GestureEnded(), false)
		if vanishes {
			shown = false
			p.Wait(1)
		} else {
			p.Release()
		}
		expect(t, "ended", p.UI.GestureEnded(), true)
		p.Release()
		expect(t, "ended again", p.UI.GestureEnded(), false)
	}
}

func TestAConfirmButtonNeedsTwoClicksWithNothingBetween(t *testing.T) {
	opened := 0
	deleted := 0
	p := atForm(t, func(f *widget.Form) {
		row := f.ButtonRow(2)
		if row.DimmedButton("Open", true) {
			opened++
		}
		if row.ConfirmButton("Delete") {
			deleted++
		}
	})
	p.Click("Delete")
	p.Click("Open")
	p.Click("Delete")
	expect(t, "clicks on the dimmed button", opened, 1)
	expect(t, "deleted too soon", deleted, 0)
	p.Click("Delete")
	p.Click("Delete")
	expect(t, "deleted", deleted, 1)
}

func TestARefusalStandsBeneathItsOwnRowUntilTheNextUse(t *testing.T) {
	p := atForm(t, func(f *widget.Form) {
		f.Push("Above")
		if f.Push("Record") {
			f.Refuse(errors.New("the disk is full"))
		}
		f.Push("Below")
	})
	p.Click("Record")
	p.Wait(1)
	reason := p.Find("")
	expect(t, "reason", reason.Value, "The disk is full.")
	expect(t, "under its row", reason.Area.Y > p.Find("Record").Area.Y, true)
	expect(t, "over the next", reason.Area.Y < p.Find("Below").Area.Y, true)
	p.Click("Above")
	expect(t, "still shown", p.Sees("disk"), false)
}

func TestTheClickThatEndsARenameStillClosesTheItem(t *testing.T) {
	var list widget.List
	list.Open(0)
	name := "spot"
	p := atForm(t, func(f *widget.Form) {
		if f.Item(&list, 0, name, "") {
			f.Entry("Name", &name, "")
		}
	})
	p.Click("Name")
	p.Type("wash")
	p.Click("spot")
	p.Wait(1)
	expect(t, "name", name, "wash")
	expect(t, "open", p.Has("Name"), false)
}

func TestTheRightButtonIsNotTheLeft(t *testing.T) {
	var left int
	area := render.Rect{W: 100, H: 30}
	p := widgettest.New(t, func(u *widget.UI) {
		u.Surface("all", widgettest.Screen)
		if u.Button(area, "Take", false) {
			left++
		}
	})
	p.RightClick("Take")
	p.Click("Take")
	expect(t, "left clicks", left, 1)
}

func TestASliderOverNoRangeGivesItsOneValue(t *testing.T) {
	value := 3.0
	p := atForm(t, func(f *widget.Form) { f.Range("Drone", &value, setting.Range{Min: 3, Max: 3}) })
	p.Click("Drone slider")
	expect(t, "value", value, 3)
}

func TestAStickSpringsBack(t *testing.T) {
	var at render.Point
	area := render.Rect{X: 100, Y: 100, W: 100, H: 100}
	p := widgettest.New(t, func(u *widget.UI) {
		u.Surface("all", widgettest.Screen)
		at.X, at.Y = u.Stick(area, "Stick")
	})
	p.Press(area.Centre())
	p.MoveTo(render.Point{X: 900, Y: 0})
	expect(t, "held up and right", at, render.Point{X: 1, Y: 1})
	p.Release()
	expect(t, "let go", at, render.Point{})
}

func TestNoChoiceIsLeftAloneInItsLine(t *testing.T) {
	views := []string{"orbit", "chase", "audience", "camera", "top", "front", "side", "under", "over"}
	for count := 2; count <= len(views); count++ {
		p := atForm(t, func(f *widget.Form) { widget.Choice(f, "", new(""), views[:count]) })
		p.Wait(1)
		expect(t, "the line of "+views[count-1], p.Find(views[count-1]).Area.Y, p.Find(views[count-2]).Area.Y)
	}
}
