package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/music"
	"drone-sim/ui/internal/app/show"
)

// File returns the path of the show file, which is empty if there is none, and whether the show has
// changed since it was opened or saved.
func (s *Session) File() (path string, unsaved bool) {
	return s.file.Path, s.unsaved && s.file.Path != ""
}

// Open puts a show file in force. On an error the running show goes on untouched.
func (s *Session) Open(path string) error {
	if s.show.Lock {
		return ErrLocked
	}
	if s.recording != nil {
		return errRecording
	}
	stored, file, err := show.Load(path)
	if err != nil {
		return err
	}
	next := stored.Clone()
	if err := s.options.Override(&next); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.keepUnsaved()
	s.EndTrial()
	if err := s.apply(next); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.stored = stored
	s.file = file
	s.unsaved = false
	s.position = -1
	s.lens = lensMove{}
	s.Notify("Opened %s.", path)
	s.warnOfShortfalls()
	s.warnOfSkipped()
	s.extraDrones = 0
	_ = s.Load(nil) // nothing is being recorded
	s.steerAll(s.sendHome)
	return nil
}

// Save writes the show in force: see [show.File.Save]. It is saved with its output on.
func (s *Session) Save(path string, force bool) error {
	saved := s.show
	saved.Output.Muted, saved.Fleet.Count = false, saved.Fleet.Count-s.extraDrones
	backup, err := s.file.Save(saved, path, force)
	if err != nil {
		return err
	}
	s.stored, s.unsaved = saved, false
	if backup != "" {
		s.Notify("Saved %s. What it held before is in %s.", path, backup)
	} else {
		s.Notify("Saved %s.", path)
	}
	return nil
}

// Export writes a file by a function. Whatever the path held is first copied beside it.
func (s *Session) Export(path string, write func(path string) error) error {
	kept := ""
	if _, err := os.Stat(path); err == nil {
		old, err := files.Read(path, files.TOMLLimit)
		if err != nil {
			return err
		}
		backup, err := show.Backup(path, old)
		if err != nil {
			return err
		}
		kept = " What it held before is in " + backup + "."
	}
	err := write(path)
	if err == nil {
		s.Notify("Saved %s.%s", path, kept)
	}
	return err
}

// Drop opens a file that was dropped on the window: music, a scene, a take, a profile, a vehicle or a show.
func (s *Session) Drop(path string) {
	var text files.Text
	extension, next, err := strings.ToLower(filepath.Ext(path)), s.show.Clone(), error(nil)
	if extension == ".toml" {
		text, _ = files.ReadText(path, files.TOMLLimit) // opening it says what is wrong
	}
	switch {
	case music.IsWAV(path):
		err = s.Edit(func(n *show.Show) { n.Playback.Music = path })
	case extension == ".mvr" || extension == ".obj" || text.Sets("objects"):
		s.OpenScene(path)
	case extension != ".toml":
		s.OpenTake(path, !s.show.Lock)
	case text.Sets("channels"):
		if err = next.Output.UseProfile(path, ""); err == nil {
			err = s.Change(next)
		}
	case text.Sets("masses"):
		if err = next.UseVehicle(path); err == nil {
			err = s.Change(next)
		}
	default:
		err = s.Open(path)
	}
	if err != nil {
		s.Warn("Nothing has changed: %v", err)
	}
}
