package fit_test

import (
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/fit"
)

// TestMain fixes the seed of the property tests. -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "25")
	m.Run()
}

type motion func(seconds float64) sim.Pose

func (m motion) At(seconds float64) sim.Pose { return m(seconds) }

// pose has angles in degrees.
func pose(position r3.Vec, heading, tilt, roll float64) sim.Pose {
	camera := geom.FromDegrees(geom.XYZ{roll, -tilt, heading})
	return sim.Pose{Position: position, Camera: camera, Attitude: geom.Identity(), FOV: geom.Radians(70)}
}

func goOn(float64) error { return nil }

// flown returns a flight by a pilot who moves each stick up to a share of its travel, every few seconds.
func flown(t testing.TB, mode sim.Mode, mount sim.Mount, travel, seconds float64) *take.Take {
	settings := sim.DefaultSettings()
	settings.Stage.Open = true
	settings.Stage.Home = &sim.Place{Position: geom.XYZ{0, 0, 500}}
	settings.Flight.Mode = mode
	settings.Camera.Mount = mount
	w, err := sim.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var sticks, goals, due [4]float64
	return take.Sample("flown", motion(func(now float64) sim.Pose {
		for i := range sticks {
			if now >= due[i] {
				goals[i] = travel * (2*random.Float64() - 1) * float64(min(1, random.IntN(3)))
				due[i] = now + 2 + 4*random.Float64()
			}
			sticks[i] += (goals[i] - sticks[i]) * w.StepTime() / 0.3
		}
		w.Drone(0).Steer(sim.Sticks{Yaw: sticks[0], Throttle: sticks[1] / 2, Roll: sticks[2], Pitch: sticks[3]})
		w.Step()
		return w.Drone(0).Pose()
	}), 0, seconds)
}

// apart returns how far one motion is from another at worst, between two times.
func apart(a, b take.Motion, from, to float64) (d fit.Deviation) {
	for step := 0.0; from+step/240 <= to; step++ {
		p, q := a.At(from+step/240), b.At(from+step/240)
		d.Metres = max(d.Metres, geom.Length(r3.Sub(p.Position, q.Position)))
		d.Degrees = max(d.Degrees, geom.Degrees(max(p.Camera.AngleTo(q.Camera), math.Abs(p.FOV-q.FOV))))
	}
	return d
}

// fitted fits a take, and checks that the result is valid, within the tolerance, and as far off as it says.
func fitted(t rapid.TB, flight *take.Take, tolerance float64) fit.Result {
	t.Helper()
	made, err := fit.Take(flight, 0, tolerance, nil, goOn)
	if err != nil {
		t.Fatal(err)
	}
	q := made.Sequence("take", flight, 0)
	if err := q.Validate(nil); err != nil {
		t.Fatal(err)
	}
	start, end := flight.Span()
	off := apart(sequence.NewCamera(&q, stage), &flight.Cursors()[0], start, end)
	if off.Metres > tolerance || off.Degrees > tolerance/0.05 || off.String() != made.Off.String() {
		t.Fatalf("it is %v off, and says %v", off, made)
	}
	return made
}

func TestEveryModeAndMountIsFittedWithinTheTolerance(t *testing.T) {
	for _, mode := range []sim.Mode{sim.ModeStage, sim.ModeCinema, sim.ModeAngle, sim.ModeHorizon, sim.ModeAcro} {
		for _, mount := range []sim.Mount{sim.MountBanked, sim.MountLevel, sim.MountRigid} {
			t.Run(string(mode)+" "+string(mount), func(t *testing.T) { fitted(t, flown(t, mode, mount, 0.9, 8), fit.Usual) })
		}
	}
}

func TestUnhurriedFlyingNeedsAKeyASecondAndFewerWhenSmooth(t *testing.T) {
	flight := flown(t, sim.ModeStage, sim.MountBanked, 0.2, 60)
	faithful, usual, smooth := fitted(t, flight, 0.01), fitted(t, flight, fit.Usual), fitted(t, flight, 0.3)
	if usual.Keys > 60 || faithful.Keys <= usual.Keys || smooth.Keys >= usual.Keys {
		t.Errorf("faithful: %v; usual: %v; smooth: %v", faithful, usual, smooth)
	}
}

func TestAnyWeavingAndTumblingIsFitted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var rates [7]float64
		for i := range rates {
			rates[i] = rapid.SampledFrom([]float64{0, 0.3, -1, 2}).Draw(t, "rate")
		}
		tilt := rapid.SampledFrom([]float64{0, -90, 90, -89.9, 60}).Draw(t, "tilt")
		start := rapid.SampledFrom([]float64{0, 100}).Draw(t, "start")
		fitted(t, take.Sample("any", motion(func(s float64) sim.Pose {
			s -= start
			at := r3.Vec{X: 3 * math.Sin(rates[0]*s), Y: rates[1] * s, Z: math.Cos(rates[2] * s)}
			p := pose(at, 90*rates[3]*s, tilt+60*rates[4]*s, 40*math.Sin(rates[5]*s))
			p.FOV += 0.4 * math.Sin(rates[6]*s)
			return p
		}), start, start+rapid.SampledFrom([]float64{0, 0.05, 4}).Draw(t, "length")), fit.Usual)
	})
}

func TestASteadySpinTakesTwoMovingKeysThatCountItsTurns(t *testing.T) {
	for _, tilt := range []float64{0, -90} {
		spin := motion(func(s float64) sim.Pose { return pose(r3.Vec{X: s}, 90*s, tilt, 0) })
		keys := fitted(t, take.Sample("spin", spin, 2, 10), fit.Usual).Shots[0].Keys
		if len(keys) != 2 || keys[0].Time != 2 || keys[1].Heading-keys[0].Heading != 720 || !keys[0].Moving || !keys[1].Moving {
			t.Errorf("at a tilt of %v the keys are %+v", tilt, keys)
		}
	}
}

func TestAJumpBecomesACutAndAHoverAHold(t *testing.T) {
	flight := take.Sample("jumps", motion(func(s float64) sim.Pose {
		p := pose(r3.Vec{X: 4*geom.Smooth(s/3) + 4*geom.Smooth((s-8)/3), Z: 2 + 0.008*math.Sin(5*s)}, 90, 0, 0)
		if s > 12 {
			p.Position.Y = 6
			p.Jumps = 1
		}
		return p
	}), 0, 14)
	q := fitted(t, flight, fit.Usual).Sequence("take", flight, 0)
	if len(q.Shots) != 2 || math.Abs(q.Shots[1].Start()-12) > 0.005 {
		t.Fatalf("the shots are %+v", q.Shots)
	}
	camera := sequence.NewCamera(&q, stage)
	held := camera.At(3.2)
	if off := apart(camera, motion(func(float64) sim.Pose { return held }), 3.2, 7.8); off.Metres > 0 {
		t.Errorf("the hover drifts by %v m", off.Metres)
	}
}

func TestACreepIsNotTakenForHolds(t *testing.T) {
	creep := motion(func(s float64) sim.Pose { return pose(r3.Vec{X: 0.01 * s}, 0, 0, 0) })
	if made := fitted(t, take.Sample("creep", creep, 0, 40), fit.Usual); made.Keys > 6 {
		t.Errorf("it has %v", made)
	}
}

func TestWhatCannotBecomeKeysIsRefused(t *testing.T) {
	wide := take.Sample("wide", motion(func(float64) sim.Pose {
		p := pose(r3.Vec{}, 0, 0, 0)
		p.FOV = geom.Radians(170)
		return p
	}), 0, 1)
	if _, err := fit.Take(wide, 0, fit.Usual, nil, goOn); err == nil || !strings.Contains(err.Error(), "field of view is 170°") {
		t.Errorf("too wide a lens gives %v", err)
	}
	cancelled := func(float64) error { return context.Canceled }
	flight := flown(t, sim.ModeStage, sim.MountLevel, 1, 2)
	if _, err := fit.Take(flight, 0, fit.Usual, nil, cancelled); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}

func BenchmarkFiveMinutes(b *testing.B) {
	for _, c := range []struct {
		name   string
		mode   sim.Mode
		mount  sim.Mount
		travel float64
	}{
		{"cinema", sim.ModeCinema, sim.MountBanked, 0.4},
		{"stage-gentle", sim.ModeStage, sim.MountBanked, 0.2},
		{"stage", sim.ModeStage, sim.MountBanked, 0.4},
		{"stage-level", sim.ModeStage, sim.MountLevel, 0.4},
		{"stage-rigid", sim.ModeStage, sim.MountRigid, 0.4},
		{"stage-full-stick", sim.ModeStage, sim.MountBanked, 1},
		{"angle", sim.ModeAngle, sim.MountRigid, 0.3},
		{"horizon", sim.ModeHorizon, sim.MountRigid, 0.3},
		{"acro", sim.ModeAcro, sim.MountRigid, 0.3},
	} {
		b.Run(c.name, func(b *testing.B) {
			flight := flown(b, c.mode, c.mount, c.travel, 300)
			for b.Loop() {
				made, err := fit.Take(flight, 0, fit.Usual, nil, goOn)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(made.Keys)/300, "keys/s")
			}
		})
	}
}
