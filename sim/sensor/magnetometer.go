package sensor

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Magnetometer returns the Earth's field, as a tilted dipole, in gauss in the sensor's frame.
func (m *Moment) Magnetometer(s *Spec) r3.Vec {
	const atEquator, deviation = 0.3012, 0.005                    // gauss
	overhead := func(latitude, longitude float64) geom.Rotation { // its X is up, its Y east and its Z north
		return geom.FromEuler(0, -geom.Radians(latitude), geom.Radians(longitude))
	}
	pole := overhead(m.Origin.Latitude, m.Origin.Longitude).Undo(overhead(80.31, -72.62).Apply(r3.Vec{X: 1}))
	field := r3.Scale(atEquator, r3.Vec{X: pole.Y, Y: pole.Z, Z: -2 * pole.X})
	return scatter(m.Pose(s).Attitude.Undo(field), m.noise(s, 0), deviation)
}
