package show

import (
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim/sensor"
)

// Overrides are what the command line's flags changed in a show as it was opened. The zero value is none.
type Overrides struct{ Before, After *Show }

// Remove returns a show without the flags, for what is remembered of it. A value that a person has changed
// since stays as it is. It returns the show itself if that makes sense only with the flags.
func (o Overrides) Remove(s Show) Show {
	if o.Before == nil {
		return s
	}
	plain := s
	removeFromWorld(&plain, o.Before, o.After)
	removeFromOutput(&plain.Output, &o.Before.Output, &o.After.Output)
	if plain.Validate() != nil {
		return s
	}
	return plain
}

// Beneath returns an edited copy of the show, with the flags only where it was not edited. The edited show is given
// as it is before and after the same flags. They alone say where packets go.
func (o Overrides) Beneath(edited Overrides) *Show {
	s := *edited.Before
	s.Designs = edited.After.Designs
	removeFromWorld(&s, o.After, o.Before)
	removeFromOutput(&s.Output, &o.After.Output, &o.Before.Output)
	for _, output := range dmx.Outputs() {
		*output.On(&s.Output.Settings) = *output.On(&edited.After.Output.Settings)
		*output.To(&s.Output.Settings) = *output.To(&edited.After.Output.Settings)
	}
	if s.Validate() != nil {
		return edited.After
	}
	return &s
}

// restore puts a value back to what it was before the flags, unless it has changed since, and reports whether it did.
func restore[T any](value *T, before, after T) bool {
	if !Equal(*value, after) {
		return false
	}
	*value = before
	return true
}

func removeFromWorld(s, before, after *Show) {
	restore(&s.Stage.Size, before.Stage.Size, after.Stage.Size)
	restore(&s.Stage.Open, before.Stage.Open, after.Stage.Open)
	restore(&s.Stage.Home, before.Stage.Home, after.Stage.Home)
	restore(&s.Physics.Rate, before.Physics.Rate, after.Physics.Rate)
	restore(&s.Physics.Noise, before.Physics.Noise, after.Physics.Noise)
	restore(&s.Physics.Seed, before.Physics.Seed, after.Physics.Seed)
	restore(&s.Vehicle.Name, before.Vehicle.Name, after.Vehicle.Name)
	restore(&s.Vehicle.ControlRate, before.Vehicle.ControlRate, after.Vehicle.ControlRate)
	restore(&s.Vehicle.Fuel, before.Vehicle.Fuel, after.Vehicle.Fuel)
	if restore(&s.Flight.Mode, before.Flight.Mode, after.Flight.Mode) {
		restore(&s.Flight.Setpoint, before.Flight.Setpoint, after.Flight.Setpoint)
	}
	restore(&s.Flight.FlyThrough, before.Flight.FlyThrough, after.Flight.FlyThrough)
	restore(&s.Wind.Steady, before.Wind.Steady, after.Wind.Steady)
	restore(&s.Fleet.Count, before.Fleet.Count, after.Fleet.Count)
	restore(&s.Fleet.Formation, before.Fleet.Formation, after.Fleet.Formation)
	restore(&s.Fleet.Upright, before.Fleet.Upright, after.Fleet.Upright)
	restore(&s.Fleet.Drones, before.Fleet.Drones, after.Fleet.Drones)
	if restore(&s.Scene.Name, before.Scene.Name, after.Scene.Name) {
		s.Scene.Base = before.Scene.Base
	}
	restore(&s.Origin, before.Origin, after.Origin)
	if restore(&s.Shading, before.Shading, after.Shading) {
		restoreShadings(s, before, after)
	}
	restore(&s.Layers, before.Layers, after.Layers)
	restore(&s.Remote.OSC, before.Remote.OSC, after.Remote.OSC)
	restore(&s.Remote.Listen, before.Remote.Listen, after.Remote.Listen)
	restore(&s.Trackers.Listen, before.Trackers.Listen, after.Trackers.Listen)
	restore(&s.Playback.Loop, before.Playback.Loop, after.Playback.Loop)
	restore(&s.Playback.PreRoll, before.Playback.PreRoll, after.Playback.PreRoll)
}

// restoreShadings finds each camera by its name, since others may have been added or removed.
func restoreShadings(s, before, after *Show) {
	s.Sensors = slices.Clone(s.Sensors)
	for i := range s.Sensors {
		spec := &s.Sensors[i]
		same := func(other sensor.Spec) bool { return other.Name == spec.Name }
		was, became := slices.IndexFunc(before.Sensors, same), slices.IndexFunc(after.Sensors, same)
		if was >= 0 && became >= 0 {
			restore(&spec.Shading, before.Sensors[was].Shading, after.Sensors[became].Shading)
		}
	}
}

func removeFromOutput(o, before, after *Output) {
	if before.ProfileName != after.ProfileName && restore(&o.ProfileName, before.ProfileName, after.ProfileName) {
		o.Profile = before.Profile
	}
	restore(&o.Universe, before.Universe, after.Universe)
	restore(&o.Address, before.Address, after.Address)
	restore(&o.Rate, before.Rate, after.Rate)
	restore(&o.Interface, before.Interface, after.Interface)
	restore(&o.Name, before.Name, after.Name)
	restore(&o.SACN.Priority, before.SACN.Priority, after.SACN.Priority)
	restore(&o.ArtNet.Universe, before.ArtNet.Universe, after.ArtNet.Universe)
	for _, output := range dmx.Outputs() {
		restore(output.On(&o.Settings), *output.On(&before.Settings), *output.On(&after.Settings))
		restore(output.To(&o.Settings), *output.To(&before.Settings), *output.To(&after.Settings))
	}
}
