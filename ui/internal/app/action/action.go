// Package action is the table of everything that can be asked for, by name and with arguments. Keys, pads, menus,
// the help, the console and OSC all use it, and only the actions that concern the window need one.
package action

import (
	"errors"
	"fmt"
	"time"

	"drone-sim/input"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
)

// Name identifies an action. People store it with their keys, so it never changes.
type Name string

// Action is one row of the table.
type Action struct {
	Name Name
	// Binding has its label, and its usual key and button.
	input.Binding
	Shortcut string // letters that do it with Ctrl, or Cmd on macOS; a capital needs Shift too
	Params   []Param
	Lock     LockRule
	Window   bool // it needs one
	Modal    bool // it works even while a set-up has the controls
	Timeline bool // it works on the timeline of a sequence, and the help lists it there
	Outside  Outside
	Interval time.Duration // the least between two calls from outside

	do func(*Runner, Args) error
	// hold is in place of do, for one that lasts while its control is held. The pilot itself holds sticks and the lens.
	hold func(r *Runner, travel, seconds float64) error
}

// LockRule is what the show lock makes of an action. An edit that an action makes is judged again by what it changes.
type LockRule int

// The rules.
const (
	Allowed LockRule = iota
	Asks             // in the window; without one it is refused
	Refused
)

// Outside says whether an action may come from another program, and what a flood of it does. None may that names
// a file, quits, or needs the window.
type Outside int

// The kinds.
const (
	Never  Outside = iota
	Cue            // each is obeyed in its turn, up to a limit
	Level          // as from a fader: only the latest matters
	Urgent         // no flood keeps it out
)

// FromOutside returns the actions that may come from another program.
func FromOutside() (actions []*Action) {
	for i := range table {
		if table[i].Outside != Never {
			actions = append(actions, &table[i])
		}
	}
	return actions
}

// Find returns the action with a name, or nil.
func Find(name Name) *Action {
	for i := range table {
		if table[i].Name == name {
			return &table[i]
		}
	}
	return nil
}

// Window is what the actions can ask of a window.
type Window interface {
	NewShow()
	OpenShow()
	Save()
	SaveAs()
	Escape() // closes what lies on top, and quits when nothing does
	NextView()
	ToggleInset()
	ToggleStrip()
	ToggleFullscreen()
	ToggleHelp()
	// Confirm asks whether an action is meant in a locked show, and calls do if it is.
	Confirm(a *Action, do func())
}

// Runner carries out actions in a session, whose lock its caller holds.
type Runner struct {
	*session.Session
	Window Window // nil for none
	Keymap Keymap
	OSC    OSC

	console console
}

// NewRunner returns a runner with the keys and buttons that a person has chosen.
func NewRunner(s *session.Session) *Runner {
	r := &Runner{Session: s, OSC: newOSC(s.Now)}
	r.Keymap, _ = keysFile.Load(s.Store)
	for _, change := range r.Keymap.Changes {
		if a := Find(change.Action); a == nil || !a.Bindable() {
			s.Notices.Warn("%s: %q is not an action that a key can do, so it is ignored.", keysFile.Name, change.Action)
		}
	}
	s.Flight.Pilot.Bindings = r.Keymap.bindings()
	r.recallHabits()
	return r
}

// Beat obeys the console and OSC. It is for [session.Session.Run].
func (r *Runner) Beat() {
	r.obey(r.Transport.Cues)
	r.obeyOSC()
}

// Close is [session.Session.Close], and frees OSC's port.
func (r *Runner) Close() error {
	defer r.OSC.Port.close() // once the heartbeat has ended
	return r.Session.Close()
}

// Allows reports whether the show lock lets an action begin.
func (r *Runner) Allows(a *Action) bool {
	if !r.Document.Show().Lock {
		return true
	}
	return a.Lock == Allowed || a.Lock == Asks && r.Window != nil
}

// Do carries out an action, or says why not.
func (r *Runner) Do(name Name, args ...float64) error {
	a := Find(name)
	if a == nil || a.do == nil {
		return fmt.Errorf("there is no action named %q", name)
	}
	return r.call(a, numbers(args))
}

func (r *Runner) call(a *Action, args Args) error {
	switch {
	case a.Window && r.Window == nil:
		return errors.New(string(a.Name) + " needs the window")
	case !r.Allows(a):
		return show.ErrLocked
	}
	if err := a.check(args); err != nil {
		return err
	}
	if a.Lock == Asks && r.Document.Show().Lock {
		r.Window.Confirm(a, func() { r.Report(a.do(r, args)) })
		return nil
	}
	return a.do(r, args)
}

// Once reports whether the action happens once for each press.
func (a *Action) Once() bool { return a.do != nil }

// Press is [Runner.Do] for a key or a button: a refusal becomes a notice.
func (r *Runner) Press(name Name, args ...float64) { r.Report(r.Do(name, args...)) }

// Report tells the person at the controls why something was refused. Nil does nothing.
func (r *Runner) Report(err error) {
	if err != nil {
		r.Notices.Refuse(text.Sentence(err.Error()))
	}
}
