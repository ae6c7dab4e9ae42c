package session

import (
	"errors"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// live is the show as the world and the stream have it.
type live struct {
	show   *show.Show // the document, with the guests
	guests guests
	scene  *scene.Scene
	tracks map[string]sequence.Track // of its targets, with no tracker
}

// change is a show that has been checked, with all that putting it in force needs.
type change struct {
	live
	settings bool // those of the world change
}

// prepare may fail, and changes nothing.
func (s *Session) prepare(document *show.Show, guests guests) (c change, err error) {
	before := s.live.show
	next := guests.join(document)
	c.live = live{show: next, guests: guests, scene: s.live.scene, tracks: s.live.tracks}
	if s.Transport.Recording() && (next.Fleet.Count != before.Fleet.Count || next.Physics.Rate != before.Physics.Rate) {
		return c, transport.ErrRecording
	}
	if next != document { // which is valid
		if err := next.ValidateAfter(before); err != nil {
			return c, err
		}
	}
	if next.Output.Interface != before.Output.Interface {
		if err := dmx.CheckInterface(next.Output.Interface); err != nil {
			return c, setting.In("output", err)
		}
	}
	c.settings = !show.Equal(next.Settings, before.Settings)
	if !next.SameScene(before) {
		if c.scene, err = next.BuildScene(); err != nil {
			return c, err
		}
	}
	if c.scene != s.live.scene || !show.Equal(next.Targets, before.Targets) {
		c.tracks, err = sequence.Tracks(next.Targets, c.scene)
	}
	return c, err
}

// apply reads no file and cannot fail. It touches only the parts that the change concerns.
func (s *Session) apply(c change) {
	settings := c.show.Settings
	s.Flight.Stamp(&settings)
	rearranged := c.show.Rearranges(s.live.show)
	newScene := c.scene != s.live.scene
	s.live = c.live
	beacons, tracks := s.Trackers.Follow(c.show, c.tracks, s.Now)
	s.world.Do(func(w *sim.World) {
		if c.settings {
			_ = w.Configure(settings) // they have been checked
		}
		if newScene {
			w.SetScene(c.scene)
		}
		w.SetBeacons(beacons)
		w.SetTargets(tracks)
		if w.Count() != len(s.Snapshot.Drones) {
			w.Snapshot(&s.Snapshot) // so that nothing asks for a drone that has gone
		}
	})
	s.Output.Configure(c.show.Stream())
	s.Transport.Follow(c.show, tracks)
	if rearranged {
		s.warnOfCrowding()
	}
}

// commit puts an edit of the document in force.
func (s *Session) commit(document *show.Show) error {
	if len(s.live.guests.added) > 0 && document.Fleet.Count != s.Document.Show().Fleet.Count {
		return errors.New("a script has added drones, so their number cannot change")
	}
	before, after := s.Document.Show().Camera, document.Camera
	g := s.live.guests
	if document.Scene.Name != s.Document.Show().Scene.Name {
		g.level = level{}
	}
	err := s.update(document, g)
	if aimed := before.Look != after.Look || before.Target != after.Target; aimed && err == nil {
		s.Editor.AimChosen()
	}
	return err
}

func (s *Session) update(document *show.Show, guests guests) error {
	c, err := s.prepare(document, guests)
	if err == nil {
		s.apply(c)
	}
	return err
}

// begin puts another document in force, as a start with it would.
func (s *Session) begin(document *show.Show, path string) error {
	if s.Transport.Recording() {
		return transport.ErrRecording
	}
	// The guests of a list that stays are still needed, and no job will ask for them again.
	var kept guests
	if show.Equal(document.Playback.Takes, s.live.show.Playback.Takes) {
		kept.forTakes = s.Transport.ListedDrones()
	}
	c, err := s.prepare(document, kept)
	if err != nil {
		return err
	}
	s.Output.EndTrial()
	_ = s.Transport.Select(0) // nothing is being recorded
	s.Trackers.Forget(s.Now)
	s.Flight.Begin(&document.Settings)
	c.settings = true          // for its zoom and its gear
	if document.Output.Muted { // no show switches the output on
		s.Output.SetMuted(true)
	}
	s.apply(c)
	s.Flight.AllHome()
	s.world.Do(func(w *sim.World) {
		s.resume(w, document, path)
		s.Flight.Begin(w.Settings())
	})
	s.warnOfShow()
	return nil
}

// stamp writes what is live and worth keeping into a copy of the document.
func (s *Session) stamp(document *show.Show) {
	s.Flight.Stamp(&document.Settings)
	document.Output.Muted = s.Output.Muted()
}

// warnOfShow tells of what will not work as expected in a show that has just been opened.
func (s *Session) warnOfShow() {
	s.warnOfShortfalls()
	s.warnOfSkipped()
}

func (s *Session) warnOfCrowding() {
	if s.live.show.Fleet.Count > s.live.guests.forTakes { // a take puts its drones where it likes
		if sentence := s.live.show.Crowding(); sentence != "" {
			s.Notices.Warn("%s", sentence)
		}
	}
}

func (s *Session) warnOfShortfalls() {
	if s.Flight.Lens().FOV < s.Flight.LensStop() {
		s.Notices.Warn("%s", s.Flight.LensAdvice())
	}
	for _, sentence := range s.live.show.Output.Profile.Shortfalls(s.live.show.Stage.Box()) {
		s.Notices.Warn("%s", sentence)
	}
}

func (s *Session) warnOfSkipped() {
	chosen := &s.live.show.Scene
	for _, sentence := range slices.Concat(chosen.Base.Doubts, chosen.Notices()) {
		s.Notices.Warn("%s", sentence)
	}
}
