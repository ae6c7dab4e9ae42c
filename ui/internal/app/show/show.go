// Package show is the show file: everything that a person sets up for one production.
package show

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
)

// CustomProfile is the profile name that stands for the profile held in the show itself.
const CustomProfile = "custom"

const maxPositions = 200

// GlideTimes are the accepted times of a glide.
var GlideTimes = setting.Range{Min: 0.5, Max: 60, Unit: "s"}

// Show is one production.
type Show struct {
	Lock  bool    `toml:"lock" comment:"guards a running show against slips of the hand"`
	Glide float64 `toml:"glide" comment:"seconds to reach a stored position"`
	sim.Settings
	Scene     Scene          `toml:"scene"`
	Origin    sensor.Geo     `toml:"origin" comment:"where the middle of the floor is on the Earth"`
	Sensors   []sensor.Spec  `toml:"sensors,omitempty"`
	Layers    []sensor.Layer `toml:"layers,omitempty"`
	Output    Output         `toml:"output"`
	Inputs    dmx.Inputs     `toml:"inputs"`
	Playback  Playback       `toml:"playback"`
	Safety    take.Safety    `toml:"safety"`
	Path      take.Route     `toml:"path"`
	Positions []Position     `toml:"positions,omitempty"`
}

// Stream returns the settings of the stream, which also depend on the fleet and the inputs.
func (s Show) Stream() dmx.Settings {
	settings := s.Output.Settings
	settings.Drones, settings.Inputs = s.Fleet.Count, s.Inputs
	return settings
}

// Output is the stream's settings, and where its profile comes from.
type Output struct {
	ProfileName string `toml:"profile" comment:"a built-in name, a file, or custom"`
	dmx.Settings
	Custom *dmx.Profile `toml:"custom_profile,omitempty"`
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
	return cmp.Or(setting.CheckName("name", p.Name), p.Place.Validate(), limits.FOV.Check("fov", p.FOV), limits.Tilt.Check("tilt", p.Tilt))
}

// Default returns the show of a first start.
func Default() Show {
	return Show{
		Glide: 4, Settings: sim.DefaultSettings(), Scene: Scene{Name: "empty", Base: &Base{Name: "empty"}}, Origin: sensor.DefaultOrigin(),
		Output: Output{ProfileName: dmx.Profiles()[0], Settings: dmx.DefaultSettings()}, Inputs: dmx.DefaultInputs(),
		Playback: Playback{CountIn: 3, Freewheel: 2}, Safety: take.DefaultSafety(), Path: take.DefaultRoute(),
	}
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Show) Validate() error {
	return cmp.Or(
		GlideTimes.Check("glide", s.Glide),
		s.Settings.Validate(),
		scene.CheckObjects("scene.objects", s.Scene.Objects),
		s.validateSensors(),
		setting.In("inputs", s.Inputs.Validate()),
		setting.In("output", s.Stream().Validate()),
		setting.In("playback", s.Playback.validate()),
		setting.In("safety", s.Safety.Validate()),
		setting.In("path", s.Path.Validate()),
		setting.Each("positions", s.Positions, maxPositions, Position.Validate),
	)
}

// Clone returns a copy that can be edited freely.
func (s Show) Clone() Show {
	s.Settings, s.Positions = s.Settings.Clone(), slices.Clone(s.Positions)
	s.Scene.Objects = scene.CloneObjects(s.Scene.Objects)
	s.Sensors = slices.Clone(s.Sensors)
	s.Layers = slices.Clone(s.Layers)
	for i := range s.Layers {
		s.Layers[i].Members = slices.Clone(s.Layers[i].Members)
	}
	s.Playback.Takes = slices.Clone(s.Playback.Takes)
	s.Path.Waypoints = slices.Clone(s.Path.Waypoints)
	s.Output.Profile, s.Output.Heads = s.Output.Profile.Clone(), slices.Clone(s.Output.Heads)
	for i := range s.Output.Heads {
		head := &s.Output.Heads[i]
		head.Levels, head.Zoom = slices.Clone(head.Levels), clone(head.Zoom)
	}
	return s
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// UseProfile chooses a profile by its name, or by a path that may be relative to dir.
func (o *Output) UseProfile(name, dir string) error {
	if lower := strings.ToLower(name); lower == CustomProfile && o.Custom != nil {
		o.SetCustom(*o.Custom)
		return nil
	}
	profile, err := dmx.LoadProfile(name, dir)
	if err != nil {
		return err
	}
	if lower := strings.ToLower(name); slices.Contains(dmx.Profiles(), lower) {
		name = lower
	} else if !filepath.IsAbs(name) {
		name, err = filepath.Abs(filepath.Join(dir, name))
	}
	o.ProfileName, o.Profile = name, profile
	return err
}

// SetCustom makes a profile the show's own, and chooses it.
func (o *Output) SetCustom(profile dmx.Profile) {
	o.ProfileName = CustomProfile
	o.Profile = profile.Clone()
	o.Custom = new(profile.Clone())
}
