package store

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

const (
	draftFolder = "unsaved"
	// draftTitle is the comment on a draft's first line. The rest is a show like any other.
	draftTitle = "drone-sim: unsaved changes to %q, whose checksum was %q"
	// oldDraft is where earlier releases kept the last show that was closed with changes.
	oldDraft = "unsaved-show.toml"
)

// Draft is a show with changes that were not saved, kept aside. While a program has it, no other is offered it.
type Draft struct {
	Path    string
	Of      string // the show's file; empty if it had none
	Sum     string // of what that file held when the changes began
	Written time.Time

	claim *flock.Flock // the system releases it even if the program is killed
}

// NewDraft returns a draft of a show's file, which has not been written.
func (s *Store) NewDraft(of, sum string) *Draft {
	const longest, unique = 40, 8 // characters of the show's name, and of what follows it
	name := fmt.Sprintf("%.*s-%.*s.toml", longest, assets.Stem(of), unique, rand.Text())
	path := filepath.Join(s.Path(draftFolder), strings.TrimLeft(name, "-."))
	return &Draft{Path: path, Of: of, Sum: sum, claim: flock.New(path + ".lock")}
}

// KeepDraft writes a draft soon. The function that gives the show is called on another goroutine.
func (s *Store) KeepDraft(d *Draft, kept func() show.Show) {
	s.keepShow(d.Path, fmt.Sprintf(draftTitle, d.Of, d.Sum), func() show.Show {
		_ = os.MkdirAll(filepath.Dir(d.Path), 0o777) // writing says what is wrong
		_, _ = d.claim.TryLock()                     // without it, the draft is only offered too soon
		return kept()
	})
}

// DropDraft deletes a draft soon.
func (s *Store) DropDraft(d *Draft) {
	s.later(d.Path, change{deletes: true, do: func() error {
		defer d.Release()
		return remove(d.Path)
	}})
}

// Release lets the next start offer the draft.
func (d *Draft) Release() {
	if d.claim.Locked() {
		_ = d.claim.Unlock()
		_ = os.Remove(d.claim.Path()) // one that is left behind does no harm
	}
}

// Drafts claims those that no running program has, and returns them with the newest first.
func (s *Store) Drafts() []*Draft {
	if !s.remember {
		return nil
	}
	paths := []string{s.Path(oldDraft)}
	entries, _ := os.ReadDir(s.Path(draftFolder)) // there is none before the first draft
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".toml" {
			paths = append(paths, filepath.Join(s.Path(draftFolder), entry.Name()))
		}
	}
	var drafts []*Draft
	for _, path := range paths {
		if d := claimDraft(path); d != nil {
			drafts = append(drafts, d)
		}
	}
	slices.SortFunc(drafts, func(a, b *Draft) int { return b.Written.Compare(a.Written) })
	return drafts
}

func claimDraft(path string) *Draft {
	const longestTitle = 1 << 16 // bytes
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	d := &Draft{Path: path, Written: info.ModTime(), claim: flock.New(path + ".lock")}
	if free, err := d.claim.TryLock(); !free && err == nil {
		return nil
	}
	start, _ := files.Peek(path, longestTitle)                       // restoring it says what is wrong
	_, _ = fmt.Sscanf(string(start), "# "+draftTitle, &d.Of, &d.Sum) // with another title, it is of no file
	return d
}
