package show

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"drone-sim/sim/files"
	"drone-sim/sim/take"
)

// version 2 has sequences in place of the path.
const version = 2

// FileLimit is the size in bytes past which a show is refused. The largest fleet, scene and list of heads
// take a tenth of it together.
const FileLimit = 64 << 20

// ErrChanged means that saving would replace something that was not read from the file.
var ErrChanged = errors.New("the file holds something else now")

// File is where a show came from. Its zero value stands for no file.
type File struct {
	Path        string
	SetsStage   bool // it gives the size of the stage
	SetsVehicle bool

	content []byte // as last read or written
}

// Sum returns a checksum of what the file held when it was last read or written.
func (f File) Sum() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(f.content)) }

// Parse returns the show that a file holds, with the full path of every file that it names. It reads none of
// them and changes nothing, so the show is not yet complete: see [File.Complete].
func Parse(path string, content []byte) (Show, File, error) {
	text, err := files.DecodeText(path, content)
	if err != nil {
		return Show{}, File{}, err
	}
	stored := struct {
		Show
		Path take.Route `toml:"path"`
	}{Default(), take.DefaultRoute()}
	document := files.ParseTOML(text)
	if err := document.Decode(version, &stored); err != nil {
		if document.Sets("channels") {
			err = text.Errorf(0, "is a profile, not a show; give it with --profile")
		}
		return Show{}, File{}, err
	}
	s := stored.Show
	if err := s.adoptPath(stored.Path); err != nil {
		return Show{}, File{}, text.Locate(err)
	}
	if s.Output.Custom != nil && !document.Sets("output.profile") {
		s.Output.ProfileName = CustomProfile
	}
	if s.Camera.Target != "" && !document.Sets("camera.look") {
		s.Camera.Look = true
	}
	s.resolveNames(filepath.Dir(path))
	s.nameSensors()
	file := File{Path: path, content: content}
	file.SetsStage = document.Sets("stage.size")
	file.SetsVehicle = document.Sets("vehicle.name")
	return s, file, nil
}

// Complete has attach give a parsed show its assets, and checks the whole. Its errors name the line.
func (f File) Complete(s *Show, attach func(*Show) error) error {
	err := attach(s)
	if err == nil {
		if !f.SetsStage {
			s.Stage.Size = s.usualStage()
		}
		err = s.Validate()
	}
	if err == nil {
		err = s.checkObjects()
	}
	if err == nil {
		return nil
	}
	text, _ := files.DecodeText(f.Path, f.content) // it has been parsed
	return text.Locate(err)
}

// Encode returns the show as it is written to a path, under a title. A file in or below the same folder is
// named relative to it, so that they can move together. It refuses to write what could not be opened.
func (s Show) Encode(path, title string) ([]byte, error) {
	s = s.Clone()
	s.enclose()
	if err := s.Validate(); err != nil {
		return nil, err
	}
	s.shortenNames(filepath.Dir(path))
	content, err := files.EncodeTOML(title, version, s)
	if err != nil {
		return nil, err
	}
	if len(content) > FileLimit {
		return nil, fmt.Errorf("the show takes %d MB, and the limit is %d", len(content)>>20, FileLimit>>20)
	}
	_, _, err = Parse(path, content)
	return content, err
}

// Title is the first line of a saved show.
const Title = "drone-sim show"

// Save writes a show to a path, and returns that file. Unless it may replace, it returns [ErrChanged] if the
// path holds anything but what was last read or written. Whatever saving would destroy, such as comments,
// is first copied to the backup whose path is returned.
func (f File) Save(s Show, path string, replace bool) (saved File, backup string, err error) {
	content, err := s.Encode(path, Title)
	if err != nil {
		return f, "", err
	}
	if _, err := os.Stat(path); err == nil {
		if backup, err = f.backUp(path, replace); err != nil {
			return f, "", err
		}
	}
	if err := files.Write(path, content); err != nil {
		return f, backup, err
	}
	return File{Path: path, SetsStage: true, SetsVehicle: true, content: content}, backup, nil
}

// backUp copies a file, unless it holds only what we wrote.
func (f File) backUp(path string, replace bool) (backup string, err error) {
	old, err := files.Read(path, FileLimit)
	if err != nil {
		return "", err
	}
	known := bytes.Equal(old, f.content)
	if !known && !replace {
		return "", ErrChanged
	}
	if known && untouched(path, old) {
		return "", nil
	}
	backup = Beside(path, "bak")
	return backup, files.Write(backup, old)
}

// untouched reports whether content is exactly what saving its show gives, with no human touch.
func untouched(path string, content []byte) bool {
	s, _, err := Parse(path, content)
	if err != nil {
		return false
	}
	s.shortenNames(filepath.Dir(path))
	again, err := files.EncodeTOML(Title, version, s)
	return err == nil && bytes.Equal(again, content)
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
