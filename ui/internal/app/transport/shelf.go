package transport

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/rogpeppe/go-internal/robustio"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// Entry is one take in the takes folder.
type Entry struct {
	Path    string
	Written time.Time
	Size    int64   // bytes
	Drones  int     // 0 if it has not been read
	Seconds float64 // of flight
}

// shelf is what is known of the takes folder.
type shelf struct {
	entries  []Entry
	folder   string
	listed   time.Time
	listing  bool
	reserved map[string]bool // names that have been given out, whose files a job may not have made yet
}

// reserve returns the first of some numbered paths that neither exists nor has been given out. It also skips those
// that the show lists, so that a cue whose take is missing never comes to play another flight.
func (s *shelf) reserve(listed []string, numbered func(number int) string) string {
	if s.reserved == nil {
		s.reserved = map[string]bool{}
	}
	for number := 1; ; number++ {
		path := numbered(number)
		if _, err := os.Lstat(path); err != nil && !s.reserved[path] && !slices.Contains(listed, path) {
			s.reserved[path] = true
			return path
		}
	}
}

// outdate has the next call of [Transport.Takes] look at the folder.
func (s *shelf) outdate() { s.listed = time.Time{} }

// Takes returns those in the takes folder, the newest first. It looks again in the background, once a second.
func (t *Transport) Takes(now time.Time) []Entry {
	s := &t.shelf
	if folder := t.host.Folder(); folder != s.folder {
		s.folder = folder
		s.entries = nil
		s.outdate()
	}
	if s.listing || now.Sub(s.listed) < time.Second {
		return s.entries
	}
	s.listing = true
	s.listed = now
	folder, known := s.folder, s.entries
	list := func(j *job.Job) ([]Entry, error) { return listTakes(j, t.host.Assets, folder, known), nil }
	job.Start(t.host.Jobs, "", list, func(entries []Entry) error {
		s.listing = false
		if s.folder == folder {
			s.entries = entries
		}
		return nil
	})
	return s.entries
}

func listTakes(j *job.Job, library *assets.Library, folder string, known []Entry) (entries []Entry) {
	const largestRead = 16 << 20 // bytes; a larger take is listed by its size
	byPath := map[string]Entry{}
	for _, entry := range known {
		byPath[entry.Path] = entry
	}
	found, _ := os.ReadDir(folder) // there is none before the first take
	for _, file := range found {
		info, err := file.Info()
		if err != nil || !strings.EqualFold(filepath.Ext(file.Name()), ".take") || j.Context.Err() != nil {
			continue
		}
		entry := Entry{Path: filepath.Join(folder, file.Name()), Written: info.ModTime(), Size: info.Size()}
		if old := byPath[entry.Path]; old.Size == entry.Size && old.Written.Equal(entry.Written) {
			entry = old
		} else if entry.Size <= largestRead {
			entry.measure(library)
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Written.Compare(a.Written) })
	return entries
}

func (e *Entry) measure(library *assets.Library) {
	if reel, err := library.Take(e.Path); err == nil { // opening it says what is wrong
		start, end := reel.Span()
		e.Drones = reel.Drones()
		e.Seconds = end - start
	}
}

// Rename gives a take's file another name in the same folder, in the background. It never replaces a file.
func (t *Transport) Rename(path, name string) error {
	extension := filepath.Ext(path)
	name = strings.TrimSuffix(strings.TrimSpace(name), extension)
	if err := checkFileName(name); err != nil {
		return err
	}
	if t.Recording() {
		return ErrRecording
	}
	if t.show.Lock && slices.Contains(t.settings.Takes, path) {
		return show.ErrLocked
	}
	to := filepath.Join(filepath.Dir(path), name+extension)
	if to == path {
		return nil
	}
	rename := func(*job.Job) (string, error) { return to, renameFile(path, to) }
	job.Start(t.host.Jobs, "Renaming "+filepath.Base(path), rename, func(to string) error {
		t.followRename(path, to)
		return nil
	})
	return nil
}

// checkFileName refuses what one of the systems that a show may travel to would refuse.
func checkFileName(name string) error {
	const forbidden = `/\:*?"<>|`
	if name == "" || strings.HasPrefix(name, ".") {
		return errors.New("give it a name that does not begin with a full stop")
	}
	if strings.ContainsAny(name, forbidden) || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New("a file's name cannot hold any of " + forbidden)
	}
	return nil
}

func renameFile(from, to string) error {
	old, err := os.Stat(from)
	if err != nil {
		return files.Explain(from, err)
	}
	// Where letter case does not count, the new name may lead to the same file.
	if other, err := os.Stat(to); err == nil && !os.SameFile(old, other) {
		return fmt.Errorf("%s exists, and a take never replaces a file", filepath.Base(to))
	}
	return files.Unwritten(to, robustio.Rename(from, to))
}

// followRename changes the names that are known, and leaves the deck as it is.
func (t *Transport) followRename(from, to string) {
	renamed := map[*assets.Reel]*assets.Reel{} // so that a reel which is both loaded and listed stays one
	rename := func(reel *assets.Reel) *assets.Reel {
		if reel == nil || reel.Path != from {
			return reel
		}
		if renamed[reel] == nil {
			renamed[reel] = &assets.Reel{Take: reel.Take, Path: to}
		}
		return renamed[reel]
	}
	t.Reel = rename(t.Reel)
	for i, reel := range t.list.reels {
		t.list.reels[i] = rename(reel)
	}
	t.shelf.outdate()
	t.host.Notices.Notify("Renamed %s to %s.", filepath.Base(from), filepath.Base(to))
	if slices.Contains(t.settings.Takes, from) {
		t.host.Notices.Warn("Save the show: its file still lists that take by the old name.")
	}
	t.host.Renamed(from, to)
}
