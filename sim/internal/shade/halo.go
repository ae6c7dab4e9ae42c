package shade

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// halo is the glow round a light.
type halo struct {
	column, row, radius float32 // pixels
	nearness            float32 // whatever is nearer hides it
	colour              vec
}

// addHalo gives a spot a larger and brighter one the more it faces the eye.
func (f *frame) addHalo(s Source) {
	const (
		usual = 0.55 // m of radius
		least = 2.5  // pixels of radius
		ahead = 0.3  // m by which it stands in front of its own body
	)
	offset := r3.Sub(s.From, f.Lens.Position)
	at := f.Lens.Attitude.Undo(offset)
	if at.X < 2*ahead || at.X > f.Reach {
		return
	}
	size, level := usual, 1.2
	if !s.bulb() {
		off := math.Acos(geom.Clamp(-r3.Dot(r3.Unit(offset), s.Along), -1, 1))
		dazzle := float64(eased(float32(1.3 - off/s.Angle*1.3)))
		front := float64(within(float32(1.7 - off)))
		size *= 1 + dazzle*min(s.Intensity, 2)
		level = (2*front + 5*dazzle) * min(s.Intensity, 1)
	}
	column, row, perMetre := f.project(at)
	radius := min(max(size*perMetre, least), float64(f.Lens.Width)/4)
	h := halo{
		column:   column,
		row:      row,
		radius:   float32(radius),
		nearness: float32(1 / (at.X - ahead)),
		colour:   lightOf(s.Colour).scaled(float32(level) * f.sky.clearness(float32(at.X))),
	}
	aside := h.column < -h.radius || h.column > float32(f.Lens.Width)+h.radius
	above := h.row < -h.radius || h.row > float32(f.Lens.Height)+h.radius
	if level > 0 && !aside && !above {
		f.halos = append(f.halos, h)
	}
}

func (e *easel) paintHalo(h *halo) {
	width := e.Lens.Width
	top, bottom := e.rowsAround(h.row, h.radius)
	left, right := e.columnsAround(h.column, h.radius)
	for row := top; row <= bottom; row++ {
		down := (float32(e.band.Top+row) - h.row) / h.radius
		for column := left; column <= right; column++ {
			across := (float32(column) - h.column) / h.radius
			squared := across*across + down*down
			if squared >= 1 {
				continue
			}
			open := e.behind(row, column, h.nearness)
			pixel := &e.pixels[row*width+column]
			*pixel = pixel.along(h.colour, open*(1-squared)*(1-squared)/(1+40*squared))
		}
	}
}
