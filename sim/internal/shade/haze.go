package shade

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// paintBeam adds a light's beam to the band. It follows rays at the corners of cells, and blends between them; but
// each pixel stops the beam at its own depth, so what stands in front keeps a sharp edge.
func (e *easel) paintBeam(index int) {
	l := &e.lights[index]
	holds := func(set lightSet) bool { return set>>index&1 != 0 }
	first := slices.IndexFunc(e.sets, holds)
	if first < 0 || l.beam.colour == (vec{}) {
		return
	}
	last := len(e.sets) - 1
	for !holds(e.sets[last]) {
		last--
	}
	left, side := first*tileWidth, cellSide(last-first+1)
	count := (min((last+1)*tileWidth, e.Lens.Width)-left+side-1)/side + 1
	e.nodes = resized(e.nodes, 2*count)
	upper, lower := e.nodes[:count], e.nodes[count:]
	follow := func(row int, into []node) {
		for i := range into {
			into[i] = l.cross(e.ray(float32(left+i*side), float32(e.band.Top+row)))
		}
	}
	follow(0, upper)
	for row := 0; row < e.band.Rows; row += side {
		follow(row+side, lower)
		for i := range count - 1 {
			if upper[i].amount+upper[i+1].amount+lower[i].amount+lower[i+1].amount > 0 {
				e.paintCell(l.beam.colour, [4]node{upper[i], upper[i+1], lower[i], lower[i+1]}, row, left+i*side, side)
			}
		}
		upper, lower = lower, upper
	}
}

// cellSide returns the pixels between rays, for a beam that is some tiles wide.
func cellSide(tiles int) int {
	if tiles <= 2 {
		return 2
	}
	return 4
}

// paintCell blends four corners: the top left and right, then the bottom left and right.
func (e *easel) paintCell(colour vec, corners [4]node, top, left, side int) {
	brightest := corners[0]
	for _, n := range corners[1:] {
		if n.amount > brightest.amount {
			brightest = n
		}
	}
	enter, leave := brightest.enter, brightest.leave
	for i, n := range corners {
		if n.amount == 0 { // a miss has no depths of its own
			corners[i] = node{0, brightest.enter, brightest.leave, brightest.ratio}
		} else {
			enter, leave = min(enter, n.enter), max(leave, n.leave)
		}
	}
	width, per := e.Lens.Width, 1/float32(side)
	columns := min(side, width-left)
	for row := top; row < min(top+side, e.band.Rows); row++ {
		down := float32(row-top) * per
		from, to := corners[0].toward(corners[2], down), corners[1].toward(corners[3], down)
		pixels, mixed := e.pixels[row*width+left:][:columns], e.mixed[row*width+left:][:columns]
		nearness := e.band.Nearness[samples*row*width+left:]
		for i := range pixels {
			across := float32(i) * per
			amount := from.amount + (to.amount-from.amount)*across
			switch n := from.toward(to, across); {
			case mixed[i]:
				shares := n.before(nearness[i]) + n.before(nearness[i+width])
				shares += n.before(nearness[i+2*width]) + n.before(nearness[i+3*width])
				amount *= shares / samples
			case nearness[i]*enter >= 1:
				continue
			case nearness[i]*leave > 1:
				amount *= n.before(nearness[i])
			}
			pixels[i] = pixels[i].along(colour, amount)
		}
	}
}

func (n node) toward(m node, share float32) node {
	return node{
		n.amount + (m.amount-n.amount)*share, n.enter + (m.enter-n.enter)*share,
		n.leave + (m.leave-n.leave)*share, n.ratio + (m.ratio-n.ratio)*share,
	}
}

// halo is the glow round a light.
type halo struct {
	column, row, radius float32 // pixels
	nearness            float32 // whatever is nearer hides it
	colour              vec
}

// addHalo gives a spot a larger and brighter one the more it faces the eye.
func (f *frame) addHalo(s Source) {
	const usual, least, ahead = 0.55, 2.5, 0.3 // m; pixels; m by which it stands in front of its own body
	offset := r3.Sub(s.From, f.Lens.Position)
	at := f.Lens.Attitude.Undo(offset)
	if at.X < 2*ahead || at.X > f.Reach {
		return
	}
	size, level := usual, 1.2
	if !s.bulb() {
		off := math.Acos(max(-1, min(1, -r3.Dot(r3.Unit(offset), s.Along))))
		dazzle := float64(eased(float32(1.3 - off/s.Angle*1.3)))
		front := float64(within(float32(1.7 - off)))
		size *= 1 + dazzle*min(s.Intensity, 2)
		level = (2*front + 5*dazzle) * min(s.Intensity, 1)
	}
	perMetre := f.Lens.Focal / at.X
	radius := min(max(size*perMetre, least), float64(f.Lens.Width)/4)
	h := halo{
		column: float32(float64(f.Lens.Width-1)/2 - at.Y*perMetre), row: float32(float64(f.Lens.Height-1)/2 - at.Z*perMetre),
		radius: float32(radius), nearness: float32(1 / (at.X - ahead)),
		colour: lightOf(s.Colour).scaled(float32(level) * f.sky.clearness(float32(at.X))),
	}
	aside := h.column < -h.radius || h.column > float32(f.Lens.Width)+h.radius
	above := h.row < -h.radius || h.row > float32(f.Lens.Height)+h.radius
	if level > 0 && !aside && !above {
		f.halos = append(f.halos, h)
	}
}

func (e *easel) paintHalo(h *halo) {
	width := e.Lens.Width
	top, bottom := max(int(h.row-h.radius)-e.band.Top, 0), min(int(h.row+h.radius)-e.band.Top, e.band.Rows-1)
	left, right := max(int(h.column-h.radius), 0), min(int(h.column+h.radius), width-1)
	for row := top; row <= bottom; row++ {
		down := (float32(e.band.Top+row) - h.row) / h.radius
		for column := left; column <= right; column++ {
			across := (float32(column) - h.column) / h.radius
			squared := across*across + down*down
			if squared >= 1 {
				continue
			}
			open := float32(0)
			for sample := range samples {
				if e.band.Nearness[(samples*row+sample)*width+column] < h.nearness {
					open += 1.0 / samples
				}
			}
			pixel := &e.pixels[row*width+column]
			*pixel = pixel.along(h.colour, open*(1-squared)*(1-squared)/(1+40*squared))
		}
	}
}
