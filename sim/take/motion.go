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
	steps := math.Ceil((end-start)/stepTime - 1e-6)
	for step := 0.0; step <= steps; step++ {
		seconds := min(start+step*stepTime, end)
		samples = append(samples, sample{seconds, m.At(seconds)})
		if len(samples) == blockSamples || step == steps {
			t.blocks = append(t.blocks, pack(samples))
			samples = samples[:0]
		}
	}
	return &Take{tracks: []track{t}}
}
