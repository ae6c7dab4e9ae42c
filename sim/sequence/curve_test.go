package sequence_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
)

var (
	targets = []sequence.Target{
		{Name: "singer", Position: &geom.XYZ{0, 1, 1.5}},
		{Name: "walker", Keys: []sequence.TargetKey{{Position: geom.XYZ{-4, 0, 1}}, {Time: 90, Position: geom.XYZ{4, 3, 1}}}},
	}
	tracks, _ = sequence.Tracks(targets, &scene.Scene{})
)

func anyPlace(t *rapid.T) geom.XYZ {
	across := rapid.Float64Range(-20, 20)
	return geom.XYZ{across.Draw(t, "x"), across.Draw(t, "y"), rapid.Float64Range(3, 15).Draw(t, "z")}.Round(3)
}

// anyKeys are spaced from 0.1 s to minutes, with holds, corners and every ease. Each looks at one of some targets.
func anyKeys(t *rapid.T, looks ...string) (keys []sequence.Key) {
	seconds := 0.0
	for i := range rapid.IntRange(2, 9).Draw(t, "keys") {
		k := sequence.Key{
			Time: seconds, Position: anyPlace(t), LookAt: rapid.SampledFrom(looks).Draw(t, "look"),
			Heading: rapid.Float64Range(-400, 400).Draw(t, "heading"), Tilt: rapid.Float64Range(-80, 80).Draw(t, "tilt"),
			Roll: rapid.Float64Range(-60, 60).Draw(t, "roll"), FOV: rapid.Float64Range(5, 120).Draw(t, "fov"),
			Ease:   rapid.SampledFrom([]float64{0, 0, -1, 0.5}).Draw(t, "ease"),
			Corner: rapid.IntRange(0, 7).Draw(t, "corner") == 7, Moving: rapid.Bool().Draw(t, "moving"),
		}
		if i > 0 && rapid.IntRange(0, 5).Draw(t, "hold") == 5 {
			k.Position = keys[i-1].Position
		}
		keys = append(keys, k)
		seconds += rapid.SampledFrom([]float64{0.1, 0.3, 1, 2, 7, 40, 300}).Draw(t, "gap")
	}
	return keys
}

func film(shots ...[]sequence.Key) *sequence.Camera {
	s := &sequence.Sequence{Name: "test"}
	s.SetDefaults()
	for _, keys := range shots {
		s.Shots = append(s.Shots, sequence.Shot{Mount: sim.MountLevel, Keys: keys})
	}
	if err := s.Validate(targets); err != nil {
		panic(err)
	}
	return sequence.NewCamera(s, sequence.Setting{Tracks: tracks})
}

func distance(a, b r3.Vec) float64 { return geom.Length(r3.Sub(a, b)) }

// eachMoment calls do at many times within each span.
func eachMoment(keys []sequence.Key, do func(from, to sequence.Key, seconds float64)) {
	for i, to := range keys[1:] {
		for step := 0.0; step <= 100; step++ {
			do(keys[i], to, geom.Lerp(keys[i].Time, to.Time, step/100))
		}
	}
}

// missed returns the angle in radians by which a pose does not look at a target.
func missed(p sim.Pose, target string, seconds float64) float64 {
	return distance(p.Camera.Apply(r3.Vec{X: 1}), r3.Unit(r3.Sub(tracks[target](seconds), p.Position)))
}

func TestTheCurvePassesThroughEveryKeyAndRestsWhereItShould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := anyKeys(t, "", "", "singer", "walker")
		c := film(keys)
		for i, k := range keys {
			p := c.At(k.Time)
			off := p.Camera.AngleTo(geom.FromDegrees(geom.XYZ{k.Roll, -k.Tilt, k.Heading}))
			if k.LookAt != "" {
				off = missed(p, k.LookAt, k.Time)
			}
			if distance(p.Position, k.Position.Vec()) > 1e-9 || off > 1e-7 || math.Abs(geom.Degrees(p.FOV)-k.FOV) > 1e-9 {
				t.Fatalf("key %d is %+v, and the pose %+v", i, k, p)
			}
			rests := k.Corner || (i == 0 || i == len(keys)-1) && !k.Moving
			if rests && geom.Length(p.Velocity) > 1e-9 {
				t.Fatalf("at key %d it moves at %v", i, p.Velocity)
			}
		}
	})
}

// derivatives returns the first two of position, aim and zoom, on one side of a time.
func derivatives(c *sequence.Camera, seconds, step float64) (rates, bends [3]r3.Vec) {
	at := c.At(seconds)
	var offsets [4][3]r3.Vec
	for i := range offsets {
		p := c.At(seconds + float64(i)*step)
		offsets[i] = [3]r3.Vec{r3.Sub(p.Position, at.Position), p.Camera.Mul(at.Camera.Inverse()).Vector(), {X: p.FOV - at.FOV}}
	}
	for j := range rates {
		weigh := func(a, b, c float64) r3.Vec {
			return geom.Along(geom.Along(r3.Scale(a, offsets[1][j]), offsets[2][j], b), offsets[3][j], c)
		}
		rates[j] = r3.Scale(1/step, weigh(3, -1.5, 1.0/3))
		bends[j] = r3.Scale(1/(step*step), weigh(-5, 4, -1))
	}
	return rates, bends
}

func TestVelocityAndAccelerationAreContinuousAndSoAreThoseOfTheAimAndTheZoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := anyKeys(t, "", "", "singer", "walker")
		c := film(keys)
		for i := 1; i < len(keys)-1; i++ {
			shorter := min(keys[i].Time-keys[i-1].Time, keys[i+1].Time-keys[i].Time)
			ratesBefore, bendsBefore := derivatives(c, keys[i].Time, -shorter*1e-4)
			ratesAfter, bendsAfter := derivatives(c, keys[i].Time, shorter*1e-4)
			for j, what := range []string{"position", "aim", "zoom"} {
				kink := distance(ratesBefore[j], ratesAfter[j]) * shorter
				jolt := distance(bendsBefore[j], bendsAfter[j]) * shorter * shorter
				if kink > 1e-4 || jolt > 0.02*(1+geom.Length(bendsAfter[j])*shorter*shorter) {
					t.Fatalf("the %s at key %d has a kink of %g and a jolt of %g", what, i, kink, jolt)
				}
			}
		}
	})
}

func TestTheCurveKeepsWithinAThirdOfItsLineAndAHoldIsPerfectlyStill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := anyKeys(t, "")
		c := film(keys)
		eachMoment(keys, func(from, to sequence.Key, seconds float64) {
			a, b := from.Position.Vec(), to.Position.Vec()
			at := c.At(seconds).Position
			along := geom.Clamp(r3.Dot(r3.Sub(at, a), r3.Sub(b, a))/r3.Norm2(r3.Sub(b, a)), 0, 1)
			if strayed := distance(at, geom.Between(a, b, along)); strayed > distance(a, b)/3+1e-12 {
				t.Fatalf("at %v s it strays %v m from a line of %v m", seconds, strayed, distance(a, b))
			}
			if a == b && seconds < to.Time && at != a {
				t.Fatalf("a hold at %v is at %v", a, at)
			}
		})
	})
}

func TestNoAngleOvershoots(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := anyKeys(t, "")
		for i := range keys {
			keys[i].Heading /= 3 // so that the pose can tell it
		}
		c := film(keys)
		eachMoment(keys, func(from, to sequence.Key, seconds float64) {
			p := c.At(seconds)
			angles := p.Camera.Degrees()
			for i, v := range [][3]float64{
				{angles[0], from.Roll, to.Roll}, {-angles[1], from.Tilt, to.Tilt},
				{angles[2], from.Heading, to.Heading}, {geom.Degrees(p.FOV), from.FOV, to.FOV},
			} {
				if v[0] < min(v[1], v[2])-1e-6 || v[0] > max(v[1], v[2])+1e-6 {
					t.Fatalf("at %v s, angle %d is %v between %v and %v", seconds, i, v[0], v[1], v[2])
				}
			}
		})
	})
}

func TestAnEditChangesNothingBeyondTheSecondKeyOnEitherSide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := anyKeys(t, "", "singer", "walker")
		edited := append([]sequence.Key(nil), keys...)
		i := rapid.IntRange(0, len(keys)-1).Draw(t, "edited")
		edited[i] = anyKeys(t, "", "singer")[0]
		edited[i].Time = keys[i].Time + 0.05
		before, after := film(keys), film(edited)
		eachMoment(keys, func(_, _ sequence.Key, seconds float64) {
			early := i >= 2 && seconds < keys[i-2].Time
			late := i+2 < len(keys) && seconds > keys[i+2].Time
			if (early || late) && before.At(seconds) != after.At(seconds) {
				t.Fatalf("an edit of key %d changes the pose at %v s", i, seconds)
			}
		})
	})
}

func TestPassingOverATargetTheAimIsExactAndNothingFlips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		beside := rapid.SampledFrom([]float64{0, 1e-9, -1e-4, 0.01, -0.3}).Draw(t, "beside")
		height := rapid.SampledFrom([]float64{5, 12, -4}).Draw(t, "height")
		keys := []sequence.Key{{Position: geom.XYZ{beside, -rapid.Float64Range(0, 9).Draw(t, "from"), height}}}
		if rapid.Bool().Draw(t, "a key overhead") {
			keys = append(keys, sequence.Key{Time: 4, Position: geom.XYZ{beside, 1, height}, Heading: 200})
		}
		keys = append(keys, sequence.Key{Time: 10, Position: geom.XYZ{beside, rapid.Float64Range(2, 9).Draw(t, "to"), height}})
		for i := range keys {
			keys[i].LookAt, keys[i].FOV = "singer", 60
		}
		c := film(keys)
		for seconds, last := 0.0, c.At(0); seconds < 10; seconds += 0.002 {
			p := c.At(seconds)
			if turned := geom.Degrees(p.Camera.AngleTo(last.Camera)); missed(p, "singer", seconds) > 1e-7 || turned > 1 {
				t.Fatalf("at %.3f s it misses by %g rad, and turns by %.1f° in 2 ms", seconds, missed(p, "singer", seconds), turned)
			}
			if roll, pitch, _ := p.Camera.Euler(); math.Abs(pitch) < geom.Radians(50) && math.Abs(roll) > 1e-9 {
				t.Fatalf("at %.3f s the horizon is off by %v rad", seconds, roll)
			}
			last = p
		}
	})
}

func TestNoChangeOfAimJumps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := anyKeys(t, "", "singer", "walker")
		c := film(keys)
		for i, to := range keys[1:] {
			last := c.At(keys[i].Time)
			for step := 1.0; step <= 1000; step++ {
				p := c.At(geom.Lerp(keys[i].Time, to.Time, step/1000))
				if turned := geom.Degrees(p.Camera.AngleTo(last.Camera)); turned > 25 {
					t.Fatalf("after key %d it turns by %.0f° in a thousandth of the span", i, turned)
				}
				last = p
			}
		}
	})
}

func key(seconds, x float64) sequence.Key {
	return sequence.Key{Time: seconds, Position: geom.XYZ{x, 0, 4}, Heading: 90, FOV: 60}
}

func TestAShotHoldsUntilTheNextCutsInWithNothingBetween(t *testing.T) {
	c := film([]sequence.Key{key(1, 0), key(3, 2)}, []sequence.Key{key(5, 8), key(6, 9)}, []sequence.Key{key(6, -3)})
	for _, want := range []struct {
		seconds, x float64
		shot       int
	}{{0, 0, 0}, {4.999, 2, 0}, {5 - 1e-12, 8, 1}, {5.9999, 9, 1}, {6, -3, 2}, {99, -3, 2}, {2, 1, 0}} {
		if p := c.At(want.seconds); math.Abs(p.Position.X-want.x) > 1e-6 || p.Jumps != want.shot {
			t.Errorf("at %v s it is at %v in shot %d", want.seconds, p.Position.X, p.Jumps)
		}
	}
}

func TestEvenKeysOnALineThatAreAlreadyMovingGiveAnEvenSpeedWhichEaseChanges(t *testing.T) {
	keys := []sequence.Key{key(0, 0), key(1, 2), key(4, 8), key(5, 10)}
	keys[0].Moving, keys[3].Moving = true, true
	c := film(keys)
	eachMoment(keys, func(_, _ sequence.Key, seconds float64) {
		if speed := c.At(seconds).Velocity.X; math.Abs(speed-2) > 1e-9 {
			t.Fatalf("at %v s the speed is %v", seconds, speed)
		}
	})
	for ease, want := range map[float64]float64{0.5: 1, -0.5: 3} {
		keys[1].Ease = ease
		if speed := film(keys).At(1).Velocity.X; math.Abs(speed-want) > 1e-9 {
			t.Errorf("with an ease of %v the speed is %v", ease, speed)
		}
	}
}

func TestAHeadingIsTakenAsWritten(t *testing.T) {
	keys := []sequence.Key{key(0, 0), key(8, 0)}
	keys[0].Heading, keys[1].Heading = 0, 720
	c, turned := film(keys), 0.0
	for seconds := 0.0; seconds < 8; seconds += 0.125 {
		turned += geom.Degrees(c.At(seconds).Camera.AngleTo(c.At(seconds + 0.125).Camera))
	}
	if math.Abs(turned-720) > 1e-6 {
		t.Errorf("it turns by %v°", turned)
	}
}

func TestABankedShotLeansAsTheFlownCameraDoes(t *testing.T) {
	settings := sim.DefaultSettings()
	settings.Stage.Open = true
	w, _ := sim.NewWorld(settings)
	for range 1200 {
		w.Drone(0).Steer(sim.Sticks{Roll: 0.4, Pitch: 0.3})
		w.Step()
	}
	flown := w.Drone(0).Pose()
	keys := []sequence.Key{key(0, 0), key(1, 0)}
	keys[1].Position = geom.XYZOf(r3.Add(keys[0].Position.Vec(), flown.Velocity))
	keys[0].Moving, keys[1].Moving = true, true
	s := &sequence.Sequence{Shots: []sequence.Shot{{Mount: sim.MountBanked, Keys: keys}}}
	keyed := sequence.NewCamera(s, sequence.Setting{Feel: settings.Flight.Stage}).At(0.5)
	if off := geom.Degrees(keyed.Camera.AngleTo(flown.Camera)); off > 0.05 || flown.Camera.Degrees()[0] < 5 {
		t.Errorf("it leans by %v, and the flown camera by %v", keyed.Camera.Degrees(), flown.Camera.Degrees())
	}
}

func many(count int) (keys []sequence.Key) {
	for i := range count {
		k := key(float64(i), float64(i%7))
		k.LookAt = []string{"", "singer", "singer", "walker"}[i%4]
		keys = append(keys, k)
	}
	return keys
}

func TestEvaluatingAllocatesNothing(t *testing.T) {
	c, seconds := film(many(20)), -2.0
	if allocations := testing.AllocsPerRun(60, func() { seconds += 0.4; c.At(seconds) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkEvaluating(b *testing.B) {
	for name, step := range map[string]float64{"playing": 1.0 / 240, "jumping": 617.3} {
		b.Run(name, func(b *testing.B) {
			c, seconds := film(many(2000)), 0.0
			b.ReportAllocs()
			for b.Loop() {
				seconds = math.Mod(seconds+step, 2000)
				c.At(seconds)
			}
		})
	}
}
