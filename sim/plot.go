package sim

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// PlotKind is what a [Plot] shows.
type PlotKind uint8

// The kinds.
const (
	PlotPoint PlotKind = iota
	PlotLine
	PlotText
)

// Plot is one thing that a script has drawn in the world. Nothing hits it, and no sensor sees it.
type Plot struct {
	Kind     PlotKind
	From, To r3.Vec     // a point and a text have only the first
	Colour   [4]float32 // red, green, blue and opacity, from 0 to 1
	Size     float64    // pixels across a point, metres across a line, or the scale of a text
	Head     float64    // m along the arrowhead of a line; 0 for none
	Text     string
	Until    float64 // s of the world's time from which it is not shown
}

// Plots are all that scripts have drawn. The lists never change.
type Plots struct {
	Given  []Plot // by [World.SetPlots]
	Traced []Plot // behind the drones: see [Drone.Trace]
}

type plots struct {
	Plots
	tracers []tracer
}

// tracer draws the line of one drone.
type tracer struct {
	drone *Drone
	line  Plot // the next piece, which starts where the last ended
	jumps int
}

// SetPlots gives the plots that snapshots carry. They must not change afterwards.
func (w *World) SetPlots(plots []Plot) { w.plots.Given = slices.Clip(plots) }

// EraseTraces erases the lines behind the drones, which go on drawing.
func (w *World) EraseTraces() { w.plots.Traced = nil }

// Trace has the drone draw a line behind it from now on, in a colour and some metres wide. No width ends that.
// The world keeps the last 2 km or more of all such lines.
func (d *Drone) Trace(colour [4]float32, width float64) {
	p := &d.world.plots
	line := Plot{Kind: PlotLine, From: d.craft.Position, Colour: colour, Size: width, Until: math.Inf(1)}
	next := tracer{d, line, d.jumps}
	if i := slices.IndexFunc(p.tracers, func(t tracer) bool { return t.drone == d }); i >= 0 {
		next.line.From, next.jumps = p.tracers[i].line.From, p.tracers[i].jumps
		p.tracers = slices.Delete(p.tracers, i, i+1)
	}
	if width > 0 {
		p.tracers = append(p.tracers, next)
	}
}

// trace only appends, so that what snapshots hold stays as it is.
func (w *World) trace() {
	const spacing, most = 0.1, 20000 // m; pieces
	p := &w.plots
	for i := range p.tracers {
		t := &p.tracers[i]
		t.line.To = t.drone.craft.Position
		if t.jumps != t.drone.jumps {
			t.line.From, t.jumps = t.line.To, t.drone.jumps
		} else if r3.Norm2(r3.Sub(t.line.To, t.line.From)) >= spacing*spacing {
			p.Traced = append(p.Traced, t.line)
			t.line.From = t.line.To
		}
	}
	p.Traced = p.Traced[max(0, len(p.Traced)-most):]
}
