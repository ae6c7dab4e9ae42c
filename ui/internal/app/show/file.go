package show

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
)

const version = 1

// ErrChanged means that saving would replace something that was not read from the file.
var ErrChanged = errors.New("the file holds something else now")

// File is where a show came from. Its zero value stands for no file.
type File struct {
	Path        string
	SetsStage   bool // it gives the size of the stage
	SetsVehicle bool

	content []byte // as last read or written
}

// Load reads a show. Its errors name the file and the line.
func Load(path string) (Show, File, error) {
	if take.IsTake(path) {
		return Show{}, File{}, &files.Error{Path: path, Problem: "is a take, not a show; give it with --play"}
	}
	content, err := files.Read(path, files.TOMLLimit)
	if err != nil {
		return Show{}, File{}, err
	}
	return parse(path, content)
}

func parse(path string, content []byte) (Show, File, error) {
	text, err := files.DecodeText(path, content)
	if err != nil {
		return Show{}, File{}, err
	}
	s := Default()
	if text.Sets("channels") {
		return Show{}, File{}, text.Errorf(0, "is a profile, not a show; give it with --profile")
	}
	if err := files.DecodeTOML(text, version, &s); err != nil {
		return Show{}, File{}, err
	}
	if s.Output.Custom != nil && !text.Sets("output.profile") {
		s.Output.ProfileName = CustomProfile
	}
	err = s.resolve(filepath.Dir(path))
	if _, inOtherFile := errors.AsType[*files.Error](err); inOtherFile {
		return Show{}, File{}, err
	}
	if err == nil {
		if !text.Sets("stage.size") {
			s.Stage.Size = s.usualStage()
		}
		err = s.Validate()
	}
	if err != nil {
		return Show{}, File{}, text.Locate(err)
	}
	return s, File{Path: path, SetsStage: text.Sets("stage.size"), SetsVehicle: text.Sets("vehicle.name"), content: content}, nil
}

// resolve reads the files that a show in a folder depends on, and makes the other paths absolute.
func (s *Show) resolve(dir string) error {
	err := s.Output.UseProfile(s.Output.ProfileName, dir)
	if _, inProfile := errors.AsType[*files.Error](err); inProfile {
		return err
	}
	if err := cmp.Or(setting.In("output", err), s.findVehicles(dir)); err != nil {
		return err
	}
	if s.Scene.Base, err = LoadBase(s.Scene.Name, dir); err != nil {
		return err
	}
	s.Scene.Name = s.Scene.Base.Name
	s.nameSensors()
	for _, name := range s.media() {
		if *name != "" && !filepath.IsAbs(*name) && err == nil {
			*name, err = filepath.Abs(filepath.Join(dir, *name))
		}
	}
	return err
}

// media returns the paths of the takes, the music, the meshes and the textures. They are absolute while a show is open.
func (s *Show) media() []*string {
	paths := append(scene.Files(s.Scene.Objects), &s.Playback.Music)
	for _, layer := range s.Layers {
		for i := range layer.Members {
			paths = append(paths, &layer.Members[i].Texture)
		}
	}
	for i := range s.Playback.Takes {
		paths = append(paths, &s.Playback.Takes[i])
	}
	return paths
}

// Encode returns the show as it is written to a path. A file in or below the same folder is named
// relative to it, so that they can move together.
func (s Show) Encode(path string) ([]byte, error) {
	s = s.Clone()
	dir, _ := filepath.Abs(filepath.Dir(path)) // without one, every name stays whole
	names := append(s.media(), &s.Output.ProfileName, &s.Vehicle.Name, &s.Scene.Name)
	for i := range s.Fleet.Drones {
		names = append(names, &s.Fleet.Drones[i].Vehicle)
	}
	for _, name := range names {
		if relative, err := filepath.Rel(dir, *name); err == nil && filepath.IsAbs(*name) && filepath.IsLocal(relative) {
			*name = "./" + filepath.ToSlash(relative)
		}
	}
	return files.EncodeTOML("drone-sim show", version, s)
}

// Save writes a show to a path, which becomes the file's. Unless forced, it returns [ErrChanged] if the
// path holds anything but what was last read or written. Whatever saving would destroy, such as
// comments, is first copied to the backup whose path is returned.
func (f *File) Save(s Show, path string, force bool) (backup string, err error) {
	content, err := s.Encode(path)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err == nil {
		old, err := files.Read(path, files.TOMLLimit)
		if err != nil {
			return "", err
		}
		known := bytes.Equal(old, f.content)
		if !known && !force {
			return "", ErrChanged
		}
		if !known || !asWritten(path, old) {
			if backup, err = Backup(path, old); err != nil {
				return "", err
			}
		}
	}
	if err := files.Write(path, content); err != nil {
		return backup, err
	}
	*f = File{Path: path, SetsStage: true, content: content}
	return backup, nil
}

// asWritten reports whether content is exactly what saving its show gives, with no human touch.
func asWritten(path string, content []byte) bool {
	s, _, err := parse(path, content)
	if err != nil {
		return false
	}
	again, err := s.Encode(path)
	return err == nil && bytes.Equal(again, content)
}

// Backup writes content beside path, under a name that is free.
func Backup(path string, content []byte) (string, error) {
	backup := Beside(path, "bak")
	return backup, files.Write(backup, content)
}

// Beside returns path.suffix, or path.2.suffix and so on if that exists.
func Beside(path, suffix string) string {
	return files.FreeName(func(number int) string {
		if number == 1 {
			return path + "." + suffix
		}
		return fmt.Sprintf("%s.%d.%s", path, number, suffix)
	})
}
