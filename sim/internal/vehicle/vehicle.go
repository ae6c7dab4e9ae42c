package vehicle

import (
	"math/rand/v2"
	"slices"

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
	Around *part.Surroundings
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

// Vehicle is one design in motion. What every step reads comes first, so that a fleet wastes no cache.
type Vehicle struct {
	control.Sense
	twist    r3.Vec  // N·m of the parts during the present step, however it moves
	Heading  float64 // rad: the autopilot's, but even from step to step
	turn     float64 // rad in each step
	Armed    bool
	order    order
	mass     *body.Mass // the design's, unless there is fuel or a variation
	commands []float64
	parts    []part.Part
	reactive []part.Reactive
	Pilot    control.Autopilot
	Build

	Hover    *control.Hover // the pilot, or nil if it does not hover
	Boosters []*hardware.Booster
	Motors   []*hardware.Motor
	goal     control.Goal
	asked    []float64 // by an open loop
	lumps    []body.Lump
	nominal  *body.Mass // the mass that the autopilot knows
	varied   *variation // nil while it is as designed
	seed     [2]uint64
	noise    *rand.PCG // nil for none
}

// New returns a vehicle whose actuators are at 0.
func (b Build) New() *Vehicle {
	d := b.Design
	v := &Vehicle{Build: b, Armed: true, mass: &d.dry, commands: make([]float64, len(d.inputs)), parts: make([]part.Part, len(d.Parts))}
	setup := part.Setup{Step: b.Step, Kg: d.dry.Kg, Inertia: d.lightest}
	v.seed = b.Seed
	if b.Noise {
		setup.Noise = v.newNoise()
	}
	for i, spec := range d.Parts {
		v.parts[i] = spec.New(setup)
		switch p := v.parts[i].(type) {
		case *hardware.Motor:
			v.Motors = append(slices.Grow(v.Motors, len(d.thrusters)-len(v.Motors)), p)
		case *hardware.Booster:
			v.Boosters, v.mass = append(v.Boosters, p), new(body.Mass)
		case part.Reactive:
			v.reactive = append(v.reactive, p)
		}
	}
	v.nominal = v.mass
	v.weigh()
	v.Pilot = d.pilot(control.Plant{Mass: v.mass, Commands: v.commands, Interval: b.Step * float64(b.Stride)})
	v.Hover, _ = v.Pilot.(*control.Hover)
	return v
}

// Mass returns the present mass.
func (v *Vehicle) Mass() *body.Mass { return v.mass }

// Refuel fills every tank to a share.
func (v *Vehicle) Refuel(share float64) {
	for _, b := range v.Boosters {
		b.Fuel = share
	}
	v.weigh()
}

func (v *Vehicle) weigh() {
	if v.Boosters != nil {
		v.lumps = append(v.lumps[:0], v.Design.Masses...)
		for _, b := range v.Boosters {
			v.lumps = append(v.lumps, b.Lump())
		}
		*v.nominal = body.MassOf(v.lumps...)
	}
	if by := v.varied; by != nil {
		by.mass = v.nominal.Scaled(by.Mass, by.Inertia)
	}
}

// Settle puts the vehicle in a state, armed and with the sticks, and makes the autopilot forget the past.
func (v *Vehicle) Settle(s body.State, heading float64) {
	v.Sense = control.Sense{State: s}
	v.Heading = heading
	v.turn = 0
	v.Armed = true
	v.order = bySticks
	v.Pilot.Settle(heading)
	if v.Hover != nil {
		v.Thrust.Z = v.nominal.Kg * geom.Gravity
	}
}

// Trim puts the actuators at their commands at once.
func (v *Vehicle) Trim() {
	if v.order == openLoop {
		copy(v.commands, v.asked)
	}
	for i, wires := range v.Design.wiring {
		if t, ok := v.parts[i].(hardware.Trimmer); ok {
			t.Trim(v.commands[wires.first:wires.end])
		}
	}
}

// Righting reports whether the autopilot is turning the vehicle back over for a pilot.
func (v *Vehicle) Righting() bool {
	return v.Hover != nil && v.Armed && v.order == bySticks && v.Hover.Assisting() && v.Attitude.Up().Z < 0.4
}

// Due reports whether a control interval begins at a step of the world.
func (v *Vehicle) Due(step int64) bool { return step%int64(v.Stride) == 0 }

// Control runs the autopilot. Call it whenever that is due.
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

// Actuate moves the parts through one step.
func (v *Vehicle) Actuate() {
	if v.Held {
		return
	}
	var force, torque r3.Vec
	for i, wires := range v.Design.wiring {
		f, t := v.parts[i].Advance(v.commands[wires.first:wires.end])
		force, torque = r3.Add(force, f), r3.Add(torque, t)
	}
	v.Thrust, v.twist = force, torque
	if v.Design.Tanked {
		v.weigh()
	}
}

// Move then moves the body through it.
func (v *Vehicle) Move() {
	v.Heading = geom.WrapAngle(v.Heading + v.turn)
	if v.Held {
		v.Accel = body.Acceleration{}
		v.Coast(v.Step)
	} else {
		v.mass.Step(&v.State, &v.Accel, v, v.Step)
	}
}

// Load sums the loads of the parts.
func (v *Vehicle) Load(s *body.State) (force, torque r3.Vec) {
	force, torque = v.Thrust, v.twist
	for _, p := range v.reactive {
		f, t := p.React(part.Flow{Motion: (*part.Motion)(s), Surroundings: v.Around})
		force, torque = r3.Add(force, f), r3.Add(torque, t)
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
