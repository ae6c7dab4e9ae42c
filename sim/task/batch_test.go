package task_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/task"
)

const (
	hoverID     = "QuadX-Hover-v4"
	waypointsID = "QuadX-Waypoints-v4"
	gatesID     = "QuadX-Gates-v3"
	wingID      = "Fixedwing-Waypoints-v4"
	rocketID    = "Rocket-Landing-v4"

	everyVariation = `"vary_mass": 0.2, "vary_inertia": 0.2, "vary_motors": 0.1, "vary_wind": 2, "vary_gusts": 1`
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// config takes the options as the inside of a JSON object.
func config(t testing.TB, id, options string, count int) task.Config {
	t.Helper()
	found, err := task.Find(id)
	must(t, err)
	parsed, err := found.ParseOptions([]byte("{" + options + "}"))
	must(t, err)
	return task.Config{Task: found, Options: parsed, Count: count}
}

// begin returns a batch that has been reset, with seeds that count up from one.
func begin(t testing.TB, c task.Config, seed uint64) *task.Batch {
	t.Helper()
	b, err := task.NewBatch(c)
	must(t, err)
	for i := range b.Count() {
		b.Env(i).Seed(seed + uint64(i))
	}
	must(t, b.Reset(nil))
	return b
}

func actAtRandom(b *task.Batch, random *rand.Rand) {
	for i := range b.Actions {
		low, high := b.Spaces.ActionLow[i%b.Spaces.ActionSize()], b.Spaces.ActionHigh[i%b.Spaces.ActionSize()]
		b.Actions[i] = low + (high-low)*random.Float64()
	}
}

func part[T any](buffer []T, index, count int) []T {
	size := len(buffer) / count
	return slices.Clone(buffer[index*size:][:size])
}

// share returns a copy of one environment's values.
func share(b *task.Batch, i int) task.Buffers {
	n := b.Count()
	return task.Buffers{
		Actions: part(b.Actions, i, n), Observations: part(b.Observations, i, n), Images: part(b.Images, i, n),
		Rewards: part(b.Rewards, i, n), Terminated: part(b.Terminated, i, n), Truncated: part(b.Truncated, i, n),
		Infos:             part(b.Infos, i, n),
		FinalObservations: part(b.FinalObservations, i, n), FinalImages: part(b.FinalImages, i, n),
	}
}

// brief makes episodes end often, and pictures small.
func brief(id string) string {
	options := `"max_duration_seconds": 0.3, ` + everyVariation
	if id == gatesID {
		options += `, "camera_resolution": [12, 16]`
	}
	return options
}

func TestABatchEqualsItsEnvironmentsOneByOneOnAnyNumberOfCores(t *testing.T) {
	const count, steps = 99, 30
	for _, each := range task.All() {
		for _, cores := range []int{1, 2, 3} {
			c := config(t, each.ID, brief(each.ID), count)
			c.Cores = cores
			c.AutoReset = task.AutoReset(cores % 2)
			batch := begin(t, c, 100)
			c.Count = 1
			var singles []*task.Batch
			for i := range count {
				singles = append(singles, begin(t, c, 100+uint64(i)))
			}
			random := rand.New(rand.NewPCG(1, 2))
			for step := range steps {
				actAtRandom(batch, random)
				must(t, batch.Step())
				for i, single := range singles {
					copy(single.Actions, part(batch.Actions, i, count))
					must(t, single.Step())
					if got, want := share(batch, i), share(single, 0); !reflect.DeepEqual(got, want) {
						t.Fatalf("%s on %d cores, step %d of environment %d:\n%v\nand alone:\n%v", each.ID, cores, step, i, got, want)
					}
				}
			}
		}
	}
}

// episode flies the first environment at random until its episode ends, and returns all that it told.
func episode(t *testing.T, b *task.Batch) (told []task.Buffers) {
	random := rand.New(rand.NewPCG(3, 4))
	for !b.Terminated[0] && !b.Truncated[0] {
		actAtRandom(b, random)
		must(t, b.Step())
		told = append(told, share(b, 0))
	}
	return told
}

func TestAnEpisodeDependsOnItsSeedAlone(t *testing.T) {
	options := map[string][]string{
		hoverID:     {``, `"flight_mode": -1`, `"flight_mode": 4`, `"flight_mode": 7`, everyVariation},
		waypointsID: {`"use_yaw_targets": true`},
		gatesID:     {`"camera_resolution": [12, 16]`},
		wingID:      {everyVariation},
		rocketID:    {everyVariation},
	}
	for id, sets := range options {
		for _, set := range sets {
			c := config(t, id, set, 1)
			c.AutoReset = task.Never
			used := begin(t, c, 7)
			first := episode(t, used)
			must(t, used.Reset(nil))
			second := episode(t, used)
			if reflect.DeepEqual(first[0].Observations, second[0].Observations) {
				t.Errorf("%s {%s}: the second episode repeats the first", id, set)
			}
			if fresh := begin(t, c, used.Env(0).EpisodeSeed()); !reflect.DeepEqual(episode(t, fresh), second) {
				t.Errorf("%s {%s}: something of the first episode is left in the second", id, set)
			}
		}
	}
}

func TestAStepAndAResetAllocateNothing(t *testing.T) {
	for _, each := range task.All() {
		for _, options := range []string{"", brief(each.ID)} {
			c := config(t, each.ID, options, 64)
			c.Cores = 2
			if each.ID == gatesID {
				c.Options.CameraResolution = [2]int{4, 4}
			}
			b := begin(t, c, 1)
			fly := func() {
				var source rand.PCG
				random := rand.New(&source)
				for i := range b.Count() {
					b.Env(i).Seed(uint64(i))
				}
				must(t, b.Reset(nil))
				for range 40 {
					actAtRandom(b, random)
					must(t, b.Step())
				}
			}
			fly() // the memory for contacts grows
			// The random actions need one allocation, and the runtime may want a few for its goroutines.
			if allocations := testing.AllocsPerRun(1, fly); allocations > 10 {
				t.Errorf("%s {%s}: %v allocations in 2,560 steps", each.ID, options, allocations)
			}
		}
	}
}

func TestEachWayOfResettingTellsTheSameEpisodes(t *testing.T) {
	batches := map[task.AutoReset]*task.Batch{}
	for _, when := range []task.AutoReset{task.SameStep, task.NextStep, task.Never} {
		c := config(t, hoverID, "", 1)
		c.AutoReset = when
		batches[when] = begin(t, c, 5)
		episode(t, batches[when])
	}
	same, next, never := batches[task.SameStep], batches[task.NextStep], batches[task.Never]
	last := slices.Clone(never.Observations)
	if !slices.Equal(same.FinalObservations, last) || !slices.Equal(next.Observations, last) {
		t.Errorf("the last observations differ: %v, %v and %v", same.FinalObservations, next.Observations, last)
	}
	if same.Rewards[0] != never.Rewards[0] || !slices.Equal(same.Infos, never.Infos) || !same.Terminated[0] {
		t.Errorf("a reset in the same step hid the end: %v, %v", same.Rewards, same.Infos)
	}
	must(t, never.Step())
	if !slices.Equal(never.Observations, last) || !never.Terminated[0] {
		t.Error("an episode went on after its end")
	}
	must(t, never.Reset(nil))
	must(t, next.Step())
	if !slices.Equal(same.Observations, never.Observations) || !slices.Equal(next.Observations, never.Observations) {
		t.Error("the first observations of the next episode differ")
	}
	if next.Rewards[0] != 0 || next.Terminated[0] || slices.Max(next.Infos) != 0 {
		t.Errorf("the step that resets gave %+v", share(next, 0))
	}
}

func TestAResetLeavesTheOthersAlone(t *testing.T) {
	b := begin(t, config(t, hoverID, "", 2), 1)
	must(t, b.Step())
	before := []task.Buffers{share(b, 0), share(b, 1)}
	must(t, b.Reset([]bool{false, true}))
	if !reflect.DeepEqual(share(b, 0), before[0]) || reflect.DeepEqual(share(b, 1), before[1]) {
		t.Error("the wrong environment was reset")
	}
	wantError(t, b.Reset([]bool{true}), "each of 2 environments")
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("the error is %q, and should say %q", fmt.Sprint(err), words)
	}
}

func TestActionsAreClipped(t *testing.T) {
	wild, tame := begin(t, config(t, hoverID, "", 1), 1), begin(t, config(t, hoverID, "", 1), 1)
	copy(wild.Actions, []float64{math.Inf(1), -50, 1, 7})
	copy(tame.Actions, []float64{math.Pi, -math.Pi, 1, 0.8})
	must(t, wild.Step())
	must(t, tame.Step())
	if !slices.Equal(wild.Observations, tame.Observations) || !slices.Equal(wild.Observations[13:17], tame.Actions) {
		t.Errorf("%v is not %v", wild.Observations, tame.Observations)
	}
}

func TestNaNIsRefusedAndNothingMoves(t *testing.T) {
	b := begin(t, config(t, hoverID, "", 3), 1)
	before := b.Env(0).World.Time()
	b.Actions[9] = math.NaN()
	wantError(t, b.Step(), "value 1 of the action of environment 2 is NaN")
	if b.Env(0).World.Time() != before {
		t.Error("another environment was stepped")
	}
}

func TestAStepNeedsAResetAndAnActionForEachEnvironment(t *testing.T) {
	b, err := task.NewBatch(config(t, hoverID, "", 2))
	must(t, err)
	wantError(t, b.Step(), "environment 0 must be reset")
	must(t, b.Reset(nil))
	b.Actions = []float64{0, 0, 0, 0.4}
	wantError(t, b.Step(), "the actions need 8 values, and have 4")
}

func BenchmarkStep(b *testing.B) {
	run := func(name, id, options string, count int, steady []float64) {
		b.Run(name, func(b *testing.B) {
			batch := begin(b, config(b, id, options, count), 1)
			random := rand.New(rand.NewPCG(1, 2))
			actions := make([][]float64, 61)
			for i := range actions {
				actAtRandom(batch, random)
				actions[i] = slices.Clone(batch.Actions)
				copy(actions[i], slices.Repeat(steady, count))
			}
			for step := 0; b.Loop(); step++ {
				copy(batch.Actions, actions[step%len(actions)])
				must(b, batch.Step())
			}
			b.ReportMetric(float64(b.N*count)/b.Elapsed().Seconds(), "steps/s")
		})
	}
	holding := []float64{0, 0, 0, 0.364}
	run("hover/1024/holding", hoverID, "", 1024, holding)
	run("hover/1024/quiet", hoverID, `"motor_noise": false`, 1024, holding)
	run("hover/1024/random", hoverID, "", 1024, nil)
	run("hover/1/random", hoverID, "", 1, nil)
	run("waypoints/1024/random", waypointsID, "", 1024, nil)
	run("gates/64/random", gatesID, "", 64, nil)
	run("wing/1024/random", wingID, "", 1024, nil)
	run("rocket/1024/random", rocketID, "", 1024, nil)
}
