package airsim

import (
	"cmp"
	"maps"
)

func readCamera(o object, camera fitting) fitting {
	readMounting(o, &camera.Spec)
	readGimbal(o, &camera)
	camera.lenses = maps.Collect(maps.All(camera.lenses))
	for _, capture := range o.list("CaptureSettings") {
		kind, spec := int(read(capture, "ImageType", 0.0)), camera.Spec
		was := cmp.Or(camera.lenses[kind], lens{spec.Resolution, spec.FOV})
		spec.Resolution = [2]int{
			int(read(capture, "Width", float64(was.resolution[0]))), int(read(capture, "Height", float64(was.resolution[1]))),
		}
		spec.FOV = read(capture, "FOV_Degrees", was.fov)
		camera.lenses[kind] = lens{spec.Resolution, spec.FOV}
		spec.Name = "any" // here it names no file
		capture.check(spec.Validate())
	}
	return camera
}
