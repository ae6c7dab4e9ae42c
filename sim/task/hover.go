package task

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const (
	stepCost   = -0.1 // what a step's reward starts from, for a quad or a wing
	failReward = -100
	goalReward = 100
)

// quadTask returns what the tasks of the quad share.
func quadTask(id string) Task {
	return Task{
		ID: id, Vehicle: "cf2x", Start: geom.XYZ{0, 0, 1}, Defaults: DefaultOptions(),
		Infos: []Info{outOfBounds, collision, complete}, StepReward: stepCost, Action: quadAction,
	}
}

// quadAction is four duties in mode -1. Every other mode has the range of three body rates and a duty.
func quadAction(o Options) (low, high []float64) {
	const duty, rate = 0.8, math.Pi
	if o.FlightMode == -1 {
		return []float64{0, 0, 0, 0}, []float64{duty, duty, duty, duty}
	}
	return []float64{-rate, -rate, -rate, 0}, []float64{rate, rate, rate, duty}
}

// judgeFlight ends an episode on the floor, or further than dome metres from the origin.
func judgeFlight(e *Env, dome float64, o *Outcome) {
	crashed := e.Touches(floor)
	strayed := r3.Norm2(e.Now.Position) > dome*dome
	if crashed || strayed {
		o.Reward = failReward
		o.Terminated = true
		o.Collision = crashed
		o.OutOfBounds = strayed
	}
}

// yawCost keeps a quad from spinning.
func yawCost(spin r3.Vec) float64 { return 0.01 * spin.Z * spin.Z }

func hoverTask() Task {
	t := quadTask("QuadX-Hover-v4")
	t.Keys = []string{"sparse_reward", "flight_mode", "flight_dome_size"}
	t.Defaults.FlightDomeSize = 3
	t.New = func(e *Env) Rules { return hover{e} }
	return t
}

// hover rewards staying level, 1 m above the origin.
type hover struct{ *Env }

func (hover) Begin() error      { return nil }
func (hover) Observe([]float64) {}

func (h hover) Judge(o *Outcome) {
	judgeFlight(h.Env, h.Options.FlightDomeSize, o)
	if !h.Options.SparseReward {
		distance := geom.Length(r3.Sub(h.Now.Position, r3.Vec{Z: 1}))
		o.Reward += 1 - distance - tilt(h.Now.Attitude) - yawCost(h.Now.Spin)
	}
}
