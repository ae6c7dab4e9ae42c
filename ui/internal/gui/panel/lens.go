package panel

import (
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// focalLength returns the millimetres of a lens with a horizontal field of view in degrees.
func focalLength(fov float64) float64 { return geom.FocalLength(geom.Radians(fov), geom.FullFrame) }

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
		typed := geom.Degrees(geom.FieldOfView(length, geom.FullFrame))
		*fov = geom.Clamp(geom.Round(typed, 3), span.Min, span.Max)
	}
	f.Aside(row, "on a 36 mm wide sensor")
}
