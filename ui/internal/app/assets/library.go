// Package assets reads the files that a show names: scenes, meshes, vehicles, profiles, takes and music.
// Reading is slow and may fail, so the window leaves it to a job. It changes nothing that is live.
package assets

import (
	"errors"
	"strconv"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/audio"
	"drone-sim/ui/internal/format/camera"
)

// Library reads each file once, for as long as it is in use and unchanged. The zero value is ready, and it is
// safe for concurrent use.
type Library struct {
	meshes   cache[show.Mesh]
	rigs     cache[show.Base]
	vehicles cache[sim.Design]
	reels    cache[Reel]
	music    cache[audio.Track]
}

// Edit is a change of a show whose files have been read.
type Edit func(*show.Show)

// Show reads a show file and all that it needs to fly. Its errors name the file and the line.
func (l *Library) Show(path string) (show.Show, show.File, error) {
	if take.IsTake(path) {
		return show.Show{}, show.File{}, &files.Error{Path: path, Problem: "is a take, not a show; give it with --play"}
	}
	if camera.IsGLTF(path) {
		return show.Show{}, show.File{}, &files.Error{Path: path, Problem: "is glTF, not a show; give it with --play"}
	}
	content, err := files.Read(path, show.FileLimit)
	if err != nil {
		return show.Show{}, show.File{}, err
	}
	s, file, err := show.Parse(path, content)
	if err == nil {
		err = file.Complete(&s, l.attach)
	}
	return s, file, err
}

// attach gives a parsed show its profile, its vehicles and its scene.
func (l *Library) attach(s *show.Show) (err error) {
	if !s.Output.ChooseProfile(s.Output.ProfileName) {
		if s.Output.Profile, err = dmx.LoadProfile(s.Output.ProfileName, ""); err != nil {
			return under("output", err)
		}
	}
	if err := l.attachVehicle(s, s.Vehicle.Name); err != nil {
		return setting.In("vehicle.name", err)
	}
	for i, member := range s.Fleet.Drones {
		if err := l.attachVehicle(s, member.Vehicle); err != nil {
			return setting.In("fleet.drones."+strconv.Itoa(i+1)+".vehicle", err)
		}
	}
	s.Scene.Meshes = l.meshesOf(s.Scene.Objects)
	s.Scene.Base, err = l.base(s.Scene.Name)
	return err
}

// under puts a section before the key of an error, unless that is about a line of another file.
func under(section string, err error) error {
	if _, inFile := errors.AsType[*files.Error](err); inFile {
		return err
	}
	return setting.In(section, err)
}

func (l *Library) attachVehicle(s *show.Show, name string) error {
	if !show.IsFile(name) || s.Designs[name] != nil {
		return nil
	}
	design, err := l.vehicles.get(name, sim.ReadVehicle)
	if err == nil {
		s.AddDesign(name, design)
	}
	return err
}

// Vehicle returns the edit that chooses a vehicle by its name or its file.
func (l *Library) Vehicle(name string) (edit Edit, err error) {
	var design *sim.Design
	name = show.VehicleName(name, "")
	if show.IsFile(name) {
		design, err = l.vehicles.get(name, sim.ReadVehicle)
	}
	return func(s *show.Show) { s.UseVehicle(name, design) }, err
}

// Scene returns the edit that chooses a scene by its name or its file.
func (l *Library) Scene(name string) (Edit, error) {
	base, err := l.base(show.SceneName(name, ""))
	return func(s *show.Show) { s.UseBase(base) }, err
}

// Profile returns the edit that chooses a built-in profile, or a file.
func (*Library) Profile(name string) (Edit, error) {
	profile, err := dmx.LoadProfile(name, "")
	return func(s *show.Show) {
		s.Output.ProfileName = show.ProfileName(name, "")
		s.Output.Profile = profile
	}, under("output", err)
}

// Music returns the edit that chooses a piece of music, once that is known to play. It becomes that of the sequence
// with a name, or the show's if there is no such sequence.
func (l *Library) Music(path, sequence string, report func(share float64) error) (Edit, error) {
	track, err := l.Track(show.FullPath(path, ""), report)
	return func(s *show.Show) {
		if index := s.SequenceIndex(sequence); index >= 0 {
			s.Sequences[index].Music = track.Path
		} else {
			s.Playback.Music = track.Path
		}
	}, err
}

// Track reads a piece of music. It reports the share that is done, and gives up with that report's error.
func (l *Library) Track(path string, report func(share float64) error) (*audio.Track, error) {
	return l.music.get(path, func(path string) (*audio.Track, error) { return audio.Load(path, report) })
}
