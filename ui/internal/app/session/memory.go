package session

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
)

const saveInterval = 500 * time.Millisecond

// The files in the configuration folder, and their format version.
const (
	settingsFile    = "settings.toml"
	controllersFile = "controllers.toml"
	resumeFile      = "resume.toml"
	unsavedFile     = "unsaved-show.toml"
	matchedFile     = "matched-profile.toml"
	memoryVersion   = 1
)

// memory writes files in the background, so that a slow disk never holds up the window.
type memory struct {
	writing sync.Mutex // keeps the writes to one file in order
	mu      sync.Mutex
	pending map[string]func() ([]byte, error)
	failure error

	reported bool
	pose     lastPose
}

// later writes a file soon. It replaces any write of the same file that still waits.
func (m *memory) later(path string, encode func() ([]byte, error)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.pending == nil {
		m.pending = map[string]func() ([]byte, error){}
	}
	m.pending[path] = encode
}

func (m *memory) flush() {
	m.writing.Lock()
	defer m.writing.Unlock()
	m.mu.Lock()
	pending := m.pending
	m.pending = nil
	m.mu.Unlock()
	for path, encode := range pending {
		content, err := encode()
		if err == nil {
			err = files.Write(path, content)
		}
		if err != nil {
			m.mu.Lock()
			m.failure = err
			m.mu.Unlock()
		}
	}
}

func (s *Session) reportMemory() {
	s.memory.mu.Lock()
	failure := s.memory.failure
	s.memory.mu.Unlock()
	if failure != nil && !s.memory.reported {
		s.memory.reported = true
		s.Warn("Changes will not be remembered: %v", failure)
	}
}

func (s *Session) configPath(name string) string { return filepath.Join(s.options.ConfigDir, name) }

// read loads a file of the configuration folder, if it exists. One that is damaged is set aside.
func (s *Session) read(name string, load func(path string) error) {
	path := s.configPath(name)
	if _, err := os.Stat(path); err != nil || !s.options.Remember {
		return
	}
	if damage := load(path); damage != nil {
		aside := show.Beside(path, "damaged")
		if err := os.Rename(path, aside); err != nil {
			s.Warn("Ignoring %v", errors.Join(damage, err))
		} else {
			s.Warn("%v. The file was set aside as %s, and the defaults are in use.", damage, filepath.Base(aside))
		}
	}
}

// loadTOML fills into only if the whole file is valid.
func loadTOML[T interface{ Validate() error }](path string, into *T) error {
	var value T
	text, err := files.ReadText(path, files.TOMLLimit)
	if err == nil {
		err = files.DecodeTOML(text, memoryVersion, &value)
	}
	if err == nil {
		err = text.Locate(value.Validate())
	}
	if err == nil {
		*into = value
	}
	return err
}

// recall reads what the last run left.
func (s *Session) recall() {
	s.read(controllersFile, func(path string) error { return loadTOML(path, &s.Pilot.Settings) })
	if s.file.Path == "" {
		s.read(settingsFile, func(path string) error {
			stored, _, err := show.Load(path)
			if err == nil {
				s.stored = stored
			}
			return err
		})
	}
}

func (s *Session) rememberShow() {
	stored, path := s.stored, s.configPath(settingsFile)
	if s.options.Remember && s.file.Path == "" {
		s.memory.later(path, func() ([]byte, error) { return stored.Encode(path) })
	}
}

// keepUnsaved keeps a copy of a show that is about to be closed with changes.
func (s *Session) keepUnsaved() {
	if name, unsaved := s.File(); unsaved && s.options.Remember {
		stored, path := s.stored, s.configPath(unsavedFile)
		s.memory.later(path, func() ([]byte, error) { return stored.Encode(path) })
		s.Notify("The unsaved changes to %s are kept in %s.", filepath.Base(name), path)
	}
}

// SetControllers changes the controllers' mappings, and remembers them.
func (s *Session) SetControllers(settings input.Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	s.Pilot.Settings = settings
	if s.options.Remember {
		s.memory.later(s.configPath(controllersFile), func() ([]byte, error) {
			return files.EncodeTOML("drone-sim controllers", memoryVersion, settings)
		})
	}
	return nil
}

// lastPose is where a locked show was.
type lastPose struct {
	Show string        `toml:"show"` // the show file's full path; empty for none
	Shot show.Position `toml:"shot"`
}

// Validate checks the shot.
func (p lastPose) Validate() error { return setting.In("shot", p.Shot.Validate()) }

func (s *Session) showPath() string {
	if path, err := filepath.Abs(s.file.Path); err == nil && s.file.Path != "" {
		return path
	}
	return ""
}

func (s *Session) rememberPose() {
	if !s.options.Remember || !s.show.Lock {
		return
	}
	if pose := (lastPose{s.showPath(), s.Here()}); pose != s.memory.pose {
		s.memory.pose = pose
		s.memory.later(s.configPath(resumeFile), func() ([]byte, error) {
			return files.EncodeTOML("drone-sim last pose", memoryVersion, pose)
		})
	}
}

// resume puts a locked show back where it was, before the first packet.
func (s *Session) resume(w *sim.World) {
	if !s.show.Lock {
		return
	}
	s.read(resumeFile, func(path string) error {
		var pose lastPose
		if err := loadTOML(path, &pose); err != nil || pose.Show != s.showPath() {
			return err
		}
		s.show.Camera.FOV, s.show.Camera.Tilt = pose.Shot.FOV, pose.Shot.Tilt
		s.Notify("Resuming at the last pose.")
		return errors.Join(w.Configure(s.show.Settings), w.Drone(0).SetMotion(sim.Motion{
			Position: geom.Inside(pose.Shot.Position.Vec(), s.show.Stage.Bounds()),
			Attitude: geom.FromEuler(0, 0, geom.Radians(pose.Shot.Heading)),
		}))
	})
}
