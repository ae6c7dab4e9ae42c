package panel

import (
	"cmp"
	"path/filepath"

	"drone-sim/input"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/browser"
	"drone-sim/ui/internal/gui/widget"
)

// Context is what a panel works on.
type Context struct {
	*action.Runner
	Display *Display
	Pads    []input.Pad
	Keys    []input.Key   // that are held
	Command input.Command // of the last tick, whether or not it flew the drone

	Browse func(browser.Request)
	Open   func(Panel)
	// Leave offers to save the show, and then calls open unless the person has thought better of it.
	Leave func(open func(document.Leaving))

	draft      *show.Show // which the controls edit freely
	original   *show.Show // that the draft is a copy of
	step       string     // the name for this tick's edit, if its control's will not do
	subject    string     // the item of a list whose control was used at this tick
	pressed    []func()
	exports    map[string]*Export // by kind, so that each keeps what was chosen
	lastExport *Export            // the one of those that was opened last
}

// Describe adds a panel to a form, and puts what was edited in force or refuses it in place. Until a control is
// used, the show is neither copied nor compared.
func (c *Context) Describe(p Panel, f *widget.Form) {
	if c.original != c.Document.Show() {
		c.original = c.Document.Show()
		c.draft = new(c.original.Clone())
	}
	p.describe(f, c)
	if use, used := f.Used(); used && !show.Equal(c.draft, c.original) {
		f.Refuse(c.commit(use, p))
	}
	for _, press := range c.pressed {
		press()
	}
	c.pressed = nil
	c.step = ""
	c.subject = ""
}

func (c *Context) commit(use widget.Use, p Panel) error {
	c.original = nil // a draft that is refused must go
	name := use.Name
	if !use.Button {
		name = "Change " + cmp.Or(use.Name, p.Title())
		if c.subject != "" {
			name += " of " + c.subject
		}
	}
	edit := c.Document.Edit
	if use.Dragging {
		edit = c.Document.Drag
	}
	return edit(cmp.Or(c.step, name), func(s *show.Show) { *s = *c.draft })
}

// name gives this tick's edit the name that undo shows.
func (c *Context) name(step string) { c.step = step }

// about adds the controls of one item of a list, so that the name of an edit can say which item it changed.
func (c *Context) about(f *widget.Form, subject string, describe func()) {
	before, _ := f.Used()
	describe()
	if after, _ := f.Used(); after != before {
		c.subject = subject
	}
}

// press does an action after the draft is committed, since it may edit the show too.
func (c *Context) press(name action.Name, args ...float64) {
	c.pressed = append(c.pressed, func() { c.Press(name, args...) })
}

// choose lets a person pick a file of a kind, and puts it to use. The browser starts beside the one in use now.
func (c *Context) choose(title string, kind assets.Kind, now string) {
	request := browser.Request{
		Title: title, Verb: "Open", Extensions: kind.Extensions(),
		Chosen: func(path string) { c.Use(kind, path) },
	}
	if show.IsFile(now) {
		request.Folder = filepath.Dir(now)
	}
	c.Browse(request)
}

// freezeIfLocked begins rows whose settings the show lock guards. They end where Frozen is cleared.
func (c *Context) freezeIfLocked(f *widget.Form) {
	f.Frozen = c.draft.Lock
	if f.Frozen {
		f.Warning("Dimmed settings are locked. Unlock the show in the File menu.")
	}
}

// beginTask brings the drone to rest for a [Task] that changes the output, unless the show is locked.
func (c *Context) beginTask(f *widget.Form) bool {
	if !c.unlocked(f) {
		return false
	}
	c.press(action.Stop)
	return true
}

// unlocked reports whether the show is, and else says so beneath the control that was used.
func (c *Context) unlocked(f *widget.Form) bool {
	if c.draft.Lock {
		f.Refuse(show.ErrLocked)
	}
	return !c.draft.Lock
}
