package sim_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// vehicle chooses one by its name or its example file, on its own stage.
func vehicle(name string) option {
	if strings.HasSuffix(name, ".toml") {
		name = must(sim.LoadVehicle("../docs/examples/" + name))
	}
	return func(s *sim.Settings) {
		s.Vehicle.Name = name
		s.Stage.Size = sim.DescribeVehicle(name).Stage
	}
}

var everyVehicle = []string{
	"racer", "textbook", "cf2x", "primitive_drone", "generic_quad", "hexacopter.toml", "vectored.toml", "rocket", "fixedwing", "car",
}

func TestOpenLoopFlightsFollowPyFlyt(t *testing.T) {
	for file, c := range map[string]struct {
		vehicle  string
		mode     sim.Mode
		setpoint []float64
		within   float64 // m by which an exact integrator differs from PyFlyt's
	}{
		"cf2x_climb":      {"cf2x", "-1", []float64{0.45, 0.45, 0.45, 0.45}, 0.16},
		"cf2x_roll":       {"quadx", "direct", []float64{0.3645, 0.3655, 0.3655, 0.3645}, 0.051},
		"fixedwing_glide": {"fixedwing", "-1", make([]float64, 6), 0.076},
		"rocket_burn":     {"rocket", "0", []float64{0, 0, 0, 1, 0.5, 0, 0}, 0.53},
	} {
		f := newFlight(t, vehicle(c.vehicle), openAir, func(s *sim.Settings) {
			s.Flight.Mode = c.mode
			s.Flight.Setpoint = c.setpoint
		})
		worst := 0.0
		for i, row := range must(csv.NewReader(strings.NewReader(string(must(os.ReadFile("../testdata/pyflyt/" +
			file + ".csv"))))).ReadAll())[1:] {
			at := func(column int) float64 { return must(strconv.ParseFloat(row[column], 64)) }
			want := r3.Vec{X: at(1), Y: at(2), Z: at(3)}
			if i == 0 {
				f.must(f.SetMotion(sim.Motion{Position: want, Velocity: r3.Vec{X: at(7)}, Attitude: geom.Identity()}))
			}
			worst = max(worst, geom.Length(r3.Sub(f.fly(sim.Sticks{}, at(0)-f.world.Time()).Position, want)))
		}
		t.Logf("%s: %.4f m", file, worst)
		if !(worst <= 1.5*c.within) {
			t.Errorf("%s is off by more than 1.5 × %v m", file, c.within)
		}
	}
}

func TestAMetreStepSettlesInTwoSecondsWithoutOvershoot(t *testing.T) {
	for _, step := range []r3.Vec{{X: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		f := newFlight(t, vehicle("cf2x"), mode("7"))
		from, settled, overshoot := f.state().Position, 0.0, 0.0
		to := r3.Add(from, step)
		f.must(f.SetSetpoint(to.X, to.Y, math.Pi/2, to.Z))
		f.fly(sim.Sticks{}, 6, func(d sim.DroneState) {
			overshoot = max(overshoot, r3.Dot(r3.Sub(d.Position, to), step))
			if geom.Length(r3.Sub(d.Position, to)) > 0.02 {
				settled = f.world.Time()
			}
		})
		t.Logf("%v: within 2%% after %.2f s, overshoot %.2f%%", step, settled, 100*overshoot)
		if settled > 2 || overshoot > 0.02 {
			t.Error("too slow, or too far")
		}
	}
}

func TestEachModeReachesItsSetpoint(t *testing.T) {
	ahead := func(d sim.DroneState) r3.Vec { return geom.FromEuler(0, 0, d.Heading).Undo(d.Velocity) }
	angles := func(d sim.DroneState) r3.Vec { return r3.Scale(geom.Radians(1), degrees(d.Attitude)) }
	for number, c := range []struct {
		setpoint []float64
		read     func(sim.DroneState) (r3.Vec, float64)
	}{
		{
			[]float64{0.1, -0.05, 0.5, 0.4}, func(d sim.DroneState) (r3.Vec, float64) {
				return d.Spin, d.Rotors[0].Speed / d.Rotors[0].MaxSpeed
			},
		},
		{[]float64{0.1, -0.2, -3, 1}, func(d sim.DroneState) (r3.Vec, float64) { return angles(d), d.Velocity.Z }},
		{[]float64{0.02, 0.03, 1, 502}, func(d sim.DroneState) (r3.Vec, float64) { return d.Spin, d.Position.Z }},
		{[]float64{-0.1, 0.2, 1, 497}, func(d sim.DroneState) (r3.Vec, float64) { return angles(d), d.Position.Z }},
		{[]float64{2, -1, 0.3, 503}, func(d sim.DroneState) (r3.Vec, float64) {
			return r3.Vec{X: ahead(d).X, Y: ahead(d).Y, Z: d.Spin.Z}, d.Position.Z
		}},
		{[]float64{-1, 1, -0.3, -1}, func(d sim.DroneState) (r3.Vec, float64) {
			return r3.Vec{X: ahead(d).X, Y: ahead(d).Y, Z: d.Spin.Z}, d.Velocity.Z
		}},
		{[]float64{2, 1, 0.5, 1}, func(d sim.DroneState) (r3.Vec, float64) {
			return r3.Vec{X: d.Velocity.X, Y: d.Velocity.Y, Z: d.Spin.Z}, d.Velocity.Z
		}},
		{[]float64{9, -4, -2, 505}, func(d sim.DroneState) (r3.Vec, float64) {
			return r3.Vec{X: d.Position.X, Y: d.Position.Y, Z: angles(d).Z}, d.Position.Z
		}},
	} {
		f := newFlight(t, vehicle("cf2x"), openAir)
		f.must(f.SetMode(sim.Mode(strconv.Itoa(number)), c.setpoint...))
		three, last := c.read(f.fly(sim.Sticks{}, 6))
		nearVec(t, fmt.Sprint("mode ", number), three, geom.XYZ(c.setpoint).Vec(), 0.04)
		near(t, fmt.Sprint("the last value of mode ", number), last, c.setpoint[3], 0.02)
	}
}

func TestYawTakesTheShortWay(t *testing.T) {
	f := newFlight(t, vehicle("cf2x"), mode("position"))
	f.must(f.SetMotion(sim.Motion{Position: r3.Vec{Z: 4}, Attitude: geom.FromEuler(0, 0, 3)}))
	f.must(f.SetSetpoint(0, 0, -3, 4))
	d := f.fly(sim.Sticks{}, 3, func(d sim.DroneState) { near(t, "yaw", math.Abs(d.Attitude.Heading()), 3.07, 0.08) })
	near(t, "yaw", d.Attitude.Heading(), -3, 1e-3)
}

func TestResultsConvergeAsThePhysicsRateRises(t *testing.T) {
	for _, name := range []string{"cf2x", "fixedwing", "rocket", "vectored.toml"} {
		end := func(rate int) r3.Vec {
			f := newFlight(t, vehicle(name), openAir, func(s *sim.Settings) { s.Physics.Rate = rate })
			for range 2 * rate {
				f.Steer(sim.Sticks{Roll: 0.5, Throttle: 0.3})
				f.world.Step()
			}
			return f.Motion().Position
		}
		exact := end(7680)
		if coarse, fine := geom.Length(r3.Sub(end(240), exact)), geom.Length(r3.Sub(end(960), exact)); !(fine < coarse/3 && coarse < 0.05) {
			t.Errorf("%s is off by %.2g m at 240 Hz and by %.2g m at 960 Hz", name, coarse, fine)
		}
	}
}

func TestWhatHoversFliesAndComesToRestUntuned(t *testing.T) {
	for _, name := range everyVehicle[:8] {
		for _, rate := range []int{240, 120, 30} {
			t.Run(fmt.Sprint(name, rate), func(t *testing.T) {
				f := newFlight(t, vehicle(name), openAir, func(s *sim.Settings) {
					s.Vehicle.ControlRate = rate
					s.Wind.Steady = geom.XYZ{2, 0, 0}
				})
				d := f.fly(sim.Sticks{Pitch: 0.5, Throttle: 0.2}, 25)
				nearVec(t, "velocity", d.Velocity, r3.Vec{Y: 4, Z: 1}, 0.15)
				f.fly(sim.Sticks{Yaw: 0.3}, 3)
				d = f.fly(sim.Sticks{}, 30)
				nearVec(t, "place", f.fly(sim.Sticks{}, 10).Position, d.Position, 0.03)
			})
		}
	}
}

func TestRandomSticksCannotCrashAnAssistedVehicle(t *testing.T) {
	for _, name := range everyVehicle {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			axis := func() float64 { return []float64{-1, -1, -0.4, 0, 0, 0.4, 1, 1}[random.IntN(8)] }
			for range 6 {
				f := newFlight(t, vehicle(name))
				for f.world.Time() < 200 {
					d := f.fly(sim.Sticks{Yaw: axis(), Throttle: axis(), Roll: axis(), Pitch: axis()}, 12*math.Pow(random.Float64(), 3))
					if d.Contact.Speed > 1 && name != "car" || d.Contact.Speed > 6 || d.Attitude.Up().Z < 0.1 {
						t.Fatalf("after %.1f s: %+v at %+v", f.world.Time(), d.Contact, d.Motion)
					}
				}
			}
		})
	}
}

func TestStopAndResetWorkForEveryVehicle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFlight(t, vehicle(rapid.SampledFrom(everyVehicle).Draw(t, "vehicle")), mode(rapid.SampledFrom(sim.Modes()).Draw(t, "mode")))
		home, sticks := f.state().Position, anySticks(t)
		f.fly(sticks, 2)
		f.Stop()
		stopped := f.state().Position
		nearVec(t, "place after Stop", f.fly(sticks, 2).Position, stopped, 0.05)
		f.Reset()
		nearVec(t, "place after Reset", f.fly(sim.Sticks{}, 1).Position, home, 0.01)
		if d := f.fly(sim.Sticks{Pitch: 0.3, Throttle: 0.3}, 3); geom.Length(r3.Sub(d.Position, home)) < 0.5 {
			t.Fatalf("it stays at %v", d.Position)
		}
	})
}

func TestADisarmedVehicleFallsAndRestsWithoutJitter(t *testing.T) {
	for _, name := range everyVehicle {
		f := newFlight(t, vehicle(name))
		f.must(f.SetMotion(sim.Motion{Position: r3.Vec{Z: 3}, Velocity: r3.Vec{X: 1}, Attitude: geom.FromEuler(0.1, 0.05, 0)}))
		f.Arm(false)
		rest := f.fly(sim.Sticks{}, 20)
		if later := f.fly(sim.Sticks{}, 2); geom.Length(r3.Sub(later.Position, rest.Position)) > 1e-6 ||
			later.Attitude.AngleTo(rest.Attitude) > 1e-6 || rest.Position.Z > 2.41 {
			t.Errorf("%s moves from %+v to %+v", name, rest.Motion, later.Motion)
		}
	}
}

func TestFuelBurnsAtItsRateAndTheEngineCutsWhenItIsGone(t *testing.T) {
	f := newFlight(t, vehicle("rocket"), openAir, mode("engine"))
	f.must(f.SetSetpoint(0, 0, 0, 1, 0.5, 0, 0))
	f.fly(sim.Sticks{}, 3)
	if state := f.Auxiliary(nil); len(state) != 9 || state[4] != 1 || math.Abs(state[5]-0.0426516) > 5e-5 {
		t.Errorf("auxiliary state %v", state)
	}
	if d := f.fly(sim.Sticks{}, 18); d.Fuel != 0 || d.Rotors[0].Thrust != 0 {
		t.Errorf("%v of the fuel gives %v N", d.Fuel, d.Rotors[0].Thrust)
	}
}

func TestACarSteersBrakesReversesAndSlidesOnItsHandbrake(t *testing.T) {
	f := newFlight(t, vehicle("car"), func(s *sim.Settings) { s.Stage.Open = true }, mode("drive"))
	drive := func(seconds float64, setpoint ...float64) (velocity, spin r3.Vec) {
		f.must(f.SetSetpoint(setpoint...))
		d := f.fly(sim.Sticks{}, seconds)
		return d.Attitude.Undo(d.Velocity), d.Spin
	}
	v, _ := drive(3, 0, 1, 0, 0)
	near(t, "speed after 3 s", v.X, 13, 1)
	v, _ = drive(2.5, 0, 0, 1, 0)
	near(t, "speed after braking", v.X, 0, 0.01)
	v, spin := drive(2, 0.5, -0.3, 0, 0)
	near(t, "curvature in reverse", spin.Z/v.X, -math.Tan(geom.Radians(17.5))/2.6, 0.01)
	drive(4, 0, 1, 0, 0)
	if v, _ = drive(1, 0.4, 0, 0, 1); math.Abs(v.Y) < 0.5*math.Abs(v.X) {
		t.Errorf("on the handbrake it moves at %v", v)
	}
}

func TestNoiseIsSeededUnbiasedAndDiffersBetweenMotors(t *testing.T) {
	duties := func(seed int64) (mean float64, last []float64) {
		f := newFlight(t, vehicle("cf2x"), openAir, func(s *sim.Settings) {
			s.Physics.Noise = true
			s.Physics.Seed = seed
		})
		f.must(f.SetMode("direct", 0.4, 0.4, 0.4, 0.4))
		f.fly(sim.Sticks{}, 10, func(sim.DroneState) { mean += f.Auxiliary(nil)[0] / 2400 })
		return mean, f.Auxiliary(nil)
	}
	mean, first := duties(0)
	_, again := duties(0)
	_, other := duties(1)
	near(t, "mean duty", mean, 0.4, 0.002)
	if !slices.Equal(first, again) || slices.Equal(first, other) || first[0] == first[1] {
		t.Errorf("duties %v, %v and %v", first, again, other)
	}
}

func TestTheWindIsSampledAtEachPart(t *testing.T) {
	f := newFlight(t, vehicle("fixedwing"), mode("direct"))
	f.world.SetWindField(func(_ float64, at r3.Vec) r3.Vec { return r3.Vec{Z: -at.X} }) // rising under its left wing
	if d := f.fly(sim.Sticks{}, 0.5); d.Spin.X < 0.5 {
		t.Errorf("it rolls at %v rad/s", d.Spin.X)
	}
}

func TestAMixedFleetGivesTheSameBytesAloneTogetherAndOnAnyCores(t *testing.T) {
	run := func(count, cores int) (last []sim.Motion) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		f := newFlight(t, openAir, func(s *sim.Settings) {
			s.Fleet.Count = count
			s.Fleet.Spacing = 20
			s.Physics.Noise = true
			s.Wind.Gusts = 2
			s.Fleet.Drones = []sim.Member{
				{Vehicle: "cf2x", ControlRate: 80}, {Vehicle: "fixedwing", ControlRate: 48}, {Vehicle: "rocket", ControlRate: 60},
			}
		})
		f.fly(sim.Sticks{Roll: 1}, 0.5)
		for i := range count {
			last = append(last, f.world.Drone(i).Motion())
		}
		return last
	}
	if one := run(2100, 1); !slices.Equal(one, run(2100, 4)) || !slices.Equal(one[:3], run(3, 1)) {
		t.Error("they differ")
	}
}

func TestAWrongRateOrModeListsWhatIsAccepted(t *testing.T) {
	for want, edit := range map[string]option{
		"100 Hz does not divide the physics rate of 240 Hz; use one of 240, 120, 80, 60,": func(s *sim.Settings) { s.Vehicle.ControlRate = 100 },
		"acro, direct (-1), surfaces (0)": func(s *sim.Settings) {
			s.Vehicle.Name = "fixedwing"
			s.Flight.Mode = "7"
		},
		"needs 4 values (x, y, yaw, z), and has 1": func(s *sim.Settings) {
			s.Flight.Mode = "7"
			s.Flight.Setpoint = []float64{1}
		},
	} {
		s := sim.DefaultSettings()
		edit(&s)
		if !strings.Contains(fmt.Sprint(s.Validate()), want) {
			t.Errorf("got %v, want %s", s.Validate(), want)
		}
	}
}

func TestAnImpossibleDescriptionIsRefusedWithItsReason(t *testing.T) {
	hexacopter := string(must(os.ReadFile("../docs/examples/hexacopter.toml")))
	for want, edit := range map[string][2]string{
		"to hover it needs":             {"kg = 10", "kg = 30"},
		"twists differ in sign":         {"twist = -", "twist = "},
		"none can exceed":               {"0.95]", "2]"},
		"no inertia":                    {", inertia = [0.55, 0.55, 0.95]", ""},
		"surround the centre":           {"kg = 10,", "kg = 10, position = [0.7, 0, 0],"},
		`:8: parts.1.kind: "rotor"`:     {`"motor"`, `"rotor"`},
		`nearest valid key is "thrust"`: {"thrust", "thrsut"},
		"a wing needs":                  {"version = 1", "autopilot = 'wing'"},
		"a car needs":                   {"version = 1", "autopilot = 'car'"},
	} {
		if err := sim.RegisterVehicle("impossible",
			strings.ReplaceAll(hexacopter, edit[0], edit[1])); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzVehicle(f *testing.F) {
	for _, path := range slices.Concat(must(filepath.Glob("../docs/examples/*.toml")), must(filepath.Glob("internal/vehicle/builtin/*"))) {
		f.Add(must(os.ReadFile(path)))
	}
	path := filepath.Join(f.TempDir(), "vehicle.toml")
	f.Fuzz(func(t *testing.T, content []byte) {
		must(0, os.WriteFile(path, content, 0o600))
		s := sim.DefaultSettings()
		s.Vehicle.Name, _ = sim.LoadVehicle(path)
		w, err := sim.NewWorld(s)
		for step := 0; err == nil && step < 200; step++ {
			w.Drone(0).Steer(sim.Sticks{Yaw: 1, Throttle: -1, Pitch: 1})
			w.Step()
			if strings.ContainsAny(fmt.Sprint(w.Drone(0).Pose()), "NI") {
				t.Fatalf("step %d: %+v", step, w.Drone(0).Pose())
			}
		}
	})
}

// weave keeps every loop of the cascade busy.
type weave struct{}

func (weave) At(seconds float64) sim.Sticks {
	return sim.Sticks{Yaw: 0.3, Throttle: 0.1 - 0.2*float64(int(seconds)%2), Roll: 0.2, Pitch: 0.5}
}
