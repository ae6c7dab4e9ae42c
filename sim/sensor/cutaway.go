package sensor

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// cutAway leaves out of a view what would hide a stage from an eye, as the front is left off a doll's house.
func cutAway(view *scene.Instant, stage r3.Box, eye r3.Vec) {
	hidden := view.Hidden
	view.Hidden = func(b *scene.Placed) bool { return hidden(b) || screens(b, stage, eye) }
}

// screens reports whether a body is scenery or a wall, on a side of the stage from beyond which the eye looks.
// Lights stay, and so does what is no higher than a crowd.
func screens(b *scene.Placed, stage r3.Box, eye r3.Vec) bool {
	const (
		crowd = 3   // m
		rim   = 0.1 // the share of the stage, at each side, in which a wall may stand
	)
	if b.Light != nil || b.Bounds.Max.Z < stage.Min.Z+crowd {
		return false
	}
	if !b.Scenery && !broad(b.Bounds.Size(), stage.Size()) {
		return false
	}
	low := geom.XYZOf(b.Bounds.Min)
	high := geom.XYZOf(b.Bounds.Max)
	innerLow := geom.XYZOf(geom.Along(stage.Min, stage.Size(), rim))
	innerHigh := geom.XYZOf(geom.Along(stage.Max, stage.Size(), -rim))
	for axis, at := range geom.XYZOf(eye) {
		before := at < high[axis] && high[axis] < innerLow[axis]
		beyond := at > low[axis] && low[axis] > innerHigh[axis]
		if before || beyond {
			return true
		}
	}
	return false
}

// broad reports whether a size is that of a wall or a roof: over half of the stage's, along two axes.
func broad(size, stage r3.Vec) bool {
	wide := size.X > stage.X/2
	deep := size.Y > stage.Y/2
	tall := size.Z > stage.Z/2
	return wide && deep || tall && (wide || deep)
}
