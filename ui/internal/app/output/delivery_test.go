package output

import (
	"testing"
	"time"

	"drone-sim/dmx"
)

func TestARunFailsOnlyIfAnOutputWasOnAndNoneSent(t *testing.T) {
	ready := dmx.Lamp{Interface: "lights"}
	failing := dmx.Lamp{Interface: "lights", Fault: "no link"}
	for name, c := range map[string]struct {
		lamps  []dmx.Lamp
		lasted time.Duration
		fails  bool
	}{
		"no output":                  {nil, time.Hour, false},
		"a fault from the start":     {[]dmx.Lamp{failing}, 0, true},
		"a fault after a frame":      {[]dmx.Lamp{{Fault: "no link", Frames: 1}}, time.Hour, false},
		"one of two sends":           {[]dmx.Lamp{failing, {Frames: 1}}, time.Hour, false},
		"a host that is still asked": {[]dmx.Lamp{{}}, 0, true},
		"stopped at once":            {[]dmx.Lamp{ready}, 0, false},
		"ready, but never a frame":   {[]dmx.Lamp{ready}, time.Hour, true},
	} {
		var d delivery
		d.note(c.lamps)
		d.note(nil) // the stream has closed
		if err := d.failure(c.lasted); (err != nil) != c.fails {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
