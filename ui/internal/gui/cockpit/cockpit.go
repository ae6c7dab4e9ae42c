// Package cockpit is everything in the window: the views, the instruments, the sticks and the panels.
// It knows no graphics library. Each tick it is given the controls, and leaves a canvas to be shown.
package cockpit

import (
	"time"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/gui/browser"
	"drone-sim/ui/internal/gui/keyview"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/preview"
	"drone-sim/ui/internal/gui/timeline"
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

// Wishes are what the cockpit wants of the window system after a tick.
type Wishes struct {
	Title   string
	Guarded bool // the window must ask before it closes
	Done    bool // the person has quit
	Knock   Knock
}

// Knock is an impact that a pad should pass on. Its speed, in m/s, is 0 for none.
type Knock struct {
	Pad   input.Device
	Speed float64
}

// Cockpit is the state of the window.
type Cockpit struct {
	widget.UI
	Display panel.Display

	session *session.Session
	actions *action.Runner
	context panel.Context
	groups  []*panel.Group
	bench   *panel.Bench
	shows   *panel.Shows
	open    panel.Panel // nil for none
	overlay overlay
	offered bool // the open panel is the start's offer of shows, which nobody asked for
	saving  bool
	done    bool

	controls  controls
	stage     viewpoint
	trailed   int // the drone whose trail that holds
	studio    *preview.Studio
	ghost     ghost
	sketch    sketch
	flats     flats
	keyView   keyview.Layer
	benchView viewpoint
	timeline  timeline.Timeline
}

// overlay is what lies over the rest of the window.
type overlay struct {
	menu, help     bool
	edits          bool // the menu of the timeline
	helpOnTimeline bool // the help shows its second page
	menuBelow      render.Rect
	browser        *browser.Browser // nil for none
	question       *question        // nil for none
}

func (o *overlay) hasDialog() bool { return o.browser != nil || o.question != nil }
func (o *overlay) isShown() bool   { return o.menu || o.edits || o.help || o.hasDialog() }

// New returns the first screen of a session, and becomes the window of its actions.
func New(actions *action.Runner) *Cockpit {
	actions.Lock()
	defer actions.Unlock()
	c := &Cockpit{
		Display: panel.FirstDisplay(), studio: preview.NewStudio(),
		session: actions.Session, actions: actions, bench: panel.NewBench(), shows: &panel.Shows{},
	}
	c.groups = panel.Groups(c.bench)
	c.context = panel.Context{Runner: actions, Display: &c.Display, Browse: c.browse, Open: c.leaveFor, Leave: c.leaveShow}
	c.controls.lastTick = actions.Now
	actions.Window = windowActions{c}
	c.offerShows()
	if actions.Mirror != nil && actions.Mirror.Chase {
		c.Display.View = panel.ViewChase
	}
	return c
}

// Update draws a frame, and flies by the controls.
func (c *Cockpit) Update(t Tick) Wishes {
	c.session.Lock()
	defer c.session.Unlock()
	seconds := c.controls.elapsed(t.Now)
	if t.Dropped != "" {
		c.show(c.open) // which ends its task
		c.session.Drop(t.Dropped)
	}
	if mirror := c.session.Mirror; mirror != nil {
		mirror.Drawn()
	}
	c.session.Tick(t.Now)
	c.followTrail()
	if c.bench.Running {
		c.bench.Advance(seconds)
	}

	frame := c.flyingControls(t)
	if t.Closing {
		t.Input.Shortcuts = []rune{'q'} // as at any shortcut, a field hands over what has been typed in it
	}
	if !c.Display.Strip { // a tiling window manager ignores the least size, and then cuts the window off
		t.Screen.W = max(t.Screen.W, LeastWidth)
		t.Screen.H = max(t.Screen.H, LeastHeight)
	}
	c.Begin(t.Input, t.Screen, t.Scale)
	if c.Display.Strip {
		c.drawStrip(t.Screen)
	} else {
		frame.Screen = c.drawWindow(t)
	}
	c.End()
	c.endPictures()
	if c.GestureEnded() {
		c.session.Document.EndDrag()
		c.keyView.LetGo()
	}

	c.fly(frame, seconds)
	c.obeyShortcuts()
	if t.Closing {
		c.quit()
	}
	return Wishes{Title: c.title(), Guarded: c.guardsClosing(), Done: c.done, Knock: c.knock()}
}

// drawWindow draws from the back to the front, and returns the on-screen sticks.
func (c *Cockpit) drawWindow(t Tick) [2]input.Stick {
	scene := t.Screen
	bar := scene.CutTop(barHeight)
	deck := scene.CutBottom(c.deckHeight(t.Screen))
	free := scene.Inset(space, space)
	var form, track render.Rect
	if c.open != nil {
		form = free.CutLeft(panelWidth)
		free.CutLeft(space)
	}
	hasTimeline := c.hasTimeline()
	if hasTimeline {
		track = free.CutBottom(c.timelineHeight(free.H))
		free.CutBottom(space)
	}
	column := free.CutRight(columnWidth)
	free.CutRight(space)

	if c.open == c.bench {
		c.drawBench(scene, &free)
		c.drawPlots(column)
	} else {
		stage := c.scene()
		c.drawStage(&stage, scene, free)
		c.drawInstruments(&stage, column)
	}
	if hasTimeline {
		c.drawTimeline(track)
	}
	if form.W > 0 {
		c.drawPanel(form, t)
	}
	c.drawBar(bar)
	sticks := c.drawDeck(deck)
	c.drawJob(&free)
	if asked := c.drawMovedRanges(&free); !asked { // a low window has room for one question
		c.drawOverrun(&free)
	}
	c.drawNotices(free, t.Screen)
	c.drawOverlay(t.Screen)
	return sticks
}

func (c *Cockpit) drawOverlay(screen render.Rect) {
	o := &c.overlay
	if o.menu {
		o.menu = !c.Menu("file menu", o.menuBelow, screen, c.describeFileMenu)
	}
	if o.edits {
		c.drawEditMenu(screen)
	}
	if o.help {
		c.drawHelp(screen)
	}
	switch {
	case o.question != nil: // a browser waits out of sight, so that only one dialog has the keyboard
		c.drawQuestion(screen)
	case o.browser != nil:
		shown := o.browser
		if closed := shown.Draw(&c.UI, screen); closed && o.browser == shown { // its choice may open another
			o.browser = nil
		}
	}
}
