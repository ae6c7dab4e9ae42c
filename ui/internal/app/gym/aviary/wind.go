package aviary

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/kdtree"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// SetWind gives the air's velocity at each part, in the order of [Aviary.AppendState], or still air for no numbers.
// Until the next call, the wind anywhere is that of the nearest of those places.
func (a *Aviary) SetWind(velocities []float64) error {
	if len(velocities) == 0 {
		a.World.SetWindField(nil)
		return nil
	}
	places := slices.Collect(a.partPlaces)
	if len(velocities) != 3*len(places) {
		return fmt.Errorf("the wind has %d numbers, and needs 3 for each of %d parts", len(velocities), len(places))
	}
	winds := make(map[geom.XYZ]r3.Vec, len(places))
	points := make(kdtree.Points, len(places))
	for i, place := range places {
		winds[geom.XYZOf(place)] = geom.XYZ(velocities[3*i:]).Vec()
		points[i] = kdtree.Point{place.X, place.Y, place.Z}
	}
	tree := kdtree.New(points, false)
	a.World.SetWindField(func(_ float64, at r3.Vec) r3.Vec {
		nearest, _ := tree.Nearest(kdtree.Point{at.X, at.Y, at.Z})
		if point, found := nearest.(kdtree.Point); found {
			return winds[geom.XYZ(point)]
		}
		return r3.Vec{}
	})
	return nil
}
