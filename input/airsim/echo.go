package airsim

import (
	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim/sensor"
)

// echoKind is that of Cosys-AirSim's sonar or radar, which only the API has.
const echoKind sensor.Kind = "echo"

// maxBounces is the most rays, times their reflections, of one echo sensor, and of all beacons together.
const maxBounces = 2000000

// sonar is the settings of an echo sensor. Its spec's range is that in which it hears beacons.
type sonar struct {
	sensor.Emitter
	opening         float64 // degrees by which a reflection may miss it
	active, passive bool
}

// beacon is an emitter that is fixed in the world.
type beacon struct {
	sensor.Emitter
	name string
	at   sensor.Pose
}

var usualSonar = sonar{
	Emitter: sensor.Emitter{
		Beam: sensor.Beam{Azimuth: [2]float64{-90, 90}, Elevation: [2]float64{-90, 90}},
		Rays: 1000, Reflections: 3, Reach: 10, Leap: 0.4, Faintest: -100, LastOnly: true,
	},
	opening: 10, active: true,
}

func (s *server) echoMethods() rpc.Methods {
	read := func(seen sighting) echoData { return seen.echo(s.Settings.beacons) }
	return rpc.Methods{"getEchoData": sensing(s, echoKind, read, newEchoData(0, nowhere))}
}

type echoData struct {
	Time         uint64    `msgpack:"time_stamp"`
	Points       []float32 `msgpack:"point_cloud"`
	Names        []string  `msgpack:"groundtruth"`
	Pose         pose      `msgpack:"pose"`
	BeaconPoints []float32 `msgpack:"passive_beacons_point_cloud"` // with the direction onward too
	BeaconNames  []string  `msgpack:"passive_beacons_groundtruth"` // of the body, and then of the beacon
}

func newEchoData(time uint64, at pose) echoData {
	return echoData{time, []float32{}, []string{}, at, []float32{}, []string{}}
}

func (s sighting) echo(beacons []beacon) echoData {
	data := newEchoData(stamp(s.Time), s.reportedPose(s.Pose(&s.Spec)))
	if s.sonar.active {
		for _, e := range s.Echoes(&s.Spec, &s.sonar.Emitter, s.sonar.opening) {
			data.Points = appendEcho(data.Points, e)
			data.Names = append(data.Names, e.Name)
		}
	}
	if !s.sonar.passive {
		return data
	}
	for _, b := range beacons {
		for _, e := range s.Overhear(&s.Spec, s.sonar.Beam, &b.Emitter, b.at) {
			data.BeaconPoints = appendVector(appendEcho(data.BeaconPoints, e), ned.Body(e.Onward))
			data.BeaconNames = append(data.BeaconNames, e.Name, b.name)
		}
	}
	return data
}

func appendEcho(cloud []float32, e sensor.Echo) []float32 {
	cloud = appendVector(cloud, ned.Body(e.Position))
	return append(cloud, float32(e.Level), float32(e.Travelled), float32(e.Reflections))
}
