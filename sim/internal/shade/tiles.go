package shade

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// A tile is as high as a band.
const (
	tileWidth = 16
	bandRows  = 16
)

// tiles holds the lights that may show in each part of a picture.
type tiles struct {
	lens         *scene.Lens
	across, down int
	sets         []lightSet
}

func newTiles(lens *scene.Lens) tiles {
	across := (lens.Width + tileWidth - 1) / tileWidth
	down := (lens.Height + bandRows - 1) / bandRows
	return tiles{lens: lens, across: across, down: down, sets: make([]lightSet, across*down)}
}

func (t *tiles) ofBand(band int) []lightSet { return t.sets[band*t.across:][:t.across] }

// mark adds a light to the tiles that a sphere covers, and reports whether there are any.
func (t *tiles) mark(middle vec, radius float32, bit lightSet) bool {
	at := t.lens.Attitude.Undo(r3.Vec{X: float64(middle.x), Y: float64(middle.y), Z: float64(middle.z)})
	left, right := t.cover(at.X, -at.Y, float64(radius), t.lens.Width)
	top, bottom := t.cover(at.X, -at.Z, float64(radius), t.lens.Height)
	if left > right || top > bottom {
		return false
	}
	for band := top / bandRows; band <= bottom/bandRows; band++ {
		sets := t.ofBand(band)[left/tileWidth : right/tileWidth+1]
		for i := range sets {
			sets[i] |= bit
		}
	}
	return true
}

// cover returns the first and the last pixel that a circle covers along one side of the picture.
func (t *tiles) cover(ahead, aside, radius float64, pixels int) (first, last int) {
	distance := math.Hypot(ahead, aside)
	if distance <= radius {
		return 0, pixels - 1
	}
	half := float64(pixels) / 2
	edge := math.Atan(half / t.lens.Focal)
	bearing, spread := math.Atan2(aside, ahead), math.Asin(radius/distance)
	if math.Abs(bearing)-spread > edge {
		return 0, -1
	}
	pixel := func(angle float64) int {
		return min(max(int(half+t.lens.Focal*math.Tan(geom.Clamp(angle, -edge, edge))), 0), pixels-1)
	}
	return pixel(bearing - spread), pixel(bearing + spread)
}
