package panel

import (
	"path/filepath"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/store"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Shows offers the last shows, and any changes to them that were not saved.
type Shows struct{}

// Title names the panel.
func (*Shows) Title() string { return "Recent shows" }

func (*Shows) describe(f *widget.Form, c *Context) {
	if c.Document.Path() == "" {
		f.Note("You are flying an untitled show. No show file is open.")
	}
	if drafts := c.Document.Drafts(); len(drafts) > 0 {
		f.Heading("Changes that were not saved")
		for _, draft := range drafts {
			f.Within(draft.Path, func() { describeDraft(f, c, draft) })
		}
	}
	f.Heading("Last opened")
	c.freezeIfLocked(f)
	for _, path := range c.Document.Recent() {
		if f.Listing(filepath.Base(path), text.ShortFolder(path), path == c.Document.Path()) && c.unlocked(f) {
			c.Leave(func(leaving document.Leaving) { c.Document.Open(path, leaving) })
		}
	}
	if len(c.Document.Recent()) == 0 {
		f.Note("No show has been opened or saved yet.")
	}
	if f.Push("Open another…") && c.unlocked(f) {
		c.press(action.Open)
	}
}

func describeDraft(f *widget.Form, c *Context, draft *store.Draft) {
	f.Write(document.Name(draft.Of)+", changed "+text.When(draft.Written, c.Now), render.Body, widget.Amber)
	if draft.Of != "" {
		f.Note("In %s", text.ShortFolder(draft.Of))
	}
	row := f.ButtonRow(2)
	ofThisShow := draft.Of != "" && draft.Of == c.Document.Path()
	restore := row.DimmedButton("Restore", c.draft.Lock && !ofThisShow)
	if restore && ofThisShow {
		c.Document.Reapply(draft)
	} else if restore && c.unlocked(f) {
		c.Leave(func(leaving document.Leaving) { c.Document.Restore(draft, leaving) })
	}
	if row.ConfirmButton("Discard") {
		c.Document.Discard(draft)
	}
}
