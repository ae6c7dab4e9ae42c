package widget

import (
	"math"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Slider drags a value over a range, in round steps. A range that spans decades is logarithmic.
func (u *UI) Slider(area render.Rect, name string, value *float64, span setting.Range) bool {
	return u.slider(area, name, name, value, span)
}

func (u *UI) slider(area render.Rect, name, label string, value *float64, span setting.Range) bool {
	c := u.addControl(area, name, setting.Format(*value))
	track := area.Inset(6, area.H/2-2)
	before := *value
	if c.held {
		*value = valueAt(u.shareAcross(track), span)
	}
	changed := *value != before
	if changed {
		u.noteUse(c.id, Use{Name: label, Dragging: u.in.Down})
	}

	u.Rounded(track, 2, Edge)
	track.W *= geom.Clamp(shareOf(*value, span), 0, 1)
	u.Rounded(track, 2, Accent.Fade(0.75))
	radius := 5.0
	if c.hovered || c.held {
		radius++
	}
	u.Disc(render.Point{X: track.X + track.W, Y: track.Centre().Y}, radius, Ink)
	return changed
}

func logarithmic(span setting.Range) bool { return span.Min > 0 && span.Max >= 30*span.Min }

func shareOf(value float64, span setting.Range) float64 {
	if span.Max <= span.Min {
		return 0
	}
	if logarithmic(span) {
		return math.Log(value/span.Min) / math.Log(span.Max/span.Min)
	}
	return (value - span.Min) / (span.Max - span.Min)
}

func valueAt(share float64, span setting.Range) float64 {
	if span.Max <= span.Min {
		return span.Min
	}
	value := geom.Lerp(span.Min, span.Max, share)
	size := (span.Max - span.Min) / 3 // a step is in the second digit of this
	if logarithmic(span) {
		value = span.Min * math.Pow(span.Max/span.Min, share)
		size = value
	}
	decimals := 1 - int(math.Floor(math.Log10(size)))
	return geom.Clamp(geom.Round(value, decimals), span.Min, span.Max)
}

// Meter draws a bar that is filled between two shares of its width.
func (u *UI) Meter(area render.Rect, from, to float64, colour render.Colour) {
	from = geom.Clamp(from, 0, 1)
	to = geom.Clamp(to, 0, 1)
	filled := area
	filled.X += min(from, to) * area.W
	filled.W = max(1, math.Abs(to-from)*area.W)
	u.Fill(area, Edge)
	u.Fill(filled, colour)
}
