// Package panel holds the forms in which a person sets things up.
package panel

import (
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/widget"
)

var (
	limits = sim.SettingLimits()
	seeds  = setting.Range{Max: 999999999}
)

// unitless returns a range without its unit, for fields that have no room for it.
func unitless(r setting.Range) setting.Range { return setting.Range{Min: r.Min, Max: r.Max} }

// Panel is one form.
type Panel interface {
	Title() string
	describe(f *widget.Form, c *Context)
}

// Task is a panel that may be in the middle of something that takes the controls from the flight.
type Task interface {
	Busy() bool
	// Cancel gives the task up. It is called when the panel is closed.
	Cancel(s *session.Session)
}

// Context is what a panel works on.
type Context struct {
	*session.Session
	Display       *Display
	Pads          []input.Pad
	input.Command // of the last tick, whether or not it flew the drone

	draft *show.Show // edited freely, and put in force if it is valid
}

// View is a point of view on the stage.
type View string

// The views.
const (
	ViewOrbit    View = "orbit"
	ViewChase    View = "chase"
	ViewAudience View = "audience"
	ViewCamera   View = "camera"
)

// Views lists them in the order of the key that steps through them.
var Views = []View{ViewOrbit, ViewChase, ViewAudience, ViewCamera}

// Display is how the window shows the flight.
type Display struct {
	View                     View
	Inset, Strip, Fullscreen bool
	Image                    Image  // that the inset shows
	Camera                   string // the name of the sensor that takes it; empty for the drone's own camera
	Lidar                    bool
}

// Image is a kind of picture.
type Image string

// Wireframe is the picture that needs no sensor.
const Wireframe Image = "wireframe"

// LayerPrefix goes before the name of a layer, to make it an [Image].
const LayerPrefix = "layer "

// Describe adds a panel to a form, and puts what was edited in force or refuses it in place.
func Describe(p Panel, f *widget.Form, c Context) {
	before := *c.Show()
	c.draft = new(before.Clone())
	p.describe(f, &c)
	if !show.Equal(*c.draft, before) {
		f.Refuse(c.Change(*c.draft))
	}
}

// freezeIfLocked begins rows whose settings the show lock guards. They end where Frozen is cleared.
func (c *Context) freezeIfLocked(f *widget.Form) {
	f.Frozen = c.Show().Lock
	if f.Frozen {
		f.Warning("Dimmed settings are locked. Unlock them under Show.")
	}
}

// beginTask brings the drone to rest for a [Task] that changes the output, unless the show is locked.
func (c *Context) beginTask(f *widget.Form) bool {
	if c.Show().Lock {
		f.Refuse(session.ErrLocked)
		return false
	}
	c.Act(input.Stop)
	return true
}
