package sensor

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/shade"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

const (
	bandRows    = 32
	cameraReach = 10000 // m, unless a spec gives its range
)

// Sky is the ID of a pixel that shows nothing.
const Sky = -1

var (
	sun         = r3.Unit(r3.Vec{X: -0.3, Y: -0.5, Z: 0.8})
	floorColour = scene.Colour{104, 108, 114}
	skyColour   = scene.Colour{168, 196, 228}
)

// Picture is one capture of a camera. Its rows run from the top.
type Picture struct {
	scene.Lens
	Colour *image.RGBA
	Depth  []float32 // m along the camera's axis; infinite for the sky
	IDs    []int32   // of the bodies; see [IDColour]

	bands    []scene.Band
	renderer shade.Renderer
	bent     bending
}

// Lens returns the geometry of a camera, without its distortion.
func (m *Moment) Lens(s *Spec) scene.Lens {
	pose, fov := m.Pose(s), geom.Radians(s.FOV)
	if d := m.Carrier(s); fov == 0 && d != nil {
		fov = d.Camera.FOV
	} else if fov == 0 {
		fov = math.Pi / 2
	}
	return scene.Lens{
		Position: pose.Position, Attitude: pose.Attitude, Focal: geom.FocalLength(fov, float64(s.Resolution[0])),
		Width: s.Resolution[0], Height: s.Resolution[1],
	}
}

// Shoot renders a picture on all cores, and reuses the memory of the one that it is given.
func (m *Moment) Shoot(s *Spec, p *Picture) {
	view := m.view(s, nil)
	p.expose(m.optics(s), func(p *Picture) {
		p.measure(view, s.Reach(), p.workers())
		if s.Shading != Flat {
			m.light(view, s.Reach(), share.Cores(), p)
		}
	})
	if m.Noise && s.Noise > 0 {
		m.addGrain(s, p.Colour)
	}
}

// workers returns how many are worth starting for a flat picture.
func (p *Picture) workers() int { return workersIf(p.Width*p.Height > 30000) }

// measure finds the depth, the ID and the flat colour at the middle of each pixel.
func (p *Picture) measure(view *scene.Instant, reach float64, workers int) {
	pixels, bands := p.Width*p.Height, (p.Height+bandRows-1)/bandRows
	p.Depth = slices.Grow(p.Depth[:0], pixels)[:pixels]
	p.IDs = slices.Grow(p.IDs[:0], pixels)[:pixels]
	p.bands = slices.Grow(p.bands[:0], bands)[:bands]
	if workers > 1 {
		share.Each(bands, workers, func(_, i int) { p.measureBand(view, reach, i) })
		return
	}
	for i := range bands { // sharing would allocate
		p.measureBand(view, reach, i)
	}
}

func (p *Picture) measureBand(view *scene.Instant, reach float64, index int) {
	b := &p.bands[index]
	b.Top = index * bandRows
	b.Rows = min(bandRows, p.Height-b.Top)
	view.Draw(&p.Lens, b)
	p.develop(b, float32(1/reach), int32(view.FloorID))
}

// Sketch renders a flat picture of a view on the caller's core. It allocates only to grow the picture's memory.
func (p *Picture) Sketch(view *scene.Instant, lens scene.Lens) {
	p.frame(lens)
	p.measure(view, cameraReach, 1)
}

func pack(c scene.Colour, light float64) uint32 {
	return uint32(float64(c[0])*light) | uint32(float64(c[1])*light)<<8 | uint32(float64(c[2])*light)<<16 | 0xFF<<24
}

// develop shades a band. The floor has squares of a metre, which fade where they would be smaller than a pixel.
func (p *Picture) develop(b *scene.Band, farthest float32, floorID int32) {
	last, tone, id := int32(0), uint32(0), int32(0)
	sky := pack(skyColour, 1)
	tiles := [...]uint32{pack(floorColour, 1), pack(floorColour, 0.85), pack(floorColour, 0.925)}
	fade, step := float32(p.Focal/6), p.Attitude.Apply(r3.Vec{Y: -1 / p.Focal})
	const far = 1 << 24 // makes a coordinate positive, so that truncating it rounds down
	x, y := p.Position.X+far, p.Position.Y+far
	for row := range b.Rows {
		start, ray := (b.Top+row)*p.Width, p.Attitude.Apply(p.Ray(0, b.Top+row))
		nearness, seen := b.Nearness[row*p.Width:][:p.Width], b.Seen[row*p.Width:][:p.Width]
		depths := p.Depth[start:][:p.Width]
		ids := p.IDs[start:][:p.Width]
		colours := p.Colour.Pix[4*start:][:4*p.Width]
		for i, near := range nearness {
			depth, colour := 1/near, tiles[2]
			ids[i] = floorID
			switch {
			case near <= farthest:
				depth, colour, ids[i] = float32(math.Inf(1)), sky, Sky
			case seen[i] != 0:
				if seen[i] != last {
					s := &b.Surfaces[seen[i]]
					last = seen[i]
					tone = pack(s.Body.Colour, 0.68+0.32*r3.Dot(s.Normal, sun))
					id = int32(s.Body.ID)
				}
				colour, ids[i] = tone, id
			case depth < fade:
				along := float64(i)
				tileX := int64(x + float64(depth)*(ray.X+along*step.X))
				tileY := int64(y + float64(depth)*(ray.Y+along*step.Y))
				colour = tiles[(tileX+tileY)&1]
			}
			depths[i] = depth
			binary.LittleEndian.PutUint32(colours[4*i:], colour)
		}
	}
}

// surface returns what the pixel with an index shows, unless that is the sky.
func (p *Picture) surface(pixel int) (scene.Surface, bool) {
	if p.distorted() {
		p, pixel = p.bent.pinhole, int(p.bent.nearest[pixel])
	}
	b := &p.bands[pixel/p.Width/bandRows]
	return b.Surfaces[b.Seen[pixel-b.Top*p.Width]], p.IDs[pixel] != Sky
}

// point returns where the pixel with an index is in the world.
func (p *Picture) point(pixel int) r3.Vec {
	ray := p.Ray(pixel%p.Width, pixel/p.Width) // as in Ranges
	if p.distorted() {
		ray = p.bentRay(pixel%p.Width, pixel/p.Width)
	}
	return geom.Along(p.Position, p.Attitude.Apply(ray), float64(p.Depth[pixel]))
}

// normal returns the surface normal in the world at the pixel with an index, or zeros for the sky.
func (p *Picture) normal(pixel int) r3.Vec {
	if s, ok := p.surface(pixel); ok {
		return s.Normal
	}
	return r3.Vec{}
}

// Ranges returns each pixel's distance along its ray, in metres.
func (p *Picture) Ranges() []float32 {
	ranges := make([]float32, len(p.Depth))
	for i, depth := range p.Depth {
		ray := p.Ray(i%p.Width, i/p.Width) // which is inlined, as bentRay is not
		if p.distorted() {
			ray = p.bentRay(i%p.Width, i/p.Width)
		}
		ranges[i] = float32(float64(depth) * geom.Length(ray))
	}
	return ranges
}

// Paint returns an image of the picture's size, with a colour for each pixel's index.
func (p *Picture) Paint(colour func(pixel int) scene.Colour) *image.RGBA {
	painted := image.NewRGBA(p.Colour.Rect)
	for i := range p.Depth {
		c := colour(i)
		copy(painted.Pix[4*i:], []byte{c[0], c[1], c[2], 0xFF})
	}
	return painted
}

// Segmentation returns the picture with each body in its [IDColour].
func (p *Picture) Segmentation() *image.RGBA {
	last, colour := int32(Sky), scene.Colour{}
	return p.Paint(func(i int) scene.Colour {
		if p.IDs[i] != last {
			last, colour = p.IDs[i], IDColour(int(p.IDs[i]))
		}
		return colour
	})
}

// Normals returns the picture with each normal's X, Y and Z, from -1 to 1, as red, green and blue. The sky is black.
func (p *Picture) Normals() *image.RGBA {
	return p.Paint(func(i int) scene.Colour {
		n := p.normal(i)
		if p.IDs[i] != Sky {
			return scene.Colour{uint8(128 + 127.5*n.X), uint8(128 + 127.5*n.Y), uint8(128 + 127.5*n.Z)}
		}
		return scene.Colour{}
	})
}

// Grey returns a level from 0 to 1 as a colour.
func Grey(level float64) scene.Colour {
	v := uint8(255*geom.Clamp(level, 0, 1) + 0.5)
	return scene.Colour{v, v, v}
}
