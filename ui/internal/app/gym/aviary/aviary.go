// Package aviary is a world of mixed vehicles that a program steps by itself, in the terms of PyFlyt's Aviary.
package aviary

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// floor is the floor's ID. The drones' follow from 1.
const floor = 0

// Aviary is some vehicles in open air above a floor.
type Aviary struct {
	World *sim.World

	drones   []drone
	cameras  cameras
	contacts map[[2]int]bool // pairs of IDs that touched during the last call of Step
	bumped   []int           // scratch
	setpoint []float64       // scratch
}

// drone is what the world does not keep of one.
type drone struct {
	modes  []Mode
	mode   int
	places []r3.Vec // of its parts, in the body frame
}

// New returns an aviary at time 0. Each vehicle is in its mode -1, with its actuators at 0.
func New(plan Plan) (*Aviary, error) {
	settings, err := plan.settings()
	if err != nil {
		return nil, err
	}
	world, err := sim.NewWorld(settings)
	if err != nil {
		return nil, err
	}
	a := &Aviary{World: world, contacts: map[[2]int]bool{}}
	for i, member := range plan.Drones {
		if err := cmp.Or(a.launch(i, member), a.cameras.add(member.Camera)); err != nil {
			return nil, fmt.Errorf("drone %d: %w", i, err)
		}
	}
	a.cameras.expose(world, 0)
	return a, nil
}

func (a *Aviary) launch(index int, m Member) error {
	d := a.World.Drone(index)
	var now sim.DroneState
	d.Snapshot(&now)
	a.drones = append(a.drones, drone{
		modes:  modesOf(a.World.Settings().DescribeVehicle(m.Vehicle)),
		mode:   direct,
		places: now.Shape.Places,
	})
	return d.SetMotion(sim.Motion{
		Position: m.Position.Vec(),
		Velocity: m.Velocity.Vec(),
		Attitude: geom.FromEuler(m.Attitude[0], m.Attitude[1], m.Attitude[2]),
	})
}

// Layouts says what each drone takes and gives.
func (a *Aviary) Layouts() []Layout {
	layouts := make([]Layout, len(a.drones))
	for i, d := range a.drones {
		layouts[i] = Layout{Modes: d.modes, Auxiliary: len(a.World.Drone(i).Auxiliary(nil)), Parts: len(d.places)}
	}
	return layouts
}

// Command gives each drone in turn its orders: 1 if it is armed, the number of its mode, and that mode's setpoint,
// which is clipped to its range. It returns the numbers that are left over.
func (a *Aviary) Command(orders []float64) (rest []float64, err error) {
	for i := range a.drones {
		if orders, err = a.command(i, orders); err != nil {
			return nil, fmt.Errorf("drone %d: %w", i, err)
		}
	}
	return orders, nil
}

func (a *Aviary) command(index int, orders []float64) (rest []float64, err error) {
	const head = 2 // numbers before the setpoint
	if len(orders) < head {
		return nil, errNoOrders
	}
	own := &a.drones[index]
	mode, err := findMode(own.modes, orders[1])
	if err != nil {
		return nil, err
	}
	if len(orders) < head+len(mode.Setpoint) {
		return nil, errNoOrders
	}
	a.setpoint = a.setpoint[:0]
	for i, input := range mode.Setpoint {
		value := orders[head+i]
		if math.IsNaN(value) {
			return nil, fmt.Errorf("%s in its setpoint is NaN", input.Name)
		}
		a.setpoint = append(a.setpoint, geom.Clamp(value, input.Min, input.Max))
	}

	d := a.World.Drone(index)
	d.Arm(orders[0] != 0)
	rest = orders[head+len(mode.Setpoint):]
	if mode.Number == own.mode {
		return rest, d.SetSetpoint(a.setpoint...)
	}
	own.mode = mode.Number
	return rest, d.SetMode(sim.Mode(strconv.Itoa(mode.Number)), a.setpoint...)
}

// Step makes some steps of the physics.
func (a *Aviary) Step(steps int) {
	clear(a.contacts)
	for range steps {
		a.World.Step()
		a.noteContacts()
		a.cameras.expose(a.World, int(math.Round(a.World.Time()/a.World.StepTime())))
	}
}

func (a *Aviary) noteContacts() {
	for i := range a.drones {
		d := a.World.Drone(i)
		if d.Touches(floor) {
			a.contacts[[2]int{i + 1, floor}] = true
		}
		a.bumped = d.Bumped(a.bumped[:0])
		for _, other := range a.bumped {
			a.contacts[[2]int{i + 1, other + 1}] = true
		}
	}
}

// AppendState adds, in this order:
//   - each drone's body rates, Euler angles, velocity in the body frame, and position;
//   - each drone's auxiliary state;
//   - the place in the world of each part of each drone;
//   - two IDs for each contact during the last call of [Aviary.Step].
func (a *Aviary) AppendState(state []float64) []float64 {
	for i := range a.drones {
		m := a.World.Drone(i).Motion()
		roll, pitch, yaw := m.Attitude.Euler()
		state = appendVectors(state, m.Spin, r3.Vec{X: roll, Y: pitch, Z: yaw}, m.Attitude.Undo(m.Velocity), m.Position)
	}
	for i := range a.drones {
		state = a.World.Drone(i).Auxiliary(state)
	}
	for place := range a.partPlaces {
		state = appendVectors(state, place)
	}
	for pair := range a.contacts {
		state = append(state, float64(pair[0]), float64(pair[1]))
	}
	return state
}

// partPlaces yields where each part of each drone is in the world.
func (a *Aviary) partPlaces(yield func(r3.Vec) bool) {
	for i, d := range a.drones {
		m := a.World.Drone(i).Motion()
		for _, place := range d.places {
			if !yield(r3.Add(m.Position, m.Attitude.Apply(place))) {
				return
			}
		}
	}
}

func appendVectors(numbers []float64, vectors ...r3.Vec) []float64 {
	for _, v := range vectors {
		numbers = append(numbers, v.X, v.Y, v.Z)
	}
	return numbers
}
