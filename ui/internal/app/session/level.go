package session

import (
	"context"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// level is a built-in scene that a script has put in the place of the show's. Its zero value is none.
type level struct {
	base *show.Base
	lift float64 // m by which the homes rise, so that vehicles start on its ground
}

// furnish puts the level in a copy of a show that has its own list of drones. The stage, and so the ranges of the
// channels, stay as they are.
func (l level) furnish(s *show.Show) {
	if l.base == nil {
		return
	}
	s.Scene.Name = l.base.Name
	s.Scene.Base = l.base
	if !s.Stage.Open {
		return
	}
	s.Stage.Home = lifted(s.Stage.Home, l.lift)
	for i := range s.Fleet.Drones {
		s.Fleet.Drones[i].Home = lifted(s.Fleet.Drones[i].Home, l.lift)
	}
}

func lifted(home *sim.Place, by float64) *sim.Place {
	if home == nil {
		return nil
	}
	moved := *home
	moved.Position[2] += by
	return &moved
}

// levelFor returns a built-in scene as the level of a show.
func levelFor(document *show.Show, name string) (level, error) {
	set, err := scene.LoadSet(name)
	if err != nil {
		return level{}, err
	}
	l := level{base: &show.Base{Name: name, Set: set}}
	if !document.Stage.Open || document.Stage.Home == nil {
		return l, nil
	}
	furnished := *document
	furnished.Fleet.Drones = slices.Clone(document.Fleet.Drones)
	l.furnish(&furnished)
	built, err := furnished.BuildScene()
	if err != nil {
		return level{}, err
	}
	stage := document.Stage
	stage.Home = nil
	l.lift = built.Ground(stage.HomePlace().Position.Vec(), stage.Centre[2]) - document.Stage.Home.Position[2]
	return l, nil
}

// loadLevel is called from a client's goroutine.
func (s *Session) loadLevel(ctx context.Context, name string) (err error) {
	s.Lock()
	defer s.Unlock()
	document, g := s.Document.Show(), s.live.guests
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case document.Lock:
		return show.ErrLocked
	case s.Transport.Recording():
		return transport.ErrRecording
	}
	if g.level, err = levelFor(document, name); err != nil {
		return err
	}
	if err := s.update(document, g); err != nil {
		return err
	}
	// The same level is put in force again too, since scripts may have changed it.
	s.world.Do(func(w *sim.World) { w.SetScene(s.live.scene) })
	s.Notices.Notify("A script has loaded the scene %q.", name)
	return nil
}
