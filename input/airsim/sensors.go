package airsim

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// fitting is a sensor as the API knows it.
type fitting struct {
	sensor.Spec
	alias    string       // a camera's number
	lenses   map[int]lens // by image type, where they differ from the spec's
	inertial bool         // a lidar's points are in its vehicle's frame
	hitsOnly bool         // and its misses are left out
}

type lens struct {
	resolution [2]int
	fov        float64
}

// fittings returns the sensors of a drone with a number and a size, or the fixed ones for 0: those that the
// settings describe, those of the host, and then the usual ones.
func (s *server) fittings(drone int, described []fitting, size float64) (all []*fitting) {
	for _, spec := range s.Sensors {
		if spec.Drone == drone {
			described = append(slices.Clip(described), fitting{Spec: spec})
		}
	}
	if drone > 0 {
		described = slices.Concat(described, s.Settings.usualFittings(size))
	}
	for _, f := range described {
		f.Drone = drone
		all = append(all, &f)
	}
	return all
}

func find(fittings []*fitting, kind sensor.Kind, name string) (*fitting, error) {
	if kind == sensor.Camera && name == "" {
		name = "0"
	}
	wanted := func(f *fitting) bool { return f.Kind == kind && (name == "" || name == f.Name || name == f.alias) }
	if i := slices.IndexFunc(fittings, wanted); i >= 0 {
		return fittings[i], nil
	}
	return nil, fmt.Errorf("there is no %s named %.60q", kind, name)
}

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

func (s *server) lidarMethods() rpc.Methods {
	return rpc.Methods{
		"getLidarData":    sensing(s, sensor.Lidar, sighting.lidar),
		"getGPULidarData": sensing(s, sensor.Lidar, sighting.gpuLidar),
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
	g.Place = geoPoint(place)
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

// lidarData has the fields of both forks.
type lidarData struct {
	Time   uint64    `msgpack:"time_stamp"`
	Points []float32 `msgpack:"point_cloud"`
	Names  []string  `msgpack:"groundtruth"`
	Pose   pose      `msgpack:"pose"`
	IDs    []int32   `msgpack:"segmentation"`
}

func (s sighting) sweep() (scan sensor.Scan, data lidarData) {
	layer, _ := findLayer(s.layers, s.Layer) // with none, labels are the IDs' colours
	s.Sweep(&s.Spec, layer, &scan)
	return scan, lidarData{stamp(s.Time), []float32{}, []string{}, poseOf(scan.Pose, s.origin), []int32{}}
}

func (s sighting) lidar() lidarData {
	scan, data := s.sweep()
	for _, p := range scan.Points {
		at := ned.Body(p.Position)
		if p.ID == sensor.Sky && s.hitsOnly {
			continue
		}
		if p.ID == sensor.Sky {
			p.Name = "out_of_range"
		} else if s.inertial {
			at = ned.World(r3.Sub(r3.Add(scan.Position, scan.Attitude.Apply(p.Position)), s.origin))
		}
		data.Points = append(data.Points, float32(at.X), float32(at.Y), float32(at.Z))
		data.Names = append(data.Names, p.Name)
		data.IDs = append(data.IDs, p.ID)
	}
	return data
}

// gpuLidar gives five numbers for each hit: its place, its label as 0xRRGGBB, and its intensity.
func (s sighting) gpuLidar() lidarData {
	scan, data := s.sweep()
	for _, p := range scan.Points {
		at, c := ned.Body(p.Position), p.Label
		if p.ID != sensor.Sky {
			data.Points = append(data.Points, float32(at.X), float32(at.Y),
				float32(at.Z), float32(int(c[0])<<16|int(c[1])<<8|int(c[2])), p.Intensity)
		}
	}
	return data
}

// mount gives a spec whatever a pose on its vehicle, or in the world, has.
func mount(spec *sensor.Spec, p pose) error {
	now := p.over(mountingOf(spec).over(sensor.Pose{}, r3.Vec{}), r3.Vec{})
	if spec.Drone != 0 {
		now = sensor.Pose{Position: onBody.Undo(now.Position), Attitude: onBody.Inverse().Mul(now.Attitude)}
	}
	next := *spec
	next.Offset = geom.XYZOf(now.Position)
	next.Rotation = now.Attitude.Degrees()
	next.Tilt = 0
	checked := next
	checked.Name = "any" // here it names no file
	err := checked.Validate()
	if err == nil {
		*spec = next
	}
	return err
}
