package assets

import (
	"path/filepath"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/show"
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
		return []string{".take", ".csv", ".zip", ".txt", ".tum"}
	case MusicFile:
		return []string{".wav"}
	default:
		return []string{".toml"}
	}
}

// KindOf looks into a file whose kind nobody has said. Opening it as that kind says what is wrong with it.
func KindOf(path string) Kind {
	switch format, _ := files.Sniff(path); format {
	case files.WAVFormat:
		return MusicFile
	case files.TakeFormat:
		return TakeFile
	default:
		return kindByName(path)
	}
}

func kindByName(path string) Kind {
	switch strings.ToLower(filepath.Ext(path)) {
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
