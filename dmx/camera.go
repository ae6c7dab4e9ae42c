package dmx

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// aim is a camera's attitude in degrees, as a show file has it: heading 0 faces +X and 90 upstage, tilt is positive
// up, and roll is positive right side down.
type aim struct{ heading, tilt, roll float64 }

// aimOf returns the aim of an attitude. Straight up or down, heading and roll turn about one axis, and rounding
// would share the turn between them by chance. There the heading takes it all.
func aimOf(attitude geom.Rotation) aim {
	const vertical = math.Pi/2 - 1e-5 // rad; wider than the rounding of a stored take
	roll, pitch, yaw := attitude.Euler()
	if math.Abs(pitch) > vertical {
		left := attitude.Apply(r3.Vec{Y: 1})
		yaw = math.Atan2(-left.X, left.Y)
		roll = 0
	}
	return aim{
		heading: wrapDegrees(geom.Degrees(yaw)),
		tilt:    wrapDegrees(-geom.Degrees(pitch)),
		roll:    wrapDegrees(geom.Degrees(roll)),
	}
}

// wrapDegrees returns an angle above -180 and up to 180. It rounds first, so that a camera which rests on the seam
// does not flicker between the two ends.
func wrapDegrees(degrees float64) float64 {
	const steps = 1e4 // in a degree
	rounded := math.Round(math.Remainder(degrees, 360)*steps) / steps
	switch rounded {
	case -180:
		return 180
	case 0:
		return 0 // and never -0
	default:
		return rounded
	}
}
