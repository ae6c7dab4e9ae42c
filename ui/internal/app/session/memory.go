package session

import (
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/store"
)

var (
	controllersFile = store.File[input.Settings]{Name: "controllers.toml", Title: "drone-sim controllers"}
	resumeFile      = store.File[lastPose]{Name: "resume.toml", Title: "drone-sim last pose"}
)

// SetControllers changes the controllers' mappings, and remembers them.
func (s *Session) SetControllers(settings input.Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	s.Flight.Pilot.Settings = settings
	controllersFile.Keep(s.Store, settings)
	return nil
}

// lastPose is where a locked show was.
type lastPose struct {
	Show string        `toml:"show"` // the show file's full path; empty for none
	Shot show.Position `toml:"shot"`
}

// Validate checks the shot.
func (p lastPose) Validate() error { return setting.In("shot", p.Shot.Validate()) }

func (s *Session) rememberPose() {
	if !s.Document.Show().Lock {
		return
	}
	if pose := (lastPose{s.Document.Path(), s.Flight.Here()}); pose != s.lastPose {
		s.lastPose = pose
		s.hasLastPose = true
		resumeFile.Keep(s.Store, pose)
	}
}

// resume puts a locked show back where it was, as it is opened.
func (s *Session) resume(w *sim.World, opened *show.Show, path string) {
	pose := s.lastPose
	if !opened.Lock || !s.hasLastPose || pose.Show != path {
		return
	}
	w.SetLens(pose.Shot.FOV, pose.Shot.Tilt)
	err := w.Drone(0).SetMotion(sim.Motion{
		Position: geom.Inside(pose.Shot.Position.Vec(), w.Settings().Stage.Bounds()),
		Attitude: geom.FromEuler(0, 0, geom.Radians(pose.Shot.Heading)),
	})
	if err != nil {
		s.Notices.Warn("Cannot resume at the last pose: %v.", err)
	} else {
		s.Notices.Notify("Resuming at the last pose.")
	}
}
