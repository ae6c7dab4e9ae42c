package assets

import (
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/audio"
	"drone-sim/ui/internal/format/camera"
)

// Kind is what a file holds.
type Kind int

// The kinds.
const (
	ShowFile Kind = iota
	SceneFile
	VehicleFile
	ProfileFile
	TakeFile
	MusicFile
)

// Extensions returns those that files of a kind usually have.
func (k Kind) Extensions() []string {
	switch k {
	case SceneFile:
		return []string{".mvr", ".obj", ".toml"}
	case TakeFile:
		return append([]string{".take", ".csv", ".zip", ".txt", ".tum"}, camera.Extensions()...)
	case MusicFile:
		return audio.Extensions()
	default:
		return []string{".toml"}
	}
}

// KindOf looks into a file whose kind nobody has said. Opening it as that kind says what is wrong with it.
func KindOf(path string) Kind {
	if format, _ := files.Sniff(path); format == files.TakeFormat {
		return TakeFile
	}
	if audio.IsMusic(path) {
		return MusicFile
	}
	return kindByName(path)
}

func kindByName(path string) Kind {
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains(MusicFile.Extensions(), extension) {
		return MusicFile
	}
	switch extension {
	case ".mvr", ".obj":
		return SceneFile
	case ".toml":
		return kindOfTOML(path)
	}
	return TakeFile
}

func kindOfTOML(path string) Kind {
	text, _ := files.ReadText(path, show.FileLimit)
	document := files.ParseTOML(text)
	switch {
	case document.Sets("objects"):
		return SceneFile
	case document.Sets("channels"):
		return ProfileFile
	case document.Sets("masses"):
		return VehicleFile
	}
	return ShowFile
}
