package assets

import (
	"path/filepath"
	"strings"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/camera"
)

// Reel is a take and its file.
type Reel struct {
	*take.Take
	Path   string
	Notice string // of what reading it found amiss; empty for nothing
	Shots  camera.ShotNames
}

// Title returns the name of the file without its extension.
func (r *Reel) Title() string { return Stem(r.Path) }

// Stem returns the name of a file without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Take reads a take, a table, a Skybrush zip or the cameras of a glTF file. Messages name it as it was typed.
func (l *Library) Take(path string) (*Reel, error) {
	full := show.FullPath(path, "")
	return l.reels.getWithSources(full, func(string) (*Reel, []string, error) {
		if camera.IsGLTF(path) {
			move, err := camera.Open(path)
			return &Reel{Take: move.Take, Path: full, Notice: move.Notice, Shots: move.Shots}, move.Sources, err
		}
		t, notice, err := take.Open(path)
		return &Reel{Take: t, Path: full, Notice: notice}, nil, err
	})
}
