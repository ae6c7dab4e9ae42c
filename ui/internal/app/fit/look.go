package fit

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// shortestLook is in samples. A camera that only pans across a target does not look at it.
const shortestLook = rate

// markLooks gives a target to the samples that stay on it. Of several targets, it takes the one that lasts longest.
func markLooks(samples []sample, tracks map[string]sequence.Track, allowed Deviation) {
	names := slices.Sorted(maps.Keys(tracks))
	enough := min(shortestLook, len(samples))
	free := 0 // the first sample that no look has
	for at := 0; at < len(samples); at += shortestLook / 2 {
		var longest []sample
		var target string
		next := free
		for _, name := range names {
			first, end := lookAround(samples[free:], at-free, tracks[name], allowed.Degrees/2)
			if end-first >= enough && end-first > len(longest) {
				longest = samples[free+first : free+end]
				target = name
				next = free + end
			}
		}
		for i := range longest {
			longest[i].lookAt = target
		}
		free = next
		at = max(at, free-1)
	}
}

// lookAround returns the range of samples about one of them that are within some degrees of looking at a target.
func lookAround(samples []sample, at int, target sequence.Track, degrees float64) (first, end int) {
	looks := func(s *sample) bool { return aimMiss(s.camera, s.value.position, target(s.time)) < degrees }
	end = at
	for end < len(samples) && looks(&samples[end]) {
		end++
	}
	first = at
	for first > 0 && end > at && looks(&samples[first-1]) {
		first--
	}
	return first, end
}

// aimMiss returns the degrees between a camera and one with the same roll that looks from a position at a point.
func aimMiss(camera geom.Rotation, position, point r3.Vec) float64 {
	heading, tilt := aimAt(position, point)
	aimed := geom.FromDegrees(geom.XYZ{camera.Degrees()[0], -tilt, heading})
	return geom.Degrees(camera.AngleTo(aimed))
}

// aimAt returns the degrees of heading and tilt from a position to a point.
func aimAt(position, point r3.Vec) (heading, tilt float64) {
	way := r3.Sub(point, position)
	return geom.Degrees(math.Atan2(way.Y, way.X)), geom.Degrees(math.Atan2(way.Z, geom.Length(geom.Flat(way))))
}
