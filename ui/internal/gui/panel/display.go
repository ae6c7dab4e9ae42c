package panel

import "slices"

// Display is how the window shows the flight.
type Display struct {
	View                     View
	Inset, Strip, Fullscreen bool
	Image                    Image  // that the inset shows
	Camera                   string // the name of the sensor that takes it; empty for the drone's own camera
	Lidar                    bool
}

// View is a point of view on the stage.
type View string

// The views.
const (
	ViewOrbit    View = "orbit"
	ViewChase    View = "chase"
	ViewAudience View = "audience"
	ViewCamera   View = "camera"
	ViewTop      View = "top"
	ViewFront    View = "front"
	ViewSide     View = "side"
)

// FlatViews have no perspective. They are for placing keys.
var FlatViews = []View{ViewTop, ViewFront, ViewSide}

// Flat reports whether it is one of those.
func (v View) Flat() bool { return slices.Contains(FlatViews, v) }

// Views lists those on offer, in the order of the key that steps through them.
func Views(sequenceLoaded bool) []View {
	views := []View{ViewOrbit, ViewChase, ViewAudience, ViewCamera}
	if sequenceLoaded {
		return append(views, FlatViews...)
	}
	return views
}

// Image is a kind of picture.
type Image string

// The kinds. Only the wireframe needs no sensor.
const (
	Wireframe    Image = "wireframe"
	Colour       Image = "colour"
	Depth        Image = "depth"
	Range        Image = "range"
	Normals      Image = "normals"
	Segmentation Image = "segmentation"
)

// LayerPrefix goes before the name of a layer, to make it an [Image].
const LayerPrefix = "layer "
