package airsim

import (
	"errors"
	"fmt"

	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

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
