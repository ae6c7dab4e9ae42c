package task_test

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"drone-sim/sim/geom"
	"drone-sim/sim/task"
)

const inputs = 10 // a constant, then the lean and heading, the velocity, and the offset from the goal

// policy is a matrix from the inputs to the four values of an action, row by row.
type policy [4 * inputs]float64

func (p *policy) act(spaces *task.Spaces, observation, action []float64) {
	attitude, velocity, position := observation[3:7], observation[7:10], observation[10:13]
	seen := [inputs]float64{
		1, attitude[0], attitude[1], attitude[2], velocity[0], velocity[1], velocity[2],
		position[0], position[1], position[2] - 1,
	}
	for row := range action {
		share := 0.5 + floats.Dot(p[row*inputs:][:inputs], seen[:]) // of the action's range
		action[row] = geom.Lerp(spaces.ActionLow[row], spaces.ActionHigh[row], share)
	}
}

// try flies one episode with each policy, and returns the sums of their rewards.
func try(batch *task.Batch, policies []policy) []float64 {
	if err := batch.Reset(nil); err != nil {
		log.Fatal(err)
	}
	size := batch.Spaces.ObservationSize()
	sums := make([]float64, len(policies))
	ended := make([]bool, len(policies))
	for slices.Contains(ended, false) {
		for i := range policies {
			policies[i].act(&batch.Spaces, batch.Observations[i*size:], batch.Actions[i*4:][:4])
		}
		if err := batch.Step(); err != nil {
			log.Fatal(err)
		}
		for i := range policies {
			if !ended[i] {
				sums[i] += batch.Rewards[i]
			}
			ended[i] = batch.Terminated[i] || batch.Truncated[i]
		}
	}
	return sums
}

// The cross-entropy method learns to hover: draw policies, keep the best, and draw the next ones round those.
// A perfect episode would have a reward of 1,166.
func Example_learnToHover() {
	const population, kept, goal = 128, 16, 1100
	hover, err := task.Find("QuadX-Hover-v4")
	if err != nil {
		log.Fatal(err)
	}
	batch, err := task.NewBatch(task.Config{Task: hover, Options: hover.Defaults, Count: population, AutoReset: task.Never})
	if err != nil {
		log.Fatal(err)
	}

	random := rand.New(rand.NewPCG(1, 2))
	var mean, spread policy
	for i := range spread {
		spread[i] = 0.3
		if i%inputs == 0 {
			spread[i] = 0.02 // a constant acts all the time
		}
	}
	policies := make([]policy, population)
	for range 100 {
		for i := range policies {
			for j := range mean {
				policies[i][j] = mean[j] + spread[j]*random.NormFloat64()
			}
		}
		sums := try(batch, policies)
		ranks := random.Perm(population)
		slices.SortFunc(ranks, func(a, b int) int { return cmp.Compare(sums[b], sums[a]) })
		for j := range mean {
			var best []float64
			for _, i := range ranks[:kept] {
				best = append(best, policies[i][j])
			}
			mean[j], spread[j] = stat.MeanStdDev(best, nil)
			spread[j] *= 1.1 // so that the search does not end too soon
		}
		if sums[ranks[kept]] > goal {
			break
		}
	}

	worst := slices.Min(try(batch, slices.Repeat([]policy{mean}, population)))
	fmt.Println("every new episode has a reward over 1,100:", worst > goal)
	// Output: every new episode has a reward over 1,100: true
}

// climb rewards reaching a height that each episode draws.
type climb struct {
	*task.Env
	height float64 // m
}

func (c *climb) Begin() error {
	c.height = c.Uniform(2, 3)
	return nil
}

func (c *climb) Judge(o *task.Outcome) {
	if math.Abs(c.Now.Position.Z-c.height) < 0.05 {
		o.Reward = 100
		o.Terminated = true
	}
}

func (c *climb) Observe(into []float64) { into[0] = c.height }

// A task of your own is a struct and three methods.
func ExampleTask() {
	own := task.Task{
		ID: "Climb-v0", Vehicle: "cf2x", Start: [3]float64{0, 0, 1}, Defaults: task.DefaultOptions(),
		Observed: func(task.Options) []task.Part { return []task.Part{{Name: "height", Shape: []int{1}, High: 3}} },
		New:      func(e *task.Env) task.Rules { return &climb{Env: e} },
	}
	own.Defaults.FlightMode = 7 // an action is x, y, yaw and z
	batch, err := task.NewBatch(task.Config{Task: own, Options: own.Defaults, Count: 1})
	if err != nil {
		log.Fatal(err)
	}
	err = batch.Reset(nil)
	for err == nil && !batch.Terminated[0] && !batch.Truncated[0] {
		batch.Actions[3] = batch.Observations[batch.Spaces.Observation[1].Offset]
		err = batch.Step()
	}
	fmt.Println(batch.Rewards[0], err)
	// Output: 100 <nil>
}
