package vehicle

import (
	"math/rand/v2"
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/cache"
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

// usualMotors is the number of motors that a vehicle has room for in its own block of memory.
const usualMotors = 4

// Vehicle is one design in motion. A quad is a single block of memory, ordered by how often a field is used, so that a
// fleet wastes no cache. It must not be copied.
type Vehicle struct {
	everyStep
	everyControl

	Boosters []*hardware.Booster
	parts    []part.Part
	asked    []float64 // by an open loop
	lumps    []body.Lump
	nominal  *body.Mass // the mass that the autopilot knows
	varied   *variation // nil while it is as designed
	seed     [2]uint64
	noise    *rand.PCG // nil for none
}

// everyStep is what each step of a vehicle uses.
type everyStep struct {
	control.Sense
	twist    r3.Vec  // N·m of the parts during the present step, however it moves
	Heading  float64 // rad: the autopilot's, but even from step to step
	turn     float64 // rad in each step
	Armed    bool
	order    order
	mass     *body.Mass // the design's, unless there is fuel or a variation
	commands []float64
	Motors   []hardware.Motor
	reactive []part.Reactive
	Build

	// The slices above lie in here, unless they are too long.
	room struct {
		commands [usualMotors]float64
		motors   [usualMotors]hardware.Motor
		reactive [1]part.Reactive
		drag     hardware.Drag
	}
}

// everyControl is what each update of its autopilot uses besides.
type everyControl struct {
	Pilot control.Autopilot
	Hover *control.Hover // the pilot, or nil if it does not hover
	hover control.Hover  // where that lies
	goal  control.Goal
}

// New returns a vehicle whose actuators are at 0.
func (b Build) New() *Vehicle {
	d := b.Design
	v := &Vehicle{seed: b.Seed}
	v.Build = b
	v.Armed = true
	v.mass = &d.dry
	v.commands = slices.Grow(v.room.commands[:0], len(d.inputs))[:len(d.inputs)]
	v.Motors = slices.Grow(v.room.motors[:0], len(d.thrusters))
	v.reactive = v.room.reactive[:0]
	setup := part.Setup{Step: b.Step, Kg: d.dry.Kg, Inertia: d.lightest}
	if b.Noise {
		setup.Noise = v.newNoise()
	}
	v.parts = make([]part.Part, len(d.Parts))
	for i, spec := range d.Parts {
		v.parts[i] = v.fit(spec.New(setup))
	}
	v.nominal = v.mass
	v.weigh()
	plant := control.Plant{Mass: v.mass, Commands: v.commands, Interval: b.Step * float64(b.Stride)}
	if d.frame == nil {
		v.Pilot = d.pilot(plant)
		return v
	}
	v.hover.Init(d.frame, plant)
	v.Hover = &v.hover
	v.Pilot = v.Hover
	return v
}

// fit lists a new part by its kind. It returns the part, which it may have moved into the vehicle's own memory.
func (v *Vehicle) fit(p part.Part) part.Part {
	if drag, ok := p.(*hardware.Drag); ok && len(v.reactive) == 0 {
		v.room.drag = *drag
		p = &v.room.drag
	}
	switch p := p.(type) {
	case *hardware.Motor:
		v.Motors = append(v.Motors, *p)
		return &v.Motors[len(v.Motors)-1]
	case *hardware.Booster:
		v.Boosters = append(v.Boosters, p)
		v.mass = new(body.Mass)
	case part.Reactive:
		v.reactive = append(v.reactive, p)
	}
	return p
}

// FetchForStep asks the processor for the memory that a step will soon need.
func (v *Vehicle) FetchForStep() { cache.FetchPart(v, 0, unsafe.Sizeof(v.everyStep)) }

// FetchForPose does so for its state and its heading.
func (v *Vehicle) FetchForPose() { cache.FetchPart(v, 0, unsafe.Offsetof(v.turn)) }

// FetchForControl does so for an update of the autopilot.
func (v *Vehicle) FetchForControl() {
	cache.FetchPart(v, unsafe.Offsetof(v.everyControl), unsafe.Sizeof(v.everyControl))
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
func (v *Vehicle) Due(step int64) bool {
	if v.Stride == 2 { // as it usually is; any other needs a division
		return step%2 == 0
	}
	return step%int64(v.Stride) == 0
}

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
	if v.Design.multirotor {
		v.Thrust, v.twist = hardware.AdvanceFixed(v.Motors, v.commands)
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
	if v.Around.Force != nil {
		push := s.Attitude.Undo(*v.Around.Force)
		force, torque = r3.Add(force, push), r3.Add(torque, r3.Cross(v.mass.Centre, push))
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
