package show

import (
	"os"
	"slices"

	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/take"
)

// Sources are the paths of files that are read, and that no export and no save may therefore replace.
type Sources []string

// Sources returns every file that the show names, and those that its scene's file names.
func (s *Show) Sources() (sources Sources) {
	names := s.names()
	if s.Scene.Base != nil {
		names = append(names, scene.Files(s.Scene.Base.Objects)...)
	}
	for _, name := range names {
		if IsFile(*name) {
			sources = append(sources, *name)
		}
	}
	return sources
}

// CheckTarget refuses a path that leads to one of the sources, by any link or spelling, or to any take.
// It looks at the disk, so the window leaves it to a job.
func (s Sources) CheckTarget(path string) error {
	if take.IsTake(path) {
		return &files.Error{Path: path, Problem: "is a take, and a take is never replaced"}
	}
	target, _ := os.Stat(path) // SameFile is false for a file that is not there
	isTarget := func(source string) bool {
		info, _ := os.Stat(source)
		return os.SameFile(info, target)
	}
	if slices.ContainsFunc(s, isTarget) {
		return &files.Error{Path: path, Problem: "is one of the files that are read"}
	}
	return nil
}
