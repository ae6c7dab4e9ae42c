package widget_test

import (
	"fmt"
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

const longLabel = "Summer tour, the second act, as it was in Lisbon"

// menuScreen is an open menu over a button that fills the screen.
type menuScreen struct {
	below  render.Rect
	closed bool
	chosen string // everything that has answered
}

func (s *menuScreen) describe(u *widget.UI) {
	u.Surface("all", widgettest.Screen)
	if u.Button(widgettest.Screen, "Beneath", false) {
		s.chosen += "Beneath"
	}
	if s.closed {
		return
	}
	s.closed = u.Menu("file", s.below, widgettest.Screen, func(m *widget.Menu) {
		if m.Item("Open", "Ctrl+O", true) {
			s.chosen += "Open"
		}
		if m.Item("Save", "Ctrl+S", false) {
			s.chosen += "Save"
		}
		m.Separator()
		m.Heading("Recent")
		m.Item(longLabel, "", true)
	})
}

func TestAMenuClosesOnAChoiceButNotOnADisabledItem(t *testing.T) {
	var s menuScreen
	p := widgettest.New(t, s.describe)
	p.Click("Save")
	expect(t, "closed by a disabled item", s.closed, false)
	p.Click("Open")
	expect(t, "closed", s.closed, true)
	expect(t, "chosen", s.chosen, "Open")
}

func TestAClickOutsideAMenuClosesItAndDoesNothingElse(t *testing.T) {
	var s menuScreen
	p := widgettest.New(t, s.describe)
	p.ClickAt(elsewhere)
	expect(t, "closed", s.closed, true)
	expect(t, "chosen", s.chosen, "")
}

func TestAMenuFitsItsContentAndTheScreen(t *testing.T) {
	for _, below := range []render.Rect{{X: 10, W: 40, H: 30}, {X: 950, Y: 530}} {
		s := menuScreen{below: below}
		p := widgettest.New(t, s.describe)
		for _, name := range []string{"Open", longLabel} {
			item := p.Find(name)
			expect(t, name+" is on the screen", item.Area.Intersect(widgettest.Screen).W > item.Area.W-0.01, true)
			expect(t, name+" is on the screen", item.Area.Intersect(widgettest.Screen).H, item.Area.H)
			expect(t, name+" is on the menu", item.Visible, true)
			expect(t, name+" has room", item.Area.W > p.UI.Width(name, render.Body), true)
			expect(t, name+" covers its button", below.Contains(item.Area.Centre()), false)
		}
	}
}

func TestADialogTakesThePointerAndTheKeyboardFromWhatIsBeneath(t *testing.T) {
	var beneath, inside string
	var open, outsideClicked bool
	p := widgettest.New(t, func(u *widget.UI) {
		u.Scroll("form", formArea, func(f *widget.Form) { f.Entry("Beneath", &beneath, "") })
		if open {
			var area render.Rect
			area, outsideClicked = u.Dialog("question", widgettest.Screen, 300, 100)
			u.TextField(area, "Inside", &inside, "")
		}
	})
	p.Click("Beneath")
	open = true
	p.Wait(1)
	expect(t, "typing beneath it", p.UI.Typing(), false)
	p.Click("Beneath")
	expect(t, "outside clicked", outsideClicked, true)
	expect(t, "typing after a click beneath it", p.UI.Typing(), false)

	p.Click("Inside")
	p.Keys(widget.Tab)
	p.Type("text")
	p.Keys(widget.Enter)
	expect(t, "Tab stayed in the dialog", inside, "text")
}

func TestATableDescribesOnlyTheRowsInSight(t *testing.T) {
	const rows = 100_000
	var table widget.Table
	area := render.Rect{W: 300, H: 10 * widget.RowHeight}
	p := widgettest.New(t, func(u *widget.UI) {
		u.Table("table", area, &table, rows, func(i int, row render.Rect) { u.TableRow(row, fmt.Sprint(i), false) })
	})
	table.Reveal(5000)
	p.Wait(1)
	expect(t, "spots, with the scroll bar", len(p.UI.Spots), 11)
	expect(t, "the revealed row is the lowest", p.Find("5000").Area.Y, area.H-widget.RowHeight)

	p.Press(p.Find("Scroll bar").Area.Centre())
	p.MoveTo(elsewhere)
	expect(t, "the bar reaches the last row", p.Find(fmt.Sprint(rows-1)).Visible, true)
}

func TestADoubleClickIsTwoPressesOnOneControl(t *testing.T) {
	name := "first"
	doubles := 0
	p := widgettest.New(t, func(u *widget.UI) {
		u.Surface("all", widgettest.Screen)
		if _, double := u.TableRow(widgettest.Screen, name, false); double {
			doubles++
		}
	})
	p.Click("first")
	name = "second"
	p.Click("second")
	expect(t, "on two controls", doubles, 0)
	p.Click("second")
	expect(t, "on one", doubles, 1)
}

func TestAFormScrollsByTheWheelAndToTheFieldThatTabReaches(t *testing.T) {
	values := make([]string, 40)
	p := atForm(t, func(f *widget.Form) {
		for i := range values {
			f.Entry(fmt.Sprint("Field ", i), &values[i], "")
		}
	})
	p.Click("Field 0")
	p.Keys(widget.BackTab)
	p.Wait(2)
	expect(t, "the last field is in sight", p.Find("Field 39").Visible, true)
	p.Tick(widget.Input{Wheel: 100})
	expect(t, "the first field is in sight", p.Find("Field 0").Visible, true)
}
