// Package store is what the window remembers from one start to the next, in the configuration folder.
package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
)

// Store reads the folder at the start, and writes to it in the background, so that a slow disk never holds up
// the window. It is safe for concurrent use.
type Store struct {
	folder   string
	remember bool
	notices  *notice.Board

	flushing sync.Mutex // keeps the writes to one file in order
	warned   bool
	mu       sync.Mutex
	pending  map[string]change
	untitled *flock.Flock // held by the one program that has the untitled show
}

// Remembers reports whether what it is given outlives the program.
func (s *Store) Remembers() bool { return s.remember }

// Open returns the store in a folder. Unless it is to remember, it reads and writes nothing.
func Open(folder string, remember bool, notices *notice.Board) *Store {
	return &Store{folder: folder, remember: remember, notices: notices, pending: map[string]change{}}
}

// Path returns the path of a file in the folder.
func (s *Store) Path(name string) string { return filepath.Join(s.folder, name) }

// read loads a file, if it exists, and reports whether it did. One that is damaged is set aside.
func (s *Store) read(name string, load func(path string) error) bool {
	path := s.Path(name)
	if _, err := os.Stat(path); err != nil || !s.remember {
		return false
	}
	damage := load(path)
	if damage == nil {
		return true
	}
	aside := show.Beside(path, "damaged")
	if err := os.Rename(path, aside); err != nil {
		s.notices.Warn("Ignoring %v", errors.Join(damage, err))
	} else {
		s.notices.Warn("%v. The file was set aside as %s, and the defaults are in use.", damage, filepath.Base(aside))
	}
	return false
}

// change writes or deletes one file.
type change struct {
	do      func() error
	deletes bool
}

// later has the next flush make a change. It replaces any change of that file that still waits.
func (s *Store) later(path string, c change) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.remember {
		s.pending[path] = c
	}
}

// Flush makes the changes that wait, and reports whether it could. It tells of the first that fails, and tries
// again the next time. Nothing is deleted while a write fails, since that write may be meant to replace it.
func (s *Store) Flush() (done bool) {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	s.mu.Lock()
	pending := s.pending
	s.pending = map[string]change{}
	s.mu.Unlock()

	done = s.carryOut(pending, false) && s.carryOut(pending, true)

	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(pending, s.pending) // which are newer
	s.pending = pending
	return done
}

// carryOut makes the deletions or else the writes among some changes, and leaves in the map those that fail.
func (s *Store) carryOut(changes map[string]change, deletions bool) (done bool) {
	done = true
	for path, c := range changes {
		if c.deletes != deletions {
			continue
		}
		err := c.do()
		if err == nil {
			delete(changes, path)
			continue
		}
		done = false
		if !s.warned {
			s.warned = true
			s.notices.Warn("Changes will not be remembered: %v", err)
		}
	}
	return done
}

// Close lets another program have the untitled show.
func (s *Store) Close() {
	if s.untitled != nil {
		_ = s.untitled.Unlock() // the system does so at exit in any case
	}
}

// write creates the file's folder if need be.
func write(path string, content []byte) error {
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // writing says what is wrong
	return files.Write(path, content)
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
