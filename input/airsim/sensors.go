package airsim

import (
	"context"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/sensor"
)

// sighting is all that a sensor needs, so that it can be read off the world's lock.
type sighting struct {
	*sensor.Moment
	fitting
	origin r3.Vec // of the poses that it reports
	layers []*sensor.Annotation
}

func (s *server) moment(w *sim.World) *sensor.Moment {
	m := &sensor.Moment{Snapshot: &sim.Snapshot{}, Noise: w.Settings().Physics.Noise, Seed: w.Seed(), Origin: s.Origin}
	m.FloorID, m.VehicleIDs = s.labels.floorID, s.labels.vehicleIDs
	w.Snapshot(m.Snapshot)
	return m
}

// sensing makes a method that reads a sensor of a kind.
func sensing[T any](s *server, kind sensor.Kind, read func(sighting) T) any {
	return func(_ context.Context, sensorName, vehicle string) (result T, err error) {
		seen, err := with(s, vehicle, func(v visit) (sighting, error) {
			f, err := find(v.fittings, kind, sensorName)
			if err != nil {
				return sighting{}, err
			}
			return sighting{s.moment(v.world), *f, v.start, s.Layers}, nil
		})
		if err == nil {
			result = read(seen)
		}
		return result, err
	}
}

func (s *server) sensorMethods() rpc.Methods {
	return rpc.Methods{
		"getImuData":            sensing(s, sensor.IMU, sighting.imu),
		"getGpsData":            sensing(s, sensor.GPS, sighting.gps),
		"getBarometerData":      sensing(s, sensor.Barometer, sighting.barometer),
		"getMagnetometerData":   sensing(s, sensor.Magnetometer, sighting.magnetometer),
		"getDistanceSensorData": sensing(s, sensor.Distance, sighting.distance),
	}
}

type imuData struct {
	Time        uint64     `msgpack:"time_stamp"`
	Orientation quaternion `msgpack:"orientation"`
	Spin        vector     `msgpack:"angular_velocity"`
	Accel       vector     `msgpack:"linear_acceleration"`
}

func (s sighting) imu() imuData {
	r := s.IMU(&s.Spec, nil, 0)
	return imuData{stamp(s.Time), quaternion(ned.Attitude(r.Attitude)), vector(ned.Body(r.Spin)), vector(ned.Body(r.Accel))}
}

type gpsData struct {
	Time uint64 `msgpack:"time_stamp"`
	GNSS struct {
		Place    geoPoint `msgpack:"geo_point"`
		EPH      float64  `msgpack:"eph"`
		EPV      float64  `msgpack:"epv"`
		Velocity vector   `msgpack:"velocity"`
		Fix      int      `msgpack:"fix_type"`
		Time     uint64   `msgpack:"time_utc"`
	} `msgpack:"gnss"`
	Valid bool `msgpack:"is_valid"`
}

func (s sighting) gps() gpsData {
	const threeDimensions = 3
	data := gpsData{Time: stamp(s.Time), Valid: true}
	place, velocity := s.GPS(&s.Spec)
	g := &data.GNSS
	g.Place = geoPointOf(place)
	g.EPH = sensor.GPSError
	g.EPV = sensor.GPSError
	g.Velocity = vector(ned.World(velocity))
	g.Fix = threeDimensions
	g.Time = data.Time / 1000
	return data
}

type barometerData struct {
	Time     uint64  `msgpack:"time_stamp"`
	Altitude float64 `msgpack:"altitude"`
	Pressure float64 `msgpack:"pressure"`
	QNH      float64 `msgpack:"qnh"`
}

func (s sighting) barometer() barometerData {
	air := s.Barometer(&s.Spec)
	return barometerData{stamp(s.Time), air.Altitude, air.Pressure, sensor.SeaLevel / 100.0}
}

type magnetometerData struct {
	Time  uint64 `msgpack:"time_stamp"`
	Field vector `msgpack:"magnetic_field_body"`
}

func (s sighting) magnetometer() magnetometerData {
	return magnetometerData{stamp(s.Time), vector(ned.Body(s.Magnetometer(&s.Spec)))}
}

type distanceData struct {
	Time     uint64  `msgpack:"time_stamp"`
	Distance float64 `msgpack:"distance"`
	Least    float64 `msgpack:"min_distance"`
	Most     float64 `msgpack:"max_distance"`
	Pose     pose    `msgpack:"relative_pose"`
}

func (s sighting) distance() distanceData {
	return distanceData{stamp(s.Time), s.Distance(&s.Spec), 0, s.Reach(), mountingOf(&s.Spec)}
}
