package assets

import (
	"path/filepath"
	"strings"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

// Reel is a take and its file.
type Reel struct {
	*take.Take
	Path   string
	Notice string // of what reading it found amiss; empty for nothing
}

// Title returns the name of the file without its extension.
func (r *Reel) Title() string { return Stem(r.Path) }

// Stem returns the name of a file without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Take reads a take, a table or a Skybrush zip.
func (l *Library) Take(path string) (*Reel, error) {
	full := show.FullPath(path, "")
	return l.reels.get(full, func(string) (*Reel, error) {
		t, notice, err := take.Open(path) // as it was typed, which is how its messages should name it
		return &Reel{Take: t, Path: full, Notice: notice}, err
	})
}
