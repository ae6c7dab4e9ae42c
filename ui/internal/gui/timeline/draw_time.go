package timeline

import (
	"drone-sim/render"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/gui/widget"
)

func (f *frame) drawRuler() {
	q := f.sequence()
	unit := f.editor.Unit
	rate := f.editor.Document.Show().Playback.FrameRate
	from, to := f.inSight()
	f.Fill(f.ruler, widget.Raised)
	apart := f.Width(unit.Format(q, rate, to), render.Small) + 16
	ticks := unit.Ticks(q, rate, apart*f.pixel())
	for seconds := range ticks.Between(max(0, from-ticks.Step), to) {
		tick := f.upright(f.ruler, seconds, 1)
		f.Fill(tick.Inset(0, 2).Add(0, 2), widget.Faint)
		label := unit.Label(q, rate, seconds)
		area := render.Rect{X: tick.Centre().X + 4, Y: tick.Y, W: f.Width(label, render.Small), H: tick.H}
		if whole := area.X >= f.ruler.X && area.X+area.W <= f.ruler.X+f.ruler.W; whole {
			f.Say(area, label, render.Small, render.Left, widget.Dim)
		}
	}
}

// drawBeats draws as many beats and bars as can be told apart.
func (f *frame) drawBeats() {
	const apart = 7 // pixels
	beat := f.sequence().Beat
	area := f.under(f.markers)
	from, to := f.inSight()
	if beats := ruler.Beats(beat); beats.Step >= apart*f.pixel() {
		for seconds := range beats.Between(from, to) {
			f.Fill(f.upright(area, seconds, 1), widget.Ink.Fade(0.06))
		}
	}
	for seconds := range ruler.Bars(beat).AtLeast(2*apart*f.pixel()).Between(from, to) {
		f.Fill(f.upright(area, seconds, 1), widget.Ink.Fade(0.14))
	}
}

func (f *frame) drawMarkers() {
	selected := f.editor.Marker()
	from, to := f.inSight()
	for i, marker := range f.sequence().Markers {
		flag := f.flag(i)
		if marker.Time > to || marker.Time < from && flag.W <= 1 {
			continue
		}
		fill := widget.Amber.Fade(0.22)
		ink := widget.Amber
		if i == selected {
			fill = widget.Amber
			ink = widget.Night
		}
		f.Fill(f.upright(f.under(f.markers), marker.Time, 1), widget.Amber.Fade(0.55))
		f.Fill(flag, fill)
		if flag.W > 16 {
			f.Say(flag.Inset(4, 0), marker.Name, render.Small, render.Left, ink)
		}
	}
}

// drawRange shows the in and out points on the ruler, and shades what does not play.
func (f *frame) drawRange() {
	t := f.actions.Transport
	from, to := f.inSight()
	shade := widget.Night.Fade(0.5)
	if t.In > from {
		f.Fill(f.span(f.under(f.markers), from, t.In), shade)
	}
	if _, end := t.Span(); t.Out < to && t.Out < end {
		f.Fill(f.span(f.under(f.markers), t.Out, to), shade)
	}
	lane := f.ruler
	f.Fill(f.span(lane.CutBottom(2), t.In, t.Out), widget.Accent.Fade(0.7))
	posts := lane.CutBottom(5)
	f.Fill(f.upright(posts, t.In, 2), widget.Accent)
	f.Fill(f.upright(posts, t.Out, 2), widget.Accent)
}

func (f *frame) drawPlayhead() {
	line := f.upright(f.all, f.actions.Transport.Time, 1)
	f.Fill(line, widget.Ink)
	top := render.Point{X: line.X + 0.5, Y: line.Y}
	f.Polygon([]render.Point{top.Add(-5, 0), top.Add(5, 0), top.Add(0, 7)}, widget.Ink)
}
