package panel

import (
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// baseName is shown without its folder.
type baseName string

func (n baseName) String() string { return filepath.Base(string(n)) }

func baseNames(names []string) (shown []baseName) {
	for _, name := range names {
		shown = append(shown, baseName(name))
	}
	return shown
}

func vehicleNames(s *show.Show, first ...string) []baseName {
	return baseNames(append(first, s.VehicleChoices()...))
}

func describeVehicleChoice(f *widget.Form, c *Context) {
	if name := baseName(c.draft.Vehicle.Name); widget.Select(f, "Vehicle", &name, vehicleNames(c.draft)) {
		c.draft.UseVehicle(string(name), nil)
		c.draft.SuitVehicle()
	}
}

// Vehicle sets what flies, its setpoint, and how it is simulated.
type Vehicle struct{}

// Title names the panel.
func (*Vehicle) Title() string { return "Vehicle" }

func (*Vehicle) describe(f *widget.Form, c *Context) {
	v := &c.draft.Vehicle
	kind := c.Document.Show().VehicleType()
	describeVehicleChoice(f, c)
	f.Note("%s", kind.Notes)
	if f.FileButton("Your own", fileOrPrompt(v.Name)) {
		c.choose("Choose a vehicle", assets.VehicleFile, v.Name)
	}
	fuel := 1.0
	if kind.HasFuel {
		if v.Fuel != nil {
			fuel = *v.Fuel
		}
		if f.Range("Fuel at first", &fuel, limits.Fuel) {
			v.Fuel = &fuel
		}
	}
	describeSetpoint(f, c, kind)

	f.Heading("Simulation")
	widget.Field(f, "Physics rate", &c.draft.Physics.Rate, limits.PhysicsRate)
	widget.Field(f, "Control rate", &v.ControlRate, setting.Range{Max: limits.PhysicsRate.Max, Unit: "Hz"})
	f.Note("The control rate must divide the physics rate. Leave it at 0 for a rate of about 120 Hz.")
	f.Toggle("Motor and sensor noise", &c.draft.Physics.Noise)
}

func describeSetpoint(f *widget.Form, c *Context, kind sim.VehicleType) {
	const sticks = "none: the sticks fly"
	f.Heading("Setpoint")
	mode, hasSetpoint := c.Document.Show().SetpointMode()
	names := []sim.Mode{sticks}
	name := mode.Name
	for _, m := range kind.Modes {
		names = append(names, m.Name)
	}
	if !hasSetpoint {
		name = sticks
	}
	if widget.Select(f, "Setpoint mode", &name, names) {
		if name == sticks {
			name = sim.ModeStage
		}
		c.draft.UseMode(name)
		return
	}
	values := slices.Clone(c.Document.Show().Flight.Setpoint)
	if hasSetpoint && len(values) == 0 {
		values = c.Flight.Setpoint()
	}
	for i, input := range mode.Setpoint[:min(len(values), len(mode.Setpoint))] {
		values[i] = geom.Round(values[i], 6)
		row := f.Row(widget.RowHeight)
		span := setting.Range{Min: input.Min, Max: input.Max}
		if widget.NumberField(f.UI, row.CutRight(110), input.Name, &values[i], span) {
			c.draft.Flight.Setpoint = values
		}
		f.Label(row, strings.TrimSuffix(text.Sentence(input.Name), "."), render.Body, render.Left, widget.Dim)
	}
}
