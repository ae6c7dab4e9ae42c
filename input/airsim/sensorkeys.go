package airsim

import (
	"strings"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

var sensorTypes = map[float64]sensor.Kind{
	1: sensor.Barometer, 2: sensor.IMU, 3: sensor.GPS, 4: sensor.Magnetometer, 5: sensor.Distance, 6: sensor.Lidar, 8: sensor.Lidar,
}

func (s *Settings) readSensors(sensors object, onCar bool) (all []fitting) {
	for _, name := range sensors.keys() {
		o := sensors.object(name)
		if !read(o, "Enabled", false) {
			continue
		}
		kind := sensorTypes[read(o, "SensorType", 0.0)]
		if kind == "" {
			o.log.used[strings.TrimSuffix(o.path, ".")] = false // all of it is ignored
			continue
		}
		f := s.usualSensor(kind)
		f.Name = name
		switch kind {
		case sensor.Lidar:
			s.readLidar(o, &f, onCar)
		case sensor.Distance:
			f.Range = read(o, "MaxDistance", 40.0)
		default:
		}
		readMounting(o, &f.Spec)
		all = append(all, f)
	}
	return all
}

func (s *Settings) readLidar(o object, f *fitting, onCar bool) {
	if onCar {
		f.Vertical = [2]float64{-10, 10}
	}
	f.Channels = int(read(o, "NumberOfChannels", 16.0))
	f.Range = read(o, "Range", 100.0)
	f.Rate = read(o, "RotationsPerSecond", 10.0)
	points := 512.0
	if s.firstFork {
		points = geom.Clamp(read(o, "PointsPerSecond", 100000.0)/f.Rate/float64(f.Channels), 1, 8192)
	}
	f.Points, f.Layer = int(read(o, "MeasurementsPerCycle", points)), read(o, "Annotation", "")
	f.Vertical = [2]float64{read(o, "VerticalFOVLower", f.Vertical[0]), read(o, "VerticalFOVUpper", f.Vertical[1])}
	f.Horizontal = [2]float64{-read(o, "HorizontalFOVStart", 0.0), -read(o, "HorizontalFOVEnd", 360.0)}
	if frame := read(o, "DataFrame", ""); frame != "" {
		f.inertial = frame == "VehicleInertialFrame"
	}
}
