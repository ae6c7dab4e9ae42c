package vehicle

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/hardware"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// Design is a description with all that follows from it. It never changes, and its vehicles share it.
type Design struct {
	Description
	Shape
	Modes  []*Mode
	Tanked bool // it has fuel

	inputs     []part.Input
	wiring     []wires // of each part
	dry, full  body.Mass
	thrusters  []control.Thruster
	frame      *control.Frame                        // nil unless it hovers
	pilot      func(control.Plant) control.Autopilot // for one that does not
	multirotor bool                                  // its only parts are drags, and motors with no gimbal
	hoverDuty  float64
	lightest   float64 // kg·m², the least moment of inertia
}

// wires are the commands that a part gets.
type wires struct{ first, end int }

// newDesign says why a description is impossible, if it is.
func newDesign(description Description) (*Design, error) {
	if err := description.validate(); err != nil {
		return nil, err
	}
	d := &Design{Description: description, dry: body.MassOf(description.Masses...)}
	moments := d.dry.Moments()
	d.lightest = moments[0]
	if !(moments[0] > 1e-12 && moments[0] > 1e-9*moments[2]) {
		return nil, setting.Errorf("masses", "have no inertia about one axis; give an inertia, or spread them out")
	}
	lumps := slices.Clone(d.Masses)
	for i, p := range d.Parts {
		if s, ok := p.Spec.(hardware.Preparer); ok {
			s.Prepare()
		}
		first := d.wire(i+1, p.Inputs())
		switch s := p.Spec.(type) {
		case *hardware.MotorSpec:
			d.thrusters = append(d.thrusters, control.Thruster{Jet: &s.Jet, Input: first, Least: s.Thrust * s.Idle * s.Idle})
		case *hardware.BoosterSpec:
			d.thrusters = append(d.thrusters, control.Thruster{Jet: &s.Jet, Input: first, Least: s.Least, Booster: true})
			lumps, d.Tanked = append(lumps, s.Fuel), true
		}
	}
	d.full = body.MassOf(lumps...)
	d.multirotor = !slices.ContainsFunc(d.Parts, beyondMultirotor)
	d.outline()
	if err := d.fitAutopilot(); err != nil {
		return nil, setting.In("parts", err)
	}
	return d, d.listModes()
}

func beyondMultirotor(p Fitting) bool {
	switch s := p.Spec.(type) {
	case *hardware.MotorSpec:
		return s.Gimbal != nil
	case *hardware.DragSpec:
		return false
	}
	return true
}

// wire gives a part its commands, and returns the first.
func (d *Design) wire(number int, inputs []part.Input) int {
	for _, w := range d.wiring {
		if len(inputs) > 0 && inputs[0].Shared && slices.Equal(d.inputs[w.first:w.end], inputs) {
			d.wiring = append(d.wiring, w)
			return w.first
		}
	}
	first := len(d.inputs)
	for _, input := range inputs {
		if !input.Shared {
			input.Name = fmt.Sprintf("%s of part %d", input.Name, number)
		}
		d.inputs = append(d.inputs, input)
	}
	d.wiring = append(d.wiring, wires{first, len(d.inputs)})
	return first
}

func (d *Design) fitAutopilot() error {
	switch d.Autopilot {
	case Hovers:
		return d.fitHover()
	case Flies:
		planform, err := control.NewPlanform(d.flaps(), d.thrusters, d.LaunchSpeed)
		d.pilot = func(p control.Plant) control.Autopilot { return control.NewWing(planform, p) }
		return err
	case Drives:
		return d.fitCar()
	default:
		d.pilot = func(p control.Plant) control.Autopilot { return &control.Crane{Plant: p, Launch: d.LaunchSpeed} }
		return nil
	}
}

func (d *Design) fitHover() error {
	spinDrag := 0.0
	for _, p := range d.Parts {
		if drag, ok := p.Spec.(*hardware.DragSpec); ok {
			spinDrag += drag.Spin
		}
	}
	frame, err := control.NewFrame(d.thrusters, &d.full, spinDrag)
	if err == nil {
		frame.Clearance, d.hoverDuty = max(d.Clearance, 0.8*d.Reach-0.25), frame.HoverDuty()
		d.frame = frame
	}
	return err
}

// flaps tries each surface in a steady stream of air, to find what its flap does.
func (d *Design) flaps() (flaps []control.Flap) {
	const probe = 0.05 // of its range
	flow := part.Flow{
		Motion: &part.Motion{Velocity: r3.Vec{X: d.LaunchSpeed}, Attitude: geom.Identity()}, Surroundings: &part.Surroundings{},
	}
	for i, p := range d.Parts {
		s, ok := p.Spec.(*hardware.SurfaceSpec)
		if !ok || s.Range == 0 {
			continue
		}
		torque := func(command float64) r3.Vec {
			surface := s.New(part.Setup{Step: 1e6})
			surface.Advance([]float64{command})
			force, torque := surface.(part.Reactive).React(flow)
			return r3.Sub(torque, r3.Cross(d.full.Centre, force))
		}
		flaps = append(flaps, control.Flap{
			Input: d.wiring[i].first, Lag: s.Lag, Torque: r3.Scale(1/(2*probe), r3.Sub(torque(probe), torque(-probe))),
		})
	}
	return flaps
}

func (d *Design) fitCar() error {
	chassis := control.Chassis{Reach: d.Reach}
	wheels, front, back, lock, drive := 0, math.Inf(-1), math.Inf(1), 0.0, 0.0
	for i, p := range d.Parts {
		if w, ok := p.Spec.(*hardware.WheelSpec); ok {
			chassis.Input = d.wiring[i].first
			wheels = wheels + 1
			drive = drive + w.Drive
			front = max(front, w.Position[0])
			back = min(back, w.Position[0])
			lock = max(lock, math.Abs(w.Steer))
		}
	}
	if wheels < 3 || drive == 0 || !(back < d.full.Centre.X && d.full.Centre.X < front) {
		return errors.New("a car needs three or more wheels around its centre of mass, and one that drives")
	}
	chassis.Curvature = math.Tan(geom.Radians(lock)) / (front - back)
	d.pilot = func(p control.Plant) control.Autopilot {
		return &control.Car{Crane: control.Crane{Plant: p}, Chassis: chassis}
	}
	return nil
}

// checkInertia refuses what no real body has. The motor bench may have it all the same.
func (d *Design) checkInertia() error {
	if m := d.dry.Moments(); m[2] > 1.01*(m[0]+m[1]) {
		return setting.Errorf("masses",
			"no body has the moments of inertia %.3g, %.3g and %.3g: none can exceed the other two together", m[0], m[1], m[2])
	}
	return nil
}

// CheckStep says why the design cannot be simulated in steps of dt seconds, if it cannot.
func (d *Design) CheckStep(dt float64) error {
	var spring, damper float64
	for _, p := range d.Parts {
		if w, ok := p.Spec.(*hardware.WheelSpec); ok {
			spring, damper = spring+w.Spring, damper+w.Damper
		}
	}
	if least := 4 * max(math.Sqrt(spring*d.dry.PerKg), damper*d.dry.PerKg); least*dt > 1 {
		return fmt.Errorf("the wheels are so stiff that they need %.0f Hz or more", math.Ceil(least))
	}
	return nil
}

// Height returns how far above the floor of a stage its home is, given the usual height and the stage's.
func (d *Design) Height(usual, stage float64) float64 {
	if d.Autopilot == Drives {
		return d.Clearance
	}
	return min(max(cmp.Or(d.HomeHeight, usual), d.Clearance+0.3*math.Min(1, d.Clearance)), stage/2)
}
