// Package show is the document: everything that a person sets up for one production, with its history.
//
// A show carries the assets that it names, as they were read. They never change, so every copy of the show
// shares them, and editing, checking or building a show reads no file.
package show

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/sim/timecode"
)

const maxPositions = 200

// ErrLocked is returned for a change that the show lock forbids.
var ErrLocked = errors.New("the show is locked; unlock it in the File menu")

// GlideTimes are the accepted times of a glide.
var GlideTimes = setting.Range{Min: 0.5, Max: 60, Unit: "s"}

// Show is one production.
type Show struct {
	Lock  bool    `toml:"lock" comment:"guards a running show against slips of the hand"`
	Glide float64 `toml:"glide" comment:"seconds to reach a stored position"`
	// Shading is that of each camera that states none.
	Shading sensor.Shading `toml:"shading,omitempty"`
	sim.Settings
	Scene     Scene            `toml:"scene"`
	Origin    sensor.Geo       `toml:"origin" comment:"where the middle of the floor is on the Earth"`
	Sensors   []sensor.Spec    `toml:"sensors,omitempty"`
	Layers    []sensor.Layer   `toml:"layers,omitempty"`
	Output    Output           `toml:"output"`
	Inputs    dmx.Inputs       `toml:"inputs"`
	Remote    Remote           `toml:"remote"`
	Trackers  dmx.TrackerInput `toml:"trackers" comment:"heard only while a target has psn"`
	Playback  Playback         `toml:"playback"`
	Safety    take.Safety      `toml:"safety"`
	Positions []Position       `toml:"positions,omitempty"`

	Targets   []sequence.Target   `toml:"targets,omitempty"`
	Sequences []sequence.Sequence `toml:"sequences,omitempty"`
}

// Stream returns the settings of the stream, which also depend on the fleet, the inputs and the frame rate.
func (s Show) Stream() dmx.Settings {
	settings := s.Output.Settings
	settings.Drones = s.Fleet.Count
	settings.Inputs = s.Inputs
	settings.FrameRate = timecode.Rate(s.Playback.FrameRate)
	return settings
}

// Position is a stored shot.
type Position struct {
	Name string `toml:"name"`
	sim.Place
	FOV  float64 `toml:"fov"`
	Tilt float64 `toml:"tilt"`
}

// SetDefaults gives the values of the keys that a file leaves out.
func (p *Position) SetDefaults() {
	p.Heading = 90
	p.FOV = sim.DefaultSettings().Camera.FOV
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (p Position) Validate() error {
	limits := sim.SettingLimits()
	return cmp.Or(
		setting.CheckName("name", p.Name),
		p.Place.Validate(),
		limits.FOV.Check("fov", p.FOV),
		limits.Tilt.Check("tilt", p.Tilt),
	)
}

// Default returns the show of a first start.
func Default() Show {
	return Show{
		Glide:    4,
		Settings: sim.DefaultSettings(),
		Scene:    Scene{Name: "empty", Base: &Base{Name: "empty"}},
		Origin:   sensor.DefaultOrigin(),
		Output:   Output{ProfileName: dmx.Profiles()[0], Settings: dmx.DefaultSettings()},
		Inputs:   dmx.DefaultInputs(),
		Remote:   Remote{Listen: usualListen},
		Trackers: dmx.DefaultTrackerInput(),
		Playback: Playback{CountIn: 3, Freewheel: 2, FrameRate: 30},
		Safety:   take.DefaultSafety(),
	}
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Show) Validate() error {
	return cmp.Or(
		GlideTimes.Check("glide", s.Glide),
		s.Settings.Validate(),
		scene.CheckObjects("scene.objects", s.Scene.Objects),
		setting.In("scene.surroundings", s.Scene.Surroundings.Validate()),
		s.Scene.validateTypes(),
		s.validateSensors(),
		setting.In("inputs", s.Inputs.Validate()),
		setting.In("remote", s.Remote.validate()),
		setting.In("trackers", s.Trackers.Validate()),
		setting.In("playback", s.Playback.validate()), // before the output, which borrows its frame rate
		setting.In("output", s.Stream().Validate()),
		setting.In("safety", s.Safety.Validate()),
		s.validateSequences(),
		setting.Each("positions", s.Positions, maxPositions, Position.Validate),
	)
}

// Clone returns a copy that can be edited freely. It shares only the assets.
func (s Show) Clone() Show {
	s.Settings = s.Settings.Clone()
	s.Scene.Objects = scene.CloneObjects(s.Scene.Objects)
	s.Scene.Surroundings = s.Scene.Surroundings.Clone()
	s.Scene.Types = cloneTypes(s.Scene.Types)
	s.Sensors = slices.Clone(s.Sensors)
	s.Layers = slices.Clone(s.Layers)
	for i := range s.Layers {
		s.Layers[i].Members = slices.Clone(s.Layers[i].Members)
	}
	s.Output = s.Output.clone()
	s.Playback.Takes = slices.Clone(s.Playback.Takes)
	s.Targets = slices.Clone(s.Targets)
	for i := range s.Targets {
		s.Targets[i] = s.Targets[i].Clone()
	}
	s.Sequences = slices.Clone(s.Sequences)
	for i := range s.Sequences {
		s.Sequences[i] = s.Sequences[i].Clone()
	}
	s.Positions = slices.Clone(s.Positions)
	return s
}

// Equal reports whether two shows, or two parts of a show, are the same.
func Equal[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

// Repatches reports whether receivers would read the same pose differently in another show, which is what the
// show lock forbids. Ranges follow the stage.
func (s *Show) Repatches(other *Show) bool {
	sameOutput := Equal(s.Output, other.Output)
	sameStage := s.Stage.Bounds() == other.Stage.Bounds() && s.Stage.Box() == other.Stage.Box()
	return !sameOutput || !sameStage || s.Fleet.Count != other.Fleet.Count
}
