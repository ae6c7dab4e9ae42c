package airsim

import (
	"errors"
	"fmt"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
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

func readSonar(o object, f *fitting) {
	f.Range = readIn(o, "PassiveRadius", f.Range, setting.Range{Min: 0.001, Max: length.Max, Unit: "m"})
	f.sonar = &sonar{
		Emitter: readEmitter(o, "NumberOfTraces", usualSonar.Reach),
		opening: readIn(o, "ReflectionOpeningAngle", usualSonar.opening, setting.Range{Max: 180, Unit: "°"}),
		active:  read(o, "SenseActive", true),
		passive: read(o, "SensePassive", false),
	}
	f.sonar.LastOnly = read(o, "RunParallel", true) // there each ray has one place in the cloud
}

func readBeacons(beacons object) (all []beacon) {
	const reach = 3 // m
	bounces := 0
	for _, name := range beacons.keys() {
		o := beacons.object(name)
		if !read(o, "Enable", true) {
			o.excuse()
			continue
		}
		fixed := sensor.New(echoKind)
		fixed.Drone, fixed.Rotation[2] = 0, 90
		readMounting(o, &fixed)
		b := beacon{readEmitter(o, "InitialDirections", reach), name, sensor.Pose{
			Position: fixed.Offset.Vec(), Attitude: fixed.Attitude(),
		}}
		b.LastOnly = read(o, "ReflectionOnlyFinal", false)
		bounces += b.Rays * b.Reflections
		all = append(all, b)
	}
	if bounces > maxBounces {
		beacons.check(fmt.Errorf("have more than the limit of %d rays times reflections", maxBounces))
	}
	return all
}

// readEmitter takes a negative number of rays for a level fan.
func readEmitter(o object, raysKey string, reach float64) sensor.Emitter {
	upright := setting.Range{Min: -90, Max: 90, Unit: "°"}
	level := setting.Range{Min: -1000, Max: 1000, Unit: "dB"}
	e := usualSonar.Emitter
	e.Azimuth[0] = -readIn(o, "SensorUpperAzimuthLimit", 90, wholeTurn)
	e.Azimuth[1] = -readIn(o, "SensorLowerAzimuthLimit", -90, wholeTurn)
	e.Elevation[0] = readIn(o, "SensorLowerElevationLimit", -90, upright)
	e.Elevation[1] = readIn(o, "SensorUpperElevationLimit", 90, upright)
	if e.Azimuth[0] > e.Azimuth[1] || e.Elevation[0] > e.Elevation[1] {
		o.check(errors.New("a lower limit of an angle is above its upper limit"))
	}
	e.Reflections = int(readIn(o, "ReflectionLimit", float64(e.Reflections), setting.Range{Min: 1, Max: 100}))
	most := float64(maxBounces / e.Reflections)
	rays := int(readIn(o, raysKey, float64(e.Rays), setting.Range{Min: -most, Max: most}))
	e.Rays, e.Flat = max(rays, -rays), rays < 0
	e.Reach = readIn(o, "DistanceLimit", reach, length)
	e.Leap = readIn(o, "ReflectionDistanceLimit", e.Leap, length)
	e.PerMetre = readIn(o, "AttenuationPerDistance", 0, level)
	e.PerReflection = readIn(o, "AttenuationPerReflection", 0, level)
	e.Faintest = readIn(o, "AttenuationLimit", e.Faintest, level)
	return e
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
