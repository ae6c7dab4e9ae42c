package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// flatDistance is how far away the eye of a flat view is, in metres. From there no perspective shows.
const flatDistance = 1e6

// Flat is a viewpoint with no perspective, as in a drawing, that a person pans and zooms.
type Flat struct {
	attitude geom.Rotation
	middle   r3.Vec
	scale    float64 // pixels for a metre
}

// NewFlat returns the viewpoint that looks along the X axis of an attitude, and just fits a box into a frame.
func NewFlat(attitude geom.Rotation, subject r3.Box, frame Rect) Flat {
	const margin, least = 12, 40 // pixels
	size := attitude.Undo(subject.Size())
	across := max(frame.W-2*margin, least) / max(math.Abs(size.Y), 1)
	up := max(frame.H-2*margin, least) / max(math.Abs(size.Z), 1)
	return Flat{attitude: attitude, middle: subject.Center(), scale: min(across, up)}
}

// Drag moves the picture with a pointer that has moved by some pixels.
func (f *Flat) Drag(right, down float64) {
	f.middle = geom.Along(f.middle, f.attitude.Apply(r3.Vec{Y: right, Z: down}), 1/f.scale)
}

// Zoom moves closer by some notches of a wheel. What is at a place of the frame stays there.
func (f *Flat) Zoom(notches float64, at Point, frame Rect) {
	const least, most = 0.01, 2000 // pixels for a metre
	if notches == 0 {
		return
	}
	centre := frame.Centre()
	f.Drag(centre.X-at.X, centre.Y-at.Y)
	f.scale = geom.Clamp(f.scale*math.Exp(0.15*notches), least, most)
	f.Drag(at.X-centre.X, at.Y-centre.Y)
}

// View fills area, and is composed for frame: the part that no panel covers.
func (f *Flat) View(area, frame Rect) View {
	return View{
		Area: area, eye: geom.Along(f.middle, f.attitude.Apply(r3.Vec{X: 1}), -flatDistance),
		attitude: f.attitude, centre: frame.Centre(), focal: f.scale * flatDistance, flat: true,
	}
}

// elevation reports whether it is a flat view from the front or the side, which sees the floor as a line.
func (v *View) elevation() bool { return v.flat && v.attitude.Up().Z > 0.5 }

// backdrop gives an elevation an upright grid.
func (p pen) backdrop(stage r3.Box) {
	if !p.elevation() {
		return
	}
	low, high := stage.Min, stage.Max
	step := gridStep(max(high.X-low.X, high.Y-low.Y, high.Z-low.Z))
	colour := gridColour.Fade(0.3)
	for z := step * math.Ceil(low.Z/step); z <= high.Z; z += step {
		p.line(r3.Vec{X: low.X, Y: low.Y, Z: z}, r3.Vec{X: high.X, Y: high.Y, Z: z}, 1, colour)
	}
	across := r3.Vec{X: 1}
	if ahead := p.attitude.Apply(r3.Vec{X: 1}); math.Abs(ahead.X) > 0.5 {
		across = r3.Vec{Y: 1}
	}
	for at := step * math.Ceil(r3.Dot(low, across)/step); at <= r3.Dot(high, across); at += step {
		foot := geom.Along(low, across, at-r3.Dot(low, across))
		p.line(foot, r3.Vec{X: foot.X, Y: foot.Y, Z: high.Z}, 1, colour)
	}
}
