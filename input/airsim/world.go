package airsim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
)

func (s *server) worldMethods() rpc.Methods {
	return rpc.Methods{
		"reset":              s.reset,
		"simSetSeed":         s.setSeed,
		"simPause":           s.pause,
		"simIsPaused":        func(context.Context) (bool, error) { return s.Runner.Held(sim.Paused), nil },
		"simContinueForTime": s.continueFor,
		"simContinueForFrames": func(ctx context.Context, frames float64) (rpc.Later, error) {
			return s.continueFor(ctx, frames/60)
		},
		"simSetWind":     s.setWind,
		"simSetExtForce": s.setForce,
		"listVehicles":   s.listVehicles,
	}
}

// reset leaves the API in control of cars, as the stock examples expect.
func (s *server) reset(context.Context) error {
	s.dropTimedPlots()
	s.world(func(w *sim.World) {
		driven := slices.DeleteFunc(slices.Clone(s.agents), func(a *agent) bool { return a.hovers || !a.enabled })
		w.Restart()
		w.SetWindField(nil)
		s.flows = nil
		w.SetForce(s.Settings.force)
		for _, a := range s.agents {
			a.begin(w)
		}
		s.sampler.restart(w)
		for _, a := range driven {
			visit{a, w, w.Drone(a.index)}.seize()
		}
	})
	s.rewindSun()
	return nil
}

// setSeed is ours, and neither client has a name for it.
func (s *server) setSeed(_ context.Context, seed int64) error {
	s.world(func(w *sim.World) { w.Reseed(seed) })
	return nil
}

func (s *server) pause(_ context.Context, on bool) error {
	s.world(func(*sim.World) {})
	s.Runner.SetHold(sim.Paused, on)
	return nil
}

// continueFor makes an exact number of steps as fast as it can, and leaves the world paused.
func (s *server) continueFor(ctx context.Context, seconds float64) (rpc.Later, error) {
	const longest = 86400
	if seconds < 0 || seconds > longest {
		return nil, fmt.Errorf("the time must be from 0 to %d s", longest)
	}
	s.Runner.SetHold(sim.Paused, true)
	var steps int
	s.Runner.Do(func(w *sim.World) { steps = int(math.Ceil(seconds/w.StepTime() - 1e-6)) })
	return func() (any, error) {
		for ; steps > 0 && ctx.Err() == nil; steps-- {
			s.recorder.awaitRoom(ctx)
			s.Runner.Do((*sim.World).Step)
		}
		return nil, ctx.Err()
	}, nil
}

func (s *server) setWind(_ context.Context, wind vector) error {
	if r3.Norm(r3.Vec(wind)) > 200 {
		return errors.New("the wind must be under 200 m/s")
	}
	s.world(func(w *sim.World) {
		more := r3.Sub(ned.World(r3.Vec(wind)), w.Settings().Wind.Steady.Vec())
		w.SetWindField(func(float64, r3.Vec) r3.Vec { return more })
	})
	return nil
}
