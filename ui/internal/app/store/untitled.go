package store

import (
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// untitledFile holds the show that has no file of its own.
const untitledFile = "settings.toml"

// Untitled returns the untitled show as it was left, or else the default one.
func (s *Store) Untitled(library *assets.Library) show.Show {
	untitled := show.Default()
	s.read(untitledFile, func(path string) error {
		kept, _, err := library.Show(path)
		if err == nil {
			untitled = kept
		}
		return err
	})
	return untitled
}

// KeepUntitled writes the untitled show soon. The function that gives it is called on another goroutine.
func (s *Store) KeepUntitled(untitled func() show.Show) {
	s.keepShow(s.Path(untitledFile), show.Title, untitled)
}

// DropUntitled forgets the untitled show, so that the next start has the default one.
func (s *Store) DropUntitled() {
	path := s.Path(untitledFile)
	s.later(path, func() error { return remove(path) })
}

func (s *Store) keepShow(path, title string, kept func() show.Show) {
	s.later(path, func() error {
		content, err := kept().Encode(path, title)
		if err != nil {
			return err
		}
		return write(path, content)
	})
}
