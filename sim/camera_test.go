package sim_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func TestTheBankedCameraLeansThirtyDegreesAtFullSpeed(t *testing.T) {
	for sticks, want := range map[sim.Sticks]r3.Vec{
		{Pitch: 1}:   {Y: 30, Z: 90},
		{Pitch: -1}:  {Y: -30, Z: 90},
		{Roll: 1}:    {X: 30, Z: 90},
		{Roll: -0.5}: {X: -15, Z: 90},
	} {
		f := newFlight(t, openAir)
		nearVec(t, "camera", degrees(f.fly(sticks, 4, smoothCamera(f, 60)).Camera.Attitude), want, 0.05)
	}
}

func TestMountsHoldTheirTilt(t *testing.T) {
	for _, mount := range []sim.Mount{sim.MountLevel, sim.MountRigid} {
		f := newFlight(t, openAir, func(s *sim.Settings) {
			s.Camera.Mount = mount
			s.Camera.Tilt = 20
		})
		d := f.fly(sim.Sticks{Pitch: 1, Roll: 1}, 0.4)
		base := geom.FromEuler(0, 0, math.Pi/2)
		if mount == sim.MountRigid {
			base = d.Attitude
		}
		nearVec(t, string(mount), degrees(base.Inverse().Mul(d.Camera.Attitude)), r3.Vec{Y: -20}, 1e-6)
	}
}

func TestZoomEasesWithoutOvershoot(t *testing.T) {
	f := newFlight(t)
	f.change(func(s *sim.Settings) { s.Camera.FOV = 30 })
	last := 90.0
	f.fly(sim.Sticks{}, 3, func(d sim.DroneState) {
		near(t, "zoom step", last-geom.Degrees(d.Camera.FOV), 0.5, 0.5+1e-9)
		last = geom.Degrees(d.Camera.FOV)
	})
	near(t, "field of view", last, 30, 1e-9)
}

func TestLookAtKeepsItsPointCentredWhileTheDroneCirclesIt(t *testing.T) {
	f := newFlight(t, func(s *sim.Settings) { s.Camera.LookAt = geom.XYZ{5, 0, 1} })
	f.change(func(s *sim.Settings) { s.Camera.Look = true })
	f.fly(sim.Sticks{}, 3, smoothCamera(f, 300))
	travelled := 0.0
	f.change(openAirKeepingHome)
	f.fly(sim.Sticks{Roll: 1}, 12, func(d sim.DroneState) {
		to := r3.Sub(f.settings.Camera.LookAt.Vec(), d.Position)
		nearVec(t, "line of sight", d.Camera.Attitude.Undo(r3.Unit(to)), r3.Vec{X: 1}, 1e-6)
		near(t, "radius", geom.Length(geom.Flat(to)), 5, 0.5)
		travelled += geom.Length(d.Velocity) * stepTime
	})
	if travelled < 2*math.Pi*5*2 {
		t.Errorf("travelled %.1f m, less than two laps", travelled)
	}
}

func openAirKeepingHome(s *sim.Settings) { s.Stage.Open = true }

// smoothCamera fails if the camera turns faster than a limit in degrees a second.
func smoothCamera(f *flight, limit float64) func(sim.DroneState) {
	last := f.state().Camera.Attitude
	return func(d sim.DroneState) {
		near(f.t, "camera rate", geom.Degrees(last.AngleTo(d.Camera.Attitude))/stepTime, 0, limit)
		last = d.Camera.Attitude
	}
}

func TestACameraThatIsTakenOverEasesOutOfItsRollAndKeepsItsAim(t *testing.T) {
	f := newFlight(t, openAir, func(s *sim.Settings) { s.Camera.Tilt = -30 })
	f.Replay("", sim.Pose{
		Position: r3.Vec{Z: 5}, Attitude: geom.FromDegrees(geom.XYZ{0, 0, 100}),
		Camera: geom.FromDegrees(geom.XYZ{40, 30, 100}), FOV: 1,
	})
	smooth := smoothCamera(f, 100)
	f.Release()
	nearVec(t, "camera", degrees(f.fly(sim.Sticks{}, 2, smooth).Camera.Attitude), r3.Vec{Y: 30, Z: 100}, 0.01)
}
