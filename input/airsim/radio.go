package airsim

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// What a full stick asks for.
const (
	radioTilt   = math.Pi / 5.5 // rad; rad/s with the first switch on
	radioTurn   = math.Pi       // rad/s
	manualClimb = 6             // m/s
	manualTurn  = 100           // °/s, or degrees
)

// radio is the remote control that a script stands in for.
type radio struct {
	held   sticks
	client context.Context // that sent them
}

// connected reports whether its sticks count. They hold until the next ones, or until their client is gone.
func (r *radio) connected() bool { return r.held.Valid && r.client.Err() == nil }

// order is how its sticks fly a vehicle that the API does not have.
func (r *radio) order() order {
	const rateSwitch = 1
	held := r.held
	g := sim.Goal{Level: sim.GoalAngles, Rise: sim.GoalThrust, Z: max(0, held.Throttle)}
	g.X = radioTilt * held.Roll
	g.Y = radioTilt * held.Pitch
	g.Yaw = -radioTurn * held.Yaw
	if held.Switches&rateSwitch != 0 {
		g.Level = sim.GoalRates
	}
	return order{goal: &g}
}

func (s *server) radioMethods() rpc.Methods {
	return rpc.Methods{"moveByRC": s.moveByRC, "moveByManual": s.moveByManual}
}

// moveByRC flies a vehicle that the API does not have. Otherwise its sticks are there for moveByManual.
func (s *server) moveByRC(ctx context.Context, held sticks, name string) error {
	for _, stick := range []*float64{&held.Roll, &held.Pitch, &held.Yaw, &held.Throttle} {
		*stick = geom.Clamp(*stick, -1, 1)
	}
	return s.act(name, func(v visit) error {
		flies := held.Valid && !v.enabled
		switch {
		case !v.multirotor():
			return errNoMultirotor
		case flies && v.dismissed:
			return errors.New("the pilot has taken over: call enableApiControl, with either value, to fly again")
		case flies && !v.state.Armed:
			return errDisarmed
		}
		v.radio = radio{held, ctx}
		if flies && !v.byRadio {
			v.followRadio()
		}
		return nil
	})
}

// followRadio makes the agent the guide of a vehicle, without giving that to the API.
func (v visit) followRadio() {
	v.drone.Obey(v.agent)
	v.byRadio = true
	v.dismissed = false
}

// sticks returns those of the script's radio, or else the pilot's.
func (v visit) sticks() sticks {
	if v.radio.connected() {
		return v.radio.held
	}
	pilot := v.state.Sticks
	return sticks{
		Time: stamp(v.world.Time()), Pitch: pilot.Pitch, Roll: pilot.Roll, Throttle: (pilot.Throttle + 1) / 2,
		Yaw: pilot.Yaw, Initialized: true, Valid: true,
	}
}

// moveByManual reads the radio's sticks as a velocity, which is turned by the heading at the start.
func (s *server) moveByManual(
	ctx context.Context, forward, sideways, zMin, seconds float64, drivetrain int, yaw yawMode, name string,
) (rpc.Later, error) {
	if forward < 0 || sideways < 0 {
		return nil, errors.New("vx_max and vy_max must be 0 or more")
	}
	turn := yaw.turning(drivetrain)
	return s.command(ctx, name, seconds, true, func(v visit) (steering, error) {
		facing := geom.FromEuler(0, 0, v.state.Heading)
		ceiling := sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalHeight}
		v.setZ(&ceiling, zMin)
		a := v.agent
		return func(sim.Situation) (order, bool) {
			var held sticks
			if a.radio.connected() {
				held = a.radio.held
			}
			g := sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalClimb, Z: manualClimb * held.Throttle}
			if climb := g.Z; climb > 0 {
				g = ceiling
				g.Speed = climb
			}
			wanted := r3.Vec{X: held.Pitch * min(forward, fastest), Y: held.Roll * min(sideways, fastest)}
			velocity := facing.Apply(ned.Body(wanted))
			g.X, g.Y = velocity.X, velocity.Y
			turn(&g, velocity)
			g.Yaw -= geom.Radians(manualTurn * held.Yaw)
			return order{goal: &g}, false
		}, nil
	})
}
