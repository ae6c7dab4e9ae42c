package airsim

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim/sensor"
)

func (s *server) lidarMethods() rpc.Methods {
	return rpc.Methods{
		"getLidarData":    sensing(s, sensor.Lidar, sighting.lidar),
		"getGPULidarData": sensing(s, sensor.Lidar, sighting.gpuLidar),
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
