package aviary

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// direct is the number of the mode that every vehicle has, whose setpoint is its parts' inputs.
const direct = -1

var errNoOrders = errors.New("its orders are cut short")

// Plan is how an aviary starts.
type Plan struct {
	PhysicsRate int      `json:"physics_hz"`
	Seed        int64    `json:"seed"` // of the motors' noise
	Fuel        *float64 `json:"fuel"` // the share of each tank that is full; nil for the vehicle's own
	Drones      []Member `json:"drones"`
}

// Member is how one drone starts.
type Member struct {
	Vehicle     string   `json:"vehicle"` // a built-in name, or a TOML file
	ControlRate int      `json:"control_hz"`
	Position    geom.XYZ `json:"position"`
	Attitude    geom.XYZ `json:"attitude"` // roll, pitch and yaw, rad
	Velocity    geom.XYZ `json:"velocity"` // in the world
	Camera      *Camera  `json:"camera"`   // nil for none
}

// Layout is what one drone takes and gives.
type Layout struct {
	Modes     []Mode `json:"modes"`
	Auxiliary int    `json:"auxiliary"` // numbers in that state
	Parts     int    `json:"parts"`
}

// Mode is one meaning of a setpoint.
type Mode struct {
	Number   int     `json:"number"`
	Setpoint []Input `json:"setpoint"`
}

// Input is one number of a setpoint.
type Input struct {
	Name string  `json:"name"`
	Min  float64 `json:"-"`
	Max  float64 `json:"-"`
}

func (p Plan) settings() (sim.Settings, error) {
	s := sim.DefaultSettings()
	s.Stage.Open = true
	s.Physics = sim.Physics{Rate: p.PhysicsRate, Noise: true, Seed: p.Seed}
	s.Vehicle.Fuel = p.Fuel
	s.Designs = map[string]*sim.Design{}
	s.Fleet.Count = len(p.Drones)
	for i, m := range p.Drones {
		isFile := strings.EqualFold(filepath.Ext(m.Vehicle), ".toml")
		if isFile && s.Designs[m.Vehicle] == nil {
			design, err := sim.ReadVehicle(m.Vehicle)
			if err != nil {
				return s, err
			}
			s.Designs[m.Vehicle] = design
		}
		s.Fleet.Drones = append(s.Fleet.Drones, sim.Member{
			Badge:       s.Fleet.Badge(i),
			Vehicle:     m.Vehicle,
			ControlRate: m.ControlRate,
			Mode:        sim.Mode(strconv.Itoa(direct)),
		})
	}
	return s, nil
}

// modesOf returns the modes that have a number.
func modesOf(vehicle sim.VehicleType) (modes []Mode) {
	for _, m := range vehicle.Modes {
		number, err := strconv.Atoi(m.Number)
		if err != nil {
			continue
		}
		mode := Mode{Number: number, Setpoint: []Input{}}
		for _, input := range m.Setpoint {
			mode.Setpoint = append(mode.Setpoint, Input{input.Name, input.Min, input.Max})
		}
		modes = append(modes, mode)
	}
	return modes
}

func findMode(modes []Mode, number float64) (*Mode, error) {
	for i := range modes {
		if float64(modes[i].Number) == number {
			return &modes[i], nil
		}
	}
	return nil, fmt.Errorf("it has no mode %v", number)
}
