package show

import (
	"maps"
	"slices"

	"drone-sim/sim"
)

// UseVehicle chooses a vehicle. The design is nil for a built-in one, or one that the show has already.
// A stage that has the last vehicle's usual size gets this one's.
func (s *Show) UseVehicle(name string, design *sim.Design) {
	s.refitting(func() {
		s.Vehicle.Name = name
		if design != nil {
			s.AddDesign(name, design)
		}
	})
}

// AddDesign gives the show a vehicle that was read from a file.
func (s *Show) AddDesign(path string, design *sim.Design) {
	designs := map[string]*sim.Design{} // a new map, since other copies of the show share the old one
	maps.Copy(designs, s.Designs)
	designs[path] = design
	s.Designs = designs
}

// SuitVehicle gives up what the chosen vehicle may not be able to do.
func (s *Show) SuitVehicle() {
	if !s.Flight.Mode.Sticks() {
		s.UseMode(sim.ModeStage)
	}
	if !s.VehicleType().Hovers {
		s.Fleet.Formation = sim.FormationNone
	}
}

// VehicleType describes the chosen vehicle.
func (s *Show) VehicleType() sim.VehicleType { return s.DescribeVehicle(s.Vehicle.Name) }

// VehicleChoices returns the built-in vehicles, then those that the show has read.
func (s *Show) VehicleChoices() []string {
	return append(sim.Vehicles(), slices.Sorted(maps.Keys(s.Designs))...)
}

// UseMode chooses a mode, and drops the last one's setpoint.
func (s *Show) UseMode(mode sim.Mode) {
	if mode != s.Flight.Mode {
		s.Flight.Mode = mode
		s.Flight.Setpoint = nil
	}
}

// SetpointMode returns the mode in force, unless the sticks fly that.
func (s *Show) SetpointMode() (sim.SetpointMode, bool) {
	for _, mode := range s.VehicleType().Modes {
		if mode.Name == s.Flight.Mode || mode.Number == string(s.Flight.Mode) {
			return mode, true
		}
	}
	return sim.SetpointMode{}, false
}

// ListDrones gives each of the first drones an entry in the fleet, so that it can be edited.
func (s *Show) ListDrones(count int) {
	for i := len(s.Fleet.Drones); i < count; i++ {
		s.Fleet.Drones = append(s.Fleet.Drones, s.Fleet.Member(i))
	}
}

// PutDrone makes a drone the one with an index, and enlarges the fleet to hold it. A home under the floor
// is put on the floor.
func (s *Show) PutDrone(index int, m sim.Member) {
	if m.Home != nil {
		m.Home = new(*m.Home)
		m.Home.Position[2] = max(m.Home.Position[2], s.Stage.Centre[2])
	}
	s.ListDrones(index + 1)
	s.Fleet.Drones[index] = m
	s.Fleet.Count = max(s.Fleet.Count, index+1)
}
