package task_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/task"
)

// alone returns one environment with no noise, in which a step is one tick unless the options say otherwise.
func alone(t *testing.T, id, options string) *task.Batch {
	t.Helper()
	c := config(t, id, `"motor_noise": false, "agent_hz": 120`+options, 1)
	c.AutoReset = task.Never
	return begin(t, c, 3)
}

func put(t *testing.T, b *task.Batch, position, velocity r3.Vec) {
	t.Helper()
	must(t, b.Env(0).Drone.SetMotion(sim.Motion{Position: position, Velocity: velocity, Attitude: geom.Identity()}))
}

// nextTarget returns where the first target of the observation is in the world.
func nextTarget(b *task.Batch) r3.Vec {
	delta := b.Observations[b.Spaces.Observation[1].Offset:]
	now := b.Env(0).Now
	return r3.Add(now.Position, now.Attitude.Apply(r3.Vec{X: delta[0], Y: delta[1], Z: delta[2]}))
}

func stepUntilTheEnd(t *testing.T, b *task.Batch, action ...float64) (steps int) {
	t.Helper()
	copy(b.Actions, action)
	for ; !b.Terminated[0] && !b.Truncated[0]; steps++ {
		must(t, b.Step())
	}
	return steps
}

func wantReward(t *testing.T, b *task.Batch, want float64) {
	t.Helper()
	if got := b.Rewards[0]; math.Abs(got-want) > 1e-9 {
		t.Errorf("the reward is %v, want %v", got, want)
	}
}

func TestTheAttitudeHasPyFlytsOrderAndFrames(t *testing.T) {
	b := alone(t, hoverID, "")
	must(t, b.Env(0).Drone.SetMotion(sim.Motion{
		Position: r3.Vec{X: 0.5, Y: -1, Z: 2}, Velocity: r3.Vec{X: 1},
		Attitude: geom.FromEuler(0, 0, -2*math.Pi/3), Spin: r3.Vec{Z: 0.5},
	}))
	copy(b.Actions, []float64{0, 0, 0.5, 0.3})
	must(t, b.Step())
	want := slices.Concat(
		[]float64{0, 0, 0.5},        // body rates
		[]float64{0, 0, -0.87, 0.5}, // x, y, z, w
		[]float64{-0.5, 0.87, 0},    // velocity in the body frame
		[]float64{0.5, -1, 2},
		b.Actions,
	)
	if got := b.Observations[:len(want)]; !floats.EqualApprox(got, want, 0.1) {
		t.Errorf("it observes %.2f, want %v", got, want)
	}
}

func TestHoverPaysForHeightLevelAndCalmAtEveryTick(t *testing.T) {
	ticks := alone(t, hoverID, `, "angle_representation": "euler"`)
	steps := alone(t, hoverID, `, "agent_hz": 40`)
	action := []float64{1, -2, 3, 0.5}
	copy(ticks.Actions, action)
	copy(steps.Actions, action)
	for range 5 {
		sum := -0.1
		for range 3 {
			must(t, ticks.Step())
			o := ticks.Observations
			dense := 1 - math.Sqrt(o[9]*o[9]+o[10]*o[10]+(o[11]-1)*(o[11]-1)) - math.Hypot(o[3], o[4]) - 0.01*o[2]*o[2]
			wantReward(t, ticks, dense-0.1)
			sum += dense
		}
		must(t, steps.Step())
		wantReward(t, steps, sum)
	}
}

func TestAQuadsEpisodeEndsOnTheFloorOutsideTheDomeOrTwoStepsAfterItsTime(t *testing.T) {
	for _, c := range []struct {
		thrust float64
		infos  []int32 // out of bounds, collision, complete
	}{{0, []int32{0, 1, 0}}, {0.8, []int32{1, 0, 0}}} {
		b := alone(t, hoverID, `, "sparse_reward": true`)
		stepUntilTheEnd(t, b, 0, 0, 0, c.thrust)
		if wantReward(t, b, -100); !b.Terminated[0] || !slices.Equal(b.Infos, c.infos) {
			t.Errorf("with the thrust %v it tells %v, want %v", c.thrust, b.Infos, c.infos)
		}
	}
	b := alone(t, hoverID, `, "agent_hz": 40, "max_duration_seconds": 0.5`)
	if steps := stepUntilTheEnd(t, b, 0, 0, 0, 0.37); steps != 22 || b.Terminated[0] {
		t.Errorf("it lasts %d steps, want 22", steps)
	}
}

func TestWaypointsPayForProgressAndNearness(t *testing.T) {
	for id, nearness := range map[string]float64{waypointsID: 0.1, wingID: 1} {
		b := alone(t, id, "")
		target := nextTarget(b)
		toward := r3.Unit(r3.Sub(target, b.Env(0).Now.Position))
		put(t, b, b.Env(0).Now.Position, r3.Scale(5, toward))
		before := geom.Length(r3.Sub(target, b.Env(0).Now.Position))
		must(t, b.Step())
		after := geom.Length(r3.Sub(target, b.Env(0).Now.Position))
		wantReward(t, b, -0.1+3*(before-after)+nearness/after)
	}
}

func TestEachTargetPaysAndTheLastEndsTheEpisode(t *testing.T) {
	for _, c := range []struct {
		id, options string
		reward      float64
		targets     int
	}{{waypointsID, "", 100, 4}, {wingID, "", 100, 4}, {gatesID, `, "camera_resolution": [4, 4]`, 99.9, 5}} {
		b := alone(t, c.id, c.options)
		for left := c.targets; left > 0; left-- {
			if left < c.targets {
				must(t, b.Step()) // which takes the last one out of the observation
			}
			put(t, b, nextTarget(b), r3.Vec{})
			must(t, b.Step())
			wantReward(t, b, c.reward)
		}
		if complete := b.Infos[2] == 1; !complete || b.Terminated[0] != (c.id == gatesID) || b.Truncated[0] == b.Terminated[0] {
			t.Errorf("%s tells %v, terminated %v, truncated %v", c.id, b.Infos, b.Terminated, b.Truncated)
		}
	}
}

func TestAYawTargetIsReachedOnlyWithItsYaw(t *testing.T) {
	b := alone(t, waypointsID, `, "use_yaw_targets": true`)
	target := nextTarget(b)
	yaw := b.Observations[b.Spaces.Observation[1].Offset+3] // the quad faces +X
	for reached, miss := range []float64{0.15, 0.05} {
		must(t, b.Env(0).Drone.SetMotion(sim.Motion{Position: target, Attitude: geom.FromEuler(0, 0, yaw+miss)}))
		must(t, b.Step())
		if got := int(b.Infos[3]); got != reached {
			t.Errorf("%v rad off, it has reached %d targets", miss, got)
		}
	}
}

func TestTheWingsThrottleIsHalfOpenAtAnActionOfZero(t *testing.T) {
	b := alone(t, wingID, `, "agent_hz": 2`)
	must(t, b.Step())
	if throttle := b.Observations[22]; math.Abs(throttle-0.5) > 1e-3 {
		t.Errorf("the throttle is %v", throttle)
	}
}

func TestStrayingFromTheNextGateEndsTheEpisode(t *testing.T) {
	b := alone(t, gatesID, `, "camera_resolution": [4, 4]`)
	gate := nextTarget(b)
	for _, above := range []float64{7.9, 8.1} {
		put(t, b, r3.Add(gate, r3.Vec{Z: above}), r3.Vec{})
		must(t, b.Step())
		if b.Terminated[0] != (above > 8) {
			t.Errorf("%v m from it, terminated is %v", above, b.Terminated[0])
		}
	}
	wantReward(t, b, -100.1)
}

func TestARocketIsPaidForComingDownStraightAndBraking(t *testing.T) {
	for _, climb := range []float64{-3, 3} {
		b := alone(t, rocketID, `, "angle_representation": "euler"`)
		must(t, b.Env(0).Drone.SetMotion(sim.Motion{
			Position: r3.Vec{X: 3, Y: 4, Z: 4}, Velocity: r3.Vec{X: -2, Z: climb},
			Attitude: geom.FromEuler(0.1, -0.2, 1), Spin: r3.Vec{Z: -0.3},
		}))
		must(t, b.Step())
		must(t, b.Step())
		now, before, o := b.Env(0).Now, b.Env(0).Before, b.Observations
		aside := math.Hypot(o[9], o[10])
		inward := math.Hypot(before.Position.X, before.Position.Y) - aside
		braking := math.Copysign(now.Velocity.Z-before.Velocity.Z+1, -climb) / math.Exp(o[11])
		wantReward(t, b, -0.3+0.3/(aside+0.1)+10*inward+0.2*(before.Position.Z-o[11])+4*braking-
			math.Abs(o[2])-math.Hypot(o[3], o[4]))
	}
}

func TestTheCameraSeesTheNextGateInGreen(t *testing.T) {
	b := alone(t, gatesID, `, "camera_resolution": [32, 32]`)
	put(t, b, r3.Sub(nextTarget(b), r3.Vec{X: 0.7}), r3.Vec{})
	must(t, b.Step())
	green := 0
	for i := range 32 * 32 {
		if b.Images[32*32+i] > 60 && b.Images[i] < 10 && b.Images[2*32*32+i] < 10 {
			green++
		}
	}
	if green < 10 {
		t.Errorf("%d pixels are green", green)
	}
}

func TestARocketLandsOnlyGentlyAndOnThePad(t *testing.T) {
	for name, c := range map[string]struct {
		aside, speed float64
		infos        []int32 // out of bounds, fatal collision, complete
	}{
		"gently":      {0, 0, []int32{0, 0, 1}},
		"too fast":    {0, 5, []int32{0, 1, 0}},
		"off the pad": {10, 0, []int32{0, 1, 0}},
		"far away":    {201, 0, []int32{1, 0, 0}},
	} {
		b := alone(t, rocketID, `, "randomize_drop": false, "accelerate_drop": false`)
		put(t, b, r3.Vec{X: c.aside, Z: restingHeight(t) + 0.16 + c.speed/10}, r3.Vec{Z: -c.speed})
		stepUntilTheEnd(t, b)
		if !slices.Equal(b.Infos, c.infos) {
			t.Errorf("%s: it tells %v, want %v", name, b.Infos, c.infos)
		}
	}
}

// restingHeight returns that of a rocket which stands on the floor, in metres.
func restingHeight(t *testing.T) float64 {
	b := alone(t, rocketID, `, "randomize_drop": false, "accelerate_drop": false`)
	put(t, b, r3.Vec{X: 10, Z: 3}, r3.Vec{})
	stepUntilTheEnd(t, b)
	return b.Env(0).Now.Position.Z
}

func TestEachVariationChangesTheFlightFromEpisodeToEpisode(t *testing.T) {
	fly := func(b *task.Batch) []float64 {
		must(t, b.Reset(nil))
		copy(b.Actions, []float64{1, 0, 0, 0.5})
		for range 5 {
			must(t, b.Step())
		}
		return slices.Clone(b.Observations)
	}
	for _, option := range []string{"", "vary_mass", "vary_inertia", "vary_motors", "vary_wind", "vary_gusts"} {
		given := ""
		if option != "" {
			given = `, "` + option + `": 0.5`
		}
		if b := alone(t, hoverID, given); slices.Equal(fly(b), fly(b)) != (option == "") {
			t.Errorf("%q does not decide whether two episodes differ", option)
		}
	}
}
