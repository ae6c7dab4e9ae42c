package cockpit

import (
	"slices"
	"testing"

	"drone-sim/dmx"
	"drone-sim/ui/internal/gui/widget"
)

func TestTheBarHasOneLampForEachStateOfHealth(t *testing.T) {
	var all []dmx.Lamp
	for _, output := range dmx.Outputs()[:7] {
		all = append(all, dmx.Lamp{Protocol: output.Protocol, Target: "multicast", Rate: 44})
	}
	troubled := slices.Clone(all)
	troubled[1].Fault = "no link"
	troubled[2].Fault = "no link"
	troubled[4].Warning = "too far"
	troubled[6].Warning = "idle"
	for _, c := range []struct {
		lamps []dmx.Lamp
		want  []barLamp
	}{
		{all[:1], []barLamp{{"sACN, multicast · 44 Hz", widget.Good}}},
		{all[:3], []barLamp{{"sACN, Art-Net, PSN · 44 Hz", widget.Good}}},
		{all, []barLamp{{"sACN and 6 more · 44 Hz", widget.Good}}},
		{troubled, []barLamp{
			{"Art-Net, PSN: no link", widget.Bad}, {"FreeD (+1): too far", widget.Amber}, {"sACN, OpenTrackIO, OSC · 44 Hz", widget.Good},
		}},
	} {
		if got := barLamps(c.lamps, false); !slices.Equal(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}
