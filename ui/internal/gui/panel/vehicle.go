package panel

import (
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// baseName is shown without its folder.
type baseName string

func (n baseName) String() string { return filepath.Base(string(n)) }

func vehicleNames(first ...string) (names []baseName) {
	for _, name := range append(first, sim.Vehicles()...) {
		names = append(names, baseName(name))
	}
	return names
}

func describeVehicle(f *widget.Form, c *Context) {
	f.Heading(baseName(c.Show().Vehicle.Name).String())
	v, kind := &c.draft.Vehicle, sim.DescribeVehicle(c.Show().Vehicle.Name)
	f.Note("%s", kind.Notes)
	if typed := ""; f.Entry("Your own", &typed, "type its file's path, or drop it") && typed != "" {
		chooseVehicle(f, c, fullPath(typed, ".toml"))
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
	f.Note("The control rate must divide the physics rate. 0 chooses about 120 Hz.")
	f.Toggle("Motor and sensor noise", &c.draft.Physics.Noise)
}

// chooseVehicle also gives up what the new one cannot do.
func chooseVehicle(f *widget.Form, c *Context, name string) {
	f.Refuse(c.draft.UseVehicle(name))
	if !c.draft.Flight.Mode.Sticks() {
		c.draft.UseMode(sim.ModeStage)
	}
	if !sim.DescribeVehicle(c.draft.Vehicle.Name).Hovers {
		c.draft.Fleet.Formation = sim.FormationNone
	}
}

func describeSetpoint(f *widget.Form, c *Context, kind sim.VehicleType) {
	const sticks = "none: the sticks fly"
	f.Heading("Setpoint")
	mode, ordered := c.Show().SetpointMode()
	names, name := []sim.Mode{sticks}, mode.Name
	for _, m := range kind.Modes {
		names = append(names, m.Name)
	}
	if !ordered {
		name = sticks
	}
	if widget.Select(f, "Setpoint mode", &name, names) {
		if name == sticks {
			name = sim.ModeStage
		}
		c.draft.UseMode(name)
		return
	}
	values := slices.Clone(c.Show().Flight.Setpoint)
	if ordered && len(values) == 0 {
		values = c.Setpoint()
	}
	for i, input := range mode.Setpoint[:min(len(values), len(mode.Setpoint))] {
		values[i] = geom.Round(values[i], 6)
		row := f.Row(widget.RowHeight)
		if widget.NumberField(f.UI, row.CutRight(110), input.Name, &values[i], setting.Range{Min: input.Min, Max: input.Max}) {
			c.draft.Flight.Setpoint = values
		}
		f.Label(row, strings.TrimSuffix(text.Sentence(input.Name), "."), render.Body, render.Left, widget.Dim)
	}
}
