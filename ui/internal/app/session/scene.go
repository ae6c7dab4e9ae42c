package session

import (
	"context"
	"path/filepath"

	"drone-sim/sim"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

// OpenScene reads a built-in scene or a file in the background, and puts it on the stage.
func (s *Session) OpenScene(name string) {
	s.begin("Opening "+filepath.Base(name), func(context.Context, take.Progress) (func(), error) {
		base, err := show.LoadBase(name, "")
		if err != nil {
			return nil, err
		}
		return func() {
			before := s.show.Stage.Size
			if err := s.Edit(func(n *show.Show) { n.UseBase(base) }); err != nil {
				s.Warn("Nothing has changed: %v.", err)
				return
			}
			if size := s.show.Stage.Size; size != before {
				s.Confirm("The flight bounds are now %v × %v × %v m, to suit the scene.", size[0], size[1], size[2])
			}
			s.warnOfSkipped()
			s.clearOfScene()
		}, nil
	})
}

// clearOfScene puts the drones at home, since a new scene may stand where they are. A show under way is left alone.
func (s *Session) clearOfScene() {
	if s.show.Lock || s.recording != nil {
		return
	}
	s.steerAll(func(d *sim.Drone) {
		if !d.Replayed() {
			d.Reset()
		}
	})
}

func (s *Session) warnOfSkipped() {
	for _, sentence := range s.show.Scene.Base.Skipped {
		s.Warn("%s", sentence)
	}
}

// reportContact tells of a hard knock against an object.
func (s *Session) reportContact() {
	if c := s.Drone().Contact; c.Count != s.contacts && c.Index > 0 && c.Speed > 1 {
		s.Confirm("Hit %s at %.1f m/s", c.Object, c.Speed)
	}
	s.contacts = s.Drone().Contact.Count
}
