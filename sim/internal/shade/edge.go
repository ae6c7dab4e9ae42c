package shade

import "drone-sim/sim/scene"

// fragment is a surface in a cell, with those that are like it.
type fragment struct {
	surface int32
	// Its lighting serves the pixels whose row and column, shifted right by grain, are these.
	row, column, grain int

	texture bool
	blur    float32
	colour  vec // if it has no texture
	lighting
}

// The grains: one lighting for each pixel, for each two by two, and for the cell.
const (
	fine = iota
	medium
	coarse
)

// paintEdges paints a cell that shows several surfaces.
func (e *easel) paintEdges(c *cell) {
	const step = 1.02 // the ratio of two depths that haze can tell apart
	rows, columns := e.size(c)
	c.far = 1e9
	e.fragments = e.fragments[:0]
	for i := range cellSide * cellSide { // in the order of a Z, which ends each two by two before the next
		row, column := i>>1&1|i>>2&2, i&1|i>>1&2
		if row < rows && column < columns {
			e.paintPixel(c, c.top+row, c.left+column)
		}
	}
	c.even = c.near < step*c.far
	if c.even {
		c.corners = [4]float32{c.near, c.near, c.near, c.near}
	}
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

// meeting is the last cell in which a surface was met, counted from 1, and the index of its fragment there.
type meeting struct{ cell, fragment int32 }

// fragment returns the index of the one that a sample belongs to, lit for that sample.
func (e *easel) fragment(c *cell, surface int32, row, column, sample int) int {
	met := &e.met[surface]
	if int(met.cell) != len(e.cells) {
		*met = meeting{int32(len(e.cells)), e.meet(surface)}
	}
	if f := &e.fragments[met.fragment]; row>>f.grain != f.row || column>>f.grain != f.column {
		e.relight(c, f, surface, row, column, sample)
	}
	return int(met.fragment)
}

// meet finds or adds the fragment of a surface that is new to the cell.
func (e *easel) meet(surface int32) int32 {
	for i := range e.fragments {
		if alike(&e.band.Surfaces[e.fragments[i].surface], &e.band.Surfaces[surface]) {
			return int32(i)
		}
	}
	e.fragments = append(e.fragments, fragment{surface: surface, row: none})
	return int32(len(e.fragments) - 1)
}

func (e *easel) relight(c *cell, f *fragment, surface int32, row, column, sample int) {
	ray, nearness := e.sample(row, column, sample)
	c.near = max(c.near, nearness)
	c.far = min(c.far, nearness)
	p := e.patch(surface)
	e.light(p, ray, nearness, e.sets[column/tileWidth], &f.lighting)
	f.colour = f.plain()
	f.texture = p.texture != nil && nearness > e.farthest
	if f.texture {
		f.blur = p.blurAlong(e.frame, ray, 1/nearness)
	}
	switch {
	case p.detailed || e.coated(p):
		f.grain = fine
	case p.smooth || f.changing:
		f.grain = medium
	default:
		f.grain = coarse
	}
	f.row = row >> f.grain
	f.column = column >> f.grain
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
