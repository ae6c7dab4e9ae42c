package sensor

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Field is the Earth's magnetic field at one place.
type Field struct {
	Declination float64 `toml:"declination" comment:"degrees east of north"`
	Inclination float64 `toml:"inclination" comment:"degrees below the horizon"`
	Strength    float64 `toml:"strength" comment:"gauss"`
}

func (f Field) validate() error {
	if f == (Field{}) {
		return nil
	}
	return cmp.Or(
		setting.Range{Min: -180, Max: 180, Unit: "°"}.Check("declination", f.Declination),
		setting.Range{Min: -90, Max: 90, Unit: "°"}.Check("inclination", f.Inclination),
		setting.Range{Min: 0.1, Max: 1, Unit: "gauss"}.Check("strength", f.Strength),
	)
}

// magnetism returns the field in a world with this origin, in gauss.
func (g Geo) magnetism() r3.Vec {
	if g.Field == (Field{}) {
		return g.dipole()
	}
	along := geom.FromDegrees(geom.XYZ{0, g.Field.Inclination, 90 - g.Field.Declination})
	return along.Apply(r3.Vec{X: g.Field.Strength})
}

func (g Geo) dipole() r3.Vec {
	const atEquator = 0.3012                                      // gauss
	overhead := func(latitude, longitude float64) geom.Rotation { // its X is up, its Y east and its Z north
		return geom.FromEuler(0, -geom.Radians(latitude), geom.Radians(longitude))
	}
	pole := overhead(g.Latitude, g.Longitude).Undo(overhead(80.31, -72.62).Apply(r3.Vec{X: 1}))
	return r3.Scale(atEquator, r3.Vec{X: pole.Y, Y: pole.Z, Z: -2 * pole.X})
}

// Magnetometer returns the origin's magnetic field, in gauss in the sensor's frame.
func (m *Moment) Magnetometer(s *Spec) r3.Vec {
	const deviation = 0.005 // gauss
	return scatter(m.Pose(s).Attitude.Undo(m.Origin.magnetism()), m.noise(s, 0), deviation)
}
