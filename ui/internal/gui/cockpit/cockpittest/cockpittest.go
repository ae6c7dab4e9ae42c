// Package cockpittest works the whole window as a person does, with no display.
package cockpittest

import (
	"slices"
	"testing"
	"time"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

const frame = time.Second / 60

// inPanel is a place in the margin of the open panel.
var inPanel = render.Point{X: 14, Y: 200}

// Window is a person at the window of a session.
type Window struct {
	*widgettest.Person
	App     *apptest.App
	Cockpit *cockpit.Cockpit
	Wishes  cockpit.Wishes // of the last tick

	Held []input.Key
	Pads []input.Pad

	t       testing.TB
	closing bool
}

// Start opens the window as [apptest.Start] begins a session. The stream is closed for good, so that no
// control can make it send or listen.
func Start(t testing.TB, dir, name string) *Window {
	t.Helper()
	app := apptest.Start(t, dir, name)
	app.Output.Close()
	return Attach(t, app)
}

// Untitled is [Start] for a first start.
func Untitled(t testing.TB) *Window { return Start(t, t.TempDir(), "") }

// With is [Start] for the file show.toml with some settings.
func With(t testing.TB, settings string) *Window {
	return Start(t, apptest.Folder(t, map[string]string{"show.toml": "version = 1\n" + settings}), "show.toml")
}

// Attach opens the window of a session whose stream runs. The test must switch no output on.
func Attach(t testing.TB, app *apptest.App) *Window {
	w := &Window{App: app, Cockpit: cockpit.New(app.Runner), t: t}
	w.Person = widgettest.At(t, &w.Cockpit.UI, func(in widget.Input) {
		w.Wishes = w.Cockpit.Update(cockpit.Tick{
			Now: app.Now.Add(frame), Screen: widgettest.Screen, Scale: 1,
			Input: in, Keys: w.Held, Pads: slices.Clone(w.Pads), Closing: w.closing,
		})
		w.closing = false
	})
	return w
}

// Show returns the document.
func (w *Window) Show() *show.Show { return w.App.Document.Show() }

// LastStep returns the name of the edit that can be undone, or nothing.
func (w *Window) LastStep() string {
	undo, _ := w.App.Document.Steps()
	return undo
}

// Settle finishes every job, and lets the screen show that.
func (w *Window) Settle() {
	w.App.Settle()
	w.Wait(1)
}

// Await runs ticks until a condition holds, for work that the session does not know of.
func (w *Window) Await(what string, done func() bool) {
	w.t.Helper()
	for limit := time.Now().Add(time.Minute); !done(); w.Wait(1) {
		if time.Now().After(limit) {
			w.t.Fatalf("waited in vain for %s, among:\n%s", what, w.Text())
		}
		time.Sleep(time.Millisecond)
	}
}

// Pages returns the title of every page, in the order of the bar.
func Pages() (titles []string) {
	for _, group := range panel.Groups(panel.NewBench()) {
		for _, page := range group.Panels {
			titles = append(titles, page.Title())
		}
	}
	return titles
}

// Open opens the page with a title, by the tab of its group and then its own.
func (w *Window) Open(title string) {
	w.t.Helper()
	w.Wait(1)
	for _, group := range panel.Groups(panel.NewBench()) {
		holds := slices.ContainsFunc(group.Panels, func(p panel.Panel) bool { return p.Title() == title })
		if holds && w.Find(group.Title).Value != "true" {
			w.Click(group.Title)
		}
	}
	w.Wait(1)
	tab := slices.IndexFunc(w.UI.Spots, func(s widget.Spot) bool { return s.Name == title }) // before any namesake
	w.ClickAt(w.UI.Spots[tab].Area.Centre())
	w.Wait(1)
}

// Reveal scrolls the panel until a spot is in sight, and returns where that is then.
func (w *Window) Reveal(find func() widget.Spot) render.Rect {
	w.t.Helper()
	const notch = 45 // pixels
	w.Wait(1)
	if spot := find(); !spot.Visible {
		w.MoveTo(inPanel)
		w.Tick(widget.Input{Wheel: (inPanel.Y - spot.Area.Y) / notch})
	}
	if !find().Visible {
		w.t.Fatalf("%q cannot be scrolled into sight", find().Name)
	}
	return find().Area
}

// Area returns where the control with a name is, once it has been scrolled into sight.
func (w *Window) Area(name string) render.Rect {
	w.t.Helper()
	return w.Reveal(func() widget.Spot { return w.Find(name) })
}

// Use clicks some controls in turn, and waits for what each one starts.
func (w *Window) Use(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.ClickAt(w.Area(name).Centre())
		w.Settle()
	}
}

// Begin types a text over that of a field, and leaves it there.
func (w *Window) Begin(name, text string) {
	w.t.Helper()
	w.Use(name)
	w.Type(text)
}

// Enter types a text over that of a field, and presses Enter.
func (w *Window) Enter(name, text string) {
	w.t.Helper()
	w.Begin(name, text)
	w.Keys(widget.Enter)
	w.Settle()
}

// Drag drags the pointer through some shares of an area's width.
func (w *Window) Drag(area render.Rect, shares ...float64) {
	at := func(share float64) render.Point { return render.Point{X: area.X + share*area.W, Y: area.Centre().Y} }
	w.Press(at(shares[0]))
	for _, share := range shares[1:] {
		w.MoveTo(at(share))
	}
	w.Release()
}

// Command presses a letter with Ctrl, and a capital with Shift too.
func (w *Window) Command(letter rune) {
	held := widget.Modifiers{Command: true}
	if letter < 'a' {
		held.Shift = true
		letter += 'a' - 'A'
	}
	w.Tick(widget.Input{Shortcuts: []rune{letter}, Modifiers: held})
	w.Settle()
}

// Hold holds a key down for some ticks, and lets it go.
func (w *Window) Hold(key input.Key, ticks int) {
	w.Held = []input.Key{key}
	w.Wait(ticks)
	w.Held = nil
	w.Wait(1)
}

// PlugIn connects a gamepad, which then flies.
func (w *Window) PlugIn() {
	w.Pads = []input.Pad{{Device: input.Device{GUID: "pad"}, Name: "Test pad", Standard: true, Axes: make([]float64, 4)}}
	w.Wait(2)
}

// HoldButton holds a button of that pad down for some ticks, and lets it go.
func (w *Window) HoldButton(button input.Button, ticks int) {
	w.Pads[0].Buttons[button] = 1
	w.Wait(ticks)
	w.Pads[0].Buttons[button] = 0
	w.Wait(1)
}

// Close clicks the window's close button.
func (w *Window) Close() {
	w.closing = true
	w.Wait(2)
}

// Choose gives the open browser the name of a file in the session's folder.
func (w *Window) Choose(name string) {
	w.t.Helper()
	w.Wait(1)
	w.Find("File name")
	w.Shortcut('a')
	w.Type(w.App.Path(name))
	w.Keys(widget.Enter)
	w.Await("the browser to close", func() bool { return !w.Has("File name") })
	w.Settle()
}

// MustSee ends the test unless each text is on the screen.
func (w *Window) MustSee(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		if !w.Sees(text) {
			w.t.Fatalf("%q is not among:\n%s", text, w.Text())
		}
	}
}
