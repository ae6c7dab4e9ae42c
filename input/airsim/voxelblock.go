package airsim

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// touching is how far a cell reaches from its centre, in cells. A surface between two cells touches both.
const touching = 0.5 + 1e-6

// axes are those of a grid.
var axes = [3]r3.Vec{{X: 1}, {Y: 1}, {Z: 1}}

// block is the cells from one up to, and without, another.
type block struct{ first, end cell }

// apart reports whether some points all lie to one side of the block, along any of some directions.
func (b block) apart(directions []r3.Vec, points ...r3.Vec) bool {
	first, last := b.first.vec(), r3.Sub(b.end.vec(), r3.Vec{X: 1, Y: 1, Z: 1})
	middle := geom.Between(first, last, 0.5)
	half := r3.Sub(last, middle)
	for _, d := range directions {
		reach := math.Abs(d.X)*(half.X+touching) + math.Abs(d.Y)*(half.Y+touching) + math.Abs(d.Z)*(half.Z+touching)
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range points {
			along := r3.Dot(d, r3.Sub(p, middle))
			low, high = geom.AtMost(low, along), geom.AtLeast(high, along)
		}
		if low > reach || high < -reach {
			return true
		}
	}
	return false
}

// triangle has the 13 directions of which one must separate it from any block that it does not touch.
type triangle struct {
	corners [3]r3.Vec
	axes    [13]r3.Vec
}

func newTriangle(a, b, c r3.Vec) triangle {
	t := triangle{corners: [3]r3.Vec{a, b, c}}
	sides := [3]r3.Vec{r3.Sub(b, a), r3.Sub(c, b), r3.Sub(a, c)}
	copy(t.axes[:], axes[:])
	t.axes[3] = r3.Cross(sides[0], sides[1])
	for i := range 9 {
		t.axes[4+i] = r3.Cross(sides[i/3], axes[i%3])
	}
	return t
}
