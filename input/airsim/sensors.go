package airsim

import (
	"context"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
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
	m.FloorID = s.labels.floorID
	m.SetVehicleIDs(s.labels.vehicleIDs)
	w.Snapshot(m.Snapshot)
	return m
}

// momentOf is [server.moment] with only one vehicle, which is all that a sensor with no rays needs.
func (s *server) momentOf(w *sim.World, a *agent) *sensor.Moment {
	alone := &sim.Snapshot{Time: w.Time(), Scene: w.Scene(), Drones: make([]sim.DroneState, 1)}
	w.Drone(a.index).Snapshot(&alone.Drones[0])
	return &sensor.Moment{Snapshot: alone, Noise: w.Settings().Physics.Noise, Seed: w.Seed(), Origin: s.Origin}
}

// reportedPose returns the pose that a sensor gives with a reading that was made from a place.
func (s sighting) reportedPose(at sensor.Pose) pose {
	if s.reportsMounting {
		return mountingOf(&s.Spec)
	}
	return poseOf(at, s.origin)
}

// nowhere is the pose of a reading that has not been made.
var nowhere = pose{&vector{}, &quaternion{Real: 1}}

// sensing makes a method that reads a sensor of a kind. Until its first measurement arrives, that gives a blank.
func sensing[T any](s *server, kind sensor.Kind, read func(sighting) T, blank T) any {
	return func(_ context.Context, sensorName, vehicle string) (T, error) {
		seen, err := with(s, vehicle, func(v visit) (sighting, error) {
			f, err := find(v.fittings, kind, sensorName)
			if err != nil {
				return sighting{}, err
			}
			m := s.sampler.read(v, f)
			return sighting{Moment: m, fitting: *f, origin: v.start, layers: s.Layers}, nil
		})
		if seen.Moment == nil {
			return blank, err
		}
		return read(seen), nil
	}
}

func (s *server) sensorMethods() rpc.Methods {
	return rpc.Methods{
		"getImuData":            sensing(s, sensor.IMU, sighting.imu, imuData{Orientation: *nowhere.Orientation}),
		"getGpsData":            sensing(s, sensor.GPS, sighting.gps, gpsData{}),
		"getBarometerData":      sensing(s, sensor.Barometer, sighting.barometer, barometerData{}),
		"getMagnetometerData":   sensing(s, sensor.Magnetometer, sighting.magnetometer, magnetometerData{}),
		"getDistanceSensorData": sensing(s, sensor.Distance, sighting.distance, distanceData{Pose: nowhere}),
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
	if n := s.noise; n != nil {
		r.Spin = r3.Add(r.Spin, s.errors("spin", n.flaw))
		r.Accel = r3.Add(r.Accel, s.errors("accel", n.accel))
	}
	attitude := quaternion(ned.Attitude(r.Attitude))
	return imuData{stamp(s.Time), attitude, vector(ned.Body(r.Spin)), vector(ned.Body(r.Accel))}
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
	data := gpsData{Time: stamp(s.Time), Valid: true}
	place, velocity := s.GPS(&s.Spec)
	g := &data.GNSS
	g.Place = geoPointOf(place)
	g.EPH, g.EPV, g.Fix = s.dilution.fix(s.Time)
	g.Velocity = vector(ned.World(velocity))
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
	if n := s.noise; n != nil {
		off := s.errors("pressure", n.flaw).X
		air.Pressure += off
		air.Altitude -= off / (air.Density * geom.Gravity)
	}
	return barometerData{stamp(s.Time), air.Altitude, air.Pressure, sensor.SeaLevel / 100.0}
}

type magnetometerData struct {
	Time  uint64 `msgpack:"time_stamp"`
	Field vector `msgpack:"magnetic_field_body"`
}

func (s sighting) magnetometer() magnetometerData {
	field := s.Magnetometer(&s.Spec)
	if n := s.noise; n != nil {
		field = geom.Along(s.errors("field", n.flaw), field, n.scale)
	}
	return magnetometerData{stamp(s.Time), vector(ned.Body(field))}
}

type distanceData struct {
	Time     uint64  `msgpack:"time_stamp"`
	Distance float64 `msgpack:"distance"`
	Least    float64 `msgpack:"min_distance"`
	Most     float64 `msgpack:"max_distance"`
	Pose     pose    `msgpack:"relative_pose"`
}

func (s sighting) distance() distanceData {
	distance := s.Distance(&s.Spec)
	if n := s.noise; n != nil && distance < s.Reach() {
		distance = geom.Clamp(distance+s.errors("distance", n.flaw).X, 0, s.Reach())
	}
	return distanceData{stamp(s.Time), distance, s.nearest, s.Reach(), mountingOf(&s.Spec)}
}

func (s *server) present() (m *sensor.Moment) {
	s.world(func(w *sim.World) { m = s.moment(w) })
	return m
}
