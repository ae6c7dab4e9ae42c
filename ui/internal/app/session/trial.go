package session

import (
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/rig"
	"drone-sim/ui/internal/app/show"
)

// trial is what is sent in place of the show's own output while something is set up. It is never saved.
type trial struct {
	profile *dmx.Profile
	head    int
	aim     *rig.Aim // of that head
}

// Pose sends a shot in place of the flight, unless it is nil, through a trial profile.
func (s *Session) Pose(shot *sim.Shot, profile *dmx.Profile) error {
	s.world.posed.Store(shot)
	return s.try(trial{profile: profile})
}

// Posing reports whether a shot is sent in place of the flight.
func (s *Session) Posing() bool { return s.world.posed.Load() != nil }

// Hold points the head with an index, instead of letting it follow.
func (s *Session) Hold(head int, aim rig.Aim) error { return s.try(trial{head: head, aim: &aim}) }

// EndTrial undoes [Session.Pose] and [Session.Hold].
func (s *Session) EndTrial() {
	if err := s.Pose(nil, nil); err != nil {
		s.Warn("%v", err)
	}
}

func (s *Session) try(t trial) error {
	if show.Equal(t, s.trial) {
		return nil
	}
	s.trial = t
	return s.configureStream()
}

func (s *Session) configureStream() error {
	settings, t := s.show.Stream(), s.trial
	if t.profile != nil {
		settings.Profile = *t.profile
	}
	if t.aim != nil && t.head < len(settings.Heads) {
		settings.Heads = slices.Clone(settings.Heads)
		settings.Heads[t.head].Hold = t.aim
	}
	return s.stream.Configure(settings)
}

// KeepProfile makes a profile the show's own, and saves a copy for other shows.
func (s *Session) KeepProfile(p dmx.Profile) {
	err := s.Edit(func(n *show.Show) { n.Output.SetCustom(p) })
	if err == nil {
		err = s.Export(s.configPath(matchedFile), p.Save)
	}
	if err != nil {
		s.Warn("%v", err)
	}
	s.warnOfShortfalls()
}
