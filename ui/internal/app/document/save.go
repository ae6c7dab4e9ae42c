package document

import (
	"errors"
	"path/filepath"

	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// written is the outcome of saving.
type written struct {
	file   show.File
	backup string
	err    error
}

// Save writes the show in the background, with its flags, zoom and gear, and with its output on. It then tells
// done how that went: see [show.File.Save]. It never replaces a take, nor a file that the show reads.
func (d *Document) Save(path string, replace bool, done func(error)) {
	if d.saving {
		done(errors.New("the show is still being saved"))
		return
	}
	d.saving = true
	saved := d.Show()
	content := d.stamped()
	content.Output.Muted = false
	file := d.source.file
	opened := d.opened
	sources := d.otherSources()
	work := func(*job.Job) (w written, _ error) {
		if w.err = sources.CheckTarget(path); w.err == nil {
			w.file, w.backup, w.err = file.Save(content, path, replace)
		}
		return w, nil
	}
	job.Start(d.host.Jobs, "Saving "+filepath.Base(path), work, func(w written) error {
		d.saving = false
		if w.err == nil && d.opened == opened {
			d.adoptFile(w.file, saved)
		}
		d.report(path, w)
		if w.err == nil && file.Path != path {
			d.warnOfStrays(saved, path)
		}
		done(w.err)
		return nil
	})
}

// adoptFile makes a file that was just written the show's own. The flags are now a part of the show.
func (d *Document) adoptFile(file show.File, saved *show.Show) {
	d.forgetChanges()
	d.source = source{file: file, saved: saved}
	d.noteRecent()
	d.changed()
}

// warnOfStrays names the files that would be left behind if the show's folder were copied to another computer.
func (d *Document) warnOfStrays(s *show.Show, path string) {
	const outside = "outside the show's folder, and will not travel with it"
	switch strays := s.Strays(filepath.Dir(path)); {
	case len(strays) == 1:
		d.host.Notices.Warn("A file is %s: %s.", outside, strays[0])
	case len(strays) > 1:
		d.host.Notices.Warn("%d files are %s. One is %s.", len(strays), outside, strays[0])
	}
}

func (d *Document) report(path string, w written) {
	switch {
	case w.err != nil:
	case w.backup != "":
		d.host.Notices.Notify("Saved %s. What it held before is in %s.", path, w.backup)
	default:
		d.host.Notices.Notify("Saved %s.", path)
	}
}

// stamped returns the show with the live values that are worth keeping.
func (d *Document) stamped() show.Show {
	s := *d.Show()
	d.host.Stamp(&s)
	return s
}
