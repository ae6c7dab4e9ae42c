package airsim

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/sim"
)

const maxForce = 10000 // N

// worldForce converts an external force, or refuses it.
func worldForce(force r3.Vec) (r3.Vec, error) {
	if r3.Norm(force) > maxForce {
		return r3.Vec{}, fmt.Errorf("the force must be %d N or less", maxForce)
	}
	return ned.World(force), nil
}

func readForce(o object) r3.Vec {
	force, err := worldForce(position(o, r3.Vec{}))
	o.check(err)
	return force
}

func (s *server) setForce(_ context.Context, given vector) error {
	force, err := worldForce(r3.Vec(given))
	if err == nil {
		s.world(func(w *sim.World) { w.SetForce(force) })
	}
	return err
}
