// Package render turns a snapshot into lines on the screen.
//
// Everything is drawn on a [Canvas], as triangles that share one texture. The package knows nothing
// of the graphics library that shows them.
package render

import (
	"image"
	"math"

	"drone-sim/render/internal/typeset"
	"drone-sim/sim/geom"
)

// Colour is red, green, blue and opacity, each 0..1, not premultiplied.
type Colour struct{ R, G, B, A float32 }

// RGB returns the opaque colour written 0xRRGGBB.
func RGB(hex uint32) Colour {
	return Colour{float32(hex>>16) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Fade returns the colour with its opacity multiplied.
func (c Colour) Fade(by float64) Colour {
	c.A *= float32(by)
	return c
}

// Vertex is a corner of a triangle, in device pixels, with its place in the canvas's texture.
type Vertex struct {
	X, Y, U, V float32
	Colour
}

// Batch is a run of triangles that are drawn with one call.
type Batch struct {
	Clip     Rect        // in device-independent pixels
	Picture  *image.RGBA // their texture; nil for the canvas's own
	Vertices []Vertex
	Indices  []uint32
}

// Canvas collects one frame. Edges are softened by a fringe of one pixel that fades to nothing, which
// is far cheaper than multisampling. The zero value is ready for [Canvas.Reset].
type Canvas struct {
	Batches []Batch
	scale   float64 // device pixels in a device-independent one
	letters lettering
	outline []Point // scratch
}

// Reset begins a frame, and reuses the memory of the last.
func (c *Canvas) Reset(screen Rect, scale float64) {
	c.letters.beginFrame(scale)
	c.Batches, c.scale = c.Batches[:0], scale
	c.Clip(screen)
}

// Scale returns the device pixels in a device-independent one.
func (c *Canvas) Scale() float64 { return c.scale }

// Clip confines what is drawn from now on to an area, and returns the area before.
func (c *Canvas) Clip(area Rect) (before Rect) {
	count := len(c.Batches)
	if count > 0 {
		before = c.Batches[count-1].Clip
	}
	if count == cap(c.Batches) {
		c.Batches = append(c.Batches, Batch{})
	}
	c.Batches = c.Batches[:count+1]
	b := c.batch()
	b.Clip = area
	b.Picture = nil
	b.Vertices = b.Vertices[:0]
	b.Indices = b.Indices[:0]
	return before
}

func (c *Canvas) batch() *Batch { return &c.Batches[len(c.Batches)-1] }

// vertex adds a corner of solid colour, in device pixels.
func (b *Batch) vertex(x, y float64, colour Colour) {
	b.Vertices = append(b.Vertices, Vertex{})
	v := &b.Vertices[len(b.Vertices)-1] // filled in place, which is much quicker than copying one in
	v.X, v.Y = float32(x), float32(y)
	v.U, v.V = typeset.SolidTexel, typeset.SolidTexel
	v.Colour = colour
}

func (b *Batch) quad(p, q, r, s uint32) { b.Indices = append(b.Indices, p, q, r, p, r, s) }

// Line draws a line of one colour.
func (c *Canvas) Line(from, to Point, width float64, colour Colour) {
	c.gradient(from, to, width, colour, colour)
}

// gradient draws a line whose colour changes from one end to the other.
func (c *Canvas) gradient(from, to Point, width float64, start, end Colour) {
	dx, dy := to.X-from.X, to.Y-from.Y
	length := math.Sqrt(dx*dx + dy*dy)
	if !(length > 1e-6) {
		return
	}
	nx, ny, core := -dy/length, dx/length, max(0, width*c.scale-1)/2
	b := c.batch()
	first := uint32(len(b.Vertices))
	across := func(p Point, colour Colour) {
		x, y := p.X*c.scale, p.Y*c.scale
		b.vertex(x-nx*(core+1), y-ny*(core+1), colour.Fade(0))
		b.vertex(x-nx*core, y-ny*core, colour)
		b.vertex(x+nx*core, y+ny*core, colour)
		b.vertex(x+nx*(core+1), y+ny*(core+1), colour.Fade(0))
	}
	across(from, start)
	across(to, end)
	for i := first; i < first+3; i++ {
		if i != first+1 || core > 0 {
			b.quad(i, i+1, i+5, i+4)
		}
	}
}

// Fill paints an area, with its edges on whole pixels.
func (c *Canvas) Fill(r Rect, colour Colour) {
	b := c.batch()
	first := uint32(len(b.Vertices))
	for _, p := range [...]Point{{r.X, r.Y}, {r.X + r.W, r.Y}, {r.X + r.W, r.Y + r.H}, {r.X, r.Y + r.H}} {
		b.vertex(math.Round(p.X*c.scale), math.Round(p.Y*c.scale), colour)
	}
	b.quad(first, first+1, first+2, first+3)
}

// Picture stretches an image over an area. The image must not change while it is shown, nor be shown again changed.
func (c *Canvas) Picture(r Rect, picture *image.RGBA) {
	before := c.Clip(r.Intersect(c.batch().Clip))
	c.Fill(r, Colour{1, 1, 1, 1})
	b, width, height := c.batch(), float32(picture.Rect.Dx()), float32(picture.Rect.Dy())
	b.Picture = picture
	for i, corner := range [...][2]float32{{0, 0}, {width, 0}, {width, height}, {0, height}} {
		b.Vertices[i].U, b.Vertices[i].V = corner[0], corner[1]
	}
	c.Clip(before)
}

// Polygon paints a convex shape whose corners run clockwise.
func (c *Canvas) Polygon(corners []Point, colour Colour) {
	b, count := c.batch(), uint32(len(corners))
	first := uint32(len(b.Vertices))
	for i := range count {
		p, next := corners[i], (i+1)%count
		ax, ay := outward(corners[(i+count-1)%count], p)
		bx, by := outward(p, corners[next])
		mitre := 0.5 / max(0.5, 1+ax*bx+ay*by)
		x, y := (ax+bx)*mitre, (ay+by)*mitre
		b.vertex(p.X*c.scale-x, p.Y*c.scale-y, colour)
		b.vertex(p.X*c.scale+x, p.Y*c.scale+y, colour.Fade(0))
		b.quad(first+2*i, first+2*i+1, first+2*next+1, first+2*next)
		if i >= 2 {
			b.Indices = append(b.Indices, first, first+2*i-2, first+2*i)
		}
	}
}

// outward returns the unit normal of a clockwise edge.
func outward(from, to Point) (x, y float64) {
	x, y = to.Y-from.Y, from.X-to.X
	length := max(1e-9, math.Sqrt(x*x+y*y))
	return x / length, y / length
}

// Rounded paints an area with round corners.
func (c *Canvas) Rounded(r Rect, radius float64, colour Colour) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	snap := func(v float64) float64 { return math.Round(v*c.scale) / c.scale }
	radius = min(radius, r.W/2, r.H/2)
	left := snap(r.X) + radius
	top := snap(r.Y) + radius
	right := snap(r.X+r.W) - radius
	bottom := snap(r.Y+r.H) - radius
	c.outline = c.outline[:0]
	for quarter, centre := range [...]Point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		c.arc(centre, radius, float64(quarter)*math.Pi/2, math.Pi/2)
	}
	c.Polygon(c.outline, colour)
}

// Disc paints a circle.
func (c *Canvas) Disc(centre Point, radius float64, colour Colour) {
	c.outline = c.outline[:0]
	c.arc(centre, radius, 0, 2*math.Pi)
	c.Polygon(c.outline[1:], colour)
}

// Segment paints the part of a circle that lies within half a sweep of a direction, up to the chord.
// Angles run clockwise from the right.
func (c *Canvas) Segment(centre Point, radius, direction, sweep float64, colour Colour) {
	c.outline = c.outline[:0]
	c.arc(centre, radius, direction-sweep/2, sweep)
	c.Polygon(c.outline, colour)
}

// Ring draws the outline of a circle.
func (c *Canvas) Ring(centre Point, radius, width float64, colour Colour) {
	c.outline = c.outline[:0]
	c.arc(centre, radius, 0, 2*math.Pi)
	for i, p := range c.outline[1:] {
		c.Line(c.outline[i], p, width, colour)
	}
}

// arc adds points to the outline, close enough that no chord strays a quarter of a pixel.
func (c *Canvas) arc(centre Point, radius, from, sweep float64) {
	steps := math.Ceil(geom.Clamp(sweep*math.Sqrt(radius*c.scale/2), 2, 96))
	for step := 0.0; step <= steps; step++ {
		sin, cos := math.Sincos(from + sweep*step/steps)
		c.outline = append(c.outline, centre.Add(radius*cos, radius*sin))
	}
}
