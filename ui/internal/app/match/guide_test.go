package match

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

var stage = sim.DefaultSettings().Stage

// receiver is a visualizer with its own idea of the first seven words. It shares no code with profiles.
type receiver struct {
	slot [axes]int        // the word of each axis
	ends [axes][2]float64 // the values at word 0 and at word 65535
	nest [3]Axis          // the rotations, outermost first
	zero float64          // yaw at pan 0, in quarter turns
}

func (r receiver) sees(p dmx.Profile, shot sim.Shot) sim.Shot {
	slots := p.Encode(sim.DroneState{Camera: shot, Motion: sim.Motion{Attitude: shot.Attitude}}, stage.Bounds())
	var v values
	for a, slot := range r.slot {
		v[a] = geom.Lerp(r.ends[a][0], r.ends[a][1], (256*float64(slots[2*slot])+float64(slots[2*slot+1]))/65535)
	}
	attitude := geom.FromEuler(0, 0, r.zero*math.Pi/2)
	for _, a := range r.nest {
		attitude = attitude.Mul(geom.FromVector(r3.Scale(geom.Radians(v[a]), [...]r3.Vec{Pan: {Z: 1}, Pitch: {Y: 1}, Roll: {X: 1}}[a])))
	}
	return sim.Shot{Position: r3.Vec{X: v[X], Y: v[Y], Z: v[Z]}, Attitude: attitude, FOV: geom.Radians(v[Zoom])}
}

var receivers = rapid.Custom(func(t *rapid.T) (r receiver) {
	copy(r.slot[:], rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}).Draw(t, "slots"))
	copy(r.nest[:], rapid.Permutation([]Axis{Pan, Pitch, Roll}).Draw(t, "order"))
	r.zero = float64(rapid.IntRange(0, 3).Draw(t, "zero"))
	if r.nest[1] == Pan {
		r.zero = 2*r.zero + 1 // with pan between the others, a profile needs its zero to face up or down the stage
	}
	length := func(least, most float64) [2]float64 {
		return [2]float64{least - rapid.Float64Range(0, 90).Draw(t, "below"), most + rapid.Float64Range(0, 90).Draw(t, "above")}
	}
	r.ends = [axes][2]float64{
		Pan:   rapid.SampledFrom([][2]float64{{0, 360}, {-180, 180}, {-270, 270}, {0, 540}, {-720, 720}}).Draw(t, "pan"),
		Pitch: rapid.SampledFrom([][2]float64{{-90, 90}, {-135, 135}, {-180, 180}, {-720, 720}}).Draw(t, "pitch"),
		Roll:  rapid.SampledFrom([][2]float64{{-180, 180}, {0, 360}, {-360, 360}}).Draw(t, "roll"),
		X:     length(-10, 10), Y: length(-10, 10), Z: length(0, 20),
		Zoom: {rapid.Float64Range(5, 40).Draw(t, "narrowest"), rapid.Float64Range(90, 150).Draw(t, "widest")},
	}
	for a := range r.ends {
		if rapid.Bool().Draw(t, "reversed") {
			slices.Reverse(r.ends[a][:])
		}
	}
	return r
})

// motion is how far a camera turned about each axis of the stage, moved along it, and zoomed.
type motion [7]float64

func watch(shot func(share float64) sim.Shot) (m motion) {
	const frames = 40
	for i := range frames {
		from, to := shot(float64(i)/frames), shot(float64(i+1)/frames)
		turn := to.Attitude.Mul(from.Attitude.Inverse()).Vector()
		move := r3.Sub(to.Position, from.Position)
		for j, change := range (motion{turn.X, turn.Y, turn.Z, move.X, move.Y, move.Z, to.FOV - from.FOV}) {
			m[j] += change
		}
	}
	return m
}

func (m motion) dot(n motion) (sum float64) {
	for i := range m {
		sum += m[i] * n[i]
	}
	return sum
}

// look answers as a careful person would, from nothing but the two pictures.
func look(q Question, seen func(share float64) sim.Shot) Answer {
	const tolerance = 0.003 // of a move; and of a mark, in metres or radians
	off := markError(q.Axis, q.Shot(0), seen(0))
	if q.Kind != Mark {
		want, got := watch(q.Shot), watch(seen)
		if along := want.dot(got); !(math.Abs(along) > 0.9*math.Sqrt(want.dot(want)*got.dot(got))) {
			return OtherAxis
		} else if along < 0 {
			return Reversed
		}
		off = want.dot(got)/want.dot(want) - 1
	}
	switch {
	case math.Abs(off) < tolerance || q.Kind > Mark:
		return Right
	case q.Kind == Mark && q.Answers[Reversed] != "" && math.Abs(off) > 3:
		return Reversed
	case off > 0:
		return TooFar
	}
	return TooShort
}

func markError(a Axis, want, got sim.Shot) float64 {
	read := func(s sim.Shot) float64 {
		roll, pitch, yaw := s.Attitude.Euler()
		return values{yaw, pitch, roll, s.Position.X, s.Position.Y, s.Position.Z, s.FOV}[a]
	}
	if a.turns() {
		return geom.WrapAngle(read(got) - read(want))
	}
	return read(got) - read(want)
}

func matchTo(t rapid.TB, r receiver) (result dmx.Profile, answers int) {
	g := New(dmx.DefaultSettings().Profile, stage)
	for ; !g.Done(); answers++ {
		q, trial := g.Question(), g.Trial()
		if err := trial.Validate(); err != nil || answers > 200 {
			t.Fatalf("after %d answers, at %q with %+v: %v", answers, q.Text, g.state, err)
		}
		g.Answer(look(q, func(share float64) sim.Shot { return r.sees(trial, q.Shot(share)) }))
	}
	return g.Result(), answers
}

func TestTheGuideMatchesReceiversWithAnySignsSwapsRangesAndOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := receivers.Draw(t, "receiver")
		profile, _ := matchTo(t, r)
		for range 20 {
			draw := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "value") }
			want := values{
				draw(0, 360), draw(-80, 80), draw(-80, 80), draw(-10, 10), draw(-10, 10), draw(0, 20), draw(40, 90),
			}.shot(geom.XYZ{}, false)
			got := r.sees(profile, want)
			moved := geom.Length(r3.Sub(got.Position, want.Position))
			turned := geom.Degrees(got.Attitude.AngleTo(want.Attitude))
			if zoomed := geom.Degrees(math.Abs(got.FOV - want.FOV)); moved > 0.08 || turned > 0.1 || zoomed > 0.3 {
				t.Fatalf("the receiver is off by %.3f m, %.2f° and %.2f° of zoom with %+v", moved, turned, zoomed, profile)
			}
		}
	})
}

// depence is what the default profile takes a receiver to be.
var depence = receiver{
	slot: [axes]int{X: 0, Z: 1, Y: 2, Pitch: 3, Pan: 4, Roll: 5, Zoom: 6}, nest: [3]Axis{Pan, Pitch, Roll}, zero: -1,
	ends: [axes][2]float64{{0, 360}, {-90, 90}, {-180, 180}, {-10, 10}, {-10, 10}, {0, 20}, {120, 30}},
}

func TestAReversedAxisCostsOneMoreAnswerAndGivesExactFixedRanges(t *testing.T) {
	r := depence
	r.ends[X] = [2]float64{10, -10}
	profile, answers := matchTo(t, r)
	if x := profile.Channels[0]; answers != 18 || !x.Invert || *x.Range != [2]float64{-10, 10} {
		t.Errorf("%d answers gave %+v", answers, x)
	}
}

func TestAnyAnswersLeaveAValidProfileAndCanBeTakenBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		profile, _ := dmx.LoadProfile(rapid.SampledFrom(dmx.Profiles()).Draw(t, "profile"), "")
		g := New(profile, stage)
		first := g.Question()
		for _, answer := range rapid.SliceOfN(rapid.IntRange(0, int(Skip)), 20, 200).Draw(t, "answers") {
			g.Answer(Answer(answer))
			if g.Result().Validate() != nil || !g.Done() && g.Trial().Validate() != nil {
				t.Fatalf("not valid: %+v", g.Result())
			}
		}
		for range 200 {
			g.Back()
		}
		if g.Question() != first {
			t.Errorf("back at the start it asks %+v", g.Question())
		}
	})
}
