package take

import (
	"math"

	"drone-sim/sim"
)

// Motion gives one drone's pose at any time, in seconds. Its count of jumps changes wherever it is not continuous.
type Motion interface {
	At(seconds float64) sim.Pose
}

// Sample returns the take of one drone with a name, from a motion between two times.
func Sample(name string, m Motion, start, end float64) *Take {
	t := track{name: name}
	var samples path
	var last sample
	add := func(s sample) {
		if len(samples) == blockSamples {
			t.blocks = append(t.blocks, pack(samples))
			samples = samples[:0]
		}
		samples = append(samples, s)
		last = s
	}
	steps := math.Ceil((end-start)/stepTime - 1e-6)
	for step := 0.0; step <= steps; step++ {
		seconds := min(start+step*stepTime, end)
		next := sample{seconds, m.At(seconds)}
		if step > 0 && next.Jumps != last.Jumps {
			if before := beforeJump(m, last, seconds); before.Time > last.Time {
				add(before)
			}
		}
		add(next)
	}
	t.blocks = append(t.blocks, pack(samples))
	return &Take{tracks: []track{t}}
}

// beforeJump returns the last sample that a take's clock can hold before a jump, which is between a sample and a
// later time. Without it the jump would come early, since playback leaves a sample for the next as soon as it is past.
func beforeJump(m Motion, before sample, after float64) sample {
	for low, high := ticks(before.Time), ticks(after); high-low > 1; {
		middle := (low + high) / 2
		seconds := float64(middle) / ticksPerSecond
		if pose := m.At(seconds); pose.Jumps == before.Jumps {
			low = middle
			before = sample{seconds, pose}
		} else {
			high = middle
		}
	}
	return before
}
