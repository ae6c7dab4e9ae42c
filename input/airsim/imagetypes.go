package airsim

import (
	"errors"
	"fmt"
	"image"

	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// The image types.
const (
	sceneImage = iota
	depthPlanar
	depthPerspective
	depthVis
	disparity
	segmentation
	surfaceNormals
	infrared
	opticalFlow
	opticalFlowVis
	oldAnnotation // with the name of a layer; with none it is Lighting, as it has been since Cosys-AirSim 3.3
	annotation
)

const (
	skyDepth = 65504 // m: the most that AirSim's half floats hold
	visRange = 100   // m at which a depth is white
	baseline = 0.25  // m between the two cameras that a disparity supposes
)

// rendering is an image of any type. It may share the memory of a picture.
type rendering struct {
	colours *image.RGBA
	floats  []float32 // nil if they are the red levels
	raw     []byte    // sent beside the floats
	message string
}

func (e exposure) showsLighting() bool { return e.request.Type == oldAnnotation && e.layer == "" }

// check refuses what cannot be rendered.
func (e exposure) check() error {
	if kind := e.request.Type; kind < sceneImage || kind > annotation {
		return fmt.Errorf("there is no image type %d; use 0 to %d", kind, annotation)
	}
	if e.lenses[e.request.Type].orthographic {
		return errors.New("drone-sim does not render an orthographic ProjectionMode")
	}
	return nil
}

func (e exposure) render(p *sensor.Picture) (rendering, error) {
	if e.request.Type >= oldAnnotation && !e.showsLighting() {
		layer, err := findLayer(e.layers, e.layer)
		if err != nil {
			return rendering{}, err
		}
		return rendering{colours: e.Annotate(&e.Spec, layer)}, nil
	}
	e.Shoot(&e.Spec, p)
	switch e.request.Type {
	case depthPlanar:
		return metres(p, p.Depth), nil
	case depthPerspective:
		return metres(p, p.Ranges()), nil
	case depthVis:
		return levels(p, func(depth float32) float32 { return depth / visRange }), nil
	case disparity:
		atOneMetre := float32(p.Focal * baseline / float64(p.Width))
		return levels(p, func(depth float32) float32 { return atOneMetre / depth }), nil
	case segmentation:
		return rendering{colours: p.Segmentation()}, nil
	case surfaceNormals:
		return rendering{colours: p.Normals()}, nil
	case infrared:
		grey := func(i int) scene.Colour { return sensor.Grey(float64(uint8(max(0, p.IDs[i]))) / 255) }
		return rendering{colours: p.Paint(grey)}, nil
	case opticalFlow, opticalFlowVis:
		return e.renderFlow(p), nil
	}
	return rendering{colours: p.Colour}, nil
}

// metres returns an image of distances, which it overwrites.
func metres(p *sensor.Picture, distances []float32) rendering {
	grey := p.Paint(func(i int) scene.Colour { return sensor.Grey(float64(distances[i]) / visRange) })
	for i, distance := range distances {
		distances[i] = min(distance, skyDepth)
	}
	return rendering{colours: grey, floats: distances}
}

// levels returns an image with a level of up to 1 for each depth, which it overwrites.
func levels(p *sensor.Picture, level func(depth float32) float32) rendering {
	for i, depth := range p.Depth {
		p.Depth[i] = min(level(depth), 1)
	}
	grey := p.Paint(func(i int) scene.Colour { return sensor.Grey(float64(p.Depth[i])) })
	return rendering{colours: grey, floats: p.Depth}
}
