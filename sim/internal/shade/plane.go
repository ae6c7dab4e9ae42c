package shade

import "drone-sim/sim/scene"

// post is the lighting of a surface at a corner of some cells, which they share.
type post struct {
	surface int32
	top     int
	lighting
}

// plane is a cell that shows one patch.
type plane struct {
	*easel
	patch *patch
	cell  *cell
	start vec // the ray through its first pixel

	nearness, toRight, toBelow float32 // there, and from one pixel to the next
}

// paintPlane blends the light at the corners of a cell, or at those of its quarters where the light changes.
func (e *easel) paintPlane(c *cell, surface int32) {
	const last = cellSide - 1
	p := plane{easel: e, patch: e.patch(surface), cell: c, start: e.ray(float32(c.left), float32(e.band.Top+c.top))}
	p.nearness = e.middle(c.top, c.left)
	p.toRight = (e.middle(c.top, c.left+last) - p.nearness) / last
	p.toBelow = (e.middle(c.top+last, c.left) - p.nearness) / last
	c.even = true
	for i := range c.corners {
		c.corners[i] = p.nearnessAt(i%2*cellSide, i/2*cellSide)
	}

	a, b := p.post(surface, 0, 0), p.post(surface, cellSide, 0)
	x, y := p.post(surface, 0, cellSide), p.post(surface, cellSide, cellSide)
	if !a.differs(y) && !b.differs(x) && !a.differs(b) {
		p.blend(0, 0, cellSide, a, b, x, y)
		return
	}
	const half = cellSide / 2
	var top, left, middle, right, bottom lighting
	p.lightAt(half, 0, &top)
	p.lightAt(0, half, &left)
	p.lightAt(half, half, &middle)
	p.lightAt(cellSide, half, &right)
	p.lightAt(half, cellSide, &bottom)
	p.blend(0, 0, half, a, &top, &left, &middle)
	p.blend(half, 0, half, &top, b, &middle, &right)
	p.blend(0, half, half, &left, &middle, x, &bottom)
	p.blend(half, half, half, &middle, &right, &bottom, y)
}

// middle returns the nearness at the middle of a pixel that shows one plane.
func (e *easel) middle(row, column int) float32 {
	lines := e.band.Nearness[samples*row*e.Lens.Width+column:]
	return (lines[0] + lines[(samples-1)*e.Lens.Width]) / 2 // these two lie either side of it
}

func (p *plane) nearnessAt(x, y int) float32 {
	return p.nearness + p.toRight*float32(x) + p.toBelow*float32(y)
}

func (p *plane) rayAt(x, y int) vec {
	return p.start.along(p.right, float32(x)).along(p.down, float32(y))
}

func (p *plane) lightAt(x, y int, into *lighting) {
	nearness := p.nearnessAt(x, y)
	if p.patch.body { // the plane goes on past the cell, and may turn away there
		nearness = max(nearness, p.nearness/2)
	}
	p.light(p.patch, p.rayAt(x, y), nearness, p.sets[p.cell.left/tileWidth], into)
}

func (p *plane) post(surface int32, x, y int) *lighting {
	top := p.cell.top + y
	known := &p.posts[2*((p.cell.left+x)/cellSide)+top/cellSide%2]
	if known.surface != surface || known.top != top {
		known.surface = surface
		known.top = top
		p.lightAt(x, y, &known.lighting)
	}
	return &known.lighting
}

// blend paints a square of the cell from the lighting at its top corners and at its bottom ones.
func (p *plane) blend(x, y, side int, a, b, c, d *lighting) {
	const dim = 0.012 // light in which no fine texture can be made out
	pixels := p.pixels[(p.cell.top+y)*p.Lens.Width+p.cell.left+x:]
	texture := p.patch.texture
	if texture == nil || a.scale.sum()+d.scale.sum() == 0 {
		p.wash(pixels, side, a.plain(), b.plain(), c.plain(), d.plain())
		return
	}
	blur := p.patch.blur(a, b, c, side)
	apart := roughLog2(float32(side))
	if washed := blur+apart < 0 || a.scale.sum()+d.scale.sum() < 6*dim; washed {
		colour := func(l *lighting) vec { return l.textured(texture, blur+apart) }
		p.wash(pixels, side, colour(a), colour(b), colour(c), colour(d))
		return
	}
	per := 1 / float32(side)
	var texels [cellSide]scene.Colour
	for row := range side {
		down := float32(row) * per
		u, v := lerp(a.u, c.u, down), lerp(a.v, c.v, down)
		texture.Line(u, v, (lerp(b.u, d.u, down)-u)*per, (lerp(b.v, d.v, down)-v)*per, blur, texels[:side])
		scale, extra := a.scale.toward(c.scale, down), a.extra.toward(c.extra, down)
		scaleStep := b.scale.toward(d.scale, down).sub(scale).scaled(per)
		extraStep := b.extra.toward(d.extra, down).sub(extra).scaled(per)
		line := pixels[row*p.Lens.Width:][:side]
		for i := range line {
			line[i] = scale.times(lightOf(texels[i])).add(extra)
			scale = scale.add(scaleStep)
			extra = extra.add(extraStep)
		}
	}
}

// wash fills a square with a blend of the light at its top corners and at its bottom ones.
func (e *easel) wash(pixels []vec, side int, a, b, c, d vec) {
	per := 1 / float32(side)
	for row := range side {
		down := float32(row) * per
		colour := a.toward(c, down)
		step := b.toward(d, down).sub(colour).scaled(per)
		line := pixels[row*e.Lens.Width:][:side]
		for i := range line {
			line[i] = colour
			colour = colour.add(step)
		}
	}
}
