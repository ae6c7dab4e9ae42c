package airsim

import (
	"strings"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

// gpuLidarType is the SensorType of Cosys-AirSim's GPU lidar, which differs from its other in its defaults.
const gpuLidarType = 8

// sensorTypes are the kinds, by SensorType.
var sensorTypes = map[float64]sensor.Kind{
	1: sensor.Barometer, 2: sensor.IMU, 3: sensor.GPS, 4: sensor.Magnetometer, 5: sensor.Distance, 6: sensor.Lidar,
	7: echoKind, gpuLidarType: sensor.Lidar,
}

// The ranges of many keys.
var (
	wholeTurn = setting.Range{Min: -360, Max: 360, Unit: "°"}
	frequency = setting.Range{Min: 0.001, Max: 10000, Unit: "Hz"}
	length    = setting.Range{Max: 1e5, Unit: "m"}
	amount    = setting.Range{Max: 1e6}
	duration  = setting.Range{Min: 0.001, Max: 1e9, Unit: "s"}
)

func (s *Settings) readSensors(sensors object, onCar bool) (all []fitting) {
	for _, name := range sensors.keys() {
		o := sensors.object(name)
		kind := sensorTypes[read(o, "SensorType", 0.0)]
		if !read(o, "Enabled", false) {
			o.excuse()
			continue
		}
		if kind == "" {
			o.excuse()
			o.log.used[strings.TrimSuffix(o.path, ".")] = false // it is ignored as a whole
			continue
		}
		f := s.usualSensor(kind, onCar)
		f.Name = name
		s.readSensor(o, &f)
		all = append(all, f)
	}
	return all
}

func (s *Settings) readSensor(o object, f *fitting) {
	readTiming(o, f)
	switch f.Kind {
	case sensor.Lidar:
		readExternal(o, f, !s.firstFork)
		s.readLidar(o, f)
	case echoKind:
		readExternal(o, f, true)
		readSonar(o, f)
	case sensor.Distance:
		f.Range = readIn(o, "MaxDistance", 40, length)
		f.nearest = readIn(o, "MinDistance", f.nearest, length)
	case sensor.GPS:
		f.dilution = readDilution(o)
	default:
	}
	s.readSensorNoise(o, f)
	readMounting(o, &f.Spec)
}

// readExternal may fix a sensor in the world. One that is not may report its pose on its vehicle.
func readExternal(o object, f *fitting, reportsMounting bool) {
	local := read(o, "ExternalLocal", true)
	if read(o, "External", false) {
		f.Drone, f.Offset, f.Rotation = 0, geom.XYZ{}, geom.XYZ{2: 90}
		reportsMounting = !local
	}
	f.reportsMounting = reportsMounting
}
