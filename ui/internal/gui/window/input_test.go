package window

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/ui/internal/gui/widget"
)

func TestAShortcutFollowsTheLetterOnTheKey(t *testing.T) {
	type layout = map[ebiten.Key]string
	french := layout{ebiten.KeyW: "z", ebiten.KeySemicolon: "m", ebiten.KeyM: ","}
	russian := layout{ebiten.KeyZ: "я", ebiten.KeySemicolon: "ж"}
	turkish := layout{ebiten.KeyI: "ı", ebiten.KeyQuote: "i"}
	for _, test := range []struct {
		layout layout
		key    ebiten.Key
		want   rune // 0 for none
	}{
		{french, ebiten.KeyW, 'z'},
		{french, ebiten.KeySemicolon, 'm'},
		{french, ebiten.KeyM, 0},
		{russian, ebiten.KeyZ, 'z'},
		{russian, ebiten.KeySemicolon, 0},
		{turkish, ebiten.KeyI, 0},
		{layout{ebiten.KeyY: "Z"}, ebiten.KeyY, 'z'},
		{layout{}, ebiten.KeyS, 's'},
		{layout{}, ebiten.KeyDigit1, 0},
	} {
		letter, ok := shortcutLetter(test.key, func(key ebiten.Key) string { return test.layout[key] })
		if ok != (test.want != 0) || letter != test.want {
			t.Errorf("%v in %v gives %q, %v; want %q", test.key, test.layout, letter, ok, test.want)
		}
	}
}

func TestCommandIsCtrlOrCmdAndNeverAltGr(t *testing.T) {
	for _, test := range []struct {
		system string
		held   []ebiten.Key
		want   bool
	}{
		{"windows", []ebiten.Key{ebiten.KeyControl, ebiten.KeyShift}, true},
		{"windows", []ebiten.Key{ebiten.KeyControl, ebiten.KeyAlt}, false},
		{"linux", []ebiten.Key{ebiten.KeyMeta}, false},
		{"darwin", []ebiten.Key{ebiten.KeyMeta}, true},
		{"darwin", []ebiten.Key{ebiten.KeyControl}, false},
	} {
		got := modifiers(test.system, func(key ebiten.Key) bool { return slices.Contains(test.held, key) })
		if got.Command != test.want {
			t.Errorf("%v on %s gives %+v", test.held, test.system, got)
		}
	}
}

func TestHeldKeysRepeatExceptThoseThatAnswer(t *testing.T) {
	for key, want := range map[ebiten.Key]bool{ebiten.KeyZ: true, ebiten.KeyEnter: false, ebiten.KeyEscape: false} {
		if repeats(key, 60) != want || repeats(key, 10) {
			t.Errorf("%v repeats wrongly", key)
		}
	}
}

// pasted returns what a paste brings, when the system has had all the time that it needs.
func pasted(c *clipboard) string {
	c.serve(widget.Requests{Paste: true})
	time.Sleep(time.Minute)
	var in widget.Input
	c.deliver(&in)
	return in.Pasted
}

func TestAPasteFollowsTheCopiesBeforeItAndThenTheSystem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		system := ""
		c := &clipboard{read: func() (string, error) { return system, nil }}
		c.write = func(text string) error {
			time.Sleep(time.Duration(len(text)) * time.Second)
			system = text
			return nil
		}
		c.serve(widget.Requests{Copy: "a slow first text"})
		c.serve(widget.Requests{Copy: "second"})
		if got := pasted(c); got != "second" || system != "second" {
			t.Errorf("pasted %q, and the system has %q", got, system)
		}
		system = "from another program"
		if got := pasted(c); got != system {
			t.Errorf("pasted %q", got)
		}
	})
}

func TestCopyAndPasteWorkWithNoSystemClipboard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		missing := errors.New("no xclip")
		c := &clipboard{
			read:  func() (string, error) { return "", missing },
			write: func(string) error { return missing },
		}
		c.serve(widget.Requests{Copy: "kept"})
		if got := pasted(c); got != "kept" {
			t.Errorf("pasted %q", got)
		}
	})
}

func TestTypingWaitsForAPasteButNotForEver(t *testing.T) {
	hung := make(chan string)
	defer close(hung)
	c := &clipboard{read: func() (string, error) { return <-hung, nil }}
	c.serve(widget.Requests{Paste: true})
	in := widget.Input{Typed: []rune("x"), Keys: []widget.Key{widget.Enter}}
	c.deliver(&in)
	if len(in.Typed)+len(in.Keys) > 0 {
		t.Fatalf("%+v overtook the paste", in)
	}
	for range pasteTimeout - 1 {
		in = widget.Input{}
		c.deliver(&in)
	}
	if string(in.Typed) != "x" || !slices.Equal(in.Keys, []widget.Key{widget.Enter}) {
		t.Errorf("after the wait, the input is %+v", in)
	}
}
