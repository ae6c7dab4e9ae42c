package scene

import (
	"fmt"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"
)

// The parts of a tree.
const (
	leafPart = iota
	barkPart
)

var treeMaterials = []Material{
	leafPart: {Tinted: true, Texture: painted(128, leaves), Repeat: 6},
	barkPart: {Colour: Colour{84, 68, 54}},
}

// trees plants one somewhere in each cell of a grid over its size.
func (w *workshop) trees(o *Object, frame Transform) {
	size := o.size()
	columns, rows := o.count(0), o.count(1)
	number := 0
	for cell := range columns * rows {
		if w.random.Float64() >= o.Chance {
			continue
		}
		across := (float64(cell%columns) + w.random.Float64()) / float64(columns)
		along := (float64(cell/columns) + w.random.Float64()) / float64(rows)
		at := r3.Vec{X: (across - 0.5) * size.X, Y: (along - 0.5) * size.Y}
		height := size.Z * (0.6 + 0.4*w.random.Float64())
		girth := height * (0.8 + 0.5*w.random.Float64())
		place := Placing(at, yawed(7*w.random.Float64()), r3.Vec{X: girth, Y: girth, Z: height})
		number++
		b := w.add(o, fmt.Sprint(" ", number), broadleaf(), frame.After(place))
		b.Materials = treeMaterials
		for i := range b.Colour {
			b.Colour[i] = uint8(float64(b.Colour[i]) * (0.85 + 0.15*w.random.Float64()))
		}
	}
}

// broadleaf is a tree of height 1.
var broadleaf = sync.OnceValue(func() *Mesh {
	s := sculptor{material: barkPart}
	s.solid(5, tube(knot{radius: 0.035}, knot{r3.Vec{Z: 0.4}, 0.022}))
	s.material = leafPart
	for _, bough := range [...]knot{
		{r3.Vec{Z: 0.74}, 0.26}, {r3.Vec{X: 0.17, Z: 0.48}, 0.25}, {r3.Vec{X: -0.12, Y: 0.15, Z: 0.54}, 0.24},
		{r3.Vec{X: -0.09, Y: -0.17, Z: 0.42}, 0.23},
	} {
		s.ball(standing(bough.at, yawed(9*bough.at.Z)).After(Scaling(bough.radius)), 8, 5)
	}
	return s.mesh()
})
