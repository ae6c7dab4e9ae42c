package widget_test

import (
	"slices"
	"strings"
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

var shift = widget.Modifiers{Shift: true}

// inField returns a person who has clicked the field "Name", and its value.
func inField(t *testing.T, text string) (*widgettest.Person, *string) {
	p := atForm(t, func(f *widget.Form) { f.Entry("Name", &text, "") })
	p.Click("Name")
	p.Wait(60) // so that the next click is not a double one
	return p, &text
}

// after returns the place in the field "Name" that follows the start of its text.
func after(p *widgettest.Person, start string) render.Point {
	area := p.Find("Name").Area
	return render.Point{X: area.X + 6 + p.UI.Width(start, render.Body), Y: area.Centre().Y}
}

func TestTypingReplacesWhatIsSelected(t *testing.T) {
	type person = *widgettest.Person
	for name, test := range map[string]struct {
		act  func(p person)
		want string
	}{
		"the first click": {func(person) {}, "#"},
		"a second click":  {func(p person) { p.ClickAt(after(p, "fr").Add(-1, 0)) }, "fr#ont of house"},
		"an arrow":        {func(p person) { p.Keys(widget.Left, widget.Right) }, "f#ront of house"},
		"shift and arrows": {func(p person) {
			p.Keys(widget.End)
			p.KeysWith(shift, widget.Left, widget.Left, widget.Left, widget.Right)
		}, "front of hou#"},
		"shift and home": {func(p person) {
			p.Keys(widget.End, widget.Left)
			p.KeysWith(shift, widget.Home)
		}, "#e"},
		"shift and end": {func(p person) {
			p.Keys(widget.Home, widget.Right)
			p.KeysWith(shift, widget.End)
		}, "f#"},
		"by words": {func(p person) {
			p.Keys(widget.End)
			p.KeysWith(widget.Modifiers{Shift: true, Command: true}, widget.Left, widget.Left)
		}, "front #"},
		"select all": {func(p person) {
			p.Keys(widget.End)
			p.Shortcut('a')
		}, "#"},
		"a drag": {func(p person) {
			p.Press(after(p, "front of"))
			p.MoveTo(after(p, "fro"))
			p.Release()
		}, "fro# house"},
		"a drag that begins with the first click": {func(p person) {
			p.Keys(widget.Escape)
			p.Press(after(p, "front"))
			p.MoveTo(elsewhere)
			p.Release()
		}, "front#"},
		"a double click": {func(p person) {
			p.ClickAt(after(p, "front o"))
			p.ClickAt(after(p, "front o"))
		}, "front # house"},
		"two slow clicks": {func(p person) {
			p.ClickAt(after(p, "front o"))
			p.Wait(60)
			p.ClickAt(after(p, "front o"))
		}, "front o#f house"},
		"a triple click": {func(p person) {
			for range 3 {
				p.ClickAt(after(p, "front o"))
			}
		}, "#"},
	} {
		t.Run(name, func(t *testing.T) {
			p, value := inField(t, "front of house")
			test.act(p)
			p.Type("#")
			p.Keys(widget.Enter)
			expect(t, "value", *value, test.want)
		})
	}
}

func TestTheCaretAndDeletionGoByGrapheme(t *testing.T) {
	for _, grapheme := range []string{"я", "東", "e\u0301", "か\u3099", "🇯🇵", "👩\u200d🚀"} {
		p, value := inField(t, "")
		p.Type(strings.Repeat(grapheme, 4))
		p.Keys(widget.Backspace, widget.Home, widget.Delete, widget.Right)
		p.Type("#")
		p.Keys(widget.Enter)
		expect(t, "value", *value, grapheme+"#"+grapheme)
	}
}

func TestCutCopyAndPasteWorkByKeyAndByMenu(t *testing.T) {
	for _, byMenu := range []bool{false, true} {
		p, value := inField(t, "ab")
		do := func(item string, letter rune) {
			if byMenu {
				p.RightClick("Name")
				p.Click(item)
			} else {
				p.Shortcut(letter)
			}
			expect(t, "shortcuts that were passed on", len(p.UI.Shortcuts()), 0)
			_, used := p.UI.Used()
			expect(t, "counted as a use", used, false)
			p.Wait(1)
			expect(t, "the menu is open", p.Has("Paste"), false)
		}
		do("Copy", 'c')
		expect(t, "copied", p.Clipboard, "ab")
		p.KeysWith(shift, widget.Left)
		do("Cut", 'x')
		p.Keys(widget.End)
		do("Paste", 'v')
		p.Keys(widget.Enter)
		expect(t, "value", *value, "ba")
	}
}

func TestEscapeClosesTheMenuOfAFieldAndKeepsItsTyping(t *testing.T) {
	p, value := inField(t, "old")
	p.Type("new")
	p.RightClick("Name")
	expect(t, "Copy is enabled with no selection", p.Find("Copy").Value, "false")
	p.Keys(widget.Escape)
	expect(t, "the menu is open", p.Has("Copy"), false)
	p.Keys(widget.Enter)
	expect(t, "value", *value, "new")
}

func TestPastedTextBecomesOneHarmlessLine(t *testing.T) {
	for pasted, want := range map[string]string{
		"cell\r\n":                 "cell",
		"\none\r\n\r\ntwo\tthree":  "one two three",
		"\ufeffa\x00b\x1b\u202ec":  "abc",
		"bad\xffbyte":              "badbyte",
		"東京\u3000公演":               "東京\u3000公演",
		"\x00\n":                   "old",
		strings.Repeat("я", 5<<20): strings.Repeat("я", 1024),
	} {
		p, value := inField(t, "old")
		p.Clipboard = pasted
		p.Shortcut('v')
		p.Keys(widget.Enter)
		if *value != want {
			t.Errorf("%.40q became %.40q, of %d bytes", pasted, *value, len(*value))
		}
	}
}

func TestALatePasteDoesNotReachAnotherField(t *testing.T) {
	var first, second string
	p := atForm(t, func(f *widget.Form) {
		f.Entry("First", &first, "")
		f.Entry("Second", &second, "")
	})
	p.Click("First")
	p.Shortcut('v')
	p.Click("Second")
	p.Tick(widget.Input{Pasted: "late"})
	p.Keys(widget.Enter)
	expect(t, "second", second, "")
}

func TestUndoRevertsTypingFirstAndThenPassesOn(t *testing.T) {
	p, value := inField(t, "old")
	p.Type("new")
	p.Shortcut('z')
	expect(t, "passed on with typing", string(p.UI.Shortcuts()), "")
	p.Shortcut('z')
	expect(t, "passed on without", string(p.UI.Shortcuts()), "z")
	expect(t, "value", *value, "old")

	*value = "older" // as the caller's undo does
	p.Keys(widget.Enter)
	expect(t, "value after Enter", *value, "older")
}

func TestAShortcutMakesAFieldHandOverItsTextInThatTick(t *testing.T) {
	p, value := inField(t, "old")
	p.Type("new")
	p.Shortcut('s')
	expect(t, "value", *value, "new")
	expect(t, "passed on", string(p.UI.Shortcuts()), "s")
	expect(t, "typing", p.UI.Typing(), true)
	p.Shortcut('z')
	expect(t, "undo is the caller's now", string(p.UI.Shortcuts()), "z")
}

func TestEditingShortcutsPassOnWhenNoFieldHasTheKeyboard(t *testing.T) {
	p, value := inField(t, "old")
	p.Type("new")
	p.UI.Blur()
	p.Shortcut('c')
	expect(t, "passed on", string(p.UI.Shortcuts()), "c")
	expect(t, "typing", p.UI.Typing(), false)
	expect(t, "value", *value, "old")
}

func TestLeavingAFieldTakesItsTextAndEscapeDropsIt(t *testing.T) {
	p, value := inField(t, "old")
	p.Type("dropped")
	p.Keys(widget.Escape)
	expect(t, "after Escape", *value, "old")
	p.Click("Name")
	p.Type("taken")
	p.ClickAt(elsewhere)
	expect(t, "after a click elsewhere", *value, "taken")
	expect(t, "typing", p.UI.Typing(), false)
}

func TestTabAndClicksCarryTheKeyboardBetweenFields(t *testing.T) {
	values := make([]int, 3)
	p := atForm(t, func(f *widget.Form) { widget.Fields(f, "Size", values, upToTen) })
	p.Click("Size 3")
	p.Type("3")
	p.Keys(widget.Tab)
	expect(t, "typing between two fields", p.UI.Typing(), true)
	p.Type("1")
	p.Keys(widget.BackTab, widget.BackTab)
	p.Type("2")
	p.MoveTo(p.Find("Size 1").Area.Centre())
	p.Tick(widget.Input{Pressed: true}) // a tap, shorter than a tick
	p.Keys(widget.End)
	p.Type("0")
	p.Keys(widget.Enter)
	expect(t, "values", [3]int(values), [3]int{10, 2, 3})
}

func TestANumberFieldRefusesInPlaceAndLetsThePersonTryAgain(t *testing.T) {
	count := 1
	p := atForm(t, func(f *widget.Form) { widget.Field(f, "Count", &count, upToTen) })
	p.Click("Count")
	for typed, reason := range map[string]string{"many": "not a number", "1,5": "whole number", "11": "0 to 10"} {
		p.Type(typed)
		p.Keys(widget.Enter)
		expect(t, reason+" is shown", p.Sees(reason), true)
		expect(t, "count", count, 1)
	}
	p.Type("７") // as a Japanese input method types it
	p.Keys(widget.Enter)
	expect(t, "count", count, 7)
}

func TestACompositionIsShownButIsNotTheValue(t *testing.T) {
	p, value := inField(t, "ab")
	p.Keys(widget.End)
	before := p.UI.Requests().Caret
	p.Tick(widget.Input{Composition: widget.Composition{Text: "とう", Caret: len("とう")}})
	expect(t, "the caret has moved past it", p.UI.Requests().Caret.X > before.X, true)
	p.Type("東")
	p.Keys(widget.Enter)
	expect(t, "value", *value, "ab東")
	expect(t, "the caret of no field", p.UI.Requests().Caret, render.Rect{})
}

func TestTheCaretStaysInSightInALongText(t *testing.T) {
	p, _ := inField(t, strings.Repeat("long ", 100))
	for _, key := range []widget.Key{widget.End, widget.Home} {
		p.Keys(key)
		expect(t, "in sight", p.Find("Name").Area.Contains(p.UI.Requests().Caret.Centre()), true)
	}
}

func TestAPromptKeepsTheKeyboardAndFollowsBothSides(t *testing.T) {
	value := "old"
	var keys []widget.Key
	p := widgettest.New(t, func(u *widget.UI) {
		inside, _ := u.Dialog("rename", widgettest.Screen, 300, 100)
		keys = append(keys, u.Prompt(inside, "Name", &value, "")...)
	})
	p.Type("new")
	expect(t, "typed", value, "new")
	value = "set"
	p.ClickAt(elsewhere)
	p.Keys(widget.Enter, widget.End, widget.Down, widget.Escape)
	p.Type("!")
	expect(t, "set and then typed", value, "set!")
	if !slices.Equal(keys, []widget.Key{widget.Enter, widget.Down, widget.Escape}) {
		t.Errorf("the keys are %v", keys)
	}
}
