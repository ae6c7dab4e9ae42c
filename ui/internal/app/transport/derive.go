package transport

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
)

// newTakePath returns a name in the takes folder that is free: stem-001.take, or with a higher number.
func (t *Transport) newTakePath(stem string) string {
	folder := t.host.Folder()
	_ = os.MkdirAll(folder, 0o777) // creating the file says what is wrong
	return t.shelf.reserve(t.settings.Takes, func(number int) string {
		return filepath.Join(folder, fmt.Sprintf("%s-%03d.take", stem, number))
	})
}

// derive makes a take in the background, saves it under a new name, and loads it.
func (t *Transport) derive(stem string, build func() (*take.Take, error)) {
	path := t.newTakePath(stem)
	work := func(*job.Job) (*take.Take, error) {
		made, err := build()
		if err != nil {
			return nil, err
		}
		return made, made.Save(path)
	}
	job.Start(t.host.Jobs, "Making "+filepath.Base(path), work, func(made *take.Take) error {
		t.host.Notices.Notify("Saved %s.", path)
		t.shelf.outdate()
		_ = t.Load(&assets.Reel{Take: made, Path: path}) // a recording that has begun meanwhile goes on
		return nil
	})
}

// editMark is what an edit adds to a take's name.
var editMark = regexp.MustCompile(`-edit-\d+$`)

func editStem(reel *assets.Reel) string { return editMark.ReplaceAllString(reel.Title(), "") + "-edit" }

// Polish saves an edited copy of the loaded take, and loads that.
func (t *Transport) Polish(edit func(*take.Take) *take.Take) error {
	reel := t.Reel
	switch {
	case reel == nil:
		return errNoTake
	case t.Recording():
		return ErrRecording
	case t.host.Jobs.Working() != nil:
		return errors.New("wait for the last step to end")
	}
	t.derive(editStem(reel), func() (*take.Take, error) { return edit(reel.Take), nil })
	return nil
}
