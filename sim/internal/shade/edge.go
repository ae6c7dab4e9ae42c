package shade

import "drone-sim/sim/scene"

// quadSide is the pixels across a square in which each surface is lit once.
const quadSide = 2

// fragment is a surface in a quad, with those that are like it.
type fragment struct {
	surface int32
	texture bool
	blur    float32
	colour  vec // if it has no texture
	lighting
}

// paintEdges paints a cell that shows several surfaces.
func (e *easel) paintEdges(c *cell) {
	const step = 1.02 // the ratio of two depths that haze can tell apart
	rows, columns := e.size(c)
	c.far = 1e9
	for top := 0; top < rows; top += quadSide {
		for left := 0; left < columns; left += quadSide {
			e.forget()
			for row := top; row < min(top+quadSide, rows); row++ {
				for column := left; column < min(left+quadSide, columns); column++ {
					e.paintPixel(c, c.top+row, c.left+column)
					if e.detailed {
						e.forget()
					}
				}
			}
		}
	}
	if c.even = c.near < step*c.far; c.even {
		c.corners = [4]float32{c.near, c.near, c.near, c.near}
	}
}

func (e *easel) forget() {
	e.fragments = e.fragments[:0]
	e.met = e.met[:0]
	e.detailed = false
}

// paintPixel gives each fragment the share of the pixel that its samples have.
func (e *easel) paintPixel(c *cell, row, column int) {
	width := e.Lens.Width
	seen := e.band.Seen[samples*row*width+column:]
	pixel := row*width + column
	surface := seen[0]
	if (seen[width]^surface)|(seen[2*width]^surface)|(seen[3*width]^surface) == 0 {
		e.pixels[pixel] = e.colourOf(e.fragment(c, surface, row, column, 0), surface, row, column, 0)
		return
	}
	var sum, colour vec
	var weights, weight float32
	previous := none
	for sample := range samples {
		surface = seen[sample*width]
		if i := e.fragment(c, surface, row, column, sample); i != previous {
			colour = e.colourOf(i, surface, row, column, sample)
			weight = 1 / (1 + colour.sum()/2) // as the tone curve will, or a bright edge would show its steps
			e.mixed[pixel] = previous != none
			previous = i
		}
		sum = sum.along(colour, weight)
		weights += weight
	}
	e.pixels[pixel] = sum.scaled(1 / weights)
}

// meeting is a surface that has been met in a quad, and the index of its fragment.
type meeting struct{ surface, fragment int32 }

// fragment returns the index of the one that a sample belongs to.
func (e *easel) fragment(c *cell, surface int32, row, column, sample int) int {
	for _, m := range e.met {
		if m.surface == surface {
			return int(m.fragment)
		}
	}
	return e.meet(c, surface, row, column, sample)
}

// meet finds the fragment of a surface that is new to the quad, or lights a new one at a sample.
func (e *easel) meet(c *cell, surface int32, row, column, sample int) int {
	i := 0
	for i < len(e.fragments) && !alike(&e.band.Surfaces[e.fragments[i].surface], &e.band.Surfaces[surface]) {
		i++
	}
	e.met = append(e.met, meeting{surface, int32(i)})
	if i < len(e.fragments) {
		return i
	}
	ray, nearness := e.sample(row, column, sample)
	c.near = max(c.near, nearness)
	c.far = min(c.far, nearness)
	p := e.patch(surface)
	e.detailed = e.detailed || p.detailed
	e.fragments = append(e.fragments, fragment{surface: surface, texture: p.texture != nil && nearness > e.farthest})
	f := &e.fragments[i]
	e.light(p, ray, nearness, e.sets[column/tileWidth], &f.lighting)
	f.colour = f.plain()
	if f.texture {
		f.blur = p.blurAlong(e.frame, ray, 1/nearness)
	}
	return i
}

func (e *easel) sample(row, column, sample int) (ray vec, nearness float32) {
	right, below := scene.FineOffset(sample)
	ray = e.ray(float32(column)+float32(right), float32(e.band.Top+row)+float32(below))
	return ray, e.band.Nearness[(samples*row+sample)*e.Lens.Width+column]
}

func (e *easel) colourOf(index int, surface int32, row, column, sample int) vec {
	f := &e.fragments[index]
	if !f.texture {
		return f.colour
	}
	return e.texturedAt(f, surface, row, column, sample)
}

func (e *easel) texturedAt(f *fragment, surface int32, row, column, sample int) vec {
	p := e.patch(surface)
	if ray, nearness := e.sample(row, column, sample); nearness > 0 {
		point := ray.scaled(1 / nearness)
		f.u = p.u.at(point)
		f.v = p.v.at(point)
	}
	return f.textured(p.texture, f.blur)
}
