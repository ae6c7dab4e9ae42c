package airsim

import (
	"cmp"
	"math"
	"strings"

	"drone-sim/sim/setting"
)

func (s *Settings) readLidar(o object, f *fitting) {
	gpu := read(o, "SensorType", 0.0) == gpuLidarType
	channels, reach, points := 16.0, 100.0, 512.0
	if gpu {
		channels, reach, points = 64, 50, 2048
	}
	f.Channels = int(readIn(o, "NumberOfChannels", channels, setting.Range{Min: 1, Max: 256}))
	f.Range = readIn(o, "Range", reach, length)
	f.Layer = read(o, "Annotation", "")
	f.Vertical = [2]float64{read(o, "VerticalFOVUpper", f.Vertical[1]), read(o, "VerticalFOVLower", f.Vertical[0])}
	if f.Channels == 1 {
		f.Vertical[1] = f.Vertical[0]
	}

	c := &f.scanner
	c.from = readIn(o, "HorizontalFOVStart", 0, wholeTurn)
	c.span = cmp.Or(rightTurn(readIn(o, "HorizontalFOVEnd", 360, wholeTurn)-c.from), 360)
	c.partial = s.firstFork && !gpu && !o.has("MeasurementsPerCycle")
	if c.partial {
		c.arc = 360 * readIn(o, "RotationsPerSecond", 10, setting.Range{Max: frequency.Max}) / f.Rate
		rays := readIn(o, "PointsPerSecond", 100000, setting.Range{Max: maxRays * f.Rate}) / f.Rate
		c.bearings = max(1, int(math.Round(rays/float64(f.Channels))))
	} else {
		c.byBearing = true
		f.Rate = min(f.Rate, readIn(o, "RotationsPerSecond", 10, frequency))
		f.Points = int(readIn(o, "MeasurementsPerCycle", points, setting.Range{Min: 1, Max: 8192}))
		f.Horizontal = bearings(math.Remainder(c.from, 360), c.span/float64(max(1, f.Points-1)), f.Points)
	}

	switch strings.ToLower(read(o, "DataFrame", "")) {
	case "":
	case "vehicleinertialframe":
		c.inertial, f.reportsMounting = true, false
	case "sensorlocalframe":
		c.inertial = false
	default:
		c.inertial = false
		path, _ := o.get("DataFrame")
		o.log.used[path] = false // so that it is listed as ignored
	}
}
