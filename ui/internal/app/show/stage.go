package show

import (
	"cmp"
	"fmt"
	"math"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// usualStage returns the size that suits the vehicle and the scene.
func (s *Show) usualStage() geom.XYZ {
	plain := sim.DefaultSettings().Stage.Size
	forVehicle := cmp.Or(s.VehicleType().Stage, plain)
	size := s.Scene.Base.Stage
	for i := range size {
		if size[i] < 1 || forVehicle != plain {
			size[i] = max(size[i], forVehicle[i])
		}
	}
	return size
}

// refitting makes a change. A stage that had the usual size before it has the usual size after it.
func (s *Show) refitting(change func()) {
	usual := s.Stage.Size == s.usualStage() && s.Stage.Home == nil
	change()
	if usual {
		s.Stage.Size = s.usualStage()
	}
}

// enclose turns open air, which a file cannot hold, into a stage that has every home inside it.
func (s *Show) enclose() {
	if !s.Stage.Open {
		return
	}
	s.Stage.Open = false
	homes := []*sim.Place{s.Stage.Home}
	for _, m := range s.Fleet.Drones {
		homes = append(homes, m.Home)
	}
	size, centre := &s.Stage.Size, s.Stage.Centre
	for _, home := range homes {
		if home == nil {
			continue
		}
		size[0] = max(size[0], 2*math.Ceil(math.Abs(home.Position[0]-centre[0])))
		size[1] = max(size[1], 2*math.Ceil(math.Abs(home.Position[1]-centre[1])))
		size[2] = max(size[2], math.Ceil(home.Position[2]-centre[2]))
	}
}

// Crowding says that the drones start inside each other, and what stage would hold them. It is empty if they do not.
func (s *Show) Crowding() string {
	size, crowded := s.StageToFit()
	if !crowded {
		return ""
	}
	return fmt.Sprintf("%d drones do not fit on this stage, so they start inside each other. --stage %vx%vx%v would hold them.",
		s.Fleet.Count, size[0], size[1], size[2])
}

// Rearranges reports whether another show's drones would start in other places.
func (s *Show) Rearranges(other *Show) bool {
	a, b := s.Fleet, other.Fleet
	sameFleet := a.Count == b.Count && a.Formation == b.Formation && a.Upright == b.Upright && a.Spacing == b.Spacing
	return !sameFleet || s.Stage.Bounds() != other.Stage.Bounds() || s.Vehicle.Name != other.Vehicle.Name
}
