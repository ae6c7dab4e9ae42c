package vehicle

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// Mode is a meaning of a setpoint. It either drives the parts' inputs, or enters the cascade.
type Mode struct {
	Name     string
	Number   int
	Setpoint []part.Input

	terms []Term // nil if the setpoint is the inputs themselves
	entry *entry // nil if there is no feedback
}

// entry is a level of the cascade. The setpoint is in PyFlyt's order: X, Y, yaw, Z.
type entry struct {
	name   string
	level  control.Level
	rise   control.Rise
	facing bool
}

// entries are modes 0 to 7 of whatever hovers on motors.
var entries = []entry{
	{"rates", control.Rates, control.Thrust, false},
	{"attitude-climb", control.Angles, control.Climb, true},
	{"rates-height", control.Rates, control.Height, false},
	{"attitude-height", control.Angles, control.Height, true},
	{"body-velocity-height", control.BodyVelocity, control.Height, false},
	{"body-velocity", control.BodyVelocity, control.Climb, false},
	{"velocity", control.Velocity, control.Climb, false},
	{"position", control.Position, control.Height, true},
}

func (e *entry) setpoint() []part.Input {
	within := func(name string, most float64) part.Input { return part.Input{Name: name, Min: -most, Max: most} }
	const rate, tilt, speed, place = 35, math.Pi, 100, 1e6
	inputs := map[control.Level][]part.Input{
		control.Rates:        {within("roll rate", rate), within("pitch rate", rate)},
		control.Angles:       {within("roll", tilt), within("pitch", tilt)},
		control.BodyVelocity: {within("forward speed", speed), within("left speed", speed)},
		control.Velocity:     {within("vx", speed), within("vy", speed)},
		control.Position:     {within("x", place), within("y", place)},
	}[e.level]
	yaw := within("yaw rate", rate)
	if e.facing {
		yaw = within("yaw", 100)
	}
	z := map[control.Rise]part.Input{
		control.Thrust: {Name: "duty", Max: 1}, control.Climb: within("climb rate", speed), control.Height: within("z", place),
	}[e.rise]
	return append(inputs, yaw, z)
}

// listModes gives mixes their numbers first, so the rocket's mode 0 is its own.
func (d *Design) listModes() error {
	d.Modes = []*Mode{{Name: "direct", Number: -1, Setpoint: d.inputs}}
	if err := setting.Each("modes", d.Mixes, maxItems, d.addMix); err != nil || d.Autopilot != Hovers {
		return err
	}
	for i := range entries {
		if e := &entries[i]; d.Mode(strconv.Itoa(i)) == nil && d.Mode(e.name) == nil {
			d.Modes = append(d.Modes, &Mode{Name: e.name, Number: i, Setpoint: e.setpoint(), entry: e})
		}
	}
	return nil
}

func (d *Design) addMix(mix Mix) error {
	m := &Mode{Name: strings.ToLower(mix.Name), Number: mix.Number, terms: mix.Setpoint}
	if m.Name == "" || len(mix.Setpoint) == 0 || d.Mode(m.Name) != nil || d.Mode(strconv.Itoa(m.Number)) != nil {
		return setting.Errorf("name", "a mode needs a setpoint, and a name and a number of its own")
	}
	d.Modes = append(d.Modes, m)
	return cmp.Or(setting.CheckName("name", m.Name), setting.Each("setpoint", mix.Setpoint, maxItems, func(t Term) error {
		if len(t.Drives) != len(d.inputs) {
			return setting.Errorf("drives", "needs a value for each of %s", Names(d.inputs))
		}
		input := part.Input{Name: t.Name, Max: 1}
		for i, gain := range t.Drives {
			if gain < 0 || gain > 0 && d.inputs[i].Min < 0 {
				input.Min = -1
			}
		}
		m.Setpoint = append(m.Setpoint, input)
		return setting.Range{Min: -100, Max: 100}.Check("drives", t.Drives...)
	}))
}

// Mode returns the mode with a name or a number, or nil.
func (d *Design) Mode(name string) *Mode {
	var digits [20]byte // a reset asks, and must not allocate
	for _, m := range d.Modes {
		if m.Name == name || string(strconv.AppendInt(digits[:0], int64(m.Number), 10)) == name {
			return m
		}
	}
	return nil
}

// Names lists some inputs for a message.
func Names(inputs []part.Input) string {
	names := make([]string, len(inputs))
	for i, input := range inputs {
		names[i] = input.Name
	}
	return strings.Join(names, ", ")
}

// CheckSetpoint says what is wrong with the values for some inputs.
func CheckSetpoint(inputs []part.Input, values []float64) error {
	if len(values) != len(inputs) {
		return fmt.Errorf("needs %d values (%s), and has %d", len(inputs), Names(inputs), len(values))
	}
	for i, input := range inputs {
		if span := (setting.Range{Min: input.Min, Max: input.Max}); !span.Contains(values[i]) {
			return fmt.Errorf("%s is %s; use %s", input.Name, setting.Format(values[i]), span)
		}
	}
	return nil
}

// Places reports whether the first two values of the setpoint are a place in the world.
func (m *Mode) Places() bool { return m.entry != nil && m.entry.level == control.Position }

// Rest writes the setpoint that keeps the vehicle as it is, or zeros where there is no feedback.
func (v *Vehicle) Rest(m *Mode, setpoint []float64) {
	clear(setpoint)
	e := m.entry
	if e == nil {
		return
	}
	if e.level == control.Position {
		setpoint[0] = v.Position.X
		setpoint[1] = v.Position.Y
	}
	if e.facing {
		setpoint[2] = v.Heading
	}
	switch e.rise {
	case control.Height:
		setpoint[3] = v.Position.Z
	case control.Thrust:
		setpoint[3] = v.Design.hoverDuty
	case control.Climb:
	}
}

// Obey makes a setpoint fly the vehicle in place of the sticks, until [Vehicle.Dismiss]. Values that are out of
// range are clamped.
func (v *Vehicle) Obey(m *Mode, setpoint []float64) {
	value := func(i int) float64 { return geom.Clamp(setpoint[i], m.Setpoint[i].Min, m.Setpoint[i].Max) }
	if e := m.entry; e != nil {
		goal := control.Goal{Level: e.level, Rise: e.rise, Facing: e.facing, X: value(0), Y: value(1), Yaw: value(2), Z: value(3)}
		if e.rise == control.Thrust {
			goal.Z *= goal.Z
		}
		v.Pursue(goal)
		return
	}
	v.order, v.asked = openLoop, v.asked[:0]
	for i, input := range v.Design.inputs {
		sum := 0.0
		for j, term := range m.terms {
			sum += term.Drives[i] * value(j)
		}
		if m.terms == nil {
			sum = value(i)
		}
		v.asked = append(v.asked, geom.Clamp(sum, input.Min, input.Max))
	}
}

// Pursue is [Vehicle.Obey] for a goal. The vehicle must hover.
func (v *Vehicle) Pursue(goal control.Goal) {
	v.order = closedLoop
	v.goal = goal
}

// Dismiss gives the vehicle back to the sticks.
func (v *Vehicle) Dismiss() {
	if v.order == openLoop {
		v.Pilot.Settle(v.Heading)
	}
	v.order = bySticks
}

// Ordered reports whether a setpoint flies the vehicle.
func (v *Vehicle) Ordered() bool { return v.order != bySticks }

// OpenLoop reports whether that setpoint drives the parts with no feedback.
func (v *Vehicle) OpenLoop() bool { return v.order == openLoop }
