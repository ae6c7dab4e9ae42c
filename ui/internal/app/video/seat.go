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
func findSeat(now *sim.Snapshot, flown []r3.Vec, size [2]int) scene.Lens {
	subjects := slices.Concat(section(now.Bounds), flown)
	seen := now.Scene.Seen(now.SceneTime(), now.Bounds.Min.Z, nil)
	eye := clearSeat(seen, now.Bounds, idealSeat(now.Bounds, subjects, size))
	return lensOf(frame(eye, subjects, size), size)
}

// section returns the corners of the upright cut across the middle of a stage.
func section(stage r3.Box) []r3.Vec {
	y := stage.Center().Y
	return []r3.Vec{
		{X: stage.Min.X, Y: y, Z: stage.Min.Z}, {X: stage.Max.X, Y: y, Z: stage.Min.Z},
		{X: stage.Min.X, Y: y, Z: stage.Max.Z}, {X: stage.Max.X, Y: y, Z: stage.Max.Z},
	}
}

// idealSeat returns the nearest place in front of a stage from which a usual lens takes in some subjects.
func idealSeat(stage r3.Box, subjects []r3.Vec, size [2]int) r3.Vec {
	const slope = 0.7    // from the middle of the picture to the end of its longer side
	const standing = 1.7 // m
	longer := float64(max(size[0], size[1]))
	across := slope * float64(size[0]) / longer
	upward := slope * float64(size[1]) / longer
	middle := stage.Center()
	eye := r3.Vec{X: middle.X, Y: stage.Min.Y, Z: stage.Min.Z + max(standing, stage.Size().Z/4)}
	for _, subject := range subjects {
		offset := r3.Sub(subject, middle)
		distance := max(math.Abs(offset.X)/across, math.Abs(offset.Z)/upward)
		eye.Y = min(eye.Y, subject.Y-distance)
	}
	return eye
}

// clearSeat moves a seat toward the stage until nothing hides most of that, as a hall's front wall does.
func clearSeat(seen *scene.Instant, stage r3.Box, ideal r3.Vec) r3.Vec {
	const tries, enough = 48, 0.6 // the share of the best seat's sight
	nearest := geom.Lerp(stage.Min.Y, stage.Max.Y, 0.25)
	seats := make([]r3.Vec, tries)
	sights := make([]int, tries)
	for i := range seats {
		seats[i] = ideal
		seats[i].Y = geom.Lerp(nearest, ideal.Y, math.Pow(1-float64(i)/tries, 2)) // closer together near the stage
		sights[i] = sight(seen, stage, seats[i])
	}
	needed := enough * float64(slices.Max(sights))
	return seats[slices.IndexFunc(sights, func(sight int) bool { return float64(sight) >= needed })]
}

// sight returns how many points of a grid across the middle of a stage are seen from a place.
func sight(seen *scene.Instant, stage r3.Box, eye r3.Vec) (count int) {
	const side = 8 // points
	for i := range side * side {
		point := stage.Center()
		point.X = geom.Lerp(stage.Min.X, stage.Max.X, (float64(i%side)+0.5)/side)
		point.Z = geom.Lerp(stage.Min.Z, stage.Max.Z, (float64(i/side)+0.5)/side)
		way := r3.Sub(point, eye)
		if _, distance := seen.Cast(eye, r3.Unit(way), geom.Length(way)); math.IsInf(distance, 1) {
			count++
		}
	}
	return count
}

// frame returns the shot from a place that faces upstage and has some subjects in it, if a wide lens can.
func frame(eye r3.Vec, subjects []r3.Vec, size [2]int) sim.Shot {
	const margin = 1.06
	const widest = 1.3 // the slope at the side of the picture, which makes 105°
	const near = 1     // m; what is nearer is beside or behind the seat
	var rises []float64
	for _, subject := range subjects {
		if way := r3.Sub(subject, eye); way.Y > near {
			rises = append(rises, math.Atan2(way.Z, way.Y))
		}
	}
	shot := sim.Shot{Position: eye, Attitude: geom.FromEuler(0, 0, math.Pi/2), FOV: 2 * math.Atan(widest)}
	if len(rises) == 0 {
		return shot
	}
	shot.Attitude = geom.FromEuler(0, -(slices.Min(rises)+slices.Max(rises))/2, math.Pi/2)
	aspect := float64(size[0]) / float64(size[1])
	slope := 0.0
	for _, subject := range subjects {
		own := shot.Attitude.Undo(r3.Sub(subject, eye))
		depth := max(own.X, near)
		slope = max(slope, math.Abs(own.Y)/depth, aspect*math.Abs(own.Z)/depth)
	}
	shot.FOV = 2 * math.Atan(min(margin*slope, widest))
	return shot
}
