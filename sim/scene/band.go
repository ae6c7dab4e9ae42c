package scene

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// nearest is the least depth that a camera sees, in metres.
const nearest = 0.02

// Lens is a pinhole camera, which looks along its X with its Z up.
type Lens struct {
	Position      r3.Vec
	Attitude      geom.Rotation
	Focal         float64 // pixels
	Width, Height int
}

// Ray returns the direction through the middle of a pixel, in the camera's frame, at a depth of 1.
func (l *Lens) Ray(column, row int) r3.Vec {
	return r3.Vec{
		X: 1,
		Y: (float64(l.Width-1)/2 - float64(column)) / l.Focal,
		Z: (float64(l.Height-1)/2 - float64(row)) / l.Focal,
	}
}

// Projection returns the transform from the world to a frame where X is the depth, Y/X the column and Z/X the row.
func (l *Lens) Projection() Transform {
	pose := Placing(l.Position, l.Attitude, r3.Vec{X: 1, Y: 1, Z: 1})
	project := Transform{
		X: r3.Vec{X: 1, Y: float64(l.Width-1) / 2, Z: float64(l.Height-1) / 2},
		Y: r3.Vec{Y: -l.Focal},
		Z: r3.Vec{Z: -l.Focal},
	}
	return project.After(pose.inverse())
}

// FineSamples is how many lines of samples a row has in a fine band.
const FineSamples = 4

// fineShifts move each line of a fine row sideways, so that upright edges get as many steps as level ones.
var fineShifts = [FineSamples]float64{-1.0 / 8, 3.0 / 8, -3.0 / 8, 1.0 / 8}

// FineOffset returns how far right of the middle of its pixel a sample of a fine band is, and how far below.
func FineOffset(sample int) (right, down float64) {
	return fineShifts[sample], (float64(sample)+0.5)/FineSamples - 0.5
}

// Band is some rows of a picture.
type Band struct {
	Top, Rows int
	Fine      bool      // each row is [FineSamples] lines of samples, and not one through the middles of its pixels
	Nearness  []float32 // the reciprocal of each sample's depth; 0 or less for the sky
	Seen      []int32   // its place in Surfaces
	Surfaces  []Surface // the first is the floor
}

// Draw fills a band, and reuses its memory.
func (in *Instant) Draw(l *Lens, b *Band) {
	p := painter{lens: l, band: b, world: l.Projection(), closest: nearest}
	lines := 1
	if b.Fine {
		lines = FineSamples
		p.shifts = fineShifts
		for i, shift := range fineShifts {
			p.fixedShifts[i] = int64(shift * oneColumn)
		}
		p.margin = slices.Max(fineShifts[:])
		rowsToLines := Transform{
			X: r3.Vec{X: 1, Z: (FineSamples - 1) / 2.0}, Y: r3.Vec{Y: 1}, Z: r3.Vec{Z: FineSamples},
		}
		p.world = rowsToLines.After(p.world)
	}
	p.whole = rectangle{right: l.Width - 1, top: b.Top * lines, bottom: (b.Top+b.Rows)*lines - 1}
	samples := b.Rows * lines * l.Width
	b.Nearness = slices.Grow(b.Nearness[:0], samples)[:samples]
	b.Seen = slices.Grow(b.Seen[:0], samples)[:samples]
	b.Surfaces = append(b.Surfaces[:0], Surface{Normal: r3.Vec{Z: 1}})
	clear(b.Seen)
	in.drawFloor(l, b)
	p.paint(in)
}

func (in *Instant) drawFloor(l *Lens, b *Band) {
	down := r3.Scale(-1/geom.AtLeast(l.Position.Z-in.floor, 1e-3), l.Attitude.Undo(r3.Vec{Z: 1}))
	step := -down.Y / l.Focal
	for number := range len(b.Nearness) / l.Width {
		first := r3.Dot(l.Ray(0, b.Top+number), down)
		if b.Fine {
			right, below := FineOffset(number % FineSamples)
			first = r3.Dot(l.Ray(0, b.Top+number/FineSamples), down) + right*step - below*down.Z/l.Focal
		}
		line := b.Nearness[number*l.Width:][:l.Width]
		ramp(line, first, step)
	}
}

// ramp fills a line of the floor. Above the horizon, and under a level camera, that takes no arithmetic.
func ramp(line []float32, first, step float64) {
	last := first + step*float64(len(line)-1)
	switch {
	case first <= 0 && last <= 0:
		clear(line)
	case float32(first) == float32(last):
		line[0] = float32(first)
		for filled := 1; filled < len(line); filled *= 2 {
			copy(line[filled:], line[:filled])
		}
	default:
		for len(line) >= 4 { // four at once need not wait for each other
			line[0], line[1] = float32(first), float32(first+step)
			line[2], line[3] = float32(first+2*step), float32(first+3*step)
			line = line[4:]
			first += 4 * step
		}
		for i := range line {
			line[i] = float32(first + step*float64(i))
		}
	}
}

// Occlude raises the nearness of each pixel of a lens to that of the bodies, as far as they are past a depth in
// metres. It leaves out the floor.
func (in *Instant) Occlude(l *Lens, past float64, nearness []float32) {
	p := painter{lens: l, band: &Band{Nearness: nearness}, world: l.Projection(), closest: past}
	p.whole = rectangle{right: l.Width - 1, bottom: l.Height - 1}
	p.paint(in)
}
