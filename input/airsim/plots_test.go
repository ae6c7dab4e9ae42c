package airsim

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
)

var plotRed = rgba{1, 0, 0, 1}

func (f field) plots() sim.Plots {
	var now sim.Snapshot
	f.runner.Do(func(w *sim.World) { w.Snapshot(&now) })
	return now.Plots
}

func TestPlotsAreInTheWorldsFrameAndInMetres(t *testing.T) {
	c := serve(t, "{}").connect()
	points := []vector{{1, 2, -3}, {4, 5, -6}, {}, {X: 1}}
	c.call("simPlotLineStrip", points, plotRed, 5, -1, true)
	c.call("simPlotLineList", points, plotRed, 5, -1, true)
	c.call("simPlotTransforms", []pose{levelAt(0, 0, 0)}, 100, 5, -1, true)
	plots := c.plots().Given
	if len(plots) != 3+2+3 {
		t.Fatalf("there are %d lines", len(plots))
	}
	for i, want := range map[int]r3.Vec{0: {X: 5, Y: 4, Z: 6}, 4: {Y: 1}, 5: {Y: 1}, 6: {X: 1}, 7: {Z: 1}} {
		if p := plots[i]; r3.Norm(r3.Sub(p.To, want)) > 1e-9 || p.Size != 0.05 {
			t.Errorf("line %d is %+v", i, p)
		}
	}
}

func TestAPlotLastsInSimulatedTimeAndAResetKeepsOnlyPersistentOnes(t *testing.T) {
	c := serve(t, "{}").connect()
	c.step(1)
	c.call("simPlotPoints", []vector{{}}, plotRed, 10, 2, false)
	c.call("simPlotStrings", []string{"two\nlines"}, []vector{{}}, 1, plotRed, -1)
	before := c.plots().Given
	c.call("reset")
	if after := c.plots().Given; len(after) != 1 || after[0].Text != "two lines" {
		t.Errorf("after a reset there are %+v", after)
	}
	if before[0].Until != 3 || !math.IsInf(before[1].Until, 1) {
		t.Errorf("a snapshot has %+v", before)
	}
	c.call("simFlushPersistentMarkers")
	if len(c.plots().Given) > 0 {
		t.Error("a flush has left some")
	}
}

func TestPlotsPastTheLimitAreRefusedUntilOthersEnd(t *testing.T) {
	c := serve(t, "{}").connect()
	c.call("simPlotPoints", make([]vector, maxPlots), plotRed, 10, 1, false)
	c.expectRefusal("the limit is", "simPlotPoints", []vector{{}}, plotRed, 10, 1, false)
	c.step(1)
	c.call("simPlotPoints", []vector{{}}, plotRed, 10, 1, false)
	c.expectRefusal("the limit is", "simPlotStrings", make([]string, 600), make([]vector, 600), 1, plotRed, 1)
	c.expectRefusal("2 starts and 1 ends", "simPlotLineList", make([]vector, 3), plotRed, 1, 1, false)
	c.expectRefusal("a colour needs", "simPlotPoints", []vector{{}}, rgba{1, 0, 0}, 1, 1, false)
	c.expectRefusal("no position", "simPlotTransforms", []pose{levelAt(math.NaN(), 0, 0)}, 1, 1, 1, false)
	if count := len(c.plots().Given); count != 1 {
		t.Errorf("there are %d", count)
	}
}

func TestOnlyAVehicleWithEnableTraceDrawsALineUnasked(t *testing.T) {
	for text, want := range map[string]bool{`{"Vehicles": {"A": {"EnableTrace": true}}}`: true, "{}": false} {
		if traced := len(serve(t, text).connect().takeOff().plots().Traced) > 0; traced != want {
			t.Errorf("with %s, traced is %v", text, traced)
		}
	}
}

func TestATraceKeepsEachColourAndSkipsAJump(t *testing.T) {
	c := serve(t, "{}").connect()
	c.call("simSetTraceLine", plotRed, 5, "")
	c.takeOff()
	c.call("simSetTraceLine", rgba{0, 1, 0, 1}, 10, "")
	c.fly("moveToPosition", moveTo(vector{3, 0, -2}, 2)...)
	c.call("reset")
	c.step(0.5)
	line := c.plots().Traced
	if len(line) < 30 || line[0].Colour[0] != 1 || line[len(line)-1].Colour[1] != 1 {
		t.Fatalf("the line is %+v", line)
	}
	for i, piece := range line[1:] {
		if piece.From != line[i].To || r3.Norm(r3.Sub(piece.To, piece.From)) > 0.2 {
			t.Errorf("piece %d is %+v", i+1, piece)
		}
	}
}
