package task

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// route is some targets that are reached in turn.
type route struct {
	targets []r3.Vec
	yaws    []float64 // rad, of each target; nil if they have none
	next    int
	// shown is the first target of an observation. As in PyFlyt, one that is reached stays there until the next tick.
	shown int
}

// routeParts are the targets that are left, from the vehicle and in its frame, followed by zeros; and their number.
func routeParts(o Options, farthest float64) []Part {
	width := 3
	if o.UseYawTargets {
		width = 4
		farthest = max(farthest, math.Pi)
	}
	return []Part{
		{Name: "target_deltas", Shape: []int{o.NumTargets, width}, Low: -farthest, High: farthest},
		{Name: "targets_left", Shape: []int{1}, High: float64(o.NumTargets)},
	}
}

func (r *route) restart() {
	r.next = 0
	r.shown = 0
}

func (r *route) finished() bool { return r.next == len(r.targets) }

func (r *route) distance(target int, m *sim.Motion) float64 {
	return geom.Length(r3.Sub(r.targets[target], m.Position))
}

func (r *route) yawError(target int, m *sim.Motion) float64 {
	_, _, yaw := m.Attitude.Euler()
	return geom.WrapAngle(r.yaws[target] - yaw)
}

// observe writes the [routeParts].
func (r *route) observe(m *sim.Motion, into []float64) {
	clear(into)
	values := into[:0]
	for i := r.shown; i < len(r.targets); i++ {
		values = appendVec(values, m.Attitude.Undo(r3.Sub(r.targets[i], m.Position)))
		if r.yaws != nil {
			values = append(values, r.yawError(i, m))
		}
	}
	into[len(into)-1] = float64(len(r.targets) - r.shown)
}
