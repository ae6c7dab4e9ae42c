package document

import (
	"slices"

	"drone-sim/ui/internal/app/store"
)

const mostRecent = 8

var recentFile = store.File[recent]{Name: "recent.toml", Title: "drone-sim recent shows"}

type recent struct {
	Shows []string `toml:"shows" comment:"the latest first"`
}

// Validate accepts any path: opening it says what is wrong.
func (recent) Validate() error { return nil }

// Recent returns the paths of the shows that were last opened or saved, the latest first.
func (d *Document) Recent() []string { return d.recent.Shows[:min(mostRecent, len(d.recent.Shows))] }

func (d *Document) noteRecent() {
	path := d.Path()
	if path == "" {
		return
	}
	others := slices.DeleteFunc(slices.Clone(d.Recent()), func(other string) bool { return other == path })
	d.recent.Shows = slices.Insert(others, 0, path)
	recentFile.Keep(d.host.Store, recent{Shows: d.Recent()})
}
