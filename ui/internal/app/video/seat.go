package video

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/ui/internal/app/show"
)

// reach returns the places that some parts pass through between two times, closely enough to frame them.
func reach(parts []show.Part, start, end float64) (places []r3.Vec) {
	const samples = 200
	for _, part := range parts {
		for i := range samples + 1 {
			places = append(places, part.At(geom.Lerp(start, end, float64(i)/samples)).Position)
		}
	}
	return places
}

// findSeat returns the audience's lens, which has the stage and some places of drones in its picture.
func findSeat(stage r3.Box, flown []r3.Vec, size [2]int) scene.Lens {
	subjects := slices.Concat(section(stage), flown)
	return lensOf(frame(nearestSeat(stage, subjects, size), subjects, size), size)
}

// section returns the corners of the upright cut across the middle of a stage. Of a large hall it takes only the
// middle, since a drone would be a speck in the whole.
func section(stage r3.Box) []r3.Vec {
	const widest, highest = 24, 12 // m
	middle := stage.Center()
	half := min(widest, stage.Size().X) / 2
	top := stage.Min.Z + min(highest, stage.Size().Z)
	var corners []r3.Vec
	for _, x := range []float64{middle.X - half, middle.X + half} {
		corners = append(corners, r3.Vec{X: x, Y: middle.Y, Z: stage.Min.Z}, r3.Vec{X: x, Y: middle.Y, Z: top})
	}
	return corners
}

// nearestSeat returns the nearest place in front of a stage from which a usual lens takes in some subjects.
func nearestSeat(stage r3.Box, subjects []r3.Vec, size [2]int) r3.Vec {
	const slope = 0.7    // from the middle of the picture to the end of its longer side
	const standing = 1.7 // m
	const nearest = 4    // m from any subject
	longer := float64(max(size[0], size[1]))
	across := slope * float64(size[0]) / longer
	upward := slope * float64(size[1]) / longer
	middle := stage.Center()
	eye := r3.Vec{X: middle.X, Y: stage.Min.Y, Z: stage.Min.Z + max(standing, stage.Size().Z/4)}
	for _, subject := range subjects {
		offset := r3.Sub(subject, middle)
		distance := max(nearest, math.Abs(offset.X)/across, math.Abs(offset.Z)/upward, math.Abs(subject.Z-eye.Z))
		eye.Y = min(eye.Y, subject.Y-distance)
	}
	return eye
}

// frame returns the shot from a place that faces upstage, and just holds some subjects in front of it.
func frame(eye r3.Vec, subjects []r3.Vec, size [2]int) sim.Shot {
	const margin = 1.06
	rises := make([]float64, len(subjects))
	for i, subject := range subjects {
		rises[i] = math.Atan2(subject.Z-eye.Z, subject.Y-eye.Y)
	}
	attitude := geom.FromEuler(0, -(slices.Min(rises)+slices.Max(rises))/2, math.Pi/2)
	aspect := float64(size[0]) / float64(size[1])
	slope := 0.0 // at the side of the picture
	for _, subject := range subjects {
		own := attitude.Undo(r3.Sub(subject, eye))
		slope = max(slope, math.Abs(own.Y)/own.X, aspect*math.Abs(own.Z)/own.X)
	}
	return sim.Shot{Position: eye, Attitude: attitude, FOV: 2 * math.Atan(margin*slope)}
}
