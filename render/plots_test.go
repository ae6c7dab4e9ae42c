package render

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func TestAPlotIsDrawnOnlyInFrontOfTheEyeAndUntilItsTime(t *testing.T) {
	area := Rect{W: 400, H: 300}
	view := Through(sim.Shot{Attitude: geom.Identity(), FOV: 1}, r3.Box{}, area)
	drawn := func(p sim.Plot, seconds float64) bool {
		var canvas Canvas
		canvas.Reset(area, 1)
		DrawPlots(&canvas, view, &sim.Snapshot{Time: seconds, Plots: sim.Plots{Given: []sim.Plot{p}}})
		return len(canvas.Batches[1].Indices) > 0
	}
	for _, kind := range []sim.PlotKind{sim.PlotPoint, sim.PlotLine, sim.PlotText} {
		ahead := sim.Plot{Kind: kind, From: r3.Vec{X: 5}, To: r3.Vec{X: 5, Z: 1}, Head: 0.1, Text: "here", Until: 2}
		behind := ahead
		behind.From.X, behind.To.X = -5, -5
		if !drawn(ahead, 1) || drawn(ahead, 2) || drawn(behind, 1) {
			t.Errorf("kind %d is drawn when it should not be, or the reverse", kind)
		}
	}
}
