package sim

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// StageToFit reports whether the drones of valid settings must start inside each other, because the stage is too
// small. If so, it also returns a size of stage that has room for them at the fleet's spacing.
func (s Settings) StageToFit() (size geom.XYZ, crowded bool) {
	fleet := s.Fleet
	if fleet.Count == 1 || s.Stage.Open {
		return s.Stage.Size, false
	}
	width := 2 * s.design(s.Vehicle.Name).Reach
	spacing, needed := fleet.gridSpacing(s.Stage)
	if fleet.Formation != FormationNone {
		spacing, needed = fleet.shapeSpacing(s.Stage.fence().Size())
	}
	if spacing >= min(width, fleet.Spacing) {
		return s.Stage.Size, false
	}
	for i, length := range geom.XYZOf(needed) {
		size[i] = min(max(s.Stage.Size[i], math.Ceil(length+2*wallMargin)), limits.StageSize.Max)
	}
	return size, true
}

// gridSpacing returns how far apart the homes are on a stage, and the room in which they would have their spacing.
func (f Fleet) gridSpacing(stage Stage) (spacing float64, needed r3.Vec) {
	side := f.Spacing * math.Ceil(math.Sqrt(float64(f.Count)))
	_, spacing = f.grid(stage)
	return spacing, r3.Vec{X: side, Y: side}
}

// shapeSpacing is gridSpacing for a formation in a room.
func (f Fleet) shapeSpacing(room r3.Vec) (spacing float64, needed r3.Vec) {
	size := extent(f.unitShape()).Size()
	return f.scale(size, room), r3.Scale(f.Spacing/shapeFill, size)
}
