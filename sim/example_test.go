package sim_test

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/part"
)

func run(w *sim.World, seconds float64) {
	for end := w.Time() + seconds; w.Time() < end-1e-9; {
		w.Step()
	}
}

// A world needs no window and no clock.
func ExampleWorld() {
	settings := sim.DefaultSettings()
	settings.Vehicle.Name = "cf2x"
	world := must(sim.NewWorld(settings))
	drone := world.Drone(0)

	must(0, drone.SetMode("position", 1, 2, 0, 3)) // x, y, yaw, z
	run(world, 5)
	fmt.Printf("at %.2f, with the duties %.3f\n", drone.Motion().Position, drone.Auxiliary(nil))

	must(0, drone.SetSetpoint(1, 2, 0, 1))
	run(world, 5)
	drone.Arm(false)
	run(world, 5)
	fmt.Printf("disarmed, at a height of %.2f\n", math.Abs(drone.Motion().Position.Z))

	drone.Reset()
	fmt.Printf("reset to %.2f\n", drone.Motion().Position)
	// Output:
	// at {1.00 2.00 3.00}, with the duties [0.364 0.364 0.364 0.364]
	// disarmed, at a height of 0.00
	// reset to {0.00 0.00 4.00}
}

// The mixer and the gains follow from the description.
func ExampleRegisterVehicle() {
	_ = sim.RegisterVehicle("tricopter", `
		masses = [{ kg = 1, inertia = [0.015, 0.015, 0.028] }]
		parts = [
		  { kind = "motor", position = [0.15, 0.26, 0], thrust = 9, twist = 0.02 },
		  { kind = "motor", position = [0.15, -0.26, 0], thrust = 9, twist = -0.02 },
		  { kind = "motor", position = [-0.3, 0, 0], thrust = 9, twist = 0.02, gimbal = { range = [30, 0] } },
		]`)
	settings := sim.DefaultSettings()
	settings.Vehicle.Name = "tricopter"
	settings.Flight.Mode = "velocity"
	settings.Flight.Setpoint = []float64{1, 0, 0, 0.5}
	world := must(sim.NewWorld(settings))
	run(world, 5)
	velocity := world.Drone(0).Motion().Velocity
	fmt.Printf("%.1f m/s along, %.1f m/s up\n", velocity.X, velocity.Z)
	// Output: 1.0 m/s along, 0.5 m/s up
}

// balloon is its own spec, since it has no state.
type balloon struct {
	Lift float64 `toml:"lift"` // N
}

func (*balloon) Validate() error                          { return nil }
func (*balloon) Inputs() []part.Input                     { return nil }
func (b *balloon) New(part.Setup) part.Part               { return b }
func (*balloon) Advance([]float64) (force, torque r3.Vec) { return force, torque }
func (b *balloon) Report(state []float64) []float64       { return append(state, b.Lift) }

func (b *balloon) React(f part.Flow) (force, torque r3.Vec) {
	return f.Attitude.Undo(r3.Vec{Z: b.Lift}), torque
}

func ExampleRegisterPart() {
	_ = sim.RegisterPart("balloon", func() part.Spec { return &balloon{} })
	_ = sim.RegisterVehicle("blimp", `
		autopilot = "none"
		masses = [{ kg = 1, inertia = [1, 1, 1] }]
		parts = [{ kind = "balloon", lift = 10.81 }, { kind = "drag", linear = [2, 2, 2] }]`)
	settings := sim.DefaultSettings()
	settings.Vehicle.Name = "blimp"
	world := must(sim.NewWorld(settings))
	run(world, 5)
	fmt.Printf("rising at %.2f m/s\n", world.Drone(0).Motion().Velocity.Z)
	// Output: rising at 0.50 m/s
}

// A controller feeds one of the vehicle's own modes.
func ExampleRegisterController() {
	_ = sim.RegisterController("orbit", sim.Controller{
		Setpoint: []part.Input{{Name: "radius", Min: 1, Max: 50}},
		Base:     "velocity",
		New: func(float64) func(sim.Motion, []float64, []float64) {
			return func(now sim.Motion, setpoint, base []float64) {
				sin, cos := math.Sincos(math.Atan2(now.Position.Y, now.Position.X))
				outward := 2 * (setpoint[0] - math.Hypot(now.Position.X, now.Position.Y))
				base[0], base[1] = outward*cos-sin, outward*sin+cos
			}
		},
	})
	world := must(sim.NewWorld(sim.DefaultSettings()))
	must(0, world.Drone(0).SetMode("orbit", 5))
	run(world, 15)
	now := world.Drone(0).Motion()
	fmt.Printf("%.1f m out, at %.1f m/s\n", math.Hypot(now.Position.X, now.Position.Y), r3.Norm(now.Velocity))
	// Output: 5.0 m out, at 1.0 m/s
}
