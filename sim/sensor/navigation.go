package sensor

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

func scatter(v r3.Vec, noise func(float64) float64, deviation float64) r3.Vec {
	return r3.Add(v, r3.Vec{X: noise(deviation), Y: noise(deviation), Z: noise(deviation)})
}

// Inertial is a reading of an IMU, in its own frame.
type Inertial struct {
	Attitude geom.Rotation // true, in the world
	Spin     r3.Vec        // rad/s
	Accel    r3.Vec        // m/s², which is g upward at rest
}

// IMU returns the mean since the drone's state at an earlier time, so that its integral is exact at any rate.
// With no earlier state it returns that of the last step.
func (m *Moment) IMU(s *Spec, earlier *sim.DroneState, elapsed float64) Inertial {
	const (
		gyroWalk, gyroBias   = 8.7e-5, 2.2e-5 // rad/√s and rad/s: 0.3°/√h and 4.6°/h
		accelWalk, accelBias = 2.4e-3, 3.5e-4 // m/s/√s and m/s²: 0.24 mg and 36 µg
	)
	pose, d := m.Pose(s), m.Carrier(s)
	var spin, accel r3.Vec // in the world
	attitude := pose.Attitude
	if d != nil {
		arm := d.Attitude.Undo(r3.Sub(pose.Position, d.Position))
		spin = d.Attitude.Apply(d.Spin)
		fromTurning := r3.Add(r3.Cross(d.SpinUp, arm), r3.Cross(d.Spin, r3.Cross(d.Spin, arm)))
		accel = r3.Add(d.Accel, d.Attitude.Apply(fromTurning))
		if earlier != nil && earlier.Jumps == d.Jumps && elapsed > 0 {
			velocity := func(d *sim.DroneState) r3.Vec {
				return r3.Add(d.Velocity, d.Attitude.Apply(r3.Cross(d.Spin, arm)))
			}
			turn := d.Attitude.Mul(earlier.Attitude.Inverse()).Vector()
			spin = r3.Scale(1/elapsed, turn)
			accel = r3.Scale(1/elapsed, r3.Sub(velocity(d), velocity(earlier)))
			attitude = geom.FromVector(r3.Scale(-0.5, turn)).Mul(attitude)
		}
	}
	reading := Inertial{pose.Attitude, attitude.Undo(spin), attitude.Undo(r3.Add(accel, r3.Vec{Z: geom.Gravity}))}
	if m.Noise {
		noise, constant, root := m.noise(s, 0), m.random(s, 0), math.Sqrt(s.SampleRate())
		bias := func(deviation float64) float64 { return s.Noise * deviation * constant.NormFloat64() }
		reading.Spin = scatter(scatter(reading.Spin, noise, gyroWalk*root), bias, gyroBias)
		reading.Accel = scatter(scatter(reading.Accel, noise, accelWalk*root), bias, accelBias)
	}
	return reading
}

// Geo is a place on the Earth. From it the world's X runs east and its Y north.
type Geo struct {
	Latitude  float64 `toml:"latitude"`
	Longitude float64 `toml:"longitude"`
	Altitude  float64 `toml:"altitude"`
	Field     Field   `toml:"field,omitempty"` // of an origin; the zero value is a tilted dipole's
}

// DefaultOrigin returns the place that AirSim starts at.
func DefaultOrigin() Geo { return Geo{Latitude: 47.641468, Longitude: -122.140165, Altitude: 122} }

// Validate returns a [setting.Error] for the first value that is not accepted.
func (g Geo) Validate() error {
	return cmp.Or(
		setting.Range{Min: -89, Max: 89, Unit: "°"}.Check("latitude", g.Latitude),
		setting.Range{Min: -180, Max: 180, Unit: "°"}.Check("longitude", g.Longitude),
		setting.Range{Min: -500, Max: 10000, Unit: "m"}.Check("altitude", g.Altitude),
		setting.In("field", g.Field.validate()),
	)
}

// degree returns the metres in a degree of longitude and of latitude here, on the WGS 84 ellipsoid.
func (g Geo) degree() (east, north float64) {
	const radius, eccentricity = 6378137, 6.69437999014e-3
	sin, cos := math.Sincos(geom.Radians(g.Latitude))
	flat := 1 - eccentricity*sin*sin
	return geom.Radians(radius / math.Sqrt(flat) * cos), geom.Radians(radius * (1 - eccentricity) / math.Pow(flat, 1.5))
}

// At returns where a point of a world with this origin is. The Earth is taken to be flat around it.
func (g Geo) At(p r3.Vec) Geo {
	east, north := g.degree()
	return Geo{
		Latitude:  geom.Clamp(g.Latitude+p.Y/north, -90, 90),
		Longitude: math.Remainder(g.Longitude+p.X/east, 360),
		Altitude:  g.Altitude + p.Z,
	}
}

// Point is the inverse of [Geo.At].
func (g Geo) Point(place Geo) r3.Vec {
	east, north := g.degree()
	return r3.Vec{
		X: math.Remainder(place.Longitude-g.Longitude, 360) * east,
		Y: (place.Latitude - g.Latitude) * north, Z: place.Altitude - g.Altitude,
	}
}

// GPSError is the standard deviation of a position along each axis, in metres, at a noise of 1.
const GPSError = 0.3

// GPS returns a sensor's place, and its velocity in the world.
func (m *Moment) GPS(s *Spec) (place Geo, velocity r3.Vec) {
	noise := m.noise(s, 0)
	if d := m.Carrier(s); d != nil {
		velocity = d.Velocity
	}
	return m.Origin.At(scatter(m.Pose(s).Position, noise, GPSError)), scatter(velocity, noise, 0.05)
}

// Air is the standard atmosphere at some altitude.
type Air struct{ Altitude, Pressure, Temperature, Density float64 } // m, Pa, K and kg/m³

// SeaLevel is the pressure there, in pascals.
const SeaLevel = 101325

const lapse, seaTemperature, airExponent = 0.0065, 288.15, 5.25588 // K/m and K

// AirAt returns the air at an altitude. Above 40 km it stays as it is there.
func AirAt(altitude float64) Air {
	temperature := seaTemperature - lapse*min(altitude, 40000)
	pressure := SeaLevel * math.Pow(temperature/seaTemperature, airExponent)
	return Air{altitude, pressure, temperature, pressure / (287.053 * temperature)}
}

// Barometer returns the pressure that a sensor reads, and the altitude that this stands for.
func (m *Moment) Barometer(s *Spec) Air {
	const deviation = 2.7 // Pa
	air := AirAt(m.Origin.Altitude + m.Pose(s).Position.Z)
	off := m.noise(s, 0)(deviation)
	air.Pressure, air.Altitude = air.Pressure+off, air.Altitude-off/(air.Density*geom.Gravity)
	return air
}
