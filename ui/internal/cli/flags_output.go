package cli

import (
	"strings"

	"drone-sim/dmx"
	"drone-sim/ui/internal/app/show"
)

func (f *showFlags) addPatch() {
	d := show.Default().Output
	profile := f.set.String("profile", d.ProfileName, "channel layout, by `NAME` or file: "+names(dmx.Profiles()))
	f.overrides = append(f.overrides, override{"profile", "output.profile", func(s *show.Show) error {
		if s.Output.ChooseProfile(strings.ToLower(*profile)) {
			return nil
		}
		edit, err := f.assets.Profile(*profile)
		if err == nil {
			edit(s)
		}
		return err
	}})
	f.whole("dmx-universe", "output.universe", d.Universe, "sACN universe `N`, 1 to 63999",
		func(s *show.Show, n int) { s.Output.Universe = n })
	f.whole("dmx-address", "output.address", d.Address, "first slot `N` of the drone",
		func(s *show.Show, n int) { s.Output.Address = n })
}

func (f *showFlags) addInterface(usage string) {
	f.text("dmx-interface", "output.interface", "", usage,
		func(s *show.Show, name string) { s.Output.Interface = name })
}

// extraOutputFlags are defined after the common flags of their output.
var extraOutputFlags = map[dmx.Protocol]func(*showFlags){
	dmx.ProtocolSACN:   (*showFlags).addNoDMX,
	dmx.ProtocolArtNet: (*showFlags).addArtNetUniverse,
}

func (f *showFlags) addOutputs() {
	d := show.Default().Output
	rate := numberFlag(f.set, "dmx-rate", d.Rate, "packets a second, up to 240 `HZ`; 60 suits a visualizer")
	bind(f, "dmx-rate", "output.rate", rate, func(s *show.Show, rate float64) { s.Output.Rate = rate })
	f.whole("dmx-priority", "output.sacn.priority", d.SACN.Priority, "sACN priority `N`, 0 to 200",
		func(s *show.Show, n int) { s.Output.SACN.Priority = n })
	f.text("dmx-name", "output.name", d.Name, "the source `NAME` that receivers show",
		func(s *show.Show, name string) { s.Output.Name = name })
	f.addInterface("`NAME` or address of the network interface to send on")
	for _, output := range dmx.Outputs() {
		f.addOnFlag(output)
		f.addToFlag(output)
		if addExtra := extraOutputFlags[output.Protocol]; addExtra != nil {
			addExtra(f)
		}
	}
	f.text("psn-listen", "trackers.listen", "", "hear the targets' trackers at this computer's `ADDRESS[:PORT]`, not by multicast",
		func(s *show.Show, address string) { s.Trackers.Listen = address })
}

func (f *showFlags) addOnFlag(output dmx.Output) {
	if output.OnFlag.Name == "" {
		return
	}
	f.toggle(output.OnFlag.Name, output.OnFlag.Usage,
		func(s *show.Show, on bool) { *output.On(&s.Output.Settings) = on })
}

func (f *showFlags) addToFlag(output dmx.Output) {
	given := f.set.StringSlice(output.ToFlag.Name, nil, output.ToFlag.Usage)
	bind(f, output.ToFlag.Name, "output."+output.Key+".to", given, func(s *show.Show, targets []string) {
		if len(targets) == 0 {
			targets = []string{""} // refused, where no target at all would multicast
		}
		*output.On(&s.Output.Settings) = true
		*output.To(&s.Output.Settings) = targets
	})
}

// addNoDMX defines --no-dmx. Flags apply in the order of their definition, so it wins over --dmx-to, while
// the flag of a later output turns that one on again.
func (f *showFlags) addNoDMX() {
	f.toggle("no-dmx", "send no sACN, and none of the show's other outputs", func(s *show.Show, off bool) {
		if !off {
			return
		}
		for _, output := range dmx.Outputs() {
			*output.On(&s.Output.Settings) = false
		}
	})
}

func (f *showFlags) addArtNetUniverse() {
	f.whole("artnet-universe", "output.artnet.universe", 0, "Art-Net universe `N` as on the wire, 0 to 32767",
		func(s *show.Show, n int) { s.Output.ArtNet.Universe = n })
}
