package cockpit

import (
	"errors"
	"path/filepath"
	"slices"

	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/browser"
	"drone-sim/ui/internal/gui/widget"
)

// showName returns the show's name, and says if it has changes that its file lacks.
func (c *Cockpit) showName() string {
	name := document.Name(c.session.Document.Path())
	if c.session.Document.Unsaved() {
		return name + " (not saved)"
	}
	return name
}

func (c *Cockpit) title() string { return c.showName() + " - drone-sim" }

// offerShows opens the list of shows at a start with no show, or with one whose last changes were not saved.
func (c *Cockpit) offerShows() {
	d := c.session.Document
	anyKnown := len(d.Recent()) > 0 || len(d.Drafts()) > 0
	hasChoice := d.Path() == "" && anyKnown
	if hasChoice || d.HasDraft() {
		c.show(c.shows)
		c.offered = true
	}
}

// withdrawOffer closes that list for a person who has chosen to fly, unless it has changes that were not saved.
func (c *Cockpit) withdrawOffer() {
	if c.offered && len(c.session.Document.Drafts()) == 0 {
		c.show(nil)
	}
}

func (c *Cockpit) describeFileMenu(m *widget.Menu) {
	free := !c.busy()
	item := func(name action.Name, detail string, possible bool) {
		a := action.Find(name)
		enabled := free && possible && c.actions.Allows(a)
		if m.Item(a.Label+detail, a.ShortcutLabel(widget.CommandName), enabled) {
			c.actions.Press(name)
		}
	}
	item(action.New, "", true)
	item(action.Open, "", true)
	if m.Item("Open recent…", "", free) {
		c.show(c.shows)
	}
	item(action.Save, "", true)
	item(action.SaveAs, "", true)
	m.Separator()
	undo, redo := c.session.Document.Steps()
	item(action.Undo, quoted(undo), undo != "")
	item(action.Redo, quoted(redo), redo != "")
	m.Separator()
	for _, export := range show.Exports {
		if m.Item("Export the "+export.About+"…", "", free) {
			c.export(export)
		}
	}
	c.describePerformanceExports(m, free)
	m.Separator()
	c.describeLockItem(m, free)
	if m.Item("Quit", "", true) {
		c.quit()
	}
}

// quoted returns the name of a step as it follows a verb.
func quoted(step string) string {
	if step == "" {
		return ""
	}
	return " “" + step + "”"
}

func (c *Cockpit) describeLockItem(m *widget.Menu, enabled bool) {
	d := c.session.Document
	if d.Show().Lock {
		if m.Item("Unlock the show", "", enabled) {
			d.SetLock(false)
		}
	} else if m.Item("Lock the show", "", enabled) {
		d.SetLock(true)
		c.session.Notices.Notify("The show is locked. Quitting and switching the output off ask first. " +
			"Home glides instead of jumping. The patch cannot change, and no other show opens.")
	}
}

// browse opens the file browser, in the folder of the latest show unless the request names another.
func (c *Cockpit) browse(request browser.Request) {
	if recent := c.session.Document.Recent(); len(recent) > 0 {
		folder := filepath.Dir(recent[0])
		request.Places = append(request.Places, browser.Place{Name: "Last show", Path: folder})
		if request.Folder == "" {
			request.Folder = folder
		}
	}
	if slices.Equal(request.Extensions, assets.TakeFile.Extensions()) {
		request.Places = append(request.Places, browser.Place{Name: "Untitled takes", Path: c.session.Store.Path("takes")})
	}
	c.Display.Strip = false
	c.overlay.browser = browser.New(request)
}

func (c *Cockpit) export(export show.Export) {
	c.browse(browser.Request{
		Title: "Export the " + export.About, Verb: "Export", Save: true,
		Name: export.File, Extensions: []string{filepath.Ext(export.File)},
		Chosen: func(path string) { c.session.Document.Export(path, export.Write) },
	})
}

func (w windowActions) NewShow() { w.leaveShow(w.session.Document.New) }
func (w windowActions) SaveAs()  { w.saveAs(func() {}) }

func (w windowActions) Save() {
	if !w.saving { // a key that is held repeats
		w.save(func() {})
	}
}

func (w windowActions) OpenShow() {
	w.browse(browser.Request{
		Title: "Open a show", Verb: "Open", Extensions: assets.ShowFile.Extensions(),
		Chosen: func(path string) {
			w.leaveShow(func(leaving document.Leaving) { w.session.Document.Open(path, leaving) })
		},
	})
}

// leaveShow offers to save any changes, and then has another show opened.
func (c *Cockpit) leaveShow(open func(document.Leaving)) {
	d := c.session.Document
	proceed := func(leaving document.Leaving) func() {
		return func() {
			if c.open == c.shows {
				c.show(nil)
			}
			open(leaving)
		}
	}
	switch {
	case d.Show().Lock:
		c.actions.Report(show.ErrLocked)
	case d.Unsaved():
		c.askToSave(proceed(document.DiscardChanges), proceed(document.KeepChanges))
	default:
		proceed(document.KeepChanges)()
	}
}

// askToSave calls one function if the person gives the changes up, and the other once they are saved.
func (c *Cockpit) askToSave(discarded, saved func()) {
	save := answer{"Save", func() { c.save(saved) }}
	c.askOfFile("Save the changes?", c.unsavedDetail(), answer{"Don't save", discarded}, save)
}

func (c *Cockpit) unsavedDetail() string {
	return document.Name(c.session.Document.Path()) + " has changes that are not saved."
}

// save calls then once the show is in its file, and not at all if that fails or is given up.
func (c *Cockpit) save(then func()) {
	if path := c.session.Document.Path(); path != "" {
		c.write(path, false, then)
	} else {
		c.saveAs(then)
	}
}

func (c *Cockpit) saveAs(then func()) {
	request := browser.Request{
		Title: "Save the show", Verb: "Save", Save: true, Name: "show.toml", Extensions: assets.ShowFile.Extensions(),
		Chosen: func(path string) { c.write(path, true, then) }, // the browser has asked about replacing
	}
	if path := c.session.Document.Path(); path != "" {
		request.Folder, request.Name = filepath.Split(path)
	}
	c.browse(request)
}

func (c *Cockpit) write(path string, replace bool, then func()) {
	c.saving = true
	c.session.Document.Save(path, replace, func(err error) {
		c.saving = false
		switch {
		case errors.Is(err, show.ErrChanged):
			c.askOfFile("Replace "+filepath.Base(path)+"?",
				"It has been saved since these changes began, perhaps by someone else. Replacing it keeps a copy beside it.",
				answer{"Replace it", func() { c.write(path, true, then) }})
		case err != nil:
			c.session.Notices.Warn("The show is not saved. %s", text.Sentence(err.Error()))
		default:
			then()
		}
	})
}

// hasChangesToSave is false for the untitled show that the next start has as it was left.
func (c *Cockpit) hasChangesToSave() bool {
	return c.session.Document.Unsaved() && !c.session.Document.ComesBack()
}

// guardsClosing reports whether there may be something to ask, or text in a field to keep, before the window closes.
func (c *Cockpit) guardsClosing() bool {
	return c.hasChangesToSave() || c.session.Document.Show().Lock || c.Typing()
}

func (c *Cockpit) quit() {
	quit := func() { c.done = true }
	switch locked := c.session.Document.Show().Lock; {
	case locked && c.hasChangesToSave():
		save := answer{"Save and quit", func() { c.save(quit) }}
		c.ask("Quit, and end the stream?", lockedDetail+" "+c.unsavedDetail(), answer{"Quit", quit}, save)
	case locked:
		c.ask("Quit, and end the stream?", lockedDetail, answer{"Quit", quit})
	case c.hasChangesToSave():
		c.askToSave(func() {
			c.session.Document.Abandon()
			quit()
		}, quit)
	default:
		quit()
	}
}
