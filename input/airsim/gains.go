package airsim

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
)

// maxGain is the most that a gain may be, in multiples of its loop's usual kp.
const maxGain = 100

var (
	untouched  = sim.PID{P: r3.Vec{X: 1, Y: 1, Z: 1}}
	usualGains = sim.Gains{Rate: untouched, Angle: untouched, Velocity: untouched, Position: untouched, Observer: 1}
)

// gainMethods read each gain as a multiple of AirSim's default kp for its loop and axis.
func (s *server) gainMethods() rpc.Methods {
	return rpc.Methods{
		"setAngleRateControllerGains": s.setGains([3]float32{0.25, 0.25, 0.25}, func(g *sim.Gains, pid sim.PID) {
			g.Rate = pid
		}),
		"setAngleLevelControllerGains": s.setGains([3]float32{2.5, 2.5, 2.5}, func(g *sim.Gains, pid sim.PID) {
			g.Angle = pid
		}),
		"setVelocityControllerGains": s.setGains([3]float32{0.2, 0.2, 2}, func(g *sim.Gains, pid sim.PID) {
			// Our observer does the work of the vertical integral, whose default ki is the same as its kp.
			g.Observer, pid.I.Z = pid.I.Z, 0
			g.Velocity = pid
		}),
		"setPositionControllerGains": s.setGains([3]float32{0.25, 0.25, 0.25}, func(g *sim.Gains, pid sim.PID) {
			g.Position = sim.PID{P: eastFirst(pid.P), I: eastFirst(pid.I), D: eastFirst(pid.D)}
		}),
	}
}

// setGains returns the method of one loop.
func (s *server) setGains(usual [3]float32, set func(*sim.Gains, sim.PID)) any {
	return func(_ context.Context, kp, ki, kd []float64, name string) error {
		var terms [3]r3.Vec
		for i, gains := range [][]float64{kp, ki, kd} {
			var err error
			if terms[i], err = multiples(gains, usual); err != nil {
				return err
			}
		}
		return s.act(name, func(v visit) error {
			if !v.multirotor() {
				return errNoMultirotor
			}
			next := usualGains
			if v.gains != nil {
				next = *v.gains
			}
			set(&next, sim.PID{P: terms[0], I: terms[1], D: terms[2]})
			if next == usualGains {
				v.gains = nil
			} else if v.gains == nil || next != *v.gains { // new gains would empty the integrals
				v.gains = &next
			}
			return nil
		})
	}
}

// multiples divides in the C++ client's precision, so that a default gives exactly 1 from any client.
func multiples(gains []float64, usual [3]float32) (r3.Vec, error) {
	if len(gains) != len(usual) {
		return r3.Vec{}, errors.New("kp, ki and kd need three numbers each")
	}
	var by [3]float64
	for i, gain := range gains {
		by[i] = float64(float32(gain) / usual[i])
		if by[i] < 0 || by[i] > maxGain {
			return r3.Vec{}, fmt.Errorf("the gain %g must be from 0 to %g", gain, maxGain*usual[i])
		}
	}
	return r3.Vec{X: by[0], Y: by[1], Z: by[2]}, nil
}
