package panel

import (
	"math"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// filmback is the width, in millimetres, of the sensor for which focal lengths are given: that of full frame.
const filmback = 36

// focalLength returns the millimetres of a lens with a horizontal field of view in degrees.
func focalLength(fov float64) float64 { return filmback / 2 / math.Tan(geom.Radians(fov)/2) }

// fieldOfView is the inverse of focalLength.
func fieldOfView(millimetres float64) float64 {
	return geom.Degrees(2 * math.Atan(filmback/2/millimetres))
}

// LensText returns a horizontal field of view in degrees, and its focal length.
func LensText(fov float64) string {
	return text.Fixed(fov, 0) + "° / " + text.Fixed(focalLength(fov), 0) + " mm"
}

// describeLens adds the rows for a field of view, in degrees and in millimetres.
func describeLens(f *widget.Form, fov *float64, span setting.Range) {
	f.Range("Field of view", fov, span)
	describeFocalLength(f, fov, span)
}

func describeFocalLength(f *widget.Form, fov *float64, span setting.Range) {
	shown := func(fov float64) float64 { return geom.Round(focalLength(fov), 1) }
	lengths := setting.Range{Min: shown(span.Max), Max: shown(span.Min), Unit: "mm"}
	length := shown(*fov)
	row := f.Labelled("Focal length")
	if widget.NumberField(f.UI, row.CutRight(widget.ValueWidth), "Focal length", &length, lengths) {
		*fov = geom.Clamp(geom.Round(fieldOfView(length), 3), span.Min, span.Max)
	}
	f.Aside(row, "on a 36 mm wide sensor")
}
