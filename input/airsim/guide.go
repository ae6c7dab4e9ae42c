package airsim

import (
	"context"
	"errors"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
)

// order is what a guide tells a vehicle. Its zero value idles.
type order struct {
	goal   *sim.Goal
	direct []float64
}

var (
	hovering = order{goal: &sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalClimb}}
	braking  = order{direct: []float64{0, 0, 1, 0}}
)

// steering gives the order for an instant of a motion, and whether that has arrived.
type steering func(now sim.Situation) (o order, arrived bool)

// motion is a command that takes time. It runs with the world's steps, so pausing pauses it.
type motion struct {
	steer    steering
	deadline float64 // s of the world's time
	timed    bool    // reaching the deadline is its success
	client   context.Context
	done     chan bool // gets its result, once; nil after that
}

func (m *motion) answer(result bool) {
	if m.done != nil {
		m.done <- result
		m.done = nil
	}
}

// finish ends any motion with a result, and gives the order that follows it.
func (a *agent) finish(result bool, next order) {
	if a.motion != nil {
		a.motion.answer(result)
	}
	a.motion, a.resting = nil, next
}

// Steer implements [sim.Guide].
func (a *agent) Steer(now sim.Situation) (*sim.Goal, []float64) {
	const grace = 0.06 // s for which a timed command goes on, so that the next can follow it with no jolt
	if a.driver != nil && a.driver.Err() != nil {
		a.driver, a.resting = nil, braking
	}
	m := a.motion
	if m == nil {
		return a.resting.goal, a.resting.direct
	}
	o, arrived := m.steer(now)
	late := now.Time - m.deadline + 1e-9
	switch {
	case arrived:
		a.finish(true, o)
	case m.client.Err() != nil || late >= 0 && !m.timed || late >= grace:
		o = a.rest(now)
		a.finish(false, o)
	case late >= 0:
		m.answer(true)
	}
	return o.goal, o.direct
}

// rest returns the order that keeps a vehicle where it is: in the air, or on what it stands on.
func (a *agent) rest(now sim.Situation) order {
	if now.Touching && a.resting.goal == nil {
		return order{}
	}
	return hovering
}

// End implements [sim.Guide].
func (a *agent) End() {
	a.enabled = false
	a.finish(false, order{})
}

// command begins a motion in place of any other. Its result says whether it ran to its end.
func (s *server) command(
	ctx context.Context, name string, seconds float64, timed bool, plan func(v visit) (steering, error),
) (rpc.Later, error) {
	done := make(chan bool, 1)
	err := s.act(name, func(v visit) error {
		switch {
		case !v.hovers || v.floating:
			return errors.New("this vehicle is not a multirotor")
		case !v.enabled:
			return errNoControl
		case !v.state.Armed:
			return errors.New("the vehicle is disarmed: call armDisarm")
		}
		steer, err := plan(v)
		if err == nil {
			v.finish(false, v.rest(v.drone.Situation()))
			v.motion = &motion{steer, v.world.Time() + seconds, timed, ctx, done}
			if timed && seconds <= 0 {
				v.motion.answer(true)
			}
		}
		return err
	})
	return func() (any, error) {
		select {
		case result := <-done:
			return result, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}, err
}
