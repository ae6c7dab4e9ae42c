package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"drone-sim/ui/internal/app/show"
)

func TestDronesBesideASettingsFileAddsVehiclesOrSaysThatItDoesNot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(`{"SimMode": "Car", "Vehicles": {"A": {}, "B": {"X": 9}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for drones, want := range map[string]int{"1": 2, "5": 5} {
		flags := newShowFlags(&cobra.Command{})
		flags.addWorld()
		remote := newRemoteFlags(flags.set)
		var log strings.Builder
		s := show.Default()
		err := cmp.Or(flags.set.Parse([]string{"--drones", drones, "--airsim-settings", path}), remote.load(&log))
		remote.prepare(&s, show.File{})
		if err = cmp.Or(err, flags.apply(&s), remote.finish(&s)); err != nil {
			t.Fatal(err)
		}
		if s.Fleet.Count != want || s.Fleet.Member(want-1).Vehicle != "car" || !strings.Contains(log.String(), "--drones") {
			t.Errorf("--drones %s gives %+v, and says %q", drones, s.Fleet, log.String())
		}
	}
}
