package cockpit_test

import (
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func offStage(t *testing.T, settings string) *cockpittest.Window {
	w := cockpittest.With(t, settings)
	apptest.Write(t, w.App.Path("far.csv"), apptest.Sample(t, "tables/off-stage.csv"))
	w.App.Transport.Open(w.App.Path("far.csv"), false)
	w.Settle()
	w.Settle()
	return w
}

func TestFittingTheStageToATakeIsOneStepOfUndo(t *testing.T) {
	w := offStage(t, "")
	w.MustSee("X 60 m")
	w.Use("Fit the stage")
	w.Settle()
	expect(t, "the stage", w.Show().Stage.Size, geom.XYZ{120, 20, 20})
	expect(t, "still offered", w.Has("Keep the stage"), false)
	w.MustSee("Keep the old ranges")
	w.Command('z')
	w.Settle()
	expect(t, "the stage after undo", w.Show().Stage.Size, geom.XYZ{20, 20, 20})
	w.Use("Keep the stage")
	w.Settle()
	expect(t, "still offered", w.Has("Keep the stage"), false)
}

func TestALockedShowIsToldOfATakeOffItsStageAndOfferedNothing(t *testing.T) {
	w := offStage(t, "lock = true")
	expect(t, "told", w.App.Said("it reaches X 60 m"), true)
	expect(t, "offered", w.Has("Keep the stage"), false)
}
