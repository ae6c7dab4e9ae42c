package sim_test

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

var fullSticks = map[string]struct {
	sticks sim.Sticks
	want   r3.Vec // m/s, facing upstage
}{
	"forward":  {sim.Sticks{Pitch: 1}, r3.Vec{Y: 8}},
	"back":     {sim.Sticks{Pitch: -1}, r3.Vec{Y: -8}},
	"right":    {sim.Sticks{Roll: 1}, r3.Vec{X: 8}},
	"diagonal": {sim.Sticks{Pitch: 1, Roll: -1}, r3.Vec{X: -8 / math.Sqrt2, Y: 8 / math.Sqrt2}},
	"up":       {sim.Sticks{Throttle: 1}, r3.Vec{Z: 5}},
	"down":     {sim.Sticks{Throttle: -1}, r3.Vec{Z: -5}},
}

func TestFullStickReachesNinetyPercentWithinASecondFromTheMiddleOfTheStage(t *testing.T) {
	for name, c := range fullSticks {
		t.Run(name, func(t *testing.T) {
			best := 0.0
			middle := func(s *sim.Settings) { s.Stage.Home = &sim.Place{Position: geom.XYZ{0, 0, 10}, Heading: 90} }
			newFlight(t, middle).fly(c.sticks, 1, func(d sim.DroneState) {
				best = max(best, r3.Dot(d.Velocity, c.want)/r3.Norm2(c.want))
			})
			near(t, "share of full speed", best, 0.955, 0.055)
		})
	}
}

func TestFullStickSettlesAtFullSpeedThenBrakesWithoutSwingingBack(t *testing.T) {
	for name, c := range fullSticks {
		for _, vehicle := range sim.Vehicles()[:3] {
			t.Run(name+" "+vehicle, func(t *testing.T) {
				f := newFlight(t, openAir, func(s *sim.Settings) { s.Vehicle.Name = vehicle })
				along, farthest := r3.Unit(c.want), math.Inf(-1)
				watch := func(d sim.DroneState) {
					farthest = max(farthest, r3.Dot(d.Position, along))
					near(t, "swing back", r3.Dot(d.Position, along), farthest, 0.002)
					if c.want.Z == 0 {
						near(t, "height", d.Position.Z, 500, 0.1)
					}
				}
				nearVec(t, "velocity", f.fly(c.sticks, 4, watch).Velocity, c.want, 0.01)
				rest := f.fly(sim.Sticks{}, 3, watch)
				nearVec(t, "place", f.fly(sim.Sticks{}, 20, watch).Position, rest.Position, 1e-4)
			})
		}
	}
}

func TestFullYawTurnsRightAtHalfATurnASecondInPlace(t *testing.T) {
	f := newFlight(t)
	near(t, "yaw rate after 1 s", geom.Degrees(f.fly(sim.Sticks{Yaw: 1}, 1).Spin.Z), -180, 18)
	d := f.fly(sim.Sticks{Yaw: 1}, 3)
	near(t, "yaw rate", geom.Degrees(d.Spin.Z), -180, 0.1)
	nearVec(t, "position", d.Position, r3.Vec{Z: 4}, 0.02)
}

func TestFlightIsTheSameAtEveryHeading(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		heading, sticks := rapid.Float64Range(-180, 180).Draw(t, "heading"), anySticks(t)
		from := func(heading float64) r3.Vec {
			f := newFlight(t, openAir, func(s *sim.Settings) { s.Stage.Home.Heading = heading })
			return geom.FromEuler(0, 0, geom.Radians(heading)).Undo(f.fly(sticks, 1.5).Position)
		}
		nearVec(t, "position", from(heading), from(0), 1e-6)
	})
}

func TestHandsOffNothingMoves(t *testing.T) {
	for _, m := range sim.Modes() {
		f := newFlight(t, mode(m))
		start := f.state()
		end := f.fly(sim.Sticks{}, 60)
		nearVec(t, "position", end.Position, start.Position, 1e-9)
		near(t, "camera turn", end.Camera.Attitude.AngleTo(start.Camera.Attitude), 0, 1e-9)
	}
}

func TestAssistedFlightNeverTouchesAWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]geom.XYZ{{20, 20, 20}, {6, 4, 3}, {100, 60, 30}}).Draw(t, "size")
		f := newFlight(t, func(s *sim.Settings) { s.Stage.Size = size })
		walls := f.settings.Stage.Bounds()
		for range 12 {
			f.change(func(s *sim.Settings) {
				s.Flight.Mode = rapid.SampledFrom([]sim.Mode{sim.ModeStage, sim.ModeStage, sim.ModeCinema}).Draw(t, "mode")
				s.Flight.Gear = rapid.SampledFrom([]float64{0.25, 1, 1, 4}).Draw(t, "gear")
			})
			f.fly(anySticks(t), rapid.Float64Range(0.1, 3).Draw(t, "seconds"), func(d sim.DroneState) {
				low, high := r3.Sub(d.Position, walls.Min), r3.Sub(walls.Max, d.Position)
				if min(low.X, low.Y, low.Z, high.X, high.Y, high.Z) <= 0 {
					t.Fatalf("touched at %.3f, moving at %.3f", d.Position, d.Velocity)
				}
			})
		}
	})
}

func TestTheDroneSlowsSmoothlyAndSlidesAlongAWall(t *testing.T) {
	f := newFlight(t, func(s *sim.Settings) { s.Stage.Size[0] = 400 })
	last := f.state()
	d := f.fly(sim.Sticks{Pitch: 1, Roll: 1}, 8, func(d sim.DroneState) {
		nearVec(t, "acceleration", r3.Scale(1/stepTime, r3.Sub(d.Velocity, last.Velocity)), r3.Vec{}, 14)
		last = d
	})
	near(t, "depth", d.Position.Y, 9.75, 0.02)
	nearVec(t, "velocity", d.Velocity, r3.Vec{X: 8 / math.Sqrt2}, 0.01)
}

func TestHomeIsAFifthOfALowStage(t *testing.T) {
	for height, want := range map[float64]float64{20: 4, 100: 4, 5: 1} {
		f := newFlight(t, func(s *sim.Settings) { s.Stage.Size[2] = height })
		f.fly(sim.Sticks{Pitch: 1, Yaw: 1}, 1)
		f.Reset()
		d := f.state()
		nearVec(t, "position", d.Position, r3.Vec{Z: want}, 0)
		nearVec(t, "velocity", d.Velocity, r3.Vec{}, 0)
		nearVec(t, "camera", degrees(d.Camera.Attitude), r3.Vec{Z: 90}, 1e-9)
	}
}

func TestStopHoldsInEveryModeUntilTheSticksHaveBeenCentred(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFlight(t, openAir, mode(rapid.SampledFrom(sim.Modes()).Draw(t, "mode")))
		moving := f.fly(anySticks(t), rapid.Float64Range(0.1, 1).Draw(t, "seconds"))
		f.Stop()
		near(t, "camera jump", f.state().Camera.Attitude.AngleTo(moving.Camera.Attitude), 0, 1e-6)
		held := sim.Sticks{Pitch: 0.5, Throttle: 1}
		f.fly(held, 1, func(d sim.DroneState) {
			nearVec(t, "position", d.Position, moving.Position, 1e-9)
			nearVec(t, "spin", d.Spin, r3.Vec{}, 1e-9)
			nearVec(t, "up", d.Attitude.Up(), r3.Vec{Z: 1}, 1e-9)
			near(t, "rotor speed", d.Rotors[0].Speed, 1086.4, 0.1)
		})
		f.fly(sim.Sticks{}, 2*stepTime)
		if geom.Length(f.fly(held, 0.5).Velocity) < 0.1 {
			t.Fatalf("still stopped after the sticks were centred")
		}
	})
}

func TestALiveCommandExpiresIntoAHoverAfterHalfASecond(t *testing.T) {
	for _, m := range sim.Modes() {
		f := newFlight(t, openAir, mode(m))
		f.Steer(sim.Sticks{Pitch: 0.8})
		for step := range 240 * 8 {
			f.world.Step()
			if live := f.state().Sticks.Pitch != 0; live != (step < 119) {
				t.Fatalf("%s: live is %v at step %d", m, live, step)
			}
		}
		nearVec(t, "velocity", f.state().Velocity, r3.Vec{}, 0.01)
	}
}

func TestSticksThatAreNotNumbersDoNothing(t *testing.T) {
	d := newFlight(t).fly(sim.Sticks{Yaw: math.NaN(), Throttle: math.NaN(), Roll: math.NaN(), Pitch: math.NaN()}, 1)
	nearVec(t, "position", d.Position, r3.Vec{Z: 4}, 1e-9)
}

func TestTheSameCommandsGiveTheSameState(t *testing.T) {
	run := func(seed int64) sim.DroneState {
		f := newFlight(t, func(s *sim.Settings) {
			s.Wind.Gusts = 5
			s.Physics.Seed = seed
		})
		return f.fly(sim.Sticks{Pitch: 0.3, Yaw: 0.2}, 5)
	}
	if !reflect.DeepEqual(run(7), run(7)) || reflect.DeepEqual(run(7), run(8)) {
		t.Error("the state must depend on the seed, and on nothing else")
	}
}

func TestAStepDoesNotAllocate(t *testing.T) {
	for _, m := range sim.Modes() {
		f := newFlight(t, mode(m))
		var s sim.Snapshot
		allocations := testing.AllocsPerRun(200, func() {
			f.Steer(sim.Sticks{Pitch: 1, Yaw: 1})
			f.world.Step()
			f.world.Snapshot(&s)
		})
		near(t, "allocations", allocations, 0, 0)
	}
}

func BenchmarkStep(b *testing.B) {
	f := newFlight(b)
	b.ReportAllocs()
	for b.Loop() {
		f.Steer(sim.Sticks{Pitch: 0.5, Yaw: 0.5})
		f.world.Step()
	}
}
