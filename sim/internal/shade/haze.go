package shade

import "slices"

// cellSide is the pixels between the rays that are followed through beams.
const cellSide = 4

// cell is a square of a band. Its corners are the top left and right, then the bottom left and right.
type cell struct {
	measured  bool
	near, far float32    // the most and the least nearness in it
	plane     bool       // it shows one
	corners   [4]float32 // the nearness of that plane
	haze      [4]vec     // of the beams that no edge in the cell cuts
}

// paintHaze adds the beams to the band. It follows rays at the corners of cells, and blends between them. But where
// an edge stands in a beam, each pixel stops the beam at its own depth, so the edge stays sharp.
func (e *easel) paintHaze() {
	across := e.cellsAcross()
	e.cells = resized(e.cells, across*((e.band.Rows+cellSide-1)/cellSide))
	clear(e.cells)
	for i := range e.lights {
		if e.lights[i].beam.colour != (vec{}) {
			e.followBeam(i)
		}
	}
	for i := range e.cells {
		if c := &e.cells[i]; c.measured {
			e.spread(&c.haze, i/across*cellSide, i%across*cellSide)
		}
	}
}

func (e *easel) cellsAcross() int { return (e.Lens.Width + cellSide - 1) / cellSide }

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
	follow := func(row int, into []node) {
		start := e.ray(0, float32(e.band.Top+row))
		for i := range into {
			into[i] = l.cross(start.along(e.right, float32((first+i)*cellSide)))
		}
	}
	follow(0, upper)
	for top := 0; top < e.band.Rows; top += cellSide {
		follow(top+cellSide, lower)
		for i := range count - 1 {
			if upper[i].amount+upper[i+1].amount+lower[i].amount+lower[i+1].amount > 0 {
				e.addToCell(l, &[4]node{upper[i], upper[i+1], lower[i], lower[i+1]}, top, (first+i)*cellSide)
			}
		}
		upper, lower = lower, upper
	}
}

func (e *easel) addToCell(l *light, nodes *[4]node, top, left int) {
	const narrow = 16 // pixels from a beam's axis to its rim, below which cells would show as steps
	c := &e.cells[top/cellSide*e.cellsAcross()+left/cellSide]
	if !c.measured {
		e.measure(c, top, left)
	}
	brightest, behind, before := &nodes[0], true, true
	for i := range nodes {
		if n := &nodes[i]; n.amount > 0 {
			behind = behind && c.far*n.enter >= 1
			before = before && c.near*n.leave <= 1
			if n.amount > brightest.amount {
				brightest = n
			}
		}
	}
	switch {
	case behind:
	case brightest.radius*float32(e.Lens.Focal) < narrow*brightest.enter:
		e.cutBeam(l.beam.colour, top, left, func(row, column int) node {
			return l.cross(e.ray(float32(left+column), float32(e.band.Top+top+row)))
		})
	case before || c.plane:
		for i := range nodes {
			c.haze[i] = c.haze[i].along(l.beam.colour, nodes[i].amount*nodes[i].before(c.corners[i]))
		}
	default:
		even := *brightest // within a cell, a wide beam's depths hardly change
		e.cutBeam(l.beam.colour, top, left, func(row, column int) node {
			across, down := float32(column)/cellSide, float32(row)/cellSide
			even.amount = lerp(lerp(nodes[0].amount, nodes[1].amount, across), lerp(nodes[2].amount, nodes[3].amount, across), down)
			return even
		})
	}
}

// size returns how many rows and columns of a cell are in the band.
func (e *easel) size(top, left int) (rows, columns int) {
	return min(cellSide, e.band.Rows-top), min(cellSide, e.Lens.Width-left)
}

func (e *easel) measure(c *cell, top, left int) {
	const tolerance = 0.01 // of the nearness
	width := e.Lens.Width
	rows, columns := e.size(top, left)
	nearness := e.band.Nearness[samples*top*width+left:]
	first := nearness[0]
	right := (nearness[columns-1] - first) / float32(max(columns-1, 1))
	down := (nearness[samples*(rows-1)*width] - first) / float32(max(rows-1, 1))
	*c = cell{measured: true, near: first, far: first, plane: true}
	for line := range samples * rows {
		if edge := slices.Contains(e.mixed[(top+line/samples)*width+left:][:columns], true); !edge && line%samples != 0 {
			continue
		}
		for column, n := range nearness[line*width:][:columns] {
			if n > c.near {
				c.near = n
			} else if n < c.far {
				c.far = n
			}
			off := first + right*float32(column) + down*float32(line)/samples - n
			c.plane = c.plane && off*off <= tolerance*tolerance*n*n
		}
	}
	if c.plane {
		c.corners = [4]float32{first, first + cellSide*right, first + cellSide*down, first + cellSide*(right+down)}
	}
}

// cutBeam adds to each pixel of a cell as much of a beam as lies before its own depth.
func (e *easel) cutBeam(colour vec, top, left int, at func(row, column int) node) {
	width := e.Lens.Width
	rows, columns := e.size(top, left)
	for row := range rows {
		first := (top+row)*width + left
		nearness := e.band.Nearness[samples*(top+row)*width+left:]
		for column := range columns {
			n := at(row, column)
			share := n.before(nearness[column])
			if e.mixed[first+column] {
				share += n.before(nearness[column+width]) + n.before(nearness[column+2*width]) + n.before(nearness[column+3*width])
				share /= samples
			}
			e.pixels[first+column] = e.pixels[first+column].along(colour, n.amount*share)
		}
	}
}

// spread adds a blend of the light at the corners of a cell to its pixels.
func (e *easel) spread(corners *[4]vec, top, left int) {
	rows, columns := e.size(top, left)
	for row := range rows {
		down := float32(row) / cellSide
		colour := corners[0].toward(corners[2], down)
		step := corners[1].toward(corners[3], down).sub(colour).scaled(1.0 / cellSide)
		pixels := e.pixels[(top+row)*e.Lens.Width+left:][:columns]
		for i := range pixels {
			pixels[i] = pixels[i].add(colour)
			colour = colour.add(step)
		}
	}
}
