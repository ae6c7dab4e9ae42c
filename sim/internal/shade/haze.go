package shade

import "slices"

// paintHaze adds the beams to the band. It follows rays at the corners of cells, and blends between them. But where
// an edge stands in a beam, each pixel stops the beam at its own depth, so the edge stays sharp.
func (e *easel) paintHaze() {
	for i := range e.lights {
		if e.lights[i].beam.colour != (vec{}) {
			e.followBeam(i)
		}
	}
	for i := range e.cells {
		if c := &e.cells[i]; c.hazy {
			e.spread(c)
		}
	}
}

func (e *easel) followBeam(index int) {
	holds := func(set lightSet) bool { return set>>index&1 != 0 }
	firstTile, lastTile := slices.IndexFunc(e.sets, holds), len(e.sets)-1
	if firstTile < 0 {
		return
	}
	for !holds(e.sets[lastTile]) {
		lastTile--
	}
	first := firstTile * tileWidth / cellSide
	count := min((lastTile+1)*tileWidth/cellSide, e.cellsAcross()) - first + 1
	e.nodes = resized(e.nodes, 2*count)
	upper, lower := e.nodes[:count], e.nodes[count:]
	l := &e.lights[index]
	e.follow(l, 0, first, upper)
	for top := 0; top < e.band.Rows; top += cellSide {
		e.follow(l, top+cellSide, first, lower)
		for i := range count - 1 {
			if upper[i].amount+upper[i+1].amount+lower[i].amount+lower[i+1].amount > 0 {
				c := &e.cells[top/cellSide*e.cellsAcross()+first+i]
				e.addToCell(l, c, &[4]*node{&upper[i], &upper[i+1], &lower[i], &lower[i+1]})
			}
		}
		upper, lower = lower, upper
	}
}

// follow fills a row of nodes from a cell on. Where a beam is broad, every other node is a blend of its neighbours.
func (e *easel) follow(l *light, row, first int, into []node) {
	const broad = 40 // pixels from a beam's axis to its rim
	start := e.ray(float32(first*cellSide), float32(e.band.Top+row))
	for i := 0; i < len(into); i += 2 {
		into[i] = l.cross(start.along(e.right, float32(i*cellSide)))
	}
	for i := 1; i < len(into); i += 2 {
		if i+1 < len(into) && e.wider(&into[i-1], broad) && e.wider(&into[i+1], broad) {
			into[i] = into[i-1].halfway(&into[i+1])
		} else {
			into[i] = l.cross(start.along(e.right, float32(i*cellSide)))
		}
	}
}

// wider reports whether the beam at a node has more than some pixels from its axis to its rim.
func (e *easel) wider(n *node, pixels float32) bool {
	return n.radius*float32(e.Lens.Focal) > pixels*n.enter
}

func (e *easel) addToCell(l *light, c *cell, nodes *[4]*node) {
	const narrow = 12 // pixels from a beam's axis to its rim, below which cells would show as steps
	brightest := nodes[0]
	for _, n := range nodes[1:] {
		if n.amount > brightest.amount {
			brightest = n
		}
	}
	switch {
	case !e.wider(brightest, narrow):
		e.cutNarrowBeam(l, c)
	case c.even || c.near*brightest.leave <= 1:
		c.hazy = true
		for i, n := range nodes {
			c.haze[i] = c.haze[i].along(l.beam.colour, n.amount*n.before(c.corners[i]))
		}
	case c.far*brightest.enter < 1:
		e.cutBeam(l, c, brightest, nodes)
	}
}

// cutBeam adds to each pixel of a cell as much of a beam as lies before its own depth. Within a cell, the depths of
// the beam hardly change, and those of one node serve.
func (e *easel) cutBeam(l *light, c *cell, depths *node, nodes *[4]*node) {
	rows, columns := e.size(c)
	for row := range rows {
		down := float32(row) / cellSide
		amount := lerp(nodes[0].amount, nodes[2].amount, down)
		step := (lerp(nodes[1].amount, nodes[3].amount, down) - amount) / cellSide
		for column := range columns {
			e.veil(l, depths, amount+step*float32(column), c.top+row, c.left+column)
		}
	}
}

// cutNarrowBeam is cutBeam with a ray for each pixel.
func (e *easel) cutNarrowBeam(l *light, c *cell) {
	rows, columns := e.size(c)
	for row := c.top; row < c.top+rows; row++ {
		for column := c.left; column < c.left+columns; column++ {
			if n := l.cross(e.ray(float32(column), float32(e.band.Top+row))); n.amount > 0 {
				e.veil(l, &n, n.amount, row, column)
			}
		}
	}
}

// veil adds to a pixel the share of an amount of a beam that lies before what it shows.
func (e *easel) veil(l *light, n *node, amount float32, row, column int) {
	width := e.Lens.Width
	nearness := e.band.Nearness[samples*row*width+column:]
	pixel := row*width + column
	share := n.before(nearness[0])
	if e.mixed[pixel] {
		share += n.before(nearness[width]) + n.before(nearness[2*width]) + n.before(nearness[3*width])
		share /= samples
	}
	e.pixels[pixel] = e.pixels[pixel].along(l.beam.colour, amount*share)
}

// spread adds a blend of the haze at the corners of a cell to its pixels.
func (e *easel) spread(c *cell) {
	rows, columns := e.size(c)
	for row := range rows {
		down := float32(row) / cellSide
		colour := c.haze[0].toward(c.haze[2], down)
		step := c.haze[1].toward(c.haze[3], down).sub(colour).scaled(1.0 / cellSide)
		pixels := e.pixels[(c.top+row)*e.Lens.Width+c.left:][:columns]
		for i := range pixels {
			pixels[i] = pixels[i].add(colour)
			colour = colour.add(step)
		}
	}
}
