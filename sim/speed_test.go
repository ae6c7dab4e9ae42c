package sim_test

import (
	"strconv"
	"testing"
	"time"

	"drone-sim/sim"
)

// BenchmarkFleet gives the figures of docs/performance.md. Run it with -cpu 1,2. It asks a runner for the world 44 times
// in a simulated second, as the stream does, so it counts the snapshots and the interpolation with the steps.
func BenchmarkFleet(b *testing.B) {
	for _, count := range []int{1, 100, 1000, 10000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			w := weavingFleet(b, count)
			runner := sim.NewRunner(w)
			now := time.Unix(0, 0)
			var snapshot sim.Snapshot
			ask := func() {
				runner.At(now, &snapshot)
				now = now.Add(time.Second / 44)
			}
			for range 10 { // until the runner has all its memory
				ask()
			}
			began := snapshot.Time
			b.ReportAllocs()
			for b.Loop() {
				ask()
			}
			pace := (snapshot.Time - began) / b.Elapsed().Seconds()
			b.ReportMetric(pace, "x-real-time")
			b.ReportMetric(pace/w.StepTime()*float64(count)/1e6, "M-drone-steps/s")
		})
	}
}

// BenchmarkStepsAlone is [BenchmarkFleet] with no snapshot.
func BenchmarkStepsAlone(b *testing.B) {
	for _, count := range []int{1, 100, 1000, 10000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			w := weavingFleet(b, count)
			b.ReportAllocs()
			for b.Loop() {
				w.Step()
			}
			b.ReportMetric(float64(b.N*count)/b.Elapsed().Seconds()/1e6, "M-drone-steps/s")
		})
	}
}

// BenchmarkSmallWorlds is the physics of learning, on one core: many worlds of one noisy quad, each of which is given
// new rates and a thrust for every six steps.
func BenchmarkSmallWorlds(b *testing.B) {
	const stepsPerAction, episode = 6, 40
	worlds := make([]*sim.World, 1024)
	for i := range worlds {
		worlds[i] = newFlight(b, vehicle("cf2x"), openAir, func(s *sim.Settings) {
			s.Flight.Mode = "rates"
			s.Physics.Noise = true
		}).world
	}
	b.ReportAllocs()
	for action := 0; b.Loop(); action++ {
		for i, w := range worlds {
			if action%episode == 0 {
				w.Restart()
			}
			rate := float64((action+i)%5 - 2)
			if err := w.Drone(0).SetSetpoint(rate, -rate/2, rate/4, 0.4); err != nil {
				b.Fatal(err)
			}
			for range stepsPerAction {
				w.Step()
			}
		}
	}
	b.ReportMetric(float64(b.N*len(worlds))/b.Elapsed().Seconds()/1e6, "M-actions/s")
}
