// Package document is the show that is open: its edits and their history, its file, and what is kept of it
// when it is not saved. An edit is prepared, which may read files and may fail, and then committed whole.
package document

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/store"
)

// Override applies the command line's flags to a show that came from a file. Any goroutine may call it.
type Override func(*show.Show, show.File) error

// Host is what a document works with.
type Host struct {
	Assets   *assets.Library
	Jobs     *job.Queue
	Notices  *notice.Board
	Store    *store.Store
	Override Override

	// Commit puts an edited show in force, and Begin another show, which has a path. On an error nothing has changed.
	Commit func(*show.Show) error
	Begin  func(s *show.Show, path string) error
	// Stamp writes what is live and worth keeping, such as the zoom, into a shallow copy of the show.
	Stamp func(*show.Show)
	// LoadedTake returns the path of the take or table that is in the deck, or nothing.
	LoadedTake func() string
}

// Document is the show that is open. It is not safe for concurrent use.
type Document struct {
	host    Host
	history show.History
	source  source
	unsaved bool

	opening  *job.Job // the latest request to open a show
	opened   int      // see [Document.Opened]
	saving   bool
	oldStage *r3.Box // on which the DMX ranges were last accepted; nil while they have not moved
	draft    *store.Draft
	drafts   []*store.Draft
	recent   recent
	untitled untitled
}

// untitled is how a show with no file is kept.
type untitled struct {
	owned bool      // it is the one that the next start has; any other is kept as a draft
	kept  show.Show // as it was last remembered
}

// source is where the open show came from.
type source struct {
	file  show.File
	saved *show.Show // as in that file, with the flags; nil if that is not known
	flags show.Overrides
}

// Show returns the show. It never changes: an edit makes a new one.
func (d *Document) Show() *show.Show { return d.history.Show() }

// Path returns the full path of the show's file, or nothing if it is untitled.
func (d *Document) Path() string { return show.FullPath(d.source.file.Path, "") }

// Opened returns how many shows have been, so that slow work can tell whether its own is still open.
func (d *Document) Opened() int { return d.opened }

// Unsaved reports whether the show differs from its file, or an untitled one from a new show.
func (d *Document) Unsaved() bool { return d.unsaved }

// Edit changes the show as one step of its history, which a name describes. On an error nothing changes.
func (d *Document) Edit(name string, edit assets.Edit) error {
	return d.change(name, edit, d.history.Add)
}

// Drag is [Document.Edit] for one of the many edits of a gesture, which make one step until [Document.EndDrag].
func (d *Document) Drag(name string, edit assets.Edit) error {
	return d.change(name, edit, d.history.Drag)
}

// Amend is [Document.Edit], or with dragging set [Document.Drag], for a change that must be quick in a large show. The
// function gets a shallow copy, so it must replace a list instead of changing it. It must make a change.
func (d *Document) Amend(name string, dragging bool, amend func(*show.Show)) error {
	next := new(*d.Show())
	amend(next)
	if dragging {
		return d.moveTo(next, func() { d.history.Drag(name, next) })
	}
	return d.moveTo(next, func() { d.history.Add(name, next) })
}

// Gather makes one step of all that edits does, in this call and the next, until something else is edited.
func (d *Document) Gather(name string, edits func()) { d.history.Gather(name, edits) }

// EndDrag ends the step of a gesture.
func (d *Document) EndDrag() { d.history.EndDrag() }

func (d *Document) change(name string, edit assets.Edit, record func(string, *show.Show)) error {
	before := d.Show()
	next := new(before.Clone())
	edit(next)
	next.Lock = before.Lock
	next.Share(before)
	if show.Equal(next, before) {
		return nil
	}
	return d.moveTo(next, func() { record(name, next) })
}

// moveTo puts a show in force, if that is allowed, and then has the history follow.
func (d *Document) moveTo(next *show.Show, follow func()) error {
	before := d.Show()
	if before.Lock && (before.Repatches(next) || before.Redesigns(next)) {
		return show.ErrLocked
	}
	if err := next.ValidateAfter(before); err != nil {
		return err
	}
	if err := d.host.Commit(next); err != nil {
		return err
	}
	follow()
	d.watchRanges(before)
	d.changed()
	return nil
}

// Prepare reads files in the background, and then makes the edit that this gives. It then calls done, if that
// is not nil. A failure becomes a notice.
func (d *Document) Prepare(name string, read func(*assets.Library) (assets.Edit, error), done func()) {
	d.PrepareLong(name, func(l *assets.Library, _ *job.Job) (assets.Edit, error) { return read(l) }, done)
}

// PrepareLong is [Document.Prepare] for reading that reports its progress, and so can be cancelled.
func (d *Document) PrepareLong(name string, read func(*assets.Library, *job.Job) (assets.Edit, error), done func()) {
	opened := d.opened
	work := func(j *job.Job) (assets.Edit, error) {
		edit, err := read(d.host.Assets, j)
		return edit, unchanged(err)
	}
	job.Start(d.host.Jobs, name, work, func(edit assets.Edit) error {
		if d.opened != opened {
			return nil // it was meant for a show that has been closed
		}
		if err := d.Edit(name, edit); err != nil {
			return unchanged(err)
		}
		if done != nil {
			done()
		}
		return nil
	})
}

// unchanged words the error of something that was refused. It passes nil on.
func unchanged(err error) error {
	if err == nil {
		return nil
	}
	if sentence := show.LostObject(err); sentence != "" {
		err = errors.New(sentence)
	}
	return fmt.Errorf("nothing has changed: %w", err)
}

// Steps returns the names of the edits that can be undone and redone. Each is empty if there is none.
func (d *Document) Steps() (undo, redo string) {
	undo, _ = d.history.Previous()
	redo, _ = d.history.Next()
	return undo, redo
}

// Undo takes the last edit back, as an edit would: the lock may refuse it.
func (d *Document) Undo() error {
	d.history.EndDrag()
	name, previous := d.history.Previous()
	if previous == nil {
		return errors.New("there is nothing to undo")
	}
	if err := d.moveTo(previous, d.history.Back); err != nil {
		return fmt.Errorf("cannot undo “%s”: %w", name, err)
	}
	d.host.Notices.Confirm("Undone: %s", name)
	return nil
}

// Redo makes again the edit that was last undone.
func (d *Document) Redo() error {
	name, next := d.history.Next()
	if next == nil {
		return errors.New("there is nothing to redo")
	}
	if err := d.moveTo(next, d.history.Forward); err != nil {
		return fmt.Errorf("cannot redo “%s”: %w", name, err)
	}
	d.host.Notices.Confirm("Redone: %s", name)
	return nil
}

// SetLock locks or unlocks the show. That is saved with it, and is never undone.
func (d *Document) SetLock(on bool) {
	d.rewrite(func(s *show.Show) { s.Lock = on })
}

// FollowRename gives a take's new path to the show, and to every step of its history.
func (d *Document) FollowRename(from, to string) {
	d.rewrite(func(s *show.Show) { s.Playback.Takes = show.Renamed(s.Playback.Takes, from, to) })
}

func (d *Document) rewrite(change func(*show.Show)) {
	d.history.Rewrite(change)
	if err := d.host.Commit(d.Show()); err != nil {
		d.host.Notices.Warn("%v", err)
	}
	d.changed()
}
