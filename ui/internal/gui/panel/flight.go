package panel

import (
	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Flight sets the mode, its feel and the vehicle.
type Flight struct{}

// Title names the panel.
func (Flight) Title() string { return "Flight" }

var modeNotes = map[sim.Mode]string{
	sim.ModeStage:   "The sticks set speed. Let go, and it holds its place.",
	sim.ModeCinema:  "The sticks set speed, slowly and smoothly, for camera moves.",
	sim.ModeAngle:   "The right stick sets the tilt. You hold the height.",
	sim.ModeHorizon: "Levels itself near the centre, and flips at full stick.",
	sim.ModeAcro:    "The sticks set rates of turn. Nothing levels it but Stop.",
}

func (Flight) describe(f *widget.Form, c *Context) {
	flight := &c.draft.Flight
	f.Heading("Mode")
	if mode := flight.Mode; widget.Choice(f, "", &mode, sim.Modes()) {
		c.draft.UseMode(mode)
	}
	if name := baseName(c.draft.Vehicle.Name); widget.Select(f, "Vehicle", &name, vehicleNames()) {
		chooseVehicle(f, c, string(name))
	}
	switch {
	case !flight.Mode.Sticks():
		f.Note("The setpoint below flies it. Moving a stick takes over, and going home gives it back.")
	case !sim.DescribeVehicle(c.draft.Vehicle.Name).Hovers:
		f.Note("In stage and cinema it helps you, and keeps clear of the walls. In the others the sticks go straight to its controls.")
	case flight.Mode.Manual():
		f.Note("%s", modeNotes[flight.Mode])
		describeRates(f, &flight.Rates)
	default:
		f.Note("%s", modeNotes[flight.Mode])
		describeFeel(f, map[sim.Mode]*sim.Feel{sim.ModeStage: &flight.Stage, sim.ModeCinema: &flight.Cinema}[flight.Mode], &flight.Gear)
	}
	describeVehicle(f, c)
}

func describeFeel(f *widget.Form, feel *sim.Feel, gear *float64) {
	f.Heading("Feel")
	f.Range("Speed", &feel.Speed, limits.Speed)
	f.Range("Climb", &feel.Climb, limits.Speed)
	f.Range("Turn", &feel.Turn, limits.Turn)
	f.Range("Response", &feel.Response, limits.Response)
	f.Range("Camera lean", &feel.Lean, limits.Lean)
	widget.Choice(f, "Gear", gear, session.Gears)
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
	plot, full := well.Inset(8, 8), rates.At(1)
	at := func(stick float64) render.Point {
		return render.Point{X: plot.X + stick*plot.W, Y: plot.Y + plot.H*(1-rates.At(stick)/full)}
	}
	for i := range steps {
		f.Line(at(float64(i)/steps), at(float64(i+1)/steps), 1.5, widget.Accent)
	}
	f.Say(plot.CutTop(12), text.Fixed(geom.Degrees(full), 0)+"°/s at full stick", render.Small, render.Left, widget.Dim)
}
