// Package panel holds the forms in which a person sets things up.
package panel

import (
	"iter"

	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
)

var (
	limits = sim.SettingLimits()
	seeds  = setting.Range{Max: 999999999}
)

// unitless returns a range without its unit, for fields that have no room for it.
func unitless(r setting.Range) setting.Range { return setting.Range{Min: r.Min, Max: r.Max} }

// indexes yields those of a list from which the loop may delete an item.
func indexes[T any](list *[]T) iter.Seq[int] {
	return func(yield func(int) bool) {
		i := 0
		for i < len(*list) && yield(i) {
			i++
		}
	}
}

// Panel is one form.
type Panel interface {
	Title() string
	describe(f *widget.Form, c *Context)
}

// Task is a panel that may be in the middle of something that takes the controls from the flight.
type Task interface {
	Busy() bool
	// Cancel gives the task up. It is called when the panel is closed.
	Cancel(c *Context)
}

// Group is the panels for one kind of work.
type Group struct {
	Title  string
	Panels []Panel
	Last   Panel // the one that was last open
}

// Groups returns every panel, by what a person is doing.
func Groups(bench *Bench) []*Group {
	group := func(title string, panels ...Panel) *Group { return &Group{title, panels, panels[0]} }
	return []*Group{
		group("Fly", &Flight{}, &Camera{}, &Controller{}, &Keys{}),
		group("Edit", &Shots{}, NewMoves(), &Targets{}, &Music{}, &Takes{}, NewPolish(), &Cues{}),
		group("Set up", &Stage{}, &Output{}, &Profile{}, NewHeads(), &Fleet{}, &Remote{}),
		group("Lab", &Vehicle{}, &Sensors{}, bench),
	}
}
