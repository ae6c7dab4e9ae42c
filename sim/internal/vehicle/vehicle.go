package vehicle

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/hardware"
	"drone-sim/sim/part"
)

// Build is how a design is simulated.
type Build struct {
	Design *Design
	Step   float64 // s
	Stride int     // steps in one control interval
	Noise  bool
	Seed   [2]uint64
}

// order is where the commands come from.
type order uint8

const (
	bySticks order = iota
	closedLoop
	openLoop
)

// Vehicle is one design in motion.
type Vehicle struct {
	control.Sense
	Heading float64 // rad: the autopilot's, but even from step to step
	turn    float64 // rad in each step
	Armed   bool
	order   order

	mass     body.Mass
	steady   part.Load // during the present step
	flow     part.Flow
	parts    []fitted
	reactive []part.Reactive
	Boosters []*hardware.Booster
	Pilot    control.Autopilot
	Hover    *control.Hover // the same, or nil if it does not hover
	Build

	goal            control.Goal
	commands, asked []float64 // asked is what an open loop wants
	Motors          []*hardware.Motor
	lumps           []body.Lump
}

// fitted is a part and its commands.
type fitted struct {
	part.Part
	commands []float64
}

// New returns a vehicle whose actuators are at 0.
func (b Build) New() *Vehicle {
	d := b.Design
	both := make([]float64, 2*len(d.inputs))
	v := &Vehicle{Build: b, Armed: true, mass: d.dry, commands: both[:len(d.inputs)], asked: both[len(d.inputs):], parts: make([]fitted, len(d.Parts))}
	setup := part.Setup{Step: b.Step, Kg: d.dry.Kg, Inertia: d.lightest}
	if b.Noise {
		setup.Noise = rand.New(rand.NewPCG(b.Seed[0], b.Seed[1]))
	}
	for i, spec := range d.Parts {
		v.parts[i] = fitted{spec.New(setup), v.commands[d.wiring[i][0]:d.wiring[i][1]]}
		switch p := v.parts[i].Part.(type) {
		case *hardware.Motor:
			v.Motors = append(v.Motors, p)
		case *hardware.Booster:
			v.Boosters = append(v.Boosters, p)
		case part.Reactive:
			v.reactive = append(v.reactive, p)
		}
	}
	v.weigh()
	v.Pilot = d.pilot(control.Plant{Mass: &v.mass, Commands: v.commands, Interval: b.Step * float64(b.Stride)})
	v.Hover, _ = v.Pilot.(*control.Hover)
	return v
}

// Mass returns the present mass.
func (v *Vehicle) Mass() *body.Mass { return &v.mass }

// Refuel fills every tank to a share.
func (v *Vehicle) Refuel(share float64) {
	for _, b := range v.Boosters {
		b.Fuel = share
	}
	v.weigh()
}

func (v *Vehicle) weigh() {
	v.lumps = append(v.lumps[:0], v.Design.Masses...)
	for _, b := range v.Boosters {
		v.lumps = append(v.lumps, b.Lump())
	}
	v.mass = body.MassOf(v.lumps...)
}

// Settle puts the vehicle in a state, armed and with the sticks, and makes the autopilot forget the past.
func (v *Vehicle) Settle(s body.State, heading float64) {
	v.Sense, v.Heading, v.turn, v.Armed, v.order = control.Sense{State: s}, heading, 0, true, bySticks
	if v.Pilot.Settle(heading); v.Hover != nil {
		v.Thrust.Z = v.mass.Kg * body.Gravity
	}
}

// Trim puts the actuators at their commands at once.
func (v *Vehicle) Trim() {
	if v.order == openLoop {
		copy(v.commands, v.asked)
	}
	for _, p := range v.parts {
		if t, ok := p.Part.(hardware.Trimmer); ok {
			t.Trim(p.commands)
		}
	}
}

// Control runs the autopilot. Call it once in each control interval.
func (v *Vehicle) Control(sticks control.Sticks, cfg *control.Config) {
	switch {
	case !v.Armed:
		clear(v.commands)
		v.Pilot.Track(&v.Sense)
	case v.order == openLoop:
		copy(v.commands, v.asked)
		v.Pilot.Track(&v.Sense)
	case v.order == closedLoop:
		v.Hover.Pursue(&v.Sense, &v.goal, cfg)
	default:
		v.Pilot.Update(&v.Sense, sticks, cfg)
	}
	v.aim()
}

// Keep is [Vehicle.Control] for a vehicle that hovers in a formation.
func (v *Vehicle) Keep(slot *control.Slot, cfg *control.Config) {
	v.Hover.Keep(&v.Sense, slot, &cfg.Bounds)
	v.aim()
}

func (v *Vehicle) aim() { v.turn = geom.WrapAngle(v.Pilot.Heading()-v.Heading) / float64(v.Stride) }

// Advance moves the parts and the body through one step.
func (v *Vehicle) Advance(around *part.Surroundings) {
	if v.Heading = geom.WrapAngle(v.Heading + v.turn); v.Held {
		v.Accel = body.Acceleration{}
		v.Coast(v.Step)
		return
	}
	var force, torque r3.Vec
	for i := range v.parts {
		load := v.parts[i].Advance(v.parts[i].commands)
		force, torque = r3.Add(force, load.Force), r3.Add(torque, load.Torque)
	}
	if v.steady.Force, v.steady.Torque, v.Thrust, v.flow.Surroundings = force, torque, force, around; v.Boosters != nil {
		v.weigh()
	}
	v.Accel = v.mass.Step(&v.State, v, v.Step)
}

// Load sums the loads of the parts.
func (v *Vehicle) Load(s *body.State) (force, torque r3.Vec) {
	f := &v.flow
	f.Position, f.Velocity, f.Attitude, f.Spin = s.Position, s.Velocity, s.Attitude, s.Spin
	force, torque = v.steady.Force, v.steady.Torque
	for _, p := range v.reactive {
		load := p.React(f)
		force, torque = r3.Add(force, load.Force), r3.Add(torque, load.Torque)
	}
	return force, torque
}

// Report appends the auxiliary state of each part in turn.
func (v *Vehicle) Report(state []float64) []float64 {
	for _, p := range v.parts {
		state = p.Report(state)
	}
	return state
}
