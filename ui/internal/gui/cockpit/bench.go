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
func (c *Cockpit) drawBench(area render.Rect, free *render.Rect) {
	c.benchView.steer(c.beginScene(area))
	d := &c.bench.Snapshot.Drones[0]
	arm := c.bench.Setup().Quad.Arm
	toStart := geom.Limit(r3.Scale(-1, d.Position), 10*arm) // the start stays in sight while it is near
	middle := geom.Along(d.Position, toStart, 0.4)
	reach := 2.4*arm + geom.Length(toStart)/4
	c.benchView.trail.Add(d, c.bench.Snapshot.Time)
	around := r3.Vec{X: reach, Y: reach, Z: reach}
	scene := render.Scene{
		Snapshot: &c.bench.Snapshot, Stage: r3.Box{Min: r3.Vec{X: -3, Y: -3}, Max: r3.Vec{X: 3, Y: 3}},
		Open: true, Forces: true, Trail: &c.benchView.trail,
	}
	inSight := r3.Box{Min: r3.Sub(middle, around), Max: r3.Add(middle, around)}
	scene.Draw(&c.Canvas, c.benchView.orbit.View(inSight, d.Position, area, *free))
	c.drawBenchCaption(free)
}

// drawBenchCaption takes its room from the bottom of an area, where it hides no axis.
func (c *Cockpit) drawBenchCaption(free *render.Rect) {
	const width = 290
	const legend = "Straight arrows: thrust. Curved arrows: torque."
	plate := free.CutBottom(widget.RowHeight+widget.LineHeight+space).Inset(max(0, free.W-width)/2, 0)
	free.CutBottom(4)
	c.Rounded(plate, 6, widget.Panel)
	clock := fmt.Sprintf("t = %.2f s", c.bench.Snapshot.Time)
	c.Say(plate.CutTop(widget.RowHeight), clock, render.Large, render.Centre, widget.Ink)
	c.Say(plate.CutTop(widget.LineHeight), legend, render.Small, render.Centre, widget.Dim)
}

// plot is three values of the bench's run.
type plot struct {
	title string
	names [3]string
	least float64 // the scale reaches at least this far each way
	read  func(bench.Sample) geom.XYZ
}

var (
	positionPlot = plot{
		title: "POSITION, m from the start", names: [3]string{"x", "y", "z"}, least: 0.01,
		read: func(s bench.Sample) geom.XYZ { return s.Position },
	}
	attitudePlot = plot{
		title: "ATTITUDE, degrees", names: [3]string{"roll", "pitch", "yaw"}, least: 1,
		read: func(s bench.Sample) geom.XYZ { return s.Attitude },
	}
)

func (c *Cockpit) drawPlots(column render.Rect) {
	c.Card("plots", column)
	rest := column.Inset(10, 6)
	c.drawPlot(rest.CutTop(rest.H/2), positionPlot)
	c.drawPlot(rest, attitudePlot)
}

// drawPlot draws the values over the run, and their latest figures.
func (c *Cockpit) drawPlot(area render.Rect, p plot) {
	last := c.bench.History[len(c.bench.History)-1]
	c.Say(area.CutTop(20), p.title, render.Small, render.Left, widget.Dim)
	figures := area.CutBottom(3*widget.LineHeight+space).Inset(0, space/2)
	for i, value := range p.read(last) {
		row := figures.CutTop(widget.LineHeight)
		c.Label(row, p.names[i], render.Body, render.Left, render.AxisColours()[i])
		c.Say(row, text.Fixed(value, 4), render.Body, render.Right, widget.Ink)
	}
	c.Rounded(area, 4, widget.Well)
	c.drawCurves(area.Inset(5, 6), p, max(c.bench.Setup().Length, last.Time))
}

func (c *Cockpit) drawCurves(area render.Rect, p plot, seconds float64) {
	history := c.bench.History
	low := -p.least
	high := p.least
	for _, s := range history {
		v := p.read(s)
		low = min(low, v[0], v[1], v[2])
		high = max(high, v[0], v[1], v[2])
	}
	top := fmt.Sprintf("%.3g", high)
	bottom := fmt.Sprintf("%.3g", low)
	scale := area.CutLeft(max(c.Width(top+" ", render.Small), c.Width(bottom+" ", render.Small), 34))
	c.Label(scale.CutTop(8), top, render.Small, render.Left, widget.Faint)
	c.Label(scale.CutBottom(8), bottom, render.Small, render.Left, widget.Faint)

	at := func(s bench.Sample, i int) render.Point {
		return render.Point{X: area.X + area.W*s.Time/seconds, Y: area.Y + area.H*(high-p.read(s)[i])/(high-low)}
	}
	c.Line(at(bench.Sample{}, 0), at(bench.Sample{Time: seconds}, 0), 1, widget.Edge)
	stride := 1 + len(history)/int(area.W)
	for i, colour := range render.AxisColours() {
		for j := 0; j < len(history)-1; j += stride {
			c.Line(at(history[j], i), at(history[min(j+stride, len(history)-1)], i), 1.5, colour)
		}
	}
}
