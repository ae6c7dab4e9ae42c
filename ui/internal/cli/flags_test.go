package cli

import (
	"cmp"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"drone-sim/dmx"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

func TestNothingThatAFlagSetsIsRemembered(t *testing.T) {
	values := map[string]string{
		"vehicle": "cf2x", "mode": "direct", "setpoint": "0.1,0.1,0.1,0.1", "fuel": "0.5", "physics-rate": "480",
		"control-rate": "60", "scene": "concert", "stage": "50x50x50", "formation": "line", "wind": "1,0,0",
		"osc-listen": "127.0.0.1:9", "psn-listen": "127.0.0.1",
		"shading": "flat", "profile": "xyz", "dmx-name": "name", "dmx-interface": "name",
	}
	for _, output := range dmx.Outputs() {
		values[output.ToFlag.Name] = "127.0.0.1:9000"
	}
	flags := newShowFlags(&cobra.Command{})
	flags.addWorld()
	flags.addShading()
	newTakeFlags(flags)
	flags.addPatch()
	flags.addOutputs()
	flags.addOSCListen()
	flags.set.VisitAll(func(flag *pflag.Flag) {
		value, listed := values[flag.Name]
		if !listed && flag.Value.Type() == "bool" {
			value = "true"
		} else if !listed {
			value = "3"
		}
		if err := flags.set.Set(flag.Name, value); err != nil {
			t.Fatal(err)
		}
	})
	remote := newRemoteFlags(flags.set)
	remote.api = true
	plain := show.Default()
	plain.Sensors = []sensor.Spec{sensor.New(sensor.Camera)}
	plain.Sensors[0].Shading = sensor.Lit
	flagged := plain.Clone()
	remote.prepare(&flagged, show.File{})
	if err := cmp.Or(flags.apply(&flagged), remote.finish(&flagged)); err != nil {
		t.Fatal(err)
	}
	if kept := (show.Overrides{Before: &plain, After: &flagged}).Remove(flagged); !show.Equal(kept, plain) {
		t.Errorf("kept %+v\nwant %+v", kept, plain)
	}
}
