package fit_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/fit"
)

// designedShot has keys from 1 s to 20 s apart, with holds, corners, eases and targets. A banked one has a target
// throughout or not at all.
func designedShot(t *rapid.T) sequence.Shot {
	shot := sequence.Shot{Mount: rapid.SampledFrom(sequence.Mounts()).Draw(t, "mount")}
	looks := rapid.SampledFrom([]string{"", "singer"})
	within := func(name string, most int) float64 { return float64(rapid.IntRange(-most, most).Draw(t, name)) }
	key := sequence.Key{Position: geom.XYZ{0, -12, 5}, LookAt: looks.Draw(t, "look")}
	for range rapid.IntRange(2, 8).Draw(t, "keys") {
		key.Ease = rapid.SampledFrom([]float64{0, 0, 0, -1, 0.5, 1}).Draw(t, "ease")
		key.Corner = rapid.IntRange(0, 7).Draw(t, "corner") == 7
		key.Moving = rapid.Bool().Draw(t, "moving")
		key.Tilt = within("tilt", 40)
		key.Roll = within("roll", 10)
		key.FOV = 60 + within("fov", 30)
		if shot.Mount == sim.MountLevel {
			key.LookAt = looks.Draw(t, "look")
		}
		shot.Keys = append(shot.Keys, key)

		gap := rapid.SampledFrom([]float64{1, 2, 3, 7, 20}).Draw(t, "gap")
		key.Time += gap
		key.Heading += gap * within("turn", 30)
		way := r3.Vec{X: within("x", 4), Y: within("y", 2), Z: within("z", 1)}
		key.Position = geom.XYZOf(geom.Along(key.Position.Vec(), way, min(gap, 3)/2))
	}
	return shot
}

func film(shots ...sequence.Shot) *sequence.Camera {
	return sequence.NewCamera(&sequence.Sequence{Shots: shots}, stage)
}

func mustStay(t *rapid.T, old, now *sequence.Camera, from, to float64) {
	t.Helper()
	if from >= to {
		return
	}
	if off := apart(old, now, from, to); off.Metres > 0.01 || off.Degrees > 0.5 {
		t.Fatalf("from %v to %v s it has moved by %.4f m and %.3f°", from, to, off.Metres, off.Degrees)
	}
}

// hasKeys reports whether some keys are all still there. They may have lost their ease.
func hasKeys(keys, old []sequence.Key) bool {
	return !slices.ContainsFunc(old, func(k sequence.Key) bool {
		plain := k
		plain.Ease = 0
		return !slices.Contains(keys, k) && !slices.Contains(keys, plain)
	})
}

func TestASplitLeavesTheCurveWhereItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := designedShot(t)
		cut := geom.Round(old.End()*float64(rapid.IntRange(1, 19).Draw(t, "twentieths"))/20, 3)
		early, later := fit.Split(old, cut, stage)
		off := fit.Keep(&early, old, cut, stage).Or(fit.Keep(&later, old, cut, stage))
		mustStay(t, film(old), film(early, later), 0, old.End())
		if off.Metres > 0.01 || off.Degrees > 0.5 {
			t.Fatalf("it says that it is %v off", off)
		}
		keys := slices.Concat(early.Keys, later.Keys)
		if !hasKeys(keys, keysOutside([]sequence.Shot{old}, cut, cut)) || len(keys) > len(old.Keys)+50 {
			t.Fatalf("the keys are %+v", keys)
		}
	})
}

func TestAPassLeavesTheCurveOutsideItWhereItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q sequence.Sequence
		q.SetDefaults()
		q.Shots = []sequence.Shot{designedShot(t)}
		in := geom.Round(q.End()*float64(rapid.IntRange(1, 9).Draw(t, "tenths"))/10, 3)
		out := in + 3
		pass := film(q.Shots...)
		climb := motion(func(s float64) sim.Pose {
			p := pass.At(s)
			p.Position.Z += geom.Smooth((s - in) / 3)
			return p
		})
		made, err := fit.Splice(&q, stage, fit.Pass{Motion: climb, In: in, Out: out}, goOn)
		if err != nil {
			t.Fatal(err)
		}
		mustStay(t, film(q.Shots...), film(made.Shots...), 0, in)
		mustStay(t, film(q.Shots...), film(made.Shots...), out, q.End())
		if made.Off.Metres > 0.05 || made.Off.Degrees > 1 {
			t.Fatalf("the pass has %v", made)
		}
	})
}

func TestABankedShotThatLeavesItsTargetIsSplitWithinAQuarterOfItsLean(t *testing.T) {
	old := sequence.Shot{Mount: sim.MountBanked, Keys: []sequence.Key{
		{Time: 0, Position: geom.XYZ{0, -12, 5}, FOV: 60, LookAt: "singer"},
		{Time: 4, Position: geom.XYZ{2, -6, 4}, FOV: 60, LookAt: "singer"},
		{Time: 8, Position: geom.XYZ{4, 0, 3}, FOV: 60, Heading: 60},
	}}
	early, later := fit.Split(old, 6, stage)
	said := fit.Keep(&early, old, 6, stage).Or(fit.Keep(&later, old, 6, stage))
	off := apart(film(old), film(early, later), 0, 8)
	lean := stage.Feel.Lean * geom.Length(film(old).At(4).Velocity) / stage.Feel.Speed
	keys := len(early.Keys) + len(later.Keys)
	if off.Metres > 0.01 || off.Degrees > 0.5+lean/4 || math.Abs(said.Degrees-off.Degrees) > 0.1 || keys > 15 {
		t.Errorf("with %d keys and a lean of %.1f° it is %v off, and says %v", keys, lean, off, said)
	}
}
