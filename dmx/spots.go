package dmx

import (
	"math"

	"drone-sim/sim"
	"drone-sim/sim/rig"
)

// Spots aims heads as a [Stream] does, and sends nothing. It is for pictures that are made without a stream.
type Spots struct {
	heads   []follower
	aimedAt float64 // s of simulated time
}

// NewSpots returns valid heads, each at the middle of its travel. They must not change afterwards.
func NewSpots(heads []Head) *Spots {
	s := &Spots{aimedAt: math.Inf(-1)}
	for _, head := range heads {
		s.heads = append(s.heads, follower{head: &head, aim: head.Middle()})
	}
	return s
}

// Follow turns each head to its drone or target in a snapshot, and returns the beams. A head turns from where
// it was at the last call, so give the snapshots in their order.
func (s *Spots) Follow(now *sim.Snapshot) []rig.Beam {
	var unsent [universeSize]byte
	beams := make([]rig.Beam, len(s.heads))
	for i := range s.heads {
		s.heads[i].follow(now, math.Abs(now.Time-s.aimedAt), unsent[:])
		beams[i] = s.heads[i].beam
	}
	s.aimedAt = now.Time
	return beams
}
