package airsim

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"
	"sync"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// The image types.
const (
	sceneImage = iota
	depthPlanar
	depthPerspective
	depthVis
	_
	segmentation
	surfaceNormals
	infrared
	_
	_
	oldAnnotation
	annotation
)

const (
	skyDepth  = 65504 // m: the most that AirSim's half floats hold
	visRange  = 100   // m at which a depth is white
	maxPixels = 1 << 25
	maxImages = 256
)

// flatPictures are reused, since collecting one for each call would disturb the stream's pacing.
var flatPictures = sync.Pool{New: func() any { return new(sensor.Picture) }}

// shelf keeps lit pictures between calls. A pool would let the collector take their shadows, which are slow to make.
type shelf struct {
	mutex    sync.Mutex
	pictures []*sensor.Picture // as many as were ever drawn at once
}

func (s *shelf) take() *sensor.Picture {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.pictures) == 0 {
		return new(sensor.Picture)
	}
	last := s.pictures[len(s.pictures)-1]
	s.pictures = s.pictures[:len(s.pictures)-1]
	return last
}

func (s *shelf) put(p *sensor.Picture) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pictures = append(s.pictures, p)
}

type imageRequest struct {
	Camera   any     `msgpack:"camera_name"` // scripts give a number as often as a name
	Type     int     `msgpack:"image_type"`
	AsFloat  bool    `msgpack:"pixels_as_float"`
	Compress bool    `msgpack:"compress"`
	Layer    *string `msgpack:"annotation_name"` // only Cosys's client sends it
}

type imageResponse struct {
	Bytes       []byte      `msgpack:"image_data_uint8"`
	Floats      []float32   `msgpack:"image_data_float"`
	Position    *vector     `msgpack:"camera_position"`
	Camera      string      `msgpack:"camera_name"`
	Orientation *quaternion `msgpack:"camera_orientation"`
	Time        uint64      `msgpack:"time_stamp"`
	Message     string      `msgpack:"message"`
	AsFloat     bool        `msgpack:"pixels_as_float"`
	Compress    bool        `msgpack:"compress"`
	Width       int         `msgpack:"width"`
	Height      int         `msgpack:"height"`
	Type        int         `msgpack:"image_type"`
	Layer       string      `msgpack:"annotation_name"`
}

type cameraInfo struct {
	Pose       pose    `msgpack:"pose"`
	FOV        float64 `msgpack:"fov"`
	Projection struct {
		Matrix [4][4]float64 `msgpack:"matrix"`
	} `msgpack:"proj_mat"`
}

func (s *server) imageMethods() rpc.Methods {
	return rpc.Methods{"simGetImages": s.images, "simGetImage": s.image}
}

func (s *server) cameraMethods() rpc.Methods {
	return rpc.Methods{
		"simGetCameraInfo": s.cameraInfo,
		"simSetCameraPose": func(_ context.Context, camera string, p pose, vehicle string, external rpc.Extra) error {
			return s.act(vehicle, s.withCamera(camera, external, func(_ visit, f *fitting) error { return mount(&f.Spec, p) }))
		},
		"simSetCameraFov": func(_ context.Context, camera string, fov float64, vehicle string, external rpc.Extra) error {
			return s.act(vehicle, s.withCamera(camera, external, func(_ visit, f *fitting) error {
				f.FOV, f.lenses = geom.Clamp(fov, 1, 175), maps.Clone(f.lenses)
				for kind, l := range f.lenses {
					f.lenses[kind] = lens{l.resolution, f.FOV}
				}
				return nil
			}))
		},
	}
}

func (s *server) withCamera(name string, external rpc.Extra, f func(visit, *fitting) error) func(visit) error {
	return func(v visit) error {
		fittings := slices.Concat(v.fittings, s.external)
		if external.Flag {
			fittings = s.external
		}
		camera, err := find(fittings, sensor.Camera, name)
		if err != nil {
			return err
		}
		return f(v, camera)
	}
}

// sight returns a camera with the lens and the shading of an image type.
func (s *server) sight(v visit, m *sensor.Moment, camera fitting, kind int) sighting {
	if l, own := camera.lenses[kind]; own {
		camera.Resolution, camera.FOV = l.resolution, l.fov
	}
	camera.Shading = cmp.Or(camera.Shading, s.Shading, sensor.Lit)
	if kind != sceneImage { // no other shows the colours
		camera.Shading = sensor.Flat
	}
	if camera.Drone == 0 {
		return sighting{m, camera, s.worldOrigin(), s.Layers}
	}
	return sighting{m, camera, v.start, s.Layers}
}

func (s *server) cameraInfo(_ context.Context, camera, vehicle string, external rpc.Extra) (info cameraInfo, err error) {
	const near = 0.1 // m
	err = s.act(vehicle, s.withCamera(camera, external, func(v visit, f *fitting) error {
		seen := s.sight(v, s.moment(v.world), *f, sceneImage)
		l := seen.Lens(&seen.Spec)
		across, down := 2*l.Focal/float64(l.Width), 2*l.Focal/float64(l.Height)
		info.Pose = poseOf(seen.Pose(&seen.Spec), seen.origin)
		info.FOV = geom.Degrees(2 * math.Atan(1/across))
		// From forward-right-down to clip space, with the depth reversed and no far plane.
		info.Projection.Matrix = [4][4]float64{{0, across, 0, 0}, {0, 0, -down, 0}, {0, 0, 0, near}, {1, 0, 0, 0}}
		return nil
	}))
	return info, err
}

// images takes one instant, and renders it off the world's lock. The client's next call waits, which bounds its memory.
func (s *server) images(ctx context.Context, requests []imageRequest, vehicle string, external rpc.Extra) ([]imageResponse, error) {
	if len(requests) > maxImages {
		return nil, fmt.Errorf("one call renders at most %d images", maxImages)
	}
	seen, pixels := make([]sighting, len(requests)), 0
	var m *sensor.Moment
	err := s.act(vehicle, func(v visit) (err error) {
		m = s.moment(v.world)
		for i := 0; i < len(requests) && err == nil; i++ {
			err = s.withCamera(fmt.Sprint(requests[i].Camera), external, func(v visit, f *fitting) error {
				seen[i] = s.sight(v, m, *f, requests[i].Type)
				pixels += seen[i].Resolution[0] * seen[i].Resolution[1]
				return nil
			})(v)
		}
		return err
	})
	if pixels > maxPixels {
		err = fmt.Errorf("one call renders at most %d million pixels", maxPixels>>20)
	}
	if err == nil && s.Beams != nil {
		m.Beams = s.Beams(m.Snapshot)
	}
	responses := make([]imageResponse, len(requests))
	for i := 0; i < len(requests) && err == nil; i++ {
		responses[i], err = seen[i].respond(requests[i], &s.litPictures)
		err = cmp.Or(err, ctx.Err())
	}
	return responses, err
}

func (s *server) image(ctx context.Context, camera any, kind int, vehicle string, extra rpc.Extra) ([]byte, error) {
	responses, err := s.images(ctx, []imageRequest{{Camera: camera, Type: kind, Compress: true, Layer: &extra.Text}}, vehicle, extra)
	if err != nil {
		return nil, err
	}
	return responses[0].Bytes, nil
}

func (s sighting) respond(r imageRequest, lit *shelf) (imageResponse, error) {
	at := poseOf(s.Pose(&s.Spec), s.origin)
	response := imageResponse{
		Bytes: []byte{}, Floats: []float32{}, Position: at.Position,
		Orientation: at.Orientation, Camera: fmt.Sprint(r.Camera), Time: stamp(s.Time),
		AsFloat: r.AsFloat, Compress: r.Compress, Width: s.Resolution[0],
		Height: s.Resolution[1], Type: r.Type, Layer: *cmp.Or(r.Layer, new("")),
	}
	var p *sensor.Picture
	if s.Shading == sensor.Lit {
		p = lit.take()
		defer lit.put(p)
	} else {
		p, _ = flatPictures.Get().(*sensor.Picture)
		defer flatPictures.Put(p)
	}
	picture, depths, err := s.render(r.Type, response.Layer, p)
	switch {
	case err != nil:
	case r.AsFloat && depths != nil:
		response.Floats = slices.Clone(depths)
	case r.AsFloat:
		response.Floats = make([]float32, 0, response.Width*response.Height)
		for pixel := range slices.Chunk(picture.Pix, 4) {
			response.Floats = append(response.Floats, float32(pixel[0])/255)
		}
	case r.Compress:
		var file bytes.Buffer
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
		response.Bytes = file.Bytes()
	default:
		response.Bytes = make([]byte, 0, 3*response.Width*response.Height)
		for pixel := range slices.Chunk(picture.Pix, 4) {
			if r.Layer == nil { // the first fork sends blue first
				slices.Reverse(pixel[:3])
			}
			response.Bytes = append(response.Bytes, pixel[:3]...)
		}
	}
	return response, err
}

// render returns an image of a type, and its floats if it has any. Both may share the memory of p.
func (s sighting) render(kind int, layerName string, p *sensor.Picture) (*image.RGBA, []float32, error) {
	if kind == annotation || kind == oldAnnotation && layerName != "" {
		layer, err := findLayer(s.layers, layerName)
		if err != nil {
			return nil, nil, err
		}
		return s.Annotate(&s.Spec, layer), nil, nil
	}
	s.Shoot(&s.Spec, p)
	depths := p.Depth
	switch kind {
	case sceneImage:
		return p.Colour, nil, nil
	case segmentation:
		return p.Segmentation(), nil, nil
	case surfaceNormals:
		return p.Normals(), nil, nil
	case infrared:
		return p.Paint(func(i int) scene.Colour { return sensor.Grey(float64(uint8(max(0, p.IDs[i]))) / 255) }), nil, nil
	case depthPerspective:
		depths = p.Ranges()
	case depthPlanar, depthVis:
	default:
		return nil, nil, errors.New("drone-sim renders the image types Scene, DepthPlanar, DepthPerspective, DepthVis, " +
			"Segmentation, SurfaceNormals, Infrared and Annotation")
	}
	grey := p.Paint(func(i int) scene.Colour { return sensor.Grey(float64(depths[i]) / visRange) })
	for i, depth := range depths {
		depths[i] = min(depth, skyDepth)
		if kind == depthVis {
			depths[i] = min(depth/visRange, 1)
		}
	}
	return grey, depths, nil
}
