package sim

import (
	"math"

	"drone-sim/sim/geom"
)

// historyLength lets a caller that woke a little late still have the instant that it was due at.
const historyLength = 8

// history holds snapshots of some of the latest steps of a world. It is a ring.
type history struct {
	entries        [historyLength]pastStep
	newest, length int
	blend          interpolation
}

type pastStep struct {
	step     int64
	snapshot Snapshot
}

func (h *history) forget() { h.length = 0 }

// back returns the entry that was kept some entries before the newest.
func (h *history) back(count int) *pastStep {
	return &h.entries[(h.newest-count+historyLength)%historyLength]
}

// keep adds the present step of a world, unless it has that already.
func (h *history) keep(w *World) {
	if h.length > 0 && h.back(0).step == w.steps {
		return
	}
	h.newest = (h.newest + 1) % historyLength
	h.length = min(h.length+1, historyLength)
	h.back(0).step = w.steps
	w.Snapshot(&h.back(0).snapshot)
}

// at writes the instant at a number of steps, which need not be whole, or the nearest that it has.
func (h *history) at(steps float64, into *Snapshot, c *crew) {
	next := int64(math.Ceil(steps - rounding))
	age := 0
	for age+1 < h.length && h.back(age+1).step >= next {
		age++
	}
	after := h.back(age)
	before := h.back(min(age+1, h.length-1))
	fraction := geom.Clamp((steps-float64(before.step))/float64(max(1, after.step-before.step)), 0, 1)
	if fraction > 1-rounding {
		fraction = 1
	}
	into.interpolate(&before.snapshot, &after.snapshot, fraction)
	h.blend = interpolation{into: into.Drones, from: before.snapshot.Drones, to: after.snapshot.Drones, fraction: fraction}
	c.share(&h.blend, len(into.Drones))
}
