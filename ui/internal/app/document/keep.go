package document

import (
	"path/filepath"
	"slices"
	"time"

	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/store"
)

// changed keeps the show aside after an edit, so that it outlives the program.
func (d *Document) changed() {
	d.unsaved = d.source.saved == nil || d.Show().Differs(d.source.saved)
	switch {
	case d.ComesBack():
		d.keepUntitled()
	case d.unsaved:
		d.keepDraft(d.keepable())
	default:
		d.dropDraft()
	}
}

// ComesBack reports whether this is the untitled show that the next start has as it is left.
func (d *Document) ComesBack() bool { return d.Path() == "" && d.untitled.owned }

// keepable returns a function that gives the present show without its flags, on any goroutine.
func (d *Document) keepable() func() show.Show {
	stamped, flags := d.stamped(), d.source.flags
	return func() show.Show { return flags.Remove(stamped) }
}

func (d *Document) keepUntitled() {
	d.untitled.kept = d.stamped()
	d.host.Store.KeepUntitled(d.keepable())
	d.dropDraft() // it may have been restored from one
}

func (d *Document) keepDraft(kept func() show.Show) {
	if d.draft == nil {
		d.draft = d.host.Store.NewDraft(d.Path(), d.source.file.Sum())
	}
	d.host.Store.KeepDraft(d.draft, kept)
}

func (d *Document) dropDraft() {
	if d.draft != nil {
		d.host.Store.DropDraft(d.draft)
		d.draft = nil
	}
}

// forgetChanges deletes whatever is kept of the open show.
func (d *Document) forgetChanges() {
	d.dropDraft()
	if d.ComesBack() {
		d.host.Store.DropUntitled()
	}
}

// leave closes the show for another one. Unsaved changes that are kept join those on offer.
func (d *Document) leave(last func() show.Show, leaving Leaving) {
	if d.unsaved && leaving == KeepChanges {
		d.keepDraft(last)
		d.draft.Written = time.Now()
		d.drafts = slices.Insert(d.drafts, 0, d.draft)
		d.draft = nil
		d.host.Notices.Notify("The unsaved changes to %s are kept. The File menu has them.", Name(d.Path()))
	}
	d.forgetChanges()
}

// Name returns what a show with a path is called.
func Name(path string) string {
	if path == "" {
		return "Untitled"
	}
	return filepath.Base(path)
}

// Drafts returns the unsaved changes that can be restored, the newest first.
func (d *Document) Drafts() []*store.Draft { return d.drafts }

// HasDraft reports whether any of those is of the open show.
func (d *Document) HasDraft() bool {
	return slices.ContainsFunc(d.drafts, func(draft *store.Draft) bool { return draft.Of == d.Path() })
}

// Discard deletes one of the [Document.Drafts].
func (d *Document) Discard(draft *store.Draft) {
	d.withdraw(draft)
	d.host.Store.DropDraft(draft)
}

func (d *Document) withdraw(draft *store.Draft) {
	d.drafts = slices.DeleteFunc(slices.Clone(d.drafts), func(other *store.Draft) bool { return other == draft })
}

// Abandon gives up the unsaved changes of a show that is about to be closed for good.
func (d *Document) Abandon() {
	d.forgetChanges()
	d.unsaved = false
}

// Close writes what is to be kept, and lets the next start offer it.
func (d *Document) Close() {
	if d.ComesBack() && !show.Equal(d.stamped(), d.untitled.kept) {
		d.keepUntitled() // with the last zoom and gear
	}
	kept := d.host.Store.Flush()
	if d.draft != nil {
		d.draft.Release()
	}
	switch {
	case d.unsaved && !kept:
		d.host.Notices.Warn("The unsaved changes to %s could not be kept.", Name(d.Path()))
	case d.draft != nil && !d.host.Store.Remembers():
		d.host.Notices.Notify("The changes to %s were not saved.", Name(d.Path()))
	case d.draft != nil:
		d.host.Notices.Notify("The unsaved changes to %s will be offered at the next start.", Name(d.Path()))
	}
	for _, draft := range d.drafts {
		draft.Release()
	}
}
