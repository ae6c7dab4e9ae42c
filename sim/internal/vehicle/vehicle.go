// Package vehicle builds vehicles from descriptions: a rigid body, a list of parts and a controller.
package vehicle

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/part"
)

// Description is a vehicle as plain data. The controller follows from its mass and its rotors.
type Description struct {
	Name  string
	Mass  body.Mass
	Parts []part.Spec
}

// Vehicle is one built description in motion.
type Vehicle struct {
	control.Sense
	Controller *control.Multirotor
	Rotors     []*part.Rotor // the parts that the controller drives

	mass  body.Mass
	parts []part.Part
	dt    float64 // s
	wind  r3.Vec  // m/s during the present step
}

// Build returns a vehicle that is stepped every dt seconds.
func (d Description) Build(dt float64) (*Vehicle, error) {
	v := &Vehicle{mass: d.Mass, dt: dt}
	for _, spec := range d.Parts {
		p := spec.New(dt)
		v.parts = append(v.parts, p)
		if rotor, ok := p.(*part.Rotor); ok {
			v.Rotors = append(v.Rotors, rotor)
		}
	}
	var err error
	if v.Controller, err = control.NewMultirotor(d.Mass, v.Rotors, dt); err != nil {
		return nil, fmt.Errorf("vehicle %s: %w", d.Name, err)
	}
	return v, nil
}

// Step advances the parts and the body by one step, in a wind.
func (v *Vehicle) Step(wind r3.Vec) {
	v.wind = wind
	for _, p := range v.parts {
		p.Advance()
	}
	v.Accel = v.mass.Step(&v.State, v, v.dt)
}

// Load sums the loads of the parts.
func (v *Vehicle) Load(s body.State) (sum body.Load) {
	airspeed := s.Attitude.Undo(r3.Sub(s.Velocity, v.wind))
	for _, p := range v.parts {
		sum = sum.Add(p.Load(airspeed))
	}
	return sum
}
