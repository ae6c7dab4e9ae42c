package airsim

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// The horizontal fields of view that a camera can have, in degrees.
const narrowestFOV, widestFOV = 1, 175

// lens is what the settings say of one image type.
type lens struct {
	resolution   [2]int
	fov          float64
	orthographic bool
}

type cameraInfo struct {
	Pose       pose    `msgpack:"pose"`
	FOV        float64 `msgpack:"fov"`
	Projection struct {
		Matrix [4][4]float64 `msgpack:"matrix"`
	} `msgpack:"proj_mat"`
}

func (s *server) cameraMethods() rpc.Methods {
	return rpc.Methods{
		"simGetCameraInfo": readingCamera(s, sighting.cameraInfo),
		"simSetCameraPose": s.setCameraPose,
		"simSetCameraFov":  s.setCameraFOV,
	}
}

func (s *server) setCameraPose(_ context.Context, camera string, p pose, vehicle string, external rpc.Extra) error {
	return s.act(vehicle, s.withCamera(camera, external, func(_ visit, f *fitting) error { return mount(&f.Spec, p) }))
}

func (s *server) setCameraFOV(_ context.Context, camera string, fov float64, vehicle string, external rpc.Extra) error {
	return s.act(vehicle, s.withCamera(camera, external, func(_ visit, f *fitting) error {
		f.zoom(geom.Clamp(fov, narrowestFOV, widestFOV))
		return nil
	}))
}

// camera finds one of a vehicle, or a fixed one.
func (s *server) camera(v visit, name string, external rpc.Extra) (*fitting, error) {
	if external.Flag {
		return find(s.external, sensor.Camera, name)
	}
	return find(slices.Concat(v.fittings, s.external), sensor.Camera, name)
}

func (s *server) withCamera(name string, external rpc.Extra, f func(visit, *fitting) error) func(visit) error {
	return func(v visit) error {
		camera, err := s.camera(v, name, external)
		if err != nil {
			return err
		}
		return f(v, camera)
	}
}

// readingCamera makes a method of a function of a camera, as it is for its Scene image.
func readingCamera[T any](s *server, read func(sighting) T) any {
	return func(_ context.Context, camera, vehicle string, external rpc.Extra) (result T, err error) {
		err = s.act(vehicle, s.withCamera(camera, external, func(v visit, f *fitting) error {
			result = read(s.sight(v, s.moment(v.world), *f, sceneImage))
			return nil
		}))
		return result, err
	}
}

// sight returns a camera with the lens and the shading of an image type.
func (s *server) sight(v visit, m *sensor.Moment, camera fitting, kind int) sighting {
	camera.fitLens(kind)
	camera.Shading = cmp.Or(camera.Shading, s.Shading, sensor.Lit)
	if kind != sceneImage { // no other shows the colours
		camera.Shading, camera.Noise = sensor.Flat, 0
	}
	if camera.Drone == 0 {
		return sighting{m, camera, s.worldOrigin(), s.Layers}
	}
	return sighting{m, camera, v.start, s.Layers}
}

// fitLens gives a copy of a camera the lens of an image type.
func (f *fitting) fitLens(kind int) {
	if l, own := f.lenses[kind]; own {
		f.Resolution, f.FOV = l.resolution, l.fov
	}
}

// zoom gives every image type a field of view, in degrees.
func (f *fitting) zoom(fov float64) {
	f.FOV = fov
	f.lenses = maps.Clone(f.lenses) // other cameras and sightings share it
	for kind, l := range f.lenses {
		l.fov = fov
		f.lenses[kind] = l
	}
}

// fieldsOfView returns those of a pinhole, in degrees.
func fieldsOfView(l scene.Lens) (horizontal, vertical float64) {
	across := func(pixels int) float64 { return geom.Degrees(geom.FieldOfView(l.Focal, float64(pixels))) }
	return across(l.Width), across(l.Height)
}

func (s sighting) cameraInfo() (info cameraInfo) {
	const near = 10 // Unreal's near plane, which AirSim leaves in centimetres
	l := s.Lens(&s.Spec)
	across, down := 2*l.Focal/float64(l.Width), 2*l.Focal/float64(l.Height)
	info.Pose = poseOf(s.Pose(&s.Spec), s.origin)
	info.FOV, _ = fieldsOfView(l)
	// From forward-right-down to clip space, with no far plane. AirSim's W is negative ahead, as scripts expect.
	info.Projection.Matrix = [4][4]float64{{0, across, 0, 0}, {0, 0, -down, 0}, {0, 0, 0, near}, {-1, 0, 0, 0}}
	return info
}
