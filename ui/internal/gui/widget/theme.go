package widget

import "drone-sim/render"

// The colours: dark, so that the window does not light up a front-of-house position.
var (
	Night  = render.RGB(0x0b0f15) // behind everything
	Panel  = render.RGB(0x141a23)
	Well   = render.RGB(0x0d1219) // fields and instruments
	Raised = render.RGB(0x222b39) // buttons
	Edge   = render.RGB(0x2a3444)
	Ink    = render.RGB(0xe6ecf5)
	Dim    = render.RGB(0x93a1b6)
	Faint  = render.RGB(0x66748a)
	Accent = render.RGB(0x3cc8f0)
	Good   = render.RGB(0x4cd98a)
	Amber  = render.RGB(0xffb020)
	Bad    = render.RGB(0xff6b6b)
)

// Sizes, in device-independent pixels.
const (
	RowHeight  = 24
	LineHeight = 16
	Gap        = 6
	corner     = 4
)
