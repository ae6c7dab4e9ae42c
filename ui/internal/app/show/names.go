package show

import (
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim/scene"
)

// FullPath returns the absolute path of a file whose name may be relative to dir.
func FullPath(name, dir string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	path := filepath.Join(dir, name)
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path // there is no working folder; reading the file will say so
}

// VehicleName returns a built-in name in lower case, or the full path of a file.
func VehicleName(name, dir string) string {
	if filepath.Ext(name) == "" && !strings.ContainsAny(name, `/\`) {
		return strings.ToLower(strings.TrimSpace(name))
	}
	return FullPath(name, dir)
}

// SceneName returns a built-in name in lower case, or the full path of a file.
func SceneName(name, dir string) string {
	if filepath.Ext(name) == "" {
		return strings.ToLower(name)
	}
	return FullPath(name, dir)
}

// ProfileName returns a built-in name in lower case, or the full path of a file.
func ProfileName(name, dir string) string {
	lower := strings.ToLower(name)
	if lower == CustomProfile || slices.Contains(dmx.Profiles(), lower) {
		return lower
	}
	return FullPath(name, dir)
}

// IsFile reports whether one of those names is a file's.
func IsFile(name string) bool { return filepath.IsAbs(name) }

// resolveNames makes the names of a show in a folder independent of that folder.
func (s *Show) resolveNames(dir string) {
	s.Output.ProfileName = ProfileName(s.Output.ProfileName, dir)
	s.Scene.Name = SceneName(s.Scene.Name, dir)
	for _, name := range s.vehicles() {
		*name = VehicleName(*name, dir)
	}
	for _, path := range s.media() {
		*path = FullPath(*path, dir)
	}
}

// shortenNames makes the names of the files in or below a folder relative to it.
func (s *Show) shortenNames(dir string) {
	dir = FullPath(dir, "")
	for _, name := range s.names() {
		relative, err := filepath.Rel(dir, *name)
		if err == nil && IsFile(*name) && filepath.IsLocal(relative) {
			*name = "./" + filepath.ToSlash(relative)
		}
	}
}

// names returns every place where the show may name a file.
func (s *Show) names() []*string {
	return slices.Concat(s.media(), s.vehicles(), []*string{&s.Output.ProfileName, &s.Scene.Name})
}

func (s *Show) vehicles() []*string {
	names := []*string{&s.Vehicle.Name}
	for i := range s.Fleet.Drones {
		names = append(names, &s.Fleet.Drones[i].Vehicle)
	}
	return names
}

// media returns the paths of the meshes, the music, the textures and the takes.
func (s *Show) media() []*string {
	paths := append(scene.Files(s.Scene.Objects), &s.Playback.Music)
	for _, layer := range s.Layers {
		for i := range layer.Members {
			paths = append(paths, &layer.Members[i].Texture)
		}
	}
	for i := range s.Sequences {
		paths = append(paths, &s.Sequences[i].Music)
	}
	for i, name := range s.Playback.Takes {
		if s.Sequence(name) == nil {
			paths = append(paths, &s.Playback.Takes[i])
		}
	}
	return paths
}

// Renamed returns a copy of some paths in which one of them has another name.
func Renamed(paths []string, from, to string) []string {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if path == from {
			paths[i] = to
		}
	}
	return paths
}

// Strays returns the files that the show names and that are not in or below a folder.
func (s *Show) Strays(dir string) (paths []string) {
	moved := s.Clone()
	moved.shortenNames(dir)
	for _, name := range moved.names() {
		if IsFile(*name) {
			paths = append(paths, *name)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
