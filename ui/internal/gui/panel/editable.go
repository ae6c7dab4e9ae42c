package panel

import (
	"cmp"
	"math"

	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/fit"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// editable is the rows that turn the loaded take into a sequence.
type editable struct {
	centimetres float64 // 0 until they are chosen
	forecast    editor.Forecast
}

func (e *editable) describe(f *widget.Form, c *Context) {
	f.Heading("Keys, from faithful to smooth")
	e.centimetres = cmp.Or(e.centimetres, 100*fit.Usual)
	f.Range("Within", &e.centimetres, setting.Range{Min: 1, Max: 50, Unit: "cm"})
	e.centimetres = math.Round(e.centimetres)
	fitting := c.Editor.Fitting(e.centimetres / 100)
	forecast := cmp.Or(e.forecast.Of(fitting, &c.Jobs), "counting the keys")
	if fitting.Reel.Drones() > 1 {
		forecast = c.Flight.Drone().Name + ": " + forecast
	}
	f.Note("%s", text.Sentence(forecast))
	if f.Push("Make editable") {
		f.Refuse(c.Editor.MakeEditable(fitting))
	}
}
