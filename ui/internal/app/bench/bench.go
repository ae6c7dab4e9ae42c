// Package bench flies the textbook quad with no controller, in a world apart from the show's.
package bench

import (
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// The accepted rotor speeds and run lengths.
var (
	Speeds  = setting.Range{Max: 1000, Unit: "rad/s"}
	Lengths = setting.Range{Min: 0.1, Max: 60, Unit: "s"}
)

// StepTime is how far one press of Step goes, in seconds.
const StepTime = 0.05

// Preset is a set of rotor speeds whose result after one second is known exactly.
type Preset struct {
	Name   string
	Speeds [4]float64
}

// Presets are the cases that the physics is checked against.
var Presets = []Preset{
	{"MATLAB check", [4]float64{607.16251, 638.29905, 607.16251, 638.29905}},
	{"Fall and spin", [4]float64{600, 620.61, 600, 620.61}},
	{"Climb and spin", [4]float64{645, 620.61, 645, 620.61}},
	{"Spin about X", [4]float64{622.73078, 591.59424, 622.73078, 622.73078}},
}

// Setup is what a person chooses.
type Setup struct {
	Quad   sim.Textbook
	Speeds [4]float64 // rad/s
	Length float64    // s
}

// SetAll gives every rotor one speed.
func (s *Setup) SetAll(speed float64) { s.Speeds = [4]float64{speed, speed, speed, speed} }

// Hover gives every rotor the speed that carries the weight, or its highest.
func (s *Setup) Hover() { s.SetAll(min(Speeds.Max, geom.Round(s.Quad.HoverSpeed(), 2))) }

// Sample is the state at one time.
type Sample struct {
	Time     float64  // s
	Position geom.XYZ // m from the start
	Attitude geom.XYZ // roll, pitch and yaw in degrees
}

// Bench is one run. The quad starts at rest at the origin, far above any floor.
type Bench struct {
	Running  bool
	Snapshot sim.Snapshot
	History  []Sample // never empty

	setup Setup
	world *sim.World
	due   float64 // s that the world should have reached
}

// New returns a bench that is ready to hover.
func New() *Bench {
	b := &Bench{setup: Setup{Quad: sim.DefaultSettings().Vehicle.Textbook, Length: 10}}
	b.setup.Hover()
	b.Reset()
	return b
}

func (s Setup) settings() sim.Settings {
	const drop = 20000 // m to the floor: more than the longest run can fall
	settings := sim.DefaultSettings()
	settings.Stage.Open, settings.Stage.Centre = true, geom.XYZ{0, 0, -drop}
	settings.Stage.Home = &sim.Place{}
	settings.Vehicle = sim.Vehicle{Name: "textbook", Textbook: s.Quad}
	return settings
}

// Setup returns the setup in force.
func (b *Bench) Setup() Setup { return b.setup }

// Change puts a setup in force, even during a run. On an error nothing changes.
func (b *Bench) Change(s Setup) error {
	if err := Speeds.Check("speeds", s.Speeds[:]...); err != nil {
		return err
	}
	if err := b.world.Configure(s.settings()); err != nil {
		return err
	}
	b.setup = s
	err := b.world.Drone(0).SetMotors(s.Speeds[:])
	b.world.Snapshot(&b.Snapshot)
	return err
}

// Reset goes back to the start, and pauses.
func (b *Bench) Reset() {
	b.world, _ = sim.NewWorld(b.setup.settings()) // the setup in force has been checked
	_ = b.Change(b.setup)
	b.Running, b.History, b.due = false, b.History[:0], 0
	b.sample()
}

// Ended reports whether the run has reached its length.
func (b *Bench) Ended() bool { return b.due >= b.setup.Length }

// Advance simulates some seconds more, up to the end of the run.
func (b *Bench) Advance(seconds float64) {
	if !b.Ended() {
		b.due = min(b.due+seconds, b.setup.Length)
		for b.world.Time() < b.due-1e-9 {
			b.world.Step()
		}
		b.sample()
	}
	b.Running = b.Running && !b.Ended()
}

func (b *Bench) sample() {
	b.world.Snapshot(&b.Snapshot)
	d := &b.Snapshot.Drones[0]
	b.History = append(b.History, Sample{b.Snapshot.Time, geom.XYZOf(d.Position), d.Attitude.Degrees()})
}
