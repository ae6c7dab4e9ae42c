package show

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
)

// CustomProfile is the profile name that stands for the profile held in the show itself.
const CustomProfile = "custom"

// Output is the stream's settings, and where its profile comes from.
type Output struct {
	ProfileName string `toml:"profile" comment:"a built-in name, a file, or custom"`
	dmx.Settings
	Custom *dmx.Profile `toml:"custom_profile,omitempty"`
}

func (o Output) clone() Output {
	o.Settings = o.Clone()
	if o.Custom != nil {
		o.Custom = new(o.Custom.Clone())
	}
	return o
}

// ProfileChoices returns the names of the profiles that need no file.
func (o *Output) ProfileChoices() []string {
	if o.Custom == nil {
		return dmx.Profiles()
	}
	return append(dmx.Profiles(), CustomProfile)
}

// ChooseProfile chooses one of the [Output.ProfileChoices], and reports whether the name is among them.
func (o *Output) ChooseProfile(name string) bool {
	if !slices.Contains(o.ProfileChoices(), name) {
		return false
	}
	o.ProfileName = name
	if name == CustomProfile {
		o.Profile = o.Custom.Clone()
	} else {
		o.Profile, _ = dmx.LoadProfile(name, "") // built in, and tested
	}
	return true
}

// SetCustom makes a profile the show's own, and chooses it.
func (o *Output) SetCustom(profile dmx.Profile) {
	o.Custom = new(profile.Clone())
	o.ChooseProfile(CustomProfile)
}

// MovedRanges describes each channel whose range is not what it was on another stage.
func (s *Show) MovedRanges(oldStage r3.Box) []string {
	var moved []string
	profile := s.Output.Profile
	for _, channel := range profile.Channels {
		was := profile.Span(channel, oldStage)
		now := profile.Span(channel, s.Stage.Box())
		if now != was {
			moved = append(moved, fmt.Sprintf("Channel %s is now %s (was %s)", channel.Label(), now, was))
		}
	}
	return moved
}

// KeepRanges fixes those channels at the ranges that they had on another stage, in a custom profile.
func (s *Show) KeepRanges(oldStage r3.Box) {
	profile := s.Output.Profile.Clone()
	for i, channel := range profile.Channels {
		if was := profile.Span(channel, oldStage); was != profile.Span(channel, s.Stage.Box()) {
			profile.Channels[i].Range = &[2]float64{was.Min, was.Max}
		}
	}
	s.Output.SetCustom(profile)
}
