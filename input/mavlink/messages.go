package mavlink

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// The messages.
const (
	heartbeatKind  kind = 0
	systemTimeKind kind = 2
	actuatorsKind  kind = 93
	sensorKind     kind = 107
	gpsKind        kind = 113
	mocapKind      kind = 138
)

type heartbeat struct {
	CustomMode                                 uint32
	Type, Autopilot, BaseMode, Status, Version uint8
}

var ourHeartbeat = heartbeat{Type: 6, Autopilot: 8, Status: 4, Version: 3} // a ground station that is no autopilot, and is active

type systemTime struct {
	Unix uint64 // µs
	Boot uint32 // ms
}

type actuators struct {
	Time, Flags uint64
	Controls    [16]float32
	Mode        uint8
}

func (a *actuators) armed() bool { return a.Mode&128 != 0 }

// lockstep wants the flag alone, since some firmware for boards sets one bit here for each motor.
func (a *actuators) lockstep() bool { return a.Flags == 1 }

type sensors struct {
	Time                                              uint64
	Accel, Gyro, Field                                [3]float32
	Pressure, Difference, PressureHeight, Temperature float32
	Updated                                           uint32
}

type fix struct {
	Time                          uint64
	Latitude, Longitude, Altitude int32
	EPH, EPV, Speed               uint16
	Velocity                      [3]int16
	Course                        uint16
	Kind, Satellites              uint8
}

type mocap struct {
	Time       uint64
	Attitude   [4]float32
	Position   [3]float32
	Covariance [21]float32
}

func microseconds(seconds float64) uint64 { return uint64(math.Round(seconds * 1e6)) }

func floats(v r3.Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func spec(kind sensor.Kind, drone int) *sensor.Spec {
	s := sensor.New(kind)
	s.Drone = drone + 1
	return &s
}

// sensorsOf gives each of some samples a second its own noise.
func sensorsOf(m *sensor.Moment, drone int, time uint64, rate float64) sensors {
	const allButAirspeed, freezing = 0x1BFF, 273.15
	fitted := func(kind sensor.Kind) *sensor.Spec {
		s := spec(kind, drone)
		s.Rate = rate
		return s
	}
	imu := m.IMU(fitted(sensor.IMU), nil, 0)
	field := m.Magnetometer(fitted(sensor.Magnetometer))
	air := m.Barometer(fitted(sensor.Barometer))
	return sensors{
		time, floats(ned.Body(imu.Accel)), floats(ned.Body(imu.Spin)), floats(ned.Body(field)),
		float32(air.Pressure / 100), 0, float32(air.Altitude), float32(air.Temperature - freezing), allButAirspeed,
	}
}

func fixOf(m *sensor.Moment, drone int, time uint64) fix {
	const threeDimensions, satellites = 3, 15
	place, velocity := m.GPS(spec(sensor.GPS, drone))
	v := ned.World(r3.Scale(100, geom.Limit(velocity, 300)))
	north, east, down := int16(math.Round(v.X)), int16(math.Round(v.Y)), int16(math.Round(v.Z))
	course := math.Mod(geom.Degrees(math.Atan2(float64(east), float64(north)))+360, 360)
	latitude := int32(math.Round(place.Latitude * 1e7))
	longitude := int32(math.Round(place.Longitude * 1e7))
	altitude := int32(math.Round(place.Altitude * 1000)) // mm
	return fix{
		time, latitude, longitude, altitude,
		100 * sensor.GPSError, 100 * sensor.GPSError, uint16(math.Hypot(v.X, v.Y)),
		[3]int16{north, east, down}, uint16(100 * course), threeDimensions, satellites,
	}
}
