package store

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// untitledFile holds the show that has no file of its own.
const untitledFile = "settings.toml"

// Untitled returns the untitled show as it was left, or else the default one. It also reports whether this program
// may keep its own there, which one at a time may.
func (s *Store) Untitled(library *assets.Library) (untitled show.Show, owned bool) {
	untitled = show.Default()
	if !s.remember {
		return untitled, false
	}
	_ = os.MkdirAll(s.folder, 0o777) // writing says what is wrong
	s.untitled = flock.New(s.Path(untitledFile + ".lock"))
	owned, _ = s.untitled.TryLock()
	s.read(untitledFile, func(path string) error {
		kept, file, err := library.Show(path)
		if err == nil {
			_, err = kept.BuildScene()
		}
		if err == nil {
			untitled = kept
		} else if file.Path != "" { // it is a sound show, and a file that it names is amiss
			err = s.shelve(path, err)
		}
		return err
	})
	return untitled, owned
}

// shelve makes a draft of an untitled show that cannot fly for now.
func (s *Store) shelve(path string, cause error) error {
	draft := s.NewDraft("", "")
	_ = os.MkdirAll(filepath.Dir(draft.Path), 0o777) // renaming says what is wrong
	if err := os.Rename(path, draft.Path); err != nil {
		return cause
	}
	s.notices.Warn("The untitled show cannot open: %v. Restore it from the File menu once that is mended.", cause)
	return nil
}

// KeepUntitled writes the untitled show soon. The function that gives it is called on another goroutine.
func (s *Store) KeepUntitled(untitled func() show.Show) {
	s.keepShow(s.Path(untitledFile), show.Title, untitled)
}

// DropUntitled forgets the untitled show, so that the next start has the default one.
func (s *Store) DropUntitled() {
	path := s.Path(untitledFile)
	s.later(path, change{do: func() error { return remove(path) }, deletes: true})
}

func (s *Store) keepShow(path, title string, kept func() show.Show) {
	s.later(path, change{do: func() error {
		content, err := kept().Encode(path, title)
		if err != nil {
			return err
		}
		return write(path, content)
	}})
}
