package fit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// shortestHold is in samples.
const shortestHold = rate

// markHolds finds where the drone hovers. It gives those samples one position, and pins the first and the last.
func markHolds(samples []sample, allowed Deviation) {
	radius := 0.6 * min(allowed.Metres, Usual)
	free := 0 // the first sample that no hold has
	for from := 0; from < len(samples); {
		end := reach(samples, from, 1, samples[from].position, radius) + 1
		centre, steady := centreOf(samples[from:end], radius)
		if !steady {
			from += max(shortestHold/8, (end-from)/8)
			continue
		}
		middle := (from + end) / 2
		first := free + reach(samples[free:], middle-free, -1, centre, radius)
		last := reach(samples, middle, 1, centre, radius)
		from = max(end, last+1)

		// The end of the arrival and the start of the departure are no part of it.
		for first > 0 && first < last && distance(samples[first].position, centre) > radius/2 {
			first++
		}
		for last < len(samples)-1 && first < last && distance(samples[last].position, centre) > radius/2 {
			last--
		}
		if last-first >= shortestHold {
			hold(samples[first:last+1], centre, allowed)
			free = last + 1
		}
	}
}

// reach returns how far the samples stay near a point, going from one of them in a direction.
func reach(samples []sample, from, direction int, point r3.Vec, radius float64) int {
	for i := from; i >= 0 && i < len(samples); i += direction {
		if distance(samples[i].position, point) > radius {
			break
		}
		from = i
	}
	return from
}

// centreOf returns where some samples are, and whether they stay there. A slow move would become a flight of stairs.
func centreOf(samples []sample, radius float64) (centre r3.Vec, steady bool) {
	if len(samples) < shortestHold {
		return centre, false
	}
	early := meanOf(samples[:len(samples)/2])
	late := meanOf(samples[len(samples)/2:])
	return geom.Between(early, late, 0.5), distance(early, late) < radius/4
}

func meanOf(samples []sample) (sum r3.Vec) {
	for i := range samples {
		sum = r3.Add(sum, samples[i].position)
	}
	return r3.Scale(1/float64(len(samples)), sum)
}

// hold keeps some samples at one place. An angle that is nearly the same at both ends becomes the same.
func hold(samples []sample, centre r3.Vec, allowed Deviation) {
	for i := range samples {
		samples[i].value.position = centre
		samples[i].held = true
	}
	middle := samples[len(samples)/2].value
	settle := func(angle *float64, to float64) {
		if math.Abs(*angle-to) < allowed.Degrees/2 {
			*angle = to
		}
	}
	for _, end := range [...]*sample{&samples[0], &samples[len(samples)-1]} {
		end.pinned = true
		settle(&end.value.heading, middle.heading)
		settle(&end.value.tilt, middle.tilt)
		settle(&end.value.roll, middle.roll)
		settle(&end.value.fov, middle.fov)
	}
}
