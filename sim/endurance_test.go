package sim_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

var endurance = flag.Duration("endurance", 5*time.Minute, "simulated time of random flying for each vehicle")

func TestRandomSticksModesAndResetsGiveNoNaNAndNoEscape(t *testing.T) {
	for _, name := range everyVehicle {
		t.Run(name, func(t *testing.T) {
			f := newFlight(t, vehicle(name), func(s *sim.Settings) {
				s.Physics.Noise = true
				s.Wind.Steady = geom.XYZ{2, 1, 0}
			})
			random := rand.New(rand.NewPCG(3, 4))
			bounds := f.settings.Stage.Bounds()
			modes := append(sim.Modes(), "direct")
			axis := func() float64 { return []float64{-1, 0, 1, 2*random.Float64() - 1}[random.IntN(4)] }
			for elapsed := 0.0; elapsed < endurance.Seconds(); {
				switch random.IntN(20) {
				case 0:
					f.Reset()
				case 1:
					f.Stop()
				case 2, 3, 4:
					f.must(f.SetMode(modes[random.IntN(len(modes))]))
				}
				sticks := sim.Sticks{Yaw: axis(), Throttle: axis(), Roll: axis(), Pitch: axis()}
				if random.IntN(5) == 0 { // which ends a stop
					sticks = sim.Sticks{}
				}
				for range 1 + random.IntN(1000) {
					f.Steer(sticks)
					f.world.Step()
					elapsed += stepTime
					if geom.Inside(f.Motion().Position, bounds) != f.Motion().Position {
						t.Fatalf("outside after %v s: %+v", elapsed, f.Motion())
					}
				}
				d := f.state()
				if sum := r3.Norm2(d.Velocity) + r3.Norm2(d.Spin) + d.Attitude.Real +
					r3.Norm2(d.Camera.Position) + d.Camera.Attitude.Real + d.Camera.FOV; math.IsNaN(sum * 0) {
					t.Fatalf("not finite after %v s: %+v", elapsed, d)
				}
			}
		})
	}
}
