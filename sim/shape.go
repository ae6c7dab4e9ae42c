package sim

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Formation is a shape that a fleet holds while the sticks fly it as one.
type Formation string

// The formations. They keep their direction on the stage, whatever the heading.
const (
	FormationNone   Formation = "none" // each drone is flown by itself
	FormationLine   Formation = "line"
	FormationGrid   Formation = "grid"
	FormationCircle Formation = "circle"
	FormationSphere Formation = "sphere"
)

// Formations returns every formation.
func Formations() []Formation {
	return []Formation{FormationNone, FormationLine, FormationGrid, FormationCircle, FormationSphere}
}

// shapeFill is the share of the room that a formation may take, which leaves a little to move in.
const shapeFill = 0.9

// shape returns the points of the fleet's formation round the origin, shrunk to fit in a room.
func (f Fleet) shape(room r3.Vec) []r3.Vec {
	points := f.unitShape()
	box := extent(points)
	scale := f.scale(box.Size(), room)
	for i, p := range points {
		points[i] = r3.Scale(scale, r3.Sub(p, box.Center()))
	}
	return points
}

// unitShape returns the points of the formation at a spacing of 1.
func (f Fleet) unitShape() []r3.Vec {
	points := make([]r3.Vec, f.Count)
	for i := range points {
		points[i] = f.Formation.point(float64(i), float64(f.Count))
		if f.standsUp() {
			points[i] = r3.Vec{X: points[i].X, Z: points[i].Y}
		}
	}
	return points
}

// standsUp reports whether the shape is turned to face the audience. A line and a sphere face it as they are.
func (f Fleet) standsUp() bool {
	flat := f.Formation == FormationGrid || f.Formation == FormationCircle
	return f.Upright && flat
}

// scale returns the spacing at which a unit shape of some size fits in a room.
func (f Fleet) scale(size, room r3.Vec) float64 {
	return min(f.Spacing, shapeFill*room.X/size.X, shapeFill*room.Y/size.Y, shapeFill*room.Z/size.Z)
}

// point returns one of some points that are at least 1 apart.
func (f Formation) point(index, count float64) r3.Vec {
	switch f {
	case FormationGrid:
		columns := math.Ceil(math.Sqrt(count))
		return r3.Vec{X: math.Mod(index, columns), Y: math.Floor(index / columns)}
	case FormationCircle:
		sin, cos := math.Sincos(2 * math.Pi * index / count)
		return r3.Scale(0.5/math.Sin(math.Pi/max(2, count)), r3.Vec{X: cos, Y: sin})
	case FormationSphere: // a Fibonacci spiral, whose nearest points are over 2.7/√count apart
		sin, cos := math.Sincos(index * math.Pi * (3 - math.Sqrt(5)))
		z := 1 - (2*index+1)/count
		across := math.Sqrt(1 - z*z)
		return r3.Scale(math.Sqrt(count)/2.7, r3.Vec{X: across * cos, Y: across * sin, Z: z})
	default:
		return r3.Vec{X: index}
	}
}

// extent returns the smallest box that holds every point of some lists.
func extent(lists ...[]r3.Vec) r3.Box {
	box := r3.Box{Min: lists[0][0], Max: lists[0][0]}
	for _, points := range lists {
		for _, p := range points {
			box.Min = r3.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y), Z: min(box.Min.Z, p.Z)}
			box.Max = r3.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y), Z: max(box.Max.Z, p.Z)}
		}
	}
	return box
}
