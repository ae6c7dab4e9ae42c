package sensor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

// bending is how a distorted picture was made from a pinhole's.
type bending struct {
	Distortion
	used    bool // the rest means nothing without it
	pinhole *Picture
	nearest []int32 // the pinhole's pixel for each
}

func (p *Picture) distorted() bool { return p.bent.used }

// bentRay is [scene.Lens.Ray] with any distortion.
func (p *Picture) bentRay(column, row int) r3.Vec {
	if !p.distorted() {
		return p.Ray(column, row)
	}
	return (&optics{p.Lens, p.bent.Distortion}).Ray(column, row)
}

// expose makes a picture through some optics, by a function that draws through a pinhole.
func (p *Picture) expose(o optics, draw func(*Picture)) {
	p.frame(o.Lens)
	if o.Distortion == (Distortion{}) {
		draw(p)
		return
	}
	if p.bent.pinhole == nil {
		p.bent.pinhole = new(Picture)
	}
	p.bent.Distortion, p.bent.used = o.Distortion, true
	p.bent.pinhole.frame(o.covering())
	draw(p.bent.pinhole)

	pixels := p.Width * p.Height
	p.Depth = slices.Grow(p.Depth[:0], pixels)[:pixels]
	p.IDs = slices.Grow(p.IDs[:0], pixels)[:pixels]
	p.bent.nearest = slices.Grow(p.bent.nearest[:0], pixels)[:pixels]
	share.Each(p.Height, p.workers(), func(_, row int) {
		for column := range p.Width {
			p.bendPixel(row*p.Width+column, o.Ray(column, row))
		}
	})
}

// covering returns a pinhole that sees all that the optics do, with up to twice as many pixels each way.
func (o *optics) covering() scene.Lens {
	var across, up float64 // at a depth of 1
	include := func(ray r3.Vec) {
		across = max(across, 2*math.Abs(ray.Y))
		up = max(up, 2*math.Abs(ray.Z))
	}
	for column := range o.Width {
		include(o.Ray(column, 0))
		include(o.Ray(column, o.Height-1))
	}
	for row := range o.Height {
		include(o.Ray(0, row))
		include(o.Ray(o.Width-1, row))
	}
	lens := o.Lens
	lens.Focal = min(o.Focal, 2*float64(o.Width)/across, 2*float64(o.Height)/up)
	// Adding pixels in pairs keeps those in the middle, where nothing is bent, in line and so sharp.
	lens.Width += 2 * int(math.Ceil((across*lens.Focal+1-float64(o.Width))/2))
	lens.Height += 2 * int(math.Ceil((up*lens.Focal+1-float64(o.Height))/2))
	return lens
}

// bendPixel fills a pixel from the pinhole's picture. Only colours are mixed, so an edge makes up no depth or ID.
func (p *Picture) bendPixel(pixel int, ray r3.Vec) {
	from := p.bent.pinhole
	right, bottom := float64(from.Width-1), float64(from.Height-1)
	at := r2.Vec{
		X: geom.Clamp(right/2-ray.Y*from.Focal, 0, right),
		Y: geom.Clamp(bottom/2-ray.Z*from.Focal, 0, bottom),
	}
	column, row := int(at.X+0.5), int(at.Y+0.5)
	nearest := row*from.Width + column
	p.bent.nearest[pixel] = int32(nearest)
	p.IDs[pixel] = from.IDs[nearest]
	p.Depth[pixel] = from.Depth[nearest]
	from.mix(at, p.Colour.Pix[4*pixel:])

	// The depth is that of the surface's plane on the pixel's own ray, unless the ray only grazes it.
	if surface, ok := from.surface(nearest); ok {
		normal := p.Attitude.Undo(surface.Normal)
		farther := r3.Dot(normal, from.Ray(column, row)) / r3.Dot(normal, ray)
		if 0.5 < farther && farther < 2 {
			p.Depth[pixel] *= float32(farther)
		}
	}
}

// mix writes the colour at a place between the middles of four pixels.
func (p *Picture) mix(at r2.Vec, into []byte) {
	left, top := int(at.X), int(at.Y)
	right, bottom := min(left+1, p.Width-1), min(top+1, p.Height-1)
	across, down := at.X-float64(left), at.Y-float64(top)
	above, below := p.Colour.Pix[4*top*p.Width:], p.Colour.Pix[4*bottom*p.Width:]
	for c := range 3 {
		upper := geom.Lerp(float64(above[4*left+c]), float64(above[4*right+c]), across)
		lower := geom.Lerp(float64(below[4*left+c]), float64(below[4*right+c]), across)
		into[c] = uint8(geom.Lerp(upper, lower, down) + 0.5)
	}
	into[3] = 0xFF
}
