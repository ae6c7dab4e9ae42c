package document

import (
	"fmt"
	"path/filepath"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/store"
)

// prepared is a show that is ready to be put in force.
type prepared struct {
	show   *show.Show
	source source
	draft  *store.Draft // that it was restored from; nil for none
}

// Start returns the document of a show that was read from a file, or else of the untitled show as it was left.
// It does not put the show in force.
func Start(host Host, first show.Show, file show.File) (*Document, error) {
	d := &Document{host: host}
	d.recent, _ = recentFile.Load(host.Store)
	o, err := d.withFlags(first, file)
	if err == nil && file.Path == "" {
		o, err = d.readUntitled(o.show)
	}
	if err != nil {
		return nil, err
	}
	d.drafts = host.Store.Drafts()
	d.adopt(o)
	return d, nil
}

// readUntitled returns the untitled show. It counts as unsaved if it has been edited since it was blank.
func (d *Document) readUntitled(blank *show.Show) (prepared, error) {
	left, owned := d.host.Store.Untitled(d.host.Assets)
	d.untitled.owned = owned
	o, err := d.withFlags(left, show.File{})
	unedited := *blank
	unedited.Camera.FOV = left.Camera.FOV
	unedited.Camera.Tilt = left.Camera.Tilt
	unedited.Flight.Gear = left.Flight.Gear
	unedited.Output.Muted = o.show.Output.Muted
	o.source.saved = &unedited
	return o, err
}

// withFlags may be called from any goroutine.
func (d *Document) withFlags(plain show.Show, file show.File) (prepared, error) {
	flagged := new(plain.Clone())
	err := d.host.Override(flagged, file)
	flags := show.Overrides{Before: &plain, After: flagged}
	return prepared{show: flagged, source: source{file: file, saved: flagged, flags: flags}}, err
}

// read may be called from any goroutine.
func (d *Document) read(path string) (prepared, error) {
	plain, file, err := d.host.Assets.Show(path)
	if err != nil {
		return prepared{}, err
	}
	o, err := d.withFlags(plain, file)
	if err != nil {
		return prepared{}, fmt.Errorf("%s: %w", path, err)
	}
	return o, nil
}

// Leaving is what becomes of the unsaved changes to a show that is closed.
type Leaving bool

// The choices.
const (
	KeepChanges    Leaving = false // aside, to be offered again
	DiscardChanges Leaving = true  // a person has said so
)

// New begins an untitled show.
func (d *Document) New(leaving Leaving) {
	d.open("a new show", leaving, func() (prepared, error) { return d.readOriginal("") })
}

// Open reads a show in the background, and puts it in force. If it is refused, the running show goes on untouched.
func (d *Document) Open(path string, leaving Leaving) {
	d.open(filepath.Base(path), leaving, func() (prepared, error) { return d.read(path) })
}

// Restore opens a draft as the unsaved changes to the show that it was made from.
func (d *Document) Restore(draft *store.Draft, leaving Leaving) {
	d.open("the unsaved changes", leaving, func() (prepared, error) { return d.readDraft(draft) })
}

// Reapply makes a draft of the open show an edit of it, so the flight goes on, and the lock judges it like any other.
func (d *Document) Reapply(draft *store.Draft) {
	read := func(*assets.Library) (assets.Edit, error) {
		o, err := d.readDraft(draft)
		return func(s *show.Show) {
			muted := s.Output.Muted
			*s = o.show.Clone()
			s.Output.Muted = muted
		}, err
	}
	d.Prepare("Restore the unsaved changes", read, func() {
		if draft.Sum != d.source.file.Sum() {
			d.host.Notices.Warn("Those changes were made to an earlier state of the file. Undo goes back.")
		}
		d.Discard(draft)
	})
}

// readDraft may be called from any goroutine.
func (d *Document) readDraft(draft *store.Draft) (prepared, error) {
	o, err := d.read(draft.Path)
	if err != nil {
		return o, err
	}
	o.draft = draft
	o.source.saved = nil
	o.source.file = show.File{Path: draft.Of} // whose content is not known, so saving asks first
	original, err := d.readOriginal(draft.Of)
	if err == nil && original.source.file.Sum() == draft.Sum {
		o.source.file = original.source.file
		o.show = original.source.flags.Beneath(o.source.flags)
		o.source.flags = original.source.flags
	}
	return o, nil
}

// readOriginal returns the show in a file, or a blank one for no path.
func (d *Document) readOriginal(path string) (prepared, error) {
	if path == "" {
		return d.withFlags(show.Default(), show.File{})
	}
	return d.read(path)
}

func (d *Document) open(what string, leaving Leaving, read func() (prepared, error)) {
	var this *job.Job
	work := func(*job.Job) (prepared, error) {
		o, err := read()
		return o, unchanged(err)
	}
	this = job.Start(d.host.Jobs, "Opening "+what, work, func(o prepared) error {
		if d.opening != this {
			return nil // a later request counts instead
		}
		if d.Show().Lock {
			return unchanged(show.ErrLocked)
		}
		last := d.keepable()
		if err := d.host.Begin(o.show, show.FullPath(o.source.file.Path, "")); err != nil {
			return unchanged(err)
		}
		d.leave(last, leaving)
		d.adopt(o)
		d.host.Notices.Notify("Opened %s.", what)
		if d.Path() != "" && d.HasDraft() {
			d.host.Notices.Warn("It has changes that were not saved. File > Open recent can restore them.")
		}
		return nil
	})
	d.opening = this
}

// adopt makes a show the document, with nothing to undo.
func (d *Document) adopt(o prepared) {
	d.opened++
	d.history = show.NewHistory(o.show)
	d.source = o.source
	d.oldStage = nil
	d.untitled.kept = *o.show
	d.unsaved = !show.Equal(o.show, o.source.saved)
	d.noteRecent()
	if o.draft != nil {
		d.withdraw(o.draft)
		d.draft = o.draft
	}
}
