package take

import (
	"testing"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// cutAt is a motion with one jump, at that many seconds.
type cutAt float64

func (c cutAt) At(seconds float64) sim.Pose {
	level := geom.Identity()
	pose := sim.Pose{Attitude: level, Camera: level}
	if seconds >= float64(c) {
		pose.Jumps = 1
	}
	return pose
}

func TestASampledMotionJumpsNeitherEarlyNorLate(t *testing.T) {
	const millisecond = 1e-3
	for _, cut := range []float64{0.5, 0.9986, 1, 1.002} {
		cursor := Sample("cut", cutAt(cut), 0, 2).Cursors()[0]
		if before, at := cursor.At(cut-millisecond).Jumps, cursor.At(cut).Jumps; before != 0 || at != 1 {
			t.Errorf("with a cut at %v s it has jumped %d times just before, and %d times then", cut, before, at)
		}
	}
}
