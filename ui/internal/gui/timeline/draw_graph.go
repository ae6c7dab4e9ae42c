package timeline

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/ui/internal/format/audio"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// wave is the music's peaks in sight. It is kept, since reading an hour of them takes long.
type wave struct {
	of    waveSource
	peaks []float64
}

type waveSource struct {
	music      *audio.Track
	from, step float64 // s
	columns    int
}

func (w *wave) read(source waveSource) []float64 {
	if source != w.of {
		w.of = source
		w.peaks = w.peaks[:0]
		for i := range source.columns {
			from := source.from + float64(i)*source.step
			w.peaks = append(w.peaks, source.music.Peak(from, from+source.step))
		}
	}
	return w.peaks
}

func (f *frame) drawWave() {
	const width = 2 // pixels of a column
	music := f.actions.Transport.Music
	if music == nil {
		f.wave = wave{}
		return
	}
	from, to := f.inSight()
	step := width * f.pixel()
	columns := int(math.Ceil((min(to, music.Length()) - from) / step))
	left := f.x(from)
	for i, peak := range f.wave.read(waveSource{music, from, step, columns}) {
		height := max(1, (f.graph.H-2)*peak)
		column := render.Rect{X: left + float64(i)*width, Y: f.graph.Centre().Y - height/2, W: width, H: height}
		f.Fill(column, widget.Faint.Fade(0.55))
	}
}

// drawSpeed draws the camera's speed over the wave, up to the greatest that is in sight.
func (f *frame) drawSpeed() {
	const width = 3 // pixels between samples
	camera := f.actions.Transport.Camera()
	from, to := f.inSight()
	to = min(to, f.sequence().End())
	if camera == nil || to <= from {
		return
	}
	count := int(math.Ceil((to - from) / (width * f.pixel())))
	timeOf := func(i int) float64 { return min(to, from+float64(i)*width*f.pixel()) }
	f.speeds = f.speeds[:0]
	for i := range count + 1 {
		_, velocity := camera.PositionAt(timeOf(i))
		f.speeds = append(f.speeds, r3.Norm(velocity))
	}
	fastest := slices.Max(f.speeds)
	area := f.graph.Inset(0, 2)
	point := func(i int) render.Point {
		const leastScale = 0.5 // m/s
		return render.Point{X: f.x(timeOf(i)), Y: area.Y + area.H*(1-f.speeds[i]/max(fastest, leastScale))}
	}
	for i := range count {
		f.Line(point(i), point(i+1), 1.3, widget.Good)
	}
	label := "up to " + text.Fixed(fastest, 1) + " m/s"
	corner := area.Top(13)
	corner = corner.CutRight(f.Width(label, render.Small) + 8)
	f.Fill(corner, widget.Well.Fade(0.75))
	f.Say(corner, label, render.Small, render.Centre, widget.Good)
}

// drawFlaws draws the red lane.
func (f *frame) drawFlaws() {
	drawn := math.Inf(-1) // the right end of the marks so far; thousands may overlap
	for _, flaw := range f.actions.Transport.Flaws {
		mark := f.span(f.flaws, flaw.From, flaw.To).Inset(-1.5, 0).Intersect(f.flaws)
		if mark.W > 0 && mark.X+mark.W > drawn+0.5 {
			drawn = mark.X + mark.W
			f.Fill(mark, widget.Bad)
		}
	}
}

// flawAt returns what is wrong at a time or within some seconds of it, or nothing.
func (f *frame) flawAt(seconds, within float64) string {
	var texts []string
	for _, flaw := range f.actions.Transport.Flaws {
		if flaw.From-within <= seconds && seconds <= flaw.To+within && !slices.Contains(texts, flaw.Text) {
			texts = append(texts, flaw.Text)
		}
	}
	return strings.Join(texts, " ")
}
