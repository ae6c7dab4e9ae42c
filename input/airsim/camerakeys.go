package airsim

import (
	"cmp"
	"maps"
	"math"
	"strings"

	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

func readCamera(o object, camera fitting) fitting {
	readMounting(o, &camera.Spec)
	readGimbal(o, &camera)
	camera.lenses = maps.Collect(maps.All(camera.lenses))
	for _, capture := range o.list("CaptureSettings") {
		readCapture(capture, &camera)
	}
	for _, noise := range o.list("NoiseSettings") {
		readNoise(noise, &camera)
	}
	return camera
}

func readCapture(o object, camera *fitting) {
	kind, spec := int(read(o, "ImageType", 0.0)), camera.Spec
	l := cmp.Or(camera.lenses[kind], lens{resolution: spec.Resolution, fov: spec.FOV})
	l.resolution[0] = int(read(o, "Width", float64(l.resolution[0])))
	l.resolution[1] = int(read(o, "Height", float64(l.resolution[1])))
	l.fov = read(o, "FOV_Degrees", l.fov)
	if _, value := o.get("ProjectionMode"); value != nil {
		mode, _ := value.(string)
		l.orthographic = strings.EqualFold(mode, "orthographic")
	}
	camera.lenses[kind] = l

	spec.Resolution, spec.FOV = l.resolution, l.fov
	o.check(validate(spec))
}

// readNoise takes the random noise of the Scene image. Every other key is left to be listed as ignored.
func readNoise(o object, camera *fitting) {
	if read(o, "ImageType", 0.0) != sceneImage {
		return
	}
	share := read(o, "RandContrib", 0.2)
	camera.grain = 0
	if read(o, "Enabled", false) {
		o.check(setting.Range{Max: 1}.Check("RandContrib", share))
		camera.grain = share * 255 / math.Sqrt(12) // the deviation of that share of evenly spread noise
	}
}

func (s *Settings) readCameras(cameras object) (all []fitting) {
	for _, name := range cameras.keys() {
		camera, o := s.usualCamera(name), cameras.object(name)
		if usual, err := find(pointers(s.usualFittings(0.25, false)), sensor.Camera, name); err == nil {
			camera = *usual
		}
		if read(o, "External", false) {
			camera.Drone, camera.Rotation[2] = 0, 90
			s.external = append(s.external, readCamera(o, camera))
		} else {
			all = append(all, readCamera(o, camera))
		}
	}
	return all
}
