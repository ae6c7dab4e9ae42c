package flight_test

import (
	"testing"

	"drone-sim/input"
	"drone-sim/ui/internal/app/apptest"
)

func TestTheLensGoesAsFarAsTheProfileCarries(t *testing.T) {
	for _, c := range []struct {
		settings string
		want     float64
		told     bool
	}{
		{"camera.fov = 90", 30, true},
		{"camera.fov = 12", 12, true},
		{"output.profile = 'xyz'", 5, false},
		{"output.profile = 'long.toml'", 5, false},
	} {
		a := apptest.Start(t, apptest.Folder(t, map[string]string{
			"show.toml": c.settings, "long.toml": "[[channels]]\nsource = 'fov'\nrange = [2, 120]",
		}), "show.toml")
		a.Fly(input.Command{Zoom: 1}, 4)
		if got := a.Flight.Lens().FOV; got != c.want || a.Said("widen its range") != c.told {
			t.Errorf("%q: it stops at %g°, want %g°; notices %v", c.settings, got, c.want, a.Notices.Shown())
		}
	}
}
