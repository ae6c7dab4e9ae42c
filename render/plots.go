package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// widestPlot is the most pixels across a point or a line, so that one which passes the eye does not fill the view.
const widestPlot = 40

// DrawPlots adds what scripts have drawn to a canvas. Nothing in the scene hides it.
func DrawPlots(canvas *Canvas, view View, s *sim.Snapshot) {
	if len(s.Plots.Traced)+len(s.Plots.Given) == 0 {
		return
	}
	before := canvas.Clip(view.Area.Intersect(canvas.batch().Clip))
	p := pen{canvas, &view}
	for _, plots := range [...][]sim.Plot{s.Plots.Traced, s.Plots.Given} {
		for i := range plots {
			if s.Time < plots[i].Until {
				p.plot(&plots[i])
			}
		}
	}
	canvas.Clip(before)
}

func (p pen) plot(plot *sim.Plot) {
	colour := Colour{plot.Colour[0], plot.Colour[1], plot.Colour[2], plot.Colour[3]}
	if plot.Kind == sim.PlotLine {
		p.plotLine(plot, colour)
		return
	}
	at, visible := p.Project(plot.From)
	switch {
	case !visible:
	case plot.Kind == sim.PlotText:
		shadow := Colour{A: colour.A} // so that it can be read over lines and in daylight
		p.canvas.Text(at.Add(1, 1), plot.Text, plotFont(plot.Size), Left, shadow)
		p.canvas.Text(at, plot.Text, plotFont(plot.Size), Left, colour)
	default:
		side := geom.Clamp(plot.Size, 1, widestPlot)
		p.canvas.Fill(Rect{at.X - side/2, at.Y - side/2, side, side}, colour)
	}
}

func plotFont(scale float64) Font {
	switch {
	case scale <= 1:
		return Small
	case scale <= 2:
		return Body
	}
	return Large
}

// plotLine draws a line as wide as its middle looks, and its arrowhead large enough to be seen from any distance.
func (p pen) plotLine(plot *sim.Plot, colour Colour) {
	a, b, visible := p.clip(p.local(plot.From), p.local(plot.To))
	if !visible {
		return
	}
	from, to := p.flatten(a), p.flatten(b)
	width := geom.Clamp(plot.Size*p.pixelsPerMetre(r3.Add(a, b).X/2), 1.5, widestPlot)
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if _, tipVisible := p.Project(plot.To); plot.Head > 0 && tipVisible && length > 1 {
		head := min(max(plot.Head*p.pixelsPerMetre(b.X), 4+2*width), length/2, 3*widestPlot)
		x, y := (to.X-from.X)*head/length, (to.Y-from.Y)*head/length
		neck := to.Add(-x, -y)
		p.canvas.Polygon([]Point{to, neck.Add(-y/2, x/2), neck.Add(y/2, -x/2)}, colour)
		to = neck
	}
	p.canvas.Line(from, to, width, colour)
}
