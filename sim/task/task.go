// Package task has environments in which a program learns to fly. They follow those of PyFlyt 0.30.
//
// A [Task] says what is observed and rewarded. A [Batch] steps any number of environments of one task over flat
// [Buffers]. Each environment has a [sim.World] of its own, and each episode a seed of its own, so the results do not
// depend on the size of the batch or the number of cores.
package task

import (
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

// Task describes a kind of environment. A program adds one by filling in this struct.
type Task struct {
	ID      string
	Vehicle string   // one of [sim.Vehicles]
	Start   geom.XYZ // m; the vehicle starts there level and facing +X, unless [Rules.Begin] moves it

	Defaults Options  // start from [DefaultOptions]
	Keys     []string // the names of the options that it has, besides those that every task has
	Infos    []Info   // what it tells of an episode

	// StepReward is what each step's reward starts from.
	StepReward float64
	// Action returns the range of each value of an action. If it is nil, they are those of the flight mode.
	Action func(Options) (low, high []float64)
	// Setpoint turns a clipped action into the setpoint of the flight mode, in place. It is nil if they are the same.
	Setpoint func(action []float64)
	// Observed returns the parts of an observation that follow the attitude. It is nil if there are none.
	Observed func(Options) []Part
	// New returns the rules of one environment.
	New func(*Env) Rules
}

// Rules are the state and the logic of one environment. Those of different environments run at the same time.
type Rules interface {
	// Begin draws an episode from [Env.Random]. The world has just been restarted, and will then fly ten ticks with
	// its resting setpoint.
	Begin() error
	// Judge is called after each tick, which is 1/120 s. The outcome holds the step's reward so far.
	Judge(*Outcome)
	// Observe writes the parts that [Task.Observed] lists.
	Observe(into []float64)
}

// marked are [Rules] with something to show that is not in the world's scene, such as targets.
type marked interface {
	// markers returns bodies for [Env.Snapshot]. No vehicle hits them.
	markers() []scene.Body
}

// Outcome is how an episode stands.
type Outcome struct {
	Reward     float64 // of the present step
	Terminated bool    // the episode has come to an end of its own
	Truncated  bool    // it was cut short

	Collision      bool
	OutOfBounds    bool
	Complete       bool
	TargetsReached int
}

func (o *Outcome) ended() bool { return o.Terminated || o.Truncated }

// Info is one value that is told of an episode at each step.
type Info struct {
	Name  string
	Flag  bool // it is 0 or 1, and not a count
	Value func(*Outcome) int32
}

func flag(name string, isSet func(*Outcome) bool) Info {
	return Info{Name: name, Flag: true, Value: func(o *Outcome) int32 {
		if isSet(o) {
			return 1
		}
		return 0
	}}
}

var (
	outOfBounds    = flag("out_of_bounds", func(o *Outcome) bool { return o.OutOfBounds })
	collision      = flag("collision", func(o *Outcome) bool { return o.Collision })
	fatalCollision = flag("fatal_collision", func(o *Outcome) bool { return o.Collision })
	complete       = flag("env_complete", func(o *Outcome) bool { return o.Complete })
	targetsReached = Info{Name: "num_targets_reached", Value: func(o *Outcome) int32 { return int32(o.TargetsReached) }}
)

// All returns the built-in tasks.
func All() []Task {
	return []Task{hoverTask(), quadWaypointsTask(), gatesTask(), wingWaypointsTask(), landingTask()}
}

// Find returns the built-in task with an ID, such as "QuadX-Hover-v4".
func Find(id string) (Task, error) {
	var ids []string
	for _, t := range All() {
		if t.ID == id {
			return t, nil
		}
		ids = append(ids, t.ID)
	}
	return Task{}, setting.OneOf("task", id, ids)
}
