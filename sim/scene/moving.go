package scene

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// move adds a body that keeps to a box in an object's frame.
func (w *workshop) move(
	o *Object, suffix string, mesh *Mesh, frame Transform, within r3.Box, motion func(seconds float64) Transform,
) *Body {
	b := w.add(o, suffix, mesh, frame.After(motion(0)))
	b.swept = frame.bounds(within)
	b.Motion = func(seconds float64) Transform { return frame.After(motion(seconds)) }
	return b
}

func yawed(angle float64) geom.Rotation { return geom.FromEuler(0, 0, angle) }

// stack piles goods on a grid, a little askew. Each pile goes on up by the object's chance.
func (w *workshop) stack(o *Object, frame Transform) {
	const pitch = 1.15 // of an item's size
	size, number := o.size(), 0
	jitter := func(most float64) float64 { return most * (2*w.random.Float64() - 1) }
	for cell := range o.count(0) * o.count(1) {
		x := float64(cell%o.count(0)) - float64(o.count(0)-1)/2
		y := float64(cell/o.count(0)) - float64(o.count(1)-1)/2
		for level := 0; level < o.count(2) && w.random.Float64() < o.Chance; level++ {
			middle := r3.Vec{
				X: (x*pitch + jitter(0.03)) * size.X,
				Y: (y*pitch + jitter(0.03)) * size.Y,
				Z: (float64(level) + 0.5) * size.Z,
			}
			number++
			b := w.add(o, fmt.Sprint(" ", number), Cube(), frame.After(Placing(middle, yawed(jitter(0.05)), size)))
			for i, shade := 0, 0.9+jitter(0.1); i < len(b.Colour); i++ {
				b.Colour[i] = uint8(shade * float64(b.Colour[i]))
			}
		}
	}
}

// door swings about its position. Every few seconds it is open by half the object's chance.
func (w *workshop) door(o *Object, frame Transform) {
	const period, swing = 8.0, 1.5 // s
	var open [64]float64
	for i := range open {
		if w.random.Float64() < o.Chance/2 {
			open[i] = 1
		}
	}
	size, start := o.size(), period*w.random.Float64()
	reach := size.X + size.Y
	swept := r3.Box{Min: r3.Vec{X: -size.Y, Y: -size.Y}, Max: r3.Vec{X: reach, Y: reach, Z: size.Z}}
	w.move(o, "", Cube(), frame, swept, func(seconds float64) Transform {
		turn, part := math.Modf((start + math.Abs(seconds)) / period)
		i := int(math.Mod(turn, float64(len(open))))
		facing := yawed(math.Pi / 2 * geom.Lerp(open[i], open[(i+1)%len(open)], geom.Smooth(part*period/swing)))
		return Placing(facing.Apply(r3.Vec{X: size.X / 2, Z: size.Z / 2}), facing, size)
	})
}

// conveyor carries goods along its X, and puts them on again at its start.
func (w *workshop) conveyor(o *Object, frame Transform) {
	size, goods := o.size(), *o
	w.add(o, "", Cube(), frame.After(block(r3.Vec{Z: size.Z / 2}, size)))
	goods.Colour = Colour{190, 150, 100}
	goods.Material = "cardboard"
	for i := range o.count(0) {
		side := min(size.X, size.Y) * (0.4 + 0.3*w.random.Float64())
		run, start := size.X-side, (float64(i)+0.4*w.random.Float64())/float64(o.count(0))
		within := around(r3.Vec{Z: size.Z + side/2}, r3.Vec{X: size.X / 2, Y: side / 2, Z: side / 2})
		w.move(&goods, fmt.Sprint(" load ", i+1), Cube(), frame, within, func(seconds float64) Transform {
			x := math.Mod(start*run+math.Abs(seconds)*cmp.Or(o.Speed, 0.5), run) - run/2
			return block(r3.Vec{X: x, Z: size.Z + side/2}, r3.Vec{X: side, Y: side, Z: side})
		})
	}
}

// arm is a robot with a column and two links. Its size is its reach, its thickness and the height of its column.
func (w *workshop) arm(o *Object, frame Transform) {
	size, phase := o.size(), 2*math.Pi*w.random.Float64()
	shoulder := r3.Vec{Z: size.Z}
	link := r3.Vec{X: size.X / 2, Y: size.Y, Z: size.Y}
	reach := size.X + size.Y
	base := block(r3.Scale(0.5, shoulder), r3.Vec{X: 2 * size.Y, Y: 2 * size.Y, Z: size.Z})
	w.add(o, "", Cylinder(), frame.After(base))
	swept := around(shoulder, r3.Vec{X: reach, Y: reach, Z: reach})
	for i, name := range [...]string{" upper", " lower"} {
		w.move(o, name, Cube(), frame, swept, func(seconds float64) Transform {
			t := phase + seconds*cmp.Or(o.Speed, 0.8)
			joint, attitude := shoulder, geom.FromEuler(0, -0.9+0.3*math.Cos(2*t), 1.2*math.Sin(t))
			if i == 1 {
				joint = r3.Add(joint, attitude.Apply(r3.Vec{X: link.X}))
				attitude = attitude.Mul(geom.FromEuler(0, 1.3+0.2*math.Cos(2*t), 0))
			}
			return Placing(r3.Add(joint, attitude.Apply(r3.Vec{X: link.X / 2})), attitude, link)
		})
	}
}
