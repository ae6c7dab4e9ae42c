package task

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func quadWaypointsTask() Task {
	t := quadTask("QuadX-Waypoints-v4")
	t.Keys = []string{
		"sparse_reward", "flight_mode", "flight_dome_size", "num_targets", "goal_reach_distance",
		"use_yaw_targets", "goal_reach_angle",
	}
	t.Defaults.AgentHz = 30
	t.Defaults.FlightDomeSize = 5
	t.Defaults.NumTargets = 4
	t.Defaults.GoalReachDistance = 0.2
	t.Defaults.GoalReachAngle = 0.1
	t.Infos = append(t.Infos, targetsReached)
	t.Observed = waypointParts
	t.New = func(e *Env) Rules { return newWaypoints(e, waypointTerms{lowest: 0.1, nearness: 0.1, yawCosts: true}) }
	return t
}

func wingWaypointsTask() Task {
	t := Task{
		ID: "Fixedwing-Waypoints-v4", Vehicle: "fixedwing", Start: geom.XYZ{0, 0, 10}, Defaults: DefaultOptions(),
		Keys:       []string{"sparse_reward", "flight_mode", "flight_dome_size", "num_targets", "goal_reach_distance"},
		Infos:      []Info{outOfBounds, collision, complete, targetsReached},
		StepReward: stepCost,
		Action:     func(Options) (low, high []float64) { return []float64{-1, -1, -1, -1}, []float64{1, 1, 1, 1} },
		Setpoint:   func(action []float64) { action[3] = action[3]/2 + 0.5 }, // the throttle is from 0 to 1
		Observed:   waypointParts,
		New:        func(e *Env) Rules { return newWaypoints(e, waypointTerms{lowest: 0.5, nearness: 1}) },
	}
	t.Defaults.AgentHz = 30
	t.Defaults.MaxDurationSeconds = 120
	t.Defaults.FlightDomeSize = 100
	t.Defaults.NumTargets = 4
	t.Defaults.GoalReachDistance = 2
	return t
}

func waypointParts(o Options) []Part { return routeParts(o, 2*o.FlightDomeSize) }

// waypointTerms are where the quad's task differs from the wing's.
type waypointTerms struct {
	lowest   float64 // m, the least height of a target
	nearness float64 // the reward of a tick at 1 m from the target
	yawCosts bool
}

// waypoints rewards flying to targets that are scattered in the dome.
type waypoints struct {
	*Env
	waypointTerms
	route
}

func newWaypoints(e *Env, terms waypointTerms) *waypoints {
	w := &waypoints{Env: e, waypointTerms: terms}
	w.targets = make([]r3.Vec, e.Options.NumTargets)
	if e.Options.UseYawTargets {
		w.yaws = make([]float64, e.Options.NumTargets)
	}
	return w
}

func (w *waypoints) Begin() error {
	w.restart()
	for i := range w.targets {
		north, east := math.Sincos(w.Uniform(0, 2*math.Pi))
		out, up := math.Sincos(w.Uniform(0, 2*math.Pi))
		radius := w.Uniform(1, 0.9*w.Options.FlightDomeSize)
		w.targets[i] = r3.Vec{X: radius * out * east, Y: radius * out * north, Z: max(radius*math.Abs(up), w.lowest)}
	}
	for i := range w.yaws {
		w.yaws[i] = w.Uniform(-math.Pi, math.Pi)
	}
	return nil
}

func (w *waypoints) Judge(o *Outcome) {
	judgeFlight(w.Env, w.Options.FlightDomeSize, o)
	distance := w.distance(w.next, &w.Now)
	progress := w.distance(w.shown, &w.Before) - distance
	w.shown = w.next
	if !w.Options.SparseReward {
		const nearest = 1e-9 // m; it keeps the reward finite
		o.Reward += max(3*progress, 0) + w.nearness/max(distance, nearest)
		if w.yawCosts {
			o.Reward -= yawCost(w.Now.Spin)
		}
	}
	if distance < w.Options.GoalReachDistance && w.facesTarget() {
		w.next++
		o.Reward = goalReward
		o.TargetsReached = w.next
		o.Complete = w.finished()
		o.Truncated = o.Truncated || o.Complete
	}
}

func (w *waypoints) facesTarget() bool {
	return w.yaws == nil || math.Abs(w.yawError(w.next, &w.Now)) < w.Options.GoalReachAngle
}

func (w *waypoints) Observe(into []float64) { w.route.observe(&w.Now, into) }

// markers are green cubes, of which the next is the brightest.
func (w *waypoints) markers() (bodies []scene.Body) {
	side := w.Options.GoalReachDistance / 2
	left := w.targets[w.next:]
	for i, target := range left {
		attitude := geom.Identity()
		if w.yaws != nil {
			attitude = geom.FromEuler(0, 0, w.yaws[w.next+i])
		}
		bodies = append(bodies, scene.Body{
			Name:   fmt.Sprintf("target %d", w.next+i+1),
			Mesh:   scene.Cube(),
			Place:  scene.Placing(target, attitude, r3.Vec{X: side, Y: side, Z: side}),
			Colour: scene.Colour{0, uint8(255 - 255*i/len(left)), 0},
		})
	}
	return bodies
}
