package panel

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/widget"
)

// Show opens, saves and locks the show.
type Show struct {
	path      string // as typed
	opened    string // the show's file when the path was last set from it
	contested string // a path that holds something which saving would replace
}

// Title names the panel.
func (*Show) Title() string { return "Show" }

func (p *Show) describe(f *widget.Form, c *Context) {
	file, unsaved := c.File()
	if file != p.opened {
		p.path, p.opened = file, file
	}
	f.Heading("Show file")
	switch {
	case file == "":
		f.Note("No file is open. Your changes are kept for the next start.")
	case p.contested != "":
	case unsaved:
		f.Warning(filepath.Base(file) + " has changes that are not saved.")
	default:
		f.Note("%s is saved.", filepath.Base(file))
	}
	f.Entry("File", &p.path, "show.toml")
	path := fullPath(p.path, "show.toml")
	switch f.Pair("Open", c.Show().Lock, "Save") {
	case "Open":
		f.Refuse(c.Open(path))
	case "Save":
		if err := c.Save(path, false); errors.Is(err, show.ErrChanged) {
			p.contested = path
		} else {
			f.Refuse(err)
		}
	}
	p.describeContest(f, c, path)
	f.Note("%s You can also drop a show on this window.", folderNote)

	f.Heading("During a show")
	f.Toggle("Show lock", &c.draft.Lock)
	f.Note("Quitting and switching the output off ask first. Home glides instead of jumping. " +
		"The patch cannot change, and no other show opens. A restart resumes at the last pose.")
}

func (p *Show) describeContest(f *widget.Form, c *Context, path string) {
	if p.contested != path {
		p.contested = ""
		return
	}
	f.Warning(filepath.Base(path) + " was written by someone else. Replacing it keeps a copy beside it.")
	switch f.Buttons("Leave it", "Replace it") {
	case "Leave it":
		p.contested = ""
	case "Replace it":
		err := c.Save(path, true)
		f.Refuse(err)
		if err == nil {
			p.contested = ""
		}
	}
}

const folderNote = "A name alone means the folder that drone-sim was started in."

// fullPath returns the file that a person means by what they typed. A name with no extension gets
// that of the fallback.
func fullPath(typed, fallback string) string {
	path := cmp.Or(strings.Trim(typed, `"' `), fallback)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		path = filepath.Join(home, path[2:])
	}
	if filepath.Ext(path) == "" {
		path += filepath.Ext(fallback)
	}
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
