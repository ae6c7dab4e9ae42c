package sim_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func TestRateCurvesMatchBetaflight(t *testing.T) {
	actual := sim.DefaultSettings().Flight.Rates
	classic, expo := actual, actual
	classic.Curve, expo.Expo = sim.CurveClassic, 0.5
	for i, stick := range []float64{0.25, 0.5, 0.75, 1} {
		near(t, "actual", geom.Degrees(actual.At(stick)), []float64{55, 185, 390, 670}[i], 1e-9)
		near(t, "classic", geom.Degrees(classic.At(-stick)), -[]float64{60.61, 153.85, 315.79, 666.67}[i], 0.005)
	}
	near(t, "actual with expo", geom.Degrees(expo.At(0.5)), 114.6875, 1e-9)
	classic.RCRate, classic.Super = 2.55, 1
	near(t, "limit", geom.Degrees(classic.At(1)), 1998, 1e-9)
}

func TestAcroFliesBodyRatesAndDoesNotLevel(t *testing.T) {
	for sticks, want := range map[sim.Sticks]r3.Vec{
		{Roll: 1}: {X: 670}, {Pitch: 0.5}: {Y: 185}, {Yaw: 0.5}: {Z: -185}, {Yaw: 0.5, Throttle: -1}: {Z: -185},
	} {
		f := newFlight(t, openAir, mode(sim.ModeAcro))
		nearVec(t, "rates", r3.Scale(geom.Degrees(1), f.fly(sticks, 1.2).Spin), want, 1)
		let := f.fly(sim.Sticks{}, 1)
		near(t, "turn after letting go", f.fly(sim.Sticks{}, 1).Attitude.AngleTo(let.Attitude), 0, 1e-3)
	}
}

func TestAngleTiltsAlongTheRateCurveAndLevels(t *testing.T) {
	for sticks, want := range map[sim.Sticks]r3.Vec{{Roll: 1}: {X: 60, Z: 90}, {Pitch: -0.5}: {Y: -60 * 185.0 / 670, Z: 90}} {
		f := newFlight(t, openAir, mode(sim.ModeAngle))
		nearVec(t, "attitude", degrees(f.fly(sticks, 2).Attitude), want, 0.1)
		nearVec(t, "attitude let go", degrees(f.fly(sim.Sticks{}, 2).Attitude), r3.Vec{Z: 90}, 0.1)
	}
}

func TestHorizonFlipsAtFullStickAndLevelsAtCentre(t *testing.T) {
	f := newFlight(t, openAir, mode(sim.ModeHorizon))
	lowest := 1.0
	f.fly(sim.Sticks{Roll: 1}, 0.6, func(d sim.DroneState) { lowest = min(lowest, d.Attitude.Up().Z) })
	near(t, "lowest point of the flip", lowest, -1, 0.01)
	nearVec(t, "up", f.fly(sim.Sticks{}, 4).Attitude.Up(), r3.Vec{Z: 1}, 0.01)
}

func TestCinemaIsSlowAndJerkLimited(t *testing.T) {
	f := newFlight(t, openAir, mode(sim.ModeCinema))
	var velocity, accel r3.Vec
	watch := func(d sim.DroneState) {
		now := r3.Scale(1/stepTime, r3.Sub(d.Velocity, velocity))
		nearVec(t, "acceleration", now, r3.Vec{}, 1.15)
		nearVec(t, "jerk", r3.Scale(1/stepTime, r3.Sub(now, accel)), r3.Vec{}, 2.6)
		velocity, accel = d.Velocity, now
	}
	near(t, "speed", f.fly(sim.Sticks{Pitch: 1}, 8, watch).Velocity.Y, 2, 0.01)
	f.fly(sim.Sticks{Pitch: -1}, 8, watch)
	f.fly(sim.Sticks{}, 8, watch)
}

func TestSwitchingModesInFlightDoesNotJolt(t *testing.T) {
	for _, from := range sim.Modes() {
		for _, to := range sim.Modes() {
			t.Run(string(from+" to "+to), func(t *testing.T) {
				sticks := sim.Sticks{Pitch: 0.2, Throttle: 0.1, Yaw: 0.1}
				f := newFlight(t, openAir, mode(from))
				before := f.fly(sticks, 0.8)
				f.change(mode(to))
				after := f.fly(sticks, stepTime)
				near(t, "camera jump", geom.Degrees(after.Camera.Attitude.AngleTo(before.Camera.Attitude)), 0, 0.3)
				for i, rotor := range after.Rotors {
					near(t, "rotor speed", rotor.Speed, before.Rotors[i].Speed, 20)
				}
				f.fly(sticks, 1, smoothCamera(f, 150))
			})
		}
	}
}

func TestEveryModeStaysFiniteAndOnTheStage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFlight(t, func(s *sim.Settings) { s.Wind.Gusts = 5 })
		for range 10 {
			f.change(func(s *sim.Settings) {
				s.Flight.Mode = rapid.SampledFrom(sim.Modes()).Draw(t, "mode")
				s.Vehicle.Name = rapid.SampledFrom(sim.Vehicles()[:4]).Draw(t, "vehicle")
				s.Camera.Mount = rapid.SampledFrom(sim.Mounts()).Draw(t, "mount")
				s.Camera.Look = rapid.Bool().Draw(t, "look")
			})
			f.fly(anySticks(t), 1, func(d sim.DroneState) {
				nearVec(t, "position", d.Position, geom.Inside(d.Position, f.settings.Stage.Bounds()), 0)
				near(t, "camera axis", geom.Length(d.Camera.Attitude.Up()), 1, 1e-9)
			})
		}
		f.change(func(s *sim.Settings) { s.Wind.Gusts = 0 })
		f.Hover()
		rest := f.fly(sim.Sticks{}, 12)
		nearVec(t, "velocity after a hover", rest.Velocity, r3.Vec{}, 0.05)
		nearVec(t, "up after a hover", rest.Attitude.Up(), r3.Vec{Z: 1}, 0.01)
	})
}

func TestAHardLandingIsAnImpactAndTheDroneRests(t *testing.T) {
	f := newFlight(t, mode(sim.ModeAngle))
	d := f.fly(sim.Sticks{Throttle: -1}, 3)
	nearVec(t, "position", d.Position, r3.Vec{}, 1e-9)
	near(t, "impacts", float64(d.Contact.Count), 1, 0)
	near(t, "impact speed", d.Contact.Speed, math.Sqrt(2*9.81*4), 0.5)
}

func TestWindPushesAManualDroneButNotAHeldOne(t *testing.T) {
	windy := func(s *sim.Settings) {
		s.Wind.Steady = geom.XYZ{8, 0, 0}
		s.Wind.Gusts = 2
	}
	if x := newFlight(t, openAir, windy, mode(sim.ModeAngle)).fly(sim.Sticks{}, 5).Position.X; x < 1 {
		t.Errorf("drifted only %.2f m downwind", x)
	}
	newFlight(t, windy).fly(sim.Sticks{}, 30, func(d sim.DroneState) {
		nearVec(t, "position", d.Position, r3.Vec{Z: 4}, 0.05)
	})
}

func TestAGlideArrivesOnTimeFromAnyMode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFlight(t, mode(rapid.SampledFrom(sim.Modes()).Draw(t, "mode")))
		f.fly(anySticks(t), 0.2)
		span := rapid.Float64Range(-9.5, 9.5)
		to := sim.Place{
			Position: geom.XYZ{span.Draw(t, "x"), span.Draw(t, "y"), 10 + span.Draw(t, "z")}, Heading: 18 * span.Draw(t, "heading"),
		}
		asked := rapid.Float64Range(0, 8).Draw(t, "seconds")
		seconds := f.Glide(to, asked)
		if seconds < asked || seconds > max(asked, 8) {
			t.Fatalf("a glide of %v s takes %v s", asked, seconds)
		}
		if seconds > 3 && !f.settings.Flight.Mode.Manual() { // a thrown drone may need all its thrust to stop
			nearVec(t, "position on time", f.fly(sim.Sticks{}, seconds).Position, to.Position.Vec(), 0.15)
		}
		d := f.fly(sim.Sticks{}, 12)
		nearVec(t, "position", d.Position, to.Position.Vec(), 1e-3)
		near(t, "heading", geom.WrapAngle(d.Heading-geom.Radians(to.Heading)), 0, 1e-6)
	})
}

func TestMovingAStickEndsAGlide(t *testing.T) {
	f := newFlight(t)
	f.Glide(sim.Place{Position: geom.XYZ{8, 0, 4}}, 10)
	if !f.fly(sim.Sticks{}, 1).Gliding || f.fly(sim.Sticks{Throttle: 0.2}, 0.1).Gliding {
		t.Error("the glide must run until a stick moves, and no longer")
	}
}
