// Package cockpit is everything in the window: the views, the instruments, the sticks and the panels.
// It knows no graphics library. Each tick it is given the controls, and leaves a canvas to be shown.
package cockpit

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// The smallest window and the size of the strip, in device-independent pixels.
const (
	LeastWidth  = 960
	LeastHeight = 540
	StripWidth  = 620
	StripHeight = 76
)

const (
	barHeight   = 38
	deckHeight  = 128
	panelWidth  = 350
	columnWidth = 204
	space       = 8 // between cards
)

// Tick is the world outside the window at one tick.
type Tick struct {
	Now     time.Time
	Screen  render.Rect
	Scale   float64 // device pixels in a device-independent one
	Input   widget.Input
	Pads    []input.Pad
	Keys    []input.Key
	Dropped string // the path of a file that was dropped on the window
	Closing bool   // the window's close button was clicked
}

// Cockpit is the state of the window.
type Cockpit struct {
	widget.UI
	Display panel.Display
	Done    bool // the person has quit

	session *session.Session
	panels  []panel.Panel
	bench   *panel.Bench
	open    panel.Panel // nil for none
	help    bool
	asked   *question

	command   input.Command // of the last tick
	keysMuted bool          // until every key of a text has been let go
	stage     viewpoint
	trailed   int // the drone whose trail that holds
	preview   preview
	ghost     ghost
	sketch    sketch
	benchView viewpoint
}

// New returns the first screen of a session.
func New(s *session.Session) *Cockpit {
	c := &Cockpit{session: s, bench: panel.NewBench(), Display: panel.Display{View: panel.ViewOrbit, Image: panel.Wireframe}}
	c.panels = []panel.Panel{
		panel.Flight{}, &panel.Camera{}, &panel.Stage{}, &panel.Controller{}, panel.NewTakes(), panel.Fleet{},
		&panel.Output{}, &panel.Profile{}, panel.NewHeads(), &panel.Show{}, c.bench,
	}
	return c
}

// Update draws a frame, and flies by the controls.
func (c *Cockpit) Update(t Tick) {
	const longestTick = 0.1 // s; the rest of a stall is dropped, as the world drops it
	seconds := min(t.Now.Sub(c.session.Now()).Seconds(), longestTick)
	if t.Dropped != "" {
		c.show(c.open) // which ends its task
		c.session.Drop(t.Dropped)
	}
	c.session.Tick(t.Now)
	if c.session.Posing() || c.session.Selected() != c.trailed {
		c.stage.trail, c.trailed = render.Trail{}, c.session.Selected()
	}
	c.stage.trail.Add(c.session.Drone(), c.session.Snapshot.Time)
	if c.bench.Running {
		c.bench.Advance(seconds)
	}

	c.keysMuted = c.Typing() || c.keysMuted && len(t.Keys) > 0
	c.Begin(t.Input, t.Screen, t.Scale)
	frame := input.Frame{Pads: t.Pads}
	if c.Display.Strip {
		c.drawStrip(t.Screen)
	} else {
		frame.Screen = c.drawWindow(t)
	}
	c.End()

	if !c.keysMuted {
		frame.Keys = t.Keys
	}
	c.fly(frame, seconds)
	if t.Closing {
		c.quit()
	}
}

// drawWindow draws from the back to the front, and returns the on-screen sticks.
func (c *Cockpit) drawWindow(t Tick) [2]input.Stick {
	scene := t.Screen
	bar, deck := scene.CutTop(barHeight), scene.CutBottom(deckHeight)
	free := scene.Inset(space, space)
	var form, timeline render.Rect
	if c.open != nil {
		form = free.CutLeft(panelWidth)
		free.CutLeft(space)
	}
	if c.hasTimeline() {
		timeline = free.CutBottom(timelineHeight)
		free.CutBottom(space)
	}
	column := free.CutRight(columnWidth)
	free.CutRight(space)

	if c.open == c.bench {
		c.drawBench(scene, free)
		c.drawPlots(column)
	} else {
		stage := c.scene()
		c.drawStage(&stage, scene, free)
		c.drawInstruments(&stage, column)
	}
	if timeline.W > 0 && c.hasTimeline() {
		c.drawTimeline(timeline)
	}
	if c.open != nil {
		c.Card("panel", form)
		c.Scroll(fmt.Sprint(c.open.Title(), c.busy()), form.Inset(1, 3), func(f *widget.Form) {
			panel.Describe(c.open, f, panel.Context{Session: c.session, Display: &c.Display, Pads: t.Pads, Command: c.command})
		})
	}
	c.drawBar(bar)
	sticks := c.drawDeck(deck)
	c.drawJob(&free)
	c.drawNotices(free)
	if c.help {
		c.drawHelp(t.Screen)
	}
	if c.asked != nil {
		c.drawQuestion(t.Screen)
	}
	return sticks
}

func (c *Cockpit) fly(frame input.Frame, seconds float64) {
	c.command = c.session.Pilot.Update(frame, c.session.Show().Flight.Mode.Manual())
	command := c.command
	if c.busy() { // the sticks and buttons mean something else for now
		command = input.Command{Lost: command.Lost, Notices: command.Notices}
		command.Actions = slices.DeleteFunc(slices.Clone(c.command.Actions), func(a input.Action) bool {
			return a != input.Quit && a != input.ToggleHelp
		})
	}
	c.session.Fly(command, seconds)
	for _, action := range command.Actions {
		c.act(action)
	}
}

func (c *Cockpit) busy() bool {
	task, ok := c.open.(panel.Task)
	return ok && task.Busy()
}

// act does what a key or a button asks, if it is about the window.
func (c *Cockpit) act(action input.Action) {
	switch d := &c.Display; action {
	case input.NextView:
		d.View = session.After(panel.Views, d.View)
	case input.ToggleInset:
		d.Inset = !d.Inset
	case input.ToggleStrip:
		d.Strip = !d.Strip
	case input.ToggleFullscreen:
		d.Fullscreen = !d.Fullscreen
	case input.ToggleHelp:
		c.help, d.Strip = !c.help || d.Strip, false
	case input.Quit:
		c.escape()
	default:
	}
	if c.Display.Strip && c.busy() {
		c.show(nil)
	}
}

// escape closes what lies on top, and quits when nothing does.
func (c *Cockpit) escape() {
	switch {
	case c.asked != nil:
		c.asked = nil
	case c.Display.Strip:
		c.quit()
	case c.help:
		c.help = false
	case c.open != nil:
		c.leaveFor(nil)
	default:
		c.quit()
	}
}

func (c *Cockpit) quit() {
	quit := func() { c.Done = true }
	if name, unsaved := c.session.File(); unsaved && !c.session.Show().Lock {
		c.asked = &question{"Quit without saving?", filepath.Base(name) + " has changed. Save it under Show.", "Quit", quit}
	} else {
		c.guard("Quit, and end the stream?", "Quit", quit)
	}
}

// leaveFor is show for a click or a key, which may be a slip in the middle of a task.
func (c *Cockpit) leaveFor(p panel.Panel) {
	if c.busy() {
		c.asked = &question{"Give up this set-up?", "What you have entered so far will be lost.", "Give up", func() { c.show(p) }}
	} else {
		c.show(p)
	}
}

// show opens a panel, or none for nil.
func (c *Cockpit) show(p panel.Panel) {
	if task, ok := c.open.(panel.Task); ok {
		task.Cancel(c.session)
	}
	c.open = p
}
