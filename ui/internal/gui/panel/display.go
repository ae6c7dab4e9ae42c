package panel

import (
	"slices"

	"drone-sim/sim"
)

// Display is how the window shows the flight.
type Display struct {
	View                     View
	Inset, Strip, Fullscreen bool
	Image                    Image  // that the inset shows
	Camera                   string // the name of the sensor that takes it; empty for the drone's own camera
	Lidar                    bool
	SolidStage, SolidCamera  bool // those views show the lit picture, and not the wireframe
	Guides                   Guides
}

// FirstDisplay returns that of a window that has just opened.
func FirstDisplay() Display {
	return Display{View: ViewOrbit, Image: Colour, SolidCamera: true, Guides: Guides{Frame: Frames[0]}}
}

// Solid returns the switch that makes the chosen view solid, or nil if that is always a wireframe.
func (d *Display) Solid() *bool {
	switch {
	case d.View == ViewCamera:
		return &d.SolidCamera
	case d.View.Flat():
		return nil
	}
	return &d.SolidStage
}

// InsetIsStreamed reports whether the inset has the camera view's picture, and not a sensor's image.
func (d *Display) InsetIsStreamed() bool {
	return d.Image == Wireframe || d.Image == Colour && d.Camera == ""
}

// Guides are the aids for framing that lie over the streamed camera's picture.
type Guides struct {
	Frame        Frame
	Thirds, Safe bool
}

// Frame is a shape that is cropped from the middle of the camera's picture.
type Frame struct {
	Name   string
	Aspect float64 // its width over its height
}

func (f Frame) String() string { return f.Name }

// Frames are those on offer. The first is the whole picture.
var Frames = []Frame{{"16:9", sim.Aspect}, {"2.39:1", 2.39}, {"1:1", 1}, {"9:16", 9.0 / 16}}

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
