package cockpit_test

import (
	"testing"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestAWindowBelowItsLeastSizeStillDrawsEveryPage(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.App.Must(w.App.Do(action.SetKey))
	w.App.Must(w.App.Transport.Park(5))
	w.App.Must(w.App.Do(action.SetKey))
	for _, page := range cockpittest.Pages() {
		w.Open(page)
		for _, side := range []float64{0, 300} {
			w.Cockpit.Update(cockpit.Tick{Now: w.App.Now, Screen: render.Rect{W: side, H: side}, Scale: 1})
		}
		w.Wait(1)
		w.MustSee("Left stick")
	}
}
