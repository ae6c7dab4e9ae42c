package show

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/setting"
)

// findVehicle returns the name by which a world knows a vehicle. One that is named like a file, perhaps
// relative to dir, is read.
func findVehicle(name, dir string) (string, error) {
	if filepath.Ext(name) == "" && !strings.ContainsAny(name, `/\`) {
		return strings.ToLower(strings.TrimSpace(name)), nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return sim.LoadVehicle(name)
}

// findVehicles reads the vehicle files that a show names.
func (s *Show) findVehicles(dir string) (err error) {
	if s.Vehicle.Name, err = findVehicle(s.Vehicle.Name, dir); err != nil {
		return setting.In("vehicle.name", err)
	}
	known := map[string]string{}
	for i := range s.Fleet.Drones {
		name := &s.Fleet.Drones[i].Vehicle
		if known[*name] == "" {
			if known[*name], err = findVehicle(*name, dir); err != nil {
				return setting.In("fleet.drones."+strconv.Itoa(i+1)+".vehicle", err)
			}
		}
		*name = known[*name]
	}
	return nil
}

// UseVehicle chooses a vehicle by its name or its file. A stage that has the last one's usual size gets this one's.
func (s *Show) UseVehicle(name string) error {
	name, err := findVehicle(name, "")
	if err != nil {
		return err
	}
	s.refitting(func() { s.Vehicle.Name = name })
	return nil
}

// UseMode chooses a mode, and drops the last one's setpoint.
func (s *Show) UseMode(mode sim.Mode) {
	if mode != s.Flight.Mode {
		s.Flight.Mode, s.Flight.Setpoint = mode, nil
	}
}

// SetpointMode returns the mode in force, unless the sticks fly that.
func (s *Show) SetpointMode() (sim.SetpointMode, bool) {
	modes := sim.DescribeVehicle(s.Vehicle.Name).Modes
	inForce := func(m sim.SetpointMode) bool { return m.Name == s.Flight.Mode || m.Number == string(s.Flight.Mode) }
	if i := slices.IndexFunc(modes, inForce); i >= 0 {
		return modes[i], true
	}
	return sim.SetpointMode{}, false
}

// ListDrones gives each of the first drones an entry in the fleet, so that it can be edited.
func (s *Show) ListDrones(count int) {
	for i := len(s.Fleet.Drones); i < count; i++ {
		s.Fleet.Drones = append(s.Fleet.Drones, s.Fleet.Member(i))
	}
}

// Enlist adds a drone to the fleet. A home under the floor is put on it.
func (s *Show) Enlist(m sim.Member) {
	fleet := &s.Fleet
	s.ListDrones(fleet.Count)
	if m.Home != nil {
		m.Home = new(*m.Home)
		m.Home.Position[2] = max(m.Home.Position[2], s.Stage.Centre[2])
	}
	fleet.Drones = append(fleet.Drones[:fleet.Count], m)
	fleet.Count = fleet.Count + 1
}
