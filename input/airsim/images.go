package airsim

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"slices"
	"sync"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/sensor"
)

const (
	maxPixels = 1 << 25
	maxImages = 256
)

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

func (s *server) imageMethods() rpc.Methods {
	return rpc.Methods{"simGetImages": s.images, "simGetImage": s.image}
}

// exposure is a request with all that it takes to render it off the world's lock.
type exposure struct {
	sighting
	request imageRequest
	layer   string
	camera  *fitting   // as an identity only
	earlier *viewpoint // from which flow counts; nil for none
}

// images takes one instant, and renders it off the world's lock. The client's next call waits, which bounds its memory.
func (s *server) images(
	ctx context.Context, requests []imageRequest, vehicle string, external rpc.Extra,
) ([]imageResponse, error) {
	if len(requests) > maxImages {
		return nil, fmt.Errorf("one call renders at most %d images", maxImages)
	}
	exposures, err := with(s, vehicle, func(v visit) ([]exposure, error) {
		exposures, err := s.expose(v, s.instant(v.world), requests, external)
		s.flows.exchange(exposures)
		return exposures, err
	})
	if err != nil {
		return nil, err
	}
	responses := make([]imageResponse, len(exposures))
	for i, e := range exposures {
		responses[i], err = s.develop(e)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return responses, nil
}

// instant gives the present to any number of exposures, while the world's lock is held. Two kinds of image change
// their moment as they are developed, so each kind has its own.
type instant struct{ plain, greyed, noisy func() *sensor.Moment }

func (s *server) instant(w *sim.World) instant {
	moment := func() *sensor.Moment { return s.moment(w) }
	return instant{sync.OnceValue(moment), sync.OnceValue(moment), sync.OnceValue(moment)}
}

func (s *server) expose(v visit, now instant, requests []imageRequest, external rpc.Extra) ([]exposure, error) {
	exposures := make([]exposure, len(requests))
	for i, r := range requests {
		camera, err := s.camera(v, fmt.Sprint(r.Camera), external)
		if err != nil {
			return nil, err
		}
		e := exposure{sighting: s.sight(v, now.plain(), *camera, r.Type), request: r, camera: camera}
		e.layer = *cmp.Or(r.Layer, new(""))
		if err := e.check(); err != nil {
			return nil, err
		}
		if e.showsLighting() {
			e.Moment = now.greyed()
		} else if e.isGrainy() {
			e.Moment = now.noisy()
		}
		exposures[i] = e
	}
	if cost(exposures) > maxPixels {
		return nil, fmt.Errorf("one call renders at most %d million pixels; a distorted one counts as 4", maxPixels>>20)
	}
	return exposures, nil
}

// cost returns the most pixels that are drawn for some exposures.
func cost(exposures []exposure) (total int) {
	for _, e := range exposures {
		pixels := e.Resolution[0] * e.Resolution[1]
		if e.Distortion != (sensor.Distortion{}) {
			pixels *= 4
		}
		total += pixels
	}
	return total
}

func (e exposure) isGrainy() bool { return e.request.Type == sceneImage && e.grain > 0 }

func (s *server) image(ctx context.Context, camera any, kind int, vehicle string, extra rpc.Extra) ([]byte, error) {
	request := imageRequest{Camera: camera, Type: kind, Compress: true, Layer: &extra.Text}
	responses, err := s.images(ctx, []imageRequest{request}, vehicle, extra)
	if err != nil {
		return nil, err
	}
	return responses[0].Bytes, nil
}

// develop renders an exposure, and encodes it.
func (s *server) develop(e exposure) (imageResponse, error) {
	lit := &s.litPictures
	if e.showsLighting() {
		lit = &s.neutral.pictures
		e.Shading = sensor.Lit
		e.Scene = s.neutral.sceneOf(e.Scene)
	}
	if e.isGrainy() { // the settings' noise needs no --noise
		e.Noise = true
		e.Spec.Noise = e.grain / sensor.Grain
	}
	var p *sensor.Picture
	if e.Shading == sensor.Lit {
		p = lit.take()
		defer lit.put(p)
		if s.Beams != nil {
			e.SetBeams(s.Beams(e.Snapshot))
		}
	} else {
		p, _ = flatPictures.Get().(*sensor.Picture)
		defer flatPictures.Put(p)
	}
	drawn, err := e.render(p)
	if err != nil {
		return imageResponse{}, err
	}
	return e.encode(drawn)
}

func (e exposure) encode(drawn rendering) (response imageResponse, err error) {
	r, at := e.request, poseOf(e.Pose(&e.Spec), e.origin)
	response = imageResponse{
		Bytes: []byte{}, Floats: []float32{}, Position: at.Position, Orientation: at.Orientation,
		Camera: fmt.Sprint(r.Camera), Time: stamp(e.Time), Message: drawn.message, AsFloat: r.AsFloat,
		Compress: r.Compress, Width: e.Resolution[0], Height: e.Resolution[1], Type: r.Type, Layer: e.layer,
	}
	switch {
	case r.AsFloat && drawn.floats != nil:
		response.Floats = slices.Clone(drawn.floats)
		response.Bytes = append(response.Bytes, drawn.raw...)
	case r.AsFloat:
		response.Floats = make([]float32, 0, response.Width*response.Height)
		for pixel := range slices.Chunk(drawn.colours.Pix, 4) {
			response.Floats = append(response.Floats, float32(pixel[0])/255)
		}
	case r.Compress:
		var file bytes.Buffer
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, drawn.colours)
		response.Bytes = file.Bytes()
	default:
		response.Bytes = make([]byte, 0, 3*response.Width*response.Height)
		for pixel := range slices.Chunk(drawn.colours.Pix, 4) {
			if r.Layer == nil { // the first fork sends blue first
				slices.Reverse(pixel[:3])
			}
			response.Bytes = append(response.Bytes, pixel[:3]...)
		}
	}
	return response, err
}
