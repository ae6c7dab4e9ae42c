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

var stage = sequence.Setting{
	Feel:   sim.DefaultSettings().Flight.Stage,
	Tracks: map[string]sequence.Track{"singer": func(float64) r3.Vec { return r3.Vec{Y: 9, Z: 1} }},
}

// anySequence has a key every 2 s for 24 s, and may have a cut at 12 s.
func anySequence(t *rapid.T) (q sequence.Sequence) {
	q.SetDefaults()
	q.Name = "any"
	look := rapid.SampledFrom([]string{"", "singer"}).Draw(t, "look")
	var keys []sequence.Key
	for s := 0.0; s <= 24; s += 2 {
		keys = append(keys, sequence.Key{
			Time: s, Position: geom.XYZ{s - 12, math.Sin(s / 3), 4}, Heading: 720 + 5*s, FOV: 60, LookAt: look,
		})
	}
	mount := rapid.SampledFrom(sequence.Mounts())
	q.Shots = []sequence.Shot{{Name: "one", Mount: mount.Draw(t, "mount"), Keys: keys}}
	if rapid.Bool().Draw(t, "cut") {
		later := slices.Clone(keys[6:])
		for i := range later {
			later[i].Position[2]++
		}
		q.Shots[0].Keys = keys[:7]
		q.Shots = append(q.Shots, sequence.Shot{Name: "two", Mount: mount.Draw(t, "mount"), Keys: later})
	}
	return q
}

func keysOutside(shots []sequence.Shot, in, out float64) (keys []sequence.Key) {
	for _, shot := range shots {
		for _, k := range shot.Keys {
			if k.Time < in || k.Time > out {
				keys = append(keys, k)
			}
		}
	}
	return keys
}

// fastestSpin returns the degrees a second between two keys with no target. A whole turn may hide between two samples.
func fastestSpin(shots []sequence.Shot) (fastest float64) {
	for _, shot := range shots {
		for i, to := range shot.Keys[1:] {
			if from := shot.Keys[i]; from.LookAt == "" && to.LookAt == "" {
				fastest = max(fastest, math.Abs(to.Heading-from.Heading)/(to.Time-from.Time))
			}
		}
	}
	return fastest
}

func TestAPassReplacesOnlyItsSpanAndJoinsWithoutAJolt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := anySequence(t)
		in := rapid.SampledFrom([]float64{0, 4, 5.3, 7.9}).Draw(t, "in")
		out := in + rapid.SampledFrom([]float64{6, 10.5, 24}).Draw(t, "length")
		spin := rapid.SampledFrom([]float64{0, -10, 60}).Draw(t, "spin")
		old := sequence.NewCamera(&q, stage)
		start := old.At(in)
		pass := motion(func(s float64) sim.Pose {
			p := start
			p.Position = r3.Add(geom.Along(p.Position, p.Velocity, s-in), r3.Vec{Z: 1 - math.Cos(s-in)})
			p.Camera = geom.FromEuler(0, 0, geom.Radians(spin*(s-in))).Mul(p.Camera)
			return p
		})
		made, err := fit.Splice(&q, stage, fit.Pass{Motion: pass, In: in, Out: out}, goOn)
		next := q
		next.Shots = made.Shots
		if err != nil || next.Validate([]sequence.Target{{Name: "singer"}}) != nil {
			t.Fatalf("%v, %v", err, next.Validate([]sequence.Target{{Name: "singer"}}))
		}
		if !hasKeys(keysOutside(next.Shots, in, out), keysOutside(q.Shots, in, out)) {
			t.Fatalf("keys outside the span have changed: %+v", next.Shots)
		}
		if spin := fastestSpin(next.Shots); spin > 300 {
			t.Fatalf("between two keys the heading runs at %v°/s", spin)
		}
		now := sequence.NewCamera(&next, stage)
		mustStay(t, old, now, 0, in-0.001)
		mustStay(t, old, now, out, 24)
		if off := apart(pass, now, in+0.3, (in+out)/2); off.Metres > 0.05 || off.Degrees > 1 || made.Keys > 5*int(out-in) {
			t.Fatalf("the pass is followed within %v, with %v", off, made)
		}
		for s := max(0, in-1); s < min(out+1, 24); s += 0.01 {
			a, b := now.At(s), now.At(s+0.01)
			oldCut := len(q.Shots) > 1 && s < 12 && s+0.01 > 11.999 && (in > 12 || out < 12)
			jolts := r3.Norm(r3.Sub(a.Position, b.Position)) > 0.1 || a.Camera.AngleTo(b.Camera) > geom.Radians(3) ||
				r3.Norm(r3.Sub(a.Velocity, b.Velocity)) > 0.3
			if jolts && !oldCut {
				t.Fatalf("at %v s it turns by %v rad, and its velocity goes from %v to %v",
					s, a.Camera.AngleTo(b.Camera), a.Velocity, b.Velocity)
			}
		}
	})
}

// homing is a pass that is sent home at a time.
type homing float64

func (h homing) At(seconds float64) sim.Pose {
	pose := sim.Pose{Position: r3.Vec{X: 1, Z: 4}, Camera: geom.Identity(), FOV: 1}
	if seconds >= float64(h) {
		pose.Position.X = 0
		pose.Jumps = 1
	}
	return pose
}

func TestAJumpAtACutOrAtAnEndOfAPassLeavesAValidSequence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := anySequence(t)
		jump := rapid.SampledFrom([]float64{11, 12, 13}).Draw(t, "jump") + rapid.Float64Range(-0.005, 0.005).Draw(t, "off")
		made, err := fit.Splice(&q, stage, fit.Pass{Motion: homing(jump), In: 11, Out: 13}, func(float64) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		for i, shot := range made.Shots[1:] {
			if before := made.Shots[i]; shot.Start() <= before.Start() || shot.Start() < before.End() {
				t.Fatalf("a shot from %v to %v s is followed by one at %v s", before.Start(), before.End(), shot.Start())
			}
		}
	})
}
