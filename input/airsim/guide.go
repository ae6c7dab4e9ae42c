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

var (
	errNoMultirotor = errors.New("this vehicle is not a multirotor with physics")
	errDisarmed     = errors.New("the vehicle is disarmed: call armDisarm")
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
	o := a.order(now)
	if a.gains == nil || o.goal == nil {
		return o.goal, o.direct
	}
	a.tuned = *o.goal
	a.tuned.Gains = a.gains
	return &a.tuned, nil
}

// order moves any motion on, and returns what is in force.
func (a *agent) order(now sim.Situation) order {
	const grace = 0.06 // s for which a timed command goes on, so that the next can follow it with no jolt
	if a.driver != nil && a.driver.Err() != nil {
		a.driver, a.resting = nil, braking
	}
	if a.byRadio && a.radio.connected() {
		a.resting = order{}
		return a.radio.order()
	} else if a.byRadio {
		a.resting = a.rest(now)
	}
	m := a.motion
	if m == nil {
		return a.resting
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
	return o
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
	a.byRadio = false
	a.dismissed = true
	a.finish(false, order{})
}

// command begins a motion in place of any other. Its result says whether it ran to its end.
func (s *server) command(
	ctx context.Context, name string, seconds float64, timed bool, plan func(v visit) (steering, error),
) (rpc.Later, error) {
	done := make(chan bool, 1)
	err := s.act(name, func(v visit) error {
		switch {
		case !v.multirotor():
			return errNoMultirotor
		case !v.enabled:
			return errNoControl
		case !v.state.Armed:
			return errDisarmed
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
