package airsim

import (
	"iter"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// maxRays is the most in one sweep of a lidar.
const maxRays = 256 * 8192

// scanner is how a lidar turns, and how it lists its points. The zero value gives a spec's scan as it is.
type scanner struct {
	inertial  bool // the points are in its vehicle's frame
	hitsOnly  bool // misses are left out
	byBearing bool // all channels of one bearing are listed together

	// AirSim's lidar gives what it has passed in one interval, and Cosys-AirSim's gives each whole turn.
	partial    bool
	arc        float64 // degrees that it turns right in an interval
	bearings   int     // at which it measures meanwhile
	from, span float64 // degrees to the right: those in which it is not blind
}

// rightTurn returns an angle as one from 0 up to 360 degrees.
func rightTurn(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }

// bearings returns a spec's horizontal angles for some rays, given the first and the step, in degrees to the right.
func bearings(first, step float64, count int) [2]float64 {
	edge := step/2 - first
	return [2]float64{edge, edge - step*float64(count)}
}

func (s *server) lidarMethods() rpc.Methods {
	return rpc.Methods{
		"getLidarData":    sensing(s, sensor.Lidar, sighting.lidar, newLidarData(0, nowhere, 0)),
		"getGPULidarData": sensing(s, sensor.Lidar, sighting.gpuLidar, newLidarData(0, nowhere, 0)),
	}
}

// lidarData has the fields of both forks.
type lidarData struct {
	Time   uint64    `msgpack:"time_stamp"`
	Points []float32 `msgpack:"point_cloud"`
	Names  []string  `msgpack:"groundtruth"`
	Pose   pose      `msgpack:"pose"`
	IDs    []int32   `msgpack:"segmentation"`
}

// newLidarData has room for some points.
func newLidarData(time uint64, at pose, room int) lidarData {
	return lidarData{time, make([]float32, 0, 3*room), make([]string, 0, room), at, make([]int32, 0, room)}
}

// scans are reused, since each is far larger than its reply.
var scans = sync.Pool{New: func() any { return new(sensor.Scan) }}

// sweep makes one measurement into a scan, and returns its points in the order in which they are listed.
func (s sighting) sweep(scan *sensor.Scan) iter.Seq[*sensor.Point] {
	c, spec := s.scanner, s.Spec
	var first, step float64
	if c.partial {
		first, step = rightTurn((s.tick(s.Time)-1)*c.arc), c.arc/float64(c.bearings)
		spec.Points, spec.Horizontal = c.bearings, bearings(first, step, c.bearings)
	}
	layer, _ := findLayer(s.layers, s.Layer) // with none, labels are the IDs' colours
	s.Sweep(&spec, layer, scan)
	s.blur(scan.Points)

	return func(yield func(*sensor.Point) bool) {
		const slack = 1e-6 // degrees
		for i := range scan.Points {
			channel, bearing := i/spec.Points, i%spec.Points
			if c.byBearing {
				channel, bearing = i%spec.Channels, i/spec.Channels
			}
			blind := c.partial && rightTurn(first+step*float64(bearing)-c.from+slack) > c.span+2*slack
			if !blind && !yield(&scan.Points[channel*spec.Points+bearing]) {
				return
			}
		}
	}
}

// blur moves each hit along its ray, by the noise that the settings give.
func (s sighting) blur(points []sensor.Point) {
	n := s.noise
	if n == nil {
		return
	}
	dice, reach := s.dice("range", s.Time), s.Reach()
	for i := range points {
		p := &points[i].Position
		if distance := geom.Length(*p); distance > 0 {
			deviation := n.white * geom.Lerp(1, n.scale, distance/reach)
			*p = geom.Along(*p, *p, deviation*dice.NormFloat64()/distance)
		}
	}
}

func (s sighting) lidar() lidarData {
	scan, _ := scans.Get().(*sensor.Scan)
	defer scans.Put(scan)
	points := s.sweep(scan)
	data := newLidarData(stamp(s.Time), s.reportedPose(scan.Pose), len(scan.Points))
	for p := range points {
		at, name := ned.Body(p.Position), p.Name
		if p.ID == sensor.Sky && s.scanner.hitsOnly {
			continue
		}
		if p.ID == sensor.Sky {
			name = "out_of_range"
		} else if s.scanner.inertial {
			at = ned.World(r3.Sub(r3.Add(scan.Position, scan.Attitude.Apply(p.Position)), s.origin))
		}
		data.Points = appendVector(data.Points, at)
		data.Names = append(data.Names, name)
		data.IDs = append(data.IDs, p.ID)
	}
	return data
}

// gpuLidar gives five numbers for each hit: its place, its label as 0xRRGGBB, and its intensity.
func (s sighting) gpuLidar() lidarData {
	scan, _ := scans.Get().(*sensor.Scan)
	defer scans.Put(scan)
	points := s.sweep(scan)
	data := newLidarData(stamp(s.Time), s.reportedPose(scan.Pose), 0)
	data.Points = slices.Grow(data.Points, 5*len(scan.Points))
	for p := range points {
		if c := p.Label; p.ID != sensor.Sky {
			label := float32(int(c[0])<<16 | int(c[1])<<8 | int(c[2]))
			data.Points = append(appendVector(data.Points, ned.Body(p.Position)), label, p.Intensity)
		}
	}
	return data
}

func appendVector(cloud []float32, v r3.Vec) []float32 {
	return append(cloud, float32(v.X), float32(v.Y), float32(v.Z))
}
