package sim

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// SetpointMode is a mode in which numbers fly a vehicle, in place of the sticks. They are in SI units.
type SetpointMode struct {
	Name     Mode
	Number   string // as in PyFlyt, and as good as the name; empty for a registered controller
	Setpoint []part.Input
}

// Controller is a mode of a program's own. It turns its setpoint into that of another mode.
type Controller struct {
	Setpoint []part.Input
	Base     Mode // a vehicle that has this mode can use the controller; "direct" drives the parts
	// New returns the control law for one vehicle, which is called every interval seconds to fill base. The
	// laws of different vehicles may be called at the same time.
	New func(interval float64) func(now Motion, setpoint, base []float64)
}

var controllers = struct {
	sync.Mutex
	named map[Mode]Controller
}{named: map[Mode]Controller{}}

// RegisterController adds a mode.
func RegisterController(name Mode, c Controller) error {
	controllers.Lock()
	defer controllers.Unlock()
	_, taken := controllers.named[name]
	lowerCase := string(name) == strings.ToLower(string(name))
	if taken || name.Sticks() || c.New == nil || !lowerCase {
		return fmt.Errorf("a controller needs a function New, and a new name in lower case, which %q is not", name)
	}
	controllers.named[name] = c
	return nil
}

func setpointModes(d *vehicle.Design) (modes []SetpointMode) {
	for _, m := range d.Modes {
		modes = append(modes, SetpointMode{Mode(m.Name), fmt.Sprint(m.Number), slices.Clone(m.Setpoint)})
	}
	controllers.Lock()
	defer controllers.Unlock()
	for _, name := range slices.Sorted(maps.Keys(controllers.named)) {
		if c := controllers.named[name]; d.Mode(string(c.Base)) != nil {
			modes = append(modes, SetpointMode{name, "", slices.Clone(c.Setpoint)})
		}
	}
	return modes
}

// order is a mode and its setpoint, which is nil to keep the vehicle as it is.
type order struct {
	mode     Mode
	setpoint []float64
}

func (o order) equal(p order) bool { return o.mode == p.mode && slices.Equal(o.setpoint, p.setpoint) }

// resolve returns the design's mode that a setpoint mode is or feeds, and what it takes.
func (m Mode) resolve(d *vehicle.Design) (base *vehicle.Mode, c Controller) {
	base = d.Mode(string(m))
	if base != nil {
		return base, Controller{Setpoint: base.Setpoint}
	}
	controllers.Lock()
	defer controllers.Unlock()
	c = controllers.named[m]
	return d.Mode(string(c.Base)), c
}

func (o order) check(d *vehicle.Design) error {
	if o.mode.Sticks() {
		if len(o.setpoint) > 0 {
			return setting.Errorf("setpoint", "the sticks fly the mode %s; choose a mode that has a setpoint", o.mode)
		}
		return nil
	}
	base, c := o.mode.resolve(d)
	if base == nil {
		names := Modes()
		for _, m := range setpointModes(d) {
			names = append(names, Mode(strings.TrimSuffix(fmt.Sprintf("%s (%s)", m.Name, m.Number), " ()")))
		}
		return setting.OneOf("mode", o.mode, names)
	}
	if len(o.setpoint) == 0 {
		return nil
	}
	return setting.In("setpoint", vehicle.CheckSetpoint(c.Setpoint, o.setpoint))
}

// task is an order that is being carried out.
type task struct {
	base            *vehicle.Mode // nil while the sticks fly
	guide           Guide
	inputs          []part.Input
	law             func(now Motion, setpoint, base []float64) // nil unless it is a registered controller's
	setpoint, below []float64
}

// SetMode lets a setpoint fly the drone, or the sticks for any of [Modes]. With no values it holds its present
// place, height and heading, as far as the mode has them. Stop, Glide and moving a stick give the drone to the
// sticks; Reset and SetMotion start the mode again.
func (d *Drone) SetMode(mode Mode, setpoint ...float64) error {
	o := order{mode, slices.Clone(setpoint)}
	if err := o.check(d.craft.Design); err != nil {
		return err
	}
	d.Release()
	d.order = o
	d.begin()
	return nil
}

// SetSetpoint changes the values of the present mode. It does not allocate.
func (d *Drone) SetSetpoint(values ...float64) error {
	if d.task.base == nil || d.task.guide != nil {
		return errors.New("no setpoint flies this drone; give it a mode that has one")
	}
	if err := vehicle.CheckSetpoint(d.task.inputs, values); err != nil {
		return setting.In("setpoint", err)
	}
	copy(d.task.setpoint, values)
	if d.task.law == nil {
		d.craft.Obey(d.task.base, values)
	}
	return nil
}

// Setpoint returns the values of the present mode, or none while the sticks fly.
func (d *Drone) Setpoint() []float64 { return slices.Clone(d.task.setpoint) }

// begin starts to carry out the drone's order.
func (d *Drone) begin() {
	d.dismiss()
	if d.order.mode.Sticks() {
		return
	}
	base, c := d.order.mode.resolve(d.craft.Design)
	d.below = resized(d.below, len(base.Setpoint))
	d.craft.Rest(base, d.below)
	d.task = task{base: base, inputs: c.Setpoint, setpoint: d.below, below: d.below}
	if c.New != nil {
		d.task.setpoint = make([]float64, len(c.Setpoint))
		d.task.law = c.New(d.craft.Step * float64(d.craft.Stride))
	}
	copy(d.task.setpoint, d.order.setpoint)
	d.craft.Obey(base, d.task.below)
}

func (d *Drone) dismiss() {
	d.endTask()
	d.craft.Dismiss()
}

// shifted returns a fleet's order for a drone whose home is an offset from the first's, so that they keep apart.
func (o order) shifted(d *vehicle.Design, offset r3.Vec) order {
	if m := d.Mode(string(o.mode)); m != nil && m.Places() && len(o.setpoint) > 0 {
		o.setpoint = append([]float64{o.setpoint[0] + offset.X, o.setpoint[1] + offset.Y}, o.setpoint[2:]...)
	}
	return o
}

// SetMotors switches the autopilot off and puts the motors at speeds, in rad/s, at once. They stay there until
// Stop, Reset, Glide, SetMotion or SetMode.
func (d *Drone) SetMotors(speeds []float64) error {
	direct, motors := d.craft.Design.Mode("direct"), d.craft.Motors
	if len(speeds) != len(motors) || len(speeds) != len(direct.Setpoint) {
		return setting.Errorf("motors", "this vehicle has %d motors among its %d inputs, and %d speeds were given",
			len(motors), len(direct.Setpoint), len(speeds))
	}
	duties := make([]float64, len(speeds))
	for i, motor := range motors {
		top := motor.Spec.TopSpeed
		allowed := setting.Range{Min: top * direct.Setpoint[i].Min, Max: top, Unit: "rad/s"}
		if err := allowed.Check("motors", speeds[i]); err != nil {
			return err
		}
		duties[i] = speeds[i] / top
	}
	d.endTask()
	d.craft.Obey(direct, duties)
	d.craft.Trim()
	return nil
}

// Arm switches the actuators on or off. A disarmed vehicle falls, and is armed again by Stop, Reset and SetMotion.
func (d *Drone) Arm(on bool) {
	if on && !d.craft.Armed {
		d.craft.Pilot.Settle(d.craft.Heading)
	}
	d.craft.Armed = on
}

// Motion returns the state of the airframe's origin.
func (d *Drone) Motion() Motion { return Motion(d.craft.State) }

// Auxiliary appends the state of each part in turn: a motor's duty; a surface's flap; a booster's ignition, fuel
// and throttle; a gimbal's two angles; a wheel's steering. All are shares of their range.
func (d *Drone) Auxiliary(state []float64) []float64 { return d.craft.Report(state) }
