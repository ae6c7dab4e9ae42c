package transport_test

import (
	"testing"

	"drone-sim/ui/internal/app/apptest"
)

func TestATakeOffTheStageIsToldOfWithTheStageThatFits(t *testing.T) {
	const ownRange = "output.profile = 'wide.toml'"
	for _, c := range []struct{ end, settings, want string }{
		{"60,0,2", "", "it reaches X 60 m, and is clamped in the DMX output. It fits with --stage 120x20x20."},
		{"0,-12.2,25", "", "it reaches Y -12.2 m, Z 25 m, and is clamped in the DMX output. It fits with --stage 20x25x25."},
		{"0,0,-1.5", "", "--stage 20x20x22, and stage.centre = [0, 0, -2] in the show."},
		{"20,0,2", "stage.centre = [5, 0, 0]", "--stage 30x20x20."},
		{"9000,0,2", "", "No stage is large enough"},
		{"60,0,2", ownRange, "it reaches X 60 m. It fits"},
		{"10,-10,0", "", ""},
	} {
		a := apptest.Start(t, apptest.Folder(t, map[string]string{
			"far.csv": "t,x,y,z\n0,0,0,2\n0.01," + c.end + "\n0.02,0,0,2", "show.toml": "lock = true\n" + c.settings,
			"wide.toml": "[[channels]]\nsource = 'x'\nrange = [-100, 100]",
		}), "show.toml")
		a.Transport.Open(a.Path("far.csv"), false)
		a.Settle()
		a.Settle()
		if c.want == "" && a.Transport.Overrun() != nil || c.want != "" && !a.Said(c.want) {
			t.Errorf("%s: notices %v", c.end, a.Notices.Shown())
		}
	}
}
