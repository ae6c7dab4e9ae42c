package sim_test

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const stepTime = 1.0 / 240

// tester is what *testing.T, *testing.B and *rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// flight is a world under test.
type flight struct {
	t        tester
	settings sim.Settings
	world    *sim.World
	*sim.Drone
}

type option func(*sim.Settings)

func openAir(s *sim.Settings) {
	s.Stage.Open, s.Stage.Home = true, &sim.Place{Position: geom.XYZ{0, 0, 500}, Heading: 90}
}

func mode(m sim.Mode) option { return func(s *sim.Settings) { s.Flight.Mode = m } }

func newFlight(t tester, options ...option) *flight {
	t.Helper()
	f := &flight{t: t, settings: sim.DefaultSettings()}
	for _, apply := range options {
		apply(&f.settings)
	}
	var err error
	f.world, err = sim.NewWorld(f.settings)
	f.must(err)
	f.Drone = f.world.Drone(0)
	return f
}

func (f *flight) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatalf("%v", err)
	}
}

func (f *flight) change(apply option) {
	f.t.Helper()
	apply(&f.settings)
	f.must(f.world.Configure(f.settings))
}

func (f *flight) state() sim.DroneState {
	var s sim.Snapshot
	f.world.Snapshot(&s)
	return s.Drones[0]
}

// fly holds the sticks for some seconds, shows each step to the watchers, and returns the last.
func (f *flight) fly(sticks sim.Sticks, seconds float64, watchers ...func(sim.DroneState)) sim.DroneState {
	for range int(math.Round(seconds / stepTime)) {
		f.Steer(sticks)
		f.world.Step()
		for _, watch := range watchers {
			watch(f.state())
		}
	}
	return f.state()
}

func near(t tester, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %.6g, want %.6g ± %g", what, got, want, tolerance)
	}
}

func nearVec(t tester, what string, got, want r3.Vec, tolerance float64) {
	t.Helper()
	if !(geom.Length(r3.Sub(got, want)) <= tolerance) {
		t.Fatalf("%s is %.6g, want %.6g ± %g", what, got, want, tolerance)
	}
}

// degrees returns roll, pitch and yaw as X, Y and Z.
func degrees(r geom.Rotation) r3.Vec {
	roll, pitch, yaw := r.Euler()
	return r3.Scale(geom.Degrees(1), r3.Vec{X: roll, Y: pitch, Z: yaw})
}

func anySticks(t *rapid.T) sim.Sticks {
	axis := rapid.SampledFrom([]float64{-1, -1, -0.4, 0, 0, 0.4, 1, 1})
	return sim.Sticks{
		Yaw: axis.Draw(t, "yaw"), Throttle: axis.Draw(t, "throttle"), Roll: axis.Draw(t, "roll"), Pitch: axis.Draw(t, "pitch"),
	}
}
