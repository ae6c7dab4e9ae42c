package show

import (
	"bytes"
	"path/filepath"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// Export is a file that can be made from a show.
type Export struct {
	Kind, About string
	File        string // a name that suits it
	Make        func(Show) ([]byte, error)
}

// Exports lists every kind.
var Exports = []Export{
	{"patch", "patch sheet", "patch.csv", func(s Show) ([]byte, error) { return s.Stream().PatchSheet(s.Fleet, s.Stage.Box()) }},
	{"gdtf", "GDTF fixture", "drone-sim@camera.gdtf", Show.gdtf},
	{"playback", "playback GDTF fixture", "drone-sim@playback.gdtf", Show.playbackGDTF},
	{"mesh", "scene as an OBJ mesh", "scene.obj", Show.mesh},
}

// Write makes the file at a path.
func (e Export) Write(s *Show, path string) error {
	content, err := e.Make(*s)
	if err != nil {
		return err
	}
	return files.Write(path, content)
}

func (s Show) mesh() ([]byte, error) {
	built, err := s.BuildScene()
	if err != nil {
		return nil, err
	}
	if len(built.Bodies) == 0 {
		return nil, setting.Errorf("scene", "it is empty; choose one, or add objects")
	}
	var file bytes.Buffer
	err = built.WriteOBJ(&file)
	return file.Bytes(), err
}

func (s Show) gdtf() ([]byte, error) {
	world, err := sim.NewWorld(s.Settings)
	if err != nil {
		return nil, err
	}
	var home sim.Snapshot
	world.Snapshot(&home)
	return s.Output.Profile.GDTF(home.Drones[0], home.Bounds)
}

func (s Show) playbackGDTF() ([]byte, error) {
	var titles []string
	for _, name := range s.Playback.Takes {
		if IsFile(name) {
			name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		}
		titles = append(titles, name)
	}
	return dmx.PlaybackGDTF(titles)
}
