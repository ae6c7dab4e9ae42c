package panel

import (
	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Flight sets the mode, its feel and the vehicle.
type Flight struct{}

// Title names the panel.
func (*Flight) Title() string { return "Flight" }

var modeNotes = map[sim.Mode]string{
	sim.ModeStage:   "The sticks set speed. Let go, and it holds its place.",
	sim.ModeCinema:  "The sticks set speed, slowly and smoothly, for camera moves.",
	sim.ModeAngle:   "The right stick sets the tilt. You hold the height.",
	sim.ModeHorizon: "Levels itself near the centre, and flips at full stick.",
	sim.ModeAcro:    "The sticks set rates of turn. Nothing levels it but Stop.",
}

func (*Flight) describe(f *widget.Form, c *Context) {
	settings := &c.draft.Flight
	describeVehicleChoice(f, c)
	f.Heading("Mode")
	if mode := settings.Mode; widget.Choice(f, "", &mode, sim.Modes()) {
		c.name("Mode: " + string(mode))
		c.draft.UseMode(mode)
	}
	switch {
	case !settings.Mode.Sticks():
		f.Note("The setpoint under Lab flies it. Moving a stick takes over, and going home gives it back.")
	case !c.draft.VehicleType().Hovers:
		f.Note("In stage and cinema it helps you, and keeps clear of the walls. " +
			"In the others the sticks go straight to its controls.")
	case settings.Mode.Manual():
		f.Note("%s", modeNotes[settings.Mode])
		describeRates(f, &settings.Rates)
	case settings.Mode == sim.ModeCinema:
		f.Note("%s", modeNotes[settings.Mode])
		describeFeel(f, c, &settings.Cinema)
	default:
		f.Note("%s", modeNotes[settings.Mode])
		describeFeel(f, c, &settings.Stage)
	}
}

func describeFeel(f *widget.Form, c *Context, feel *sim.Feel) {
	f.Heading("Feel")
	f.Range("Speed", &feel.Speed, limits.Speed)
	f.Range("Climb", &feel.Climb, limits.Speed)
	f.Range("Turn", &feel.Turn, limits.Turn)
	f.Range("Response", &feel.Response, limits.Response)
	f.Range("Camera lean", &feel.Lean, limits.Lean)
	if gear := c.Flight.Gear(); widget.Choice(f, "Gear", &gear, flight.Gears) {
		f.Refuse(c.Flight.SetGear(gear))
	}
	f.Note("The gear multiplies speed and climb. Stick expo is under Controller.")
}

func describeRates(f *widget.Form, rates *sim.Rates) {
	f.Heading("Rates")
	widget.Choice(f, "Curve", &rates.Curve, sim.Curves())
	if rates.Curve == sim.CurveActual {
		f.Range("Centre", &rates.Centre, limits.Rate)
		f.Range("Full stick", &rates.Full, limits.Rate)
	} else {
		f.Range("RC rate", &rates.RCRate, limits.RCRate)
		f.Range("Super rate", &rates.Super, limits.Super)
	}
	f.Range("Expo", &rates.Expo, limits.Expo)

	const steps = 40
	well := f.Row(72)
	f.Rounded(well, 4, widget.Well)
	plot := well.Inset(8, 8)
	full := rates.At(1)
	at := func(stick float64) render.Point {
		return render.Point{X: plot.X + stick*plot.W, Y: plot.Y + plot.H*(1-rates.At(stick)/full)}
	}
	for i := range steps {
		f.Line(at(float64(i)/steps), at(float64(i+1)/steps), 1.5, widget.Accent)
	}
	f.Say(plot.CutTop(12), text.Fixed(geom.Degrees(full), 0)+"°/s at full stick", render.Small, render.Left, widget.Dim)
}
