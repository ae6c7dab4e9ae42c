package show

import (
	"cmp"
	"fmt"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/mvr"
)

// FixtureType returns the type with an index in the rig: as the show has it, or else as the rig does.
func (s *Show) FixtureType(index int) mvr.Type {
	t := s.Scene.Base.Types[index]
	if own := slices.IndexFunc(s.Scene.Types, t.Is); own >= 0 {
		return s.Scene.Types[own]
	}
	return t
}

// SetFixtureType makes a type serve every fixture of the rig that has its name and mode, and those that already
// follow. What was changed on one head alone, as by calibrating it, stays.
func (s *Show) SetFixtureType(t mvr.Type) {
	index := slices.IndexFunc(s.Scene.Base.Types, t.Is)
	if index < 0 {
		return // another rig has been loaded
	}
	old := s.FixtureType(index)
	for _, fixture := range s.Scene.Base.Heads {
		if i := s.Follower(fixture); i >= 0 && fixture.Type == index {
			retype(&s.Output.Heads[i], fixture.With(old).Head, fixture.With(t.Clone()).Head)
		}
	}
	s.Scene.Types = slices.DeleteFunc(s.Scene.Types, t.Is)
	if !Equal(t, s.Scene.Base.Types[index]) {
		t.Footprint = 0 // which is not saved
		s.Scene.Types = append(s.Scene.Types, t.Clone())
	}
}

func retype(h *dmx.Head, old, next dmx.Head) {
	if next.Address != 0 && h.Universe == old.Universe && h.Address == old.Address {
		h.Universe = next.Universe
		h.Address = next.Address
	}
	update(&h.Position, old.Position, next.Position)
	update(&h.Mounting, old.Mounting, next.Mounting)
	update(&h.Pan, old.Pan, next.Pan)
	update(&h.Tilt, old.Tilt, next.Tilt)
	update(&h.PanChannels, old.PanChannels, next.PanChannels)
	update(&h.TiltChannels, old.TiltChannels, next.TiltChannels)
	update(&h.PanValues, old.PanValues, next.PanValues)
	update(&h.TiltValues, old.TiltValues, next.TiltValues)
	if slices.Equal(h.Levels, old.Levels) {
		h.Levels = next.Levels
	}
}

// update replaces a value that is still the old one.
func update[T comparable](value *T, old, next T) {
	if *value == old {
		*value = next
	}
}

// Follower returns the index of the follow spot that a fixture of the rig has become, or -1.
func (s *Show) Follower(fixture mvr.Head) int {
	return slices.IndexFunc(s.Output.Heads, func(h dmx.Head) bool { return cameFrom(&h, &fixture) })
}

func cameFrom(h *dmx.Head, fixture *mvr.Head) bool {
	return h.Fixture == fixture.Name || h.Fixture == "" && h.Name == fixture.Name
}

// Doubts returns a sentence for each thing to check about a follow spot, in the light of the rig.
func (s *Show) Doubts(h dmx.Head) []string { return append(s.clashes(h), s.guesses(h)...) }

// clashes names the first of the rig's other fixtures that listens to a follow spot's channels.
func (s *Show) clashes(h dmx.Head) []string {
	own := cmp.Or(h.Fixture, h.Name)
	end := h.Address + h.Slots()
	for _, p := range s.Scene.Base.Patch {
		overlaps := p.Universe == h.Universe && p.Address < end && h.Address < p.Address+p.Slots
		if overlaps && p.Fixture != own {
			const sentence = "Its channels overlap those of the rig's fixture %q, at %d.%d."
			return []string{fmt.Sprintf(sentence, p.Fixture, p.Universe, p.Address)}
		}
	}
	return nil
}

// guesses returns what was guessed or left out as a follow spot was taken from the rig.
func (s *Show) guesses(h dmx.Head) []string {
	for i := range s.Scene.Base.Heads {
		fixture := &s.Scene.Base.Heads[i]
		if !cameFrom(&h, fixture) {
			continue
		}
		t := s.FixtureType(fixture.Type)
		offered := fixture.With(t)
		t.Pan.Guessed = t.Pan.Guessed && h.Pan == offered.Pan
		t.Tilt.Guessed = t.Tilt.Guessed && h.Tilt == offered.Tilt
		doubts := append(t.Doubts(), offered.Notes...)
		if offered.Address == 0 {
			doubts = append(doubts, "The rig gives it no address, so check the one here.")
		}
		return doubts
	}
	return nil
}

func (s *Scene) validateTypes() error {
	const most = 1024
	return setting.Each("scene.fixture_types", s.Types, most, mvr.Type.Validate)
}

func cloneTypes(types []mvr.Type) []mvr.Type {
	types = slices.Clone(types)
	for i := range types {
		types[i] = types[i].Clone()
	}
	return types
}
