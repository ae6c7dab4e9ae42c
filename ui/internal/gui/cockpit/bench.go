package cockpit

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/bench"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// drawBench follows the bench's quad. The grid is at the height that it starts from.
func (c *Cockpit) drawBench(area, free render.Rect) {
	c.steer(&c.benchView, area)
	d, arm := &c.bench.Snapshot.Drones[0], c.bench.Setup().Quad.Arm
	toStart := geom.Limit(r3.Scale(-1, d.Position), 10*arm) // the start stays in sight while it is near
	middle, reach := geom.Along(d.Position, toStart, 0.4), 2.4*arm+geom.Length(toStart)/4
	c.benchView.trail.Add(d, c.bench.Snapshot.Time)
	around := r3.Vec{X: reach, Y: reach, Z: reach}
	scene := render.Scene{
		Snapshot: &c.bench.Snapshot, Stage: r3.Box{Min: r3.Vec{X: -3, Y: -3}, Max: r3.Vec{X: 3, Y: 3}},
		Open: true, Forces: true, Trail: &c.benchView.trail,
	}
	scene.Draw(&c.Canvas, c.benchView.orbit.View(r3.Box{Min: r3.Sub(middle, around), Max: r3.Add(middle, around)}, d.Position, area, free))
	c.Rounded(free.Top(widget.RowHeight+widget.LineHeight+space).Inset(max(0, free.W-290)/2, 0), 6, widget.Night.Fade(0.85))
	c.Say(free.CutTop(widget.RowHeight), fmt.Sprintf("t = %.2f s", c.bench.Snapshot.Time), render.Large, render.Centre, widget.Ink)
	c.Say(free.CutTop(widget.LineHeight), "Straight arrows: thrust. Curved arrows: torque.", render.Small, render.Centre, widget.Dim)
}

func (c *Cockpit) drawPlots(column render.Rect) {
	c.Card("plots", column)
	rest := column.Inset(10, 6)
	c.drawPlot(rest.CutTop(rest.H/2), "POSITION, m from the start",
		[3]string{"x", "y", "z"}, 0.01, func(s bench.Sample) geom.XYZ { return s.Position })
	c.drawPlot(rest, "ATTITUDE, degrees", [3]string{"roll", "pitch", "yaw"}, 1, func(s bench.Sample) geom.XYZ { return s.Attitude })
}

// drawPlot draws three values over the run, on a scale of at least ±least, and their latest figures.
func (c *Cockpit) drawPlot(area render.Rect, title string, names [3]string, least float64, read func(bench.Sample) geom.XYZ) {
	history, colours := c.bench.History, render.AxisColours()
	last := history[len(history)-1]
	c.Say(area.CutTop(20), title, render.Small, render.Left, widget.Dim)
	figures := area.CutBottom(3*widget.LineHeight+space).Inset(0, space/2)
	for i, value := range read(last) {
		row := figures.CutTop(widget.LineHeight)
		c.Label(row, names[i], render.Body, render.Left, colours[i])
		c.Say(row, text.Fixed(value, 4), render.Body, render.Right, widget.Ink)
	}

	low, high := -least, least
	for _, s := range history {
		v := read(s)
		low, high = min(low, v[0], v[1], v[2]), max(high, v[0], v[1], v[2])
	}
	c.Rounded(area, 4, widget.Well)
	plot, seconds := area.Inset(5, 6), max(c.bench.Setup().Length, last.Time)
	top, bottom := fmt.Sprintf("%.3g", high), fmt.Sprintf("%.3g", low)
	scale := plot.CutLeft(max(c.Width(top+" ", render.Small), c.Width(bottom+" ", render.Small), 34))
	c.Label(scale.CutTop(8), top, render.Small, render.Left, widget.Faint)
	c.Label(scale.CutBottom(8), bottom, render.Small, render.Left, widget.Faint)
	at := func(s bench.Sample, i int) render.Point {
		return render.Point{X: plot.X + plot.W*s.Time/seconds, Y: plot.Y + plot.H*(high-read(s)[i])/(high-low)}
	}
	c.Line(at(bench.Sample{}, 0), at(bench.Sample{Time: seconds}, 0), 1, widget.Edge)
	stride := 1 + len(history)/int(plot.W)
	for i, colour := range colours {
		for j := 0; j < len(history)-1; j += stride {
			c.Line(at(history[j], i), at(history[min(j+stride, len(history)-1)], i), 1.5, colour)
		}
	}
}
