package cockpit_test

import (
	"testing"

	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestAChannelCardLeadsWithWhatItCarries(t *testing.T) {
	w := cockpittest.Attach(t, apptest.Start(t, t.TempDir(), untitled))
	w.Await("the first levels", func() bool { return w.Sees("as Pan") })
	w.MustSee(
		"=3-4\n=Height\n=4.00 m\n=13107\n=as Y\n",
		"=7-8\n=Pitch\n=0.0°\n=32767\n=as Pan\n",
		"=9-10\n=Pan\n=180.0°\n=32767\n=as Tilt\n",
	)
	w.Open("Profile")
	w.MustSee("=pitch: -90 to 90°")
}

func TestMovedRangesAreToldAndCanBeKeptOrAccepted(t *testing.T) {
	for answer, right := range map[string]float64{"Keep the old ranges": 10, "Use the new ones": 15} {
		w := cockpittest.Untitled(t)
		w.Open("Stage")
		w.Enter("Size W, D, H 1", "30")
		w.Wait(30)
		w.MustSee("X is now -15 to 15 m (was -10 to 10 m)")
		w.Use(answer)
		profile := w.Show().Output.Profile
		expect(t, answer, profile.Span(profile.Channels[0], w.Show().Stage.Box()).Max, right)
		expect(t, "the stage's width", w.Show().Stage.Size[0], 30)
		expect(t, "still told", w.Has(answer), false)
	}
}

func TestUndoingAChangeOfSceneWithdrawsTheCardOfMovedRanges(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Stage")
	w.Use("warehouse")
	w.MustSee("Keep the old ranges")
	w.Command('z')
	expect(t, "still told", w.Has("Keep the old ranges"), false)
}

func TestEveryChipIsWholeInTheNarrowestRoom(t *testing.T) {
	w := cockpittest.With(t, "[flight]\nmode = 'cinema'\ngear = 0.25\n[fleet]\ncount = 2")
	w.Open("Camera")
	w.Use("audience")
	w.Hold("F9", 1)
	w.MustSee("REC ")
	for _, name := range []string{"Mode: cinema", "View: audience", "Inset", "Drone 1", "Gear ×0.25"} {
		if area := w.Find(name).Area; area.W < 6*float64(len(name)) || area.X+area.W > w.Find("Zoom").Area.X {
			t.Errorf("%s is at %v", name, area)
		}
	}
}
