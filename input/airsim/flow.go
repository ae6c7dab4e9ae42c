package airsim

import (
	"encoding/binary"
	"math"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// viewpoint is a camera as it was for an image of a type.
type viewpoint struct {
	camera *fitting
	kind   int
	moment *sensor.Moment
	spec   sensor.Spec
}

// flowMemory has the viewpoint of each camera's last flow images, the oldest first. Each keeps a snapshot, so it
// holds no more than one call can ask for.
type flowMemory []*viewpoint

// exchange gives each exposure of flow its earlier viewpoint, and keeps the present ones in their place.
func (m *flowMemory) exchange(exposures []exposure) {
	for i := range exposures {
		if at := slices.IndexFunc(*m, exposures[i].follows); at >= 0 {
			exposures[i].earlier = (*m)[at]
		}
	}
	for _, e := range exposures {
		if kind := e.request.Type; kind == opticalFlow || kind == opticalFlowVis {
			*m = append(slices.DeleteFunc(*m, e.follows), &viewpoint{e.camera, kind, e.Moment, e.Spec})
		}
	}
	*m = slices.Delete(*m, 0, max(0, len(*m)-maxImages))
}

func (e exposure) follows(v *viewpoint) bool { return v.camera == e.camera && v.kind == e.request.Type }

// motions returns how far each pixel has come since the earlier viewpoint, in AirSim's units: widths to the right,
// and heights upward. What was behind the camera has none.
func (e exposure) motions(p *sensor.Picture) [][2]float32 {
	if e.earlier == nil {
		return make([][2]float32, len(p.Depth))
	}
	flow := p.Flow(e.earlier.moment, &e.earlier.spec)
	for i, back := range flow {
		flow[i] = [2]float32{-back[0] / float32(p.Width), back[1] / float32(p.Height)}
		if back[0] == sensor.UnknownFlow {
			flow[i] = [2]float32{}
		}
	}
	return flow
}

func (e exposure) renderFlow(p *sensor.Picture) (drawn rendering) {
	motions := e.motions(p)
	if e.earlier == nil {
		drawn.message = "this is the camera's first image of this type, so nothing has moved yet"
	}
	switch {
	case e.request.Type == opticalFlowVis:
		drawn.colours = p.Paint(func(i int) scene.Colour { return flowColour(motions[i]) })
	case e.request.AsFloat:
		// AirSim's floats have room for one channel, and so lose the second. The bytes beside them are free for both.
		for _, m := range motions {
			drawn.floats = append(drawn.floats, m[0])
			drawn.raw = binary.LittleEndian.AppendUint32(drawn.raw, math.Float32bits(m[0]))
			drawn.raw = binary.LittleEndian.AppendUint32(drawn.raw, math.Float32bits(m[1]))
		}
	default:
		drawn.colours = p.Paint(func(i int) scene.Colour {
			return scene.Colour{byteOf(float64(motions[i][0])), byteOf(float64(motions[i][1]))}
		})
	}
	return drawn
}

// flowColour shows a direction as a hue, with red for leftward, and a distance as brightness, as AirSim does.
func flowColour(motion [2]float32) (c scene.Colour) {
	const brightest = 0.1 // of the picture's size
	right, up := float64(motion[0]), float64(motion[1])
	brightness := geom.Clamp(math.Log(0.999+math.Hypot(right, up))/math.Log(0.999+brightest), 0, 1)
	hue := math.Atan2(up, right) + math.Pi
	for i := range c {
		sixthsAway := math.Abs(geom.WrapAngle(hue-float64(i)*2*math.Pi/3)) / (math.Pi / 3)
		c[i] = byteOf(brightness * geom.Clamp(2-sixthsAway, 0, 1))
	}
	return c
}

// byteOf rounds a level from 0 to 1.
func byteOf(level float64) uint8 { return sensor.Grey(level)[0] }
