package geom

import "math"

// FullFrame is the width, in millimetres, of the sensor for which focal lengths are usually given.
const FullFrame = 36.0

// FocalLength returns the one that gives a field of view, in radians, across a sensor. Its unit is that of the width.
func FocalLength(fov, width float64) float64 { return width / 2 / math.Tan(fov/2) }

// FieldOfView is the inverse of [FocalLength].
func FieldOfView(focalLength, width float64) float64 { return 2 * math.Atan(width/2/focalLength) }
