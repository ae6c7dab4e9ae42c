package dmx

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
)

var attitudes = rapid.Custom(func(t *rapid.T) geom.Rotation {
	angle := rapid.OneOf(rapid.Float64Range(-math.Pi, math.Pi),
		rapid.SampledFrom([]float64{0, math.Pi / 2, -math.Pi / 2, math.Pi}))
	return geom.FromEuler(angle.Draw(t, "roll"), angle.Draw(t, "pitch"), angle.Draw(t, "yaw"))
})

func TestTheDepenceProfileGivesTheReferenceWords(t *testing.T) {
	depence, bodyRoll := DefaultSettings().Profile, must(LoadProfile("depence-body-roll", ""))
	for _, c := range []struct {
		profile Profile
		drone   sim.DroneState
		want    string
	}{
		{depence, posed(r3.Vec{Z: 4}, Angles{Pan: 180}, 90), "7FFF33337FFF7FFF7FFF7FFF5555"},
		{depence, posed(r3.Vec{Z: 4}, Angles{}, 90), "7FFF33337FFF7FFF00007FFF5555"},
		{depence, posed(r3.Vec{X: -10, Y: -10}, Angles{Pitch: -30, Roll: -30}, 120), "000000000000555500006AAA0000"},
		{depence, posed(r3.Vec{X: 10, Y: 10, Z: 20}, Angles{359.9, 30, 30}, 30), "FFFFFFFFFFFFAAAAFFEC9554FFFF"},
		{bodyRoll, posed(r3.Vec{X: 2.5, Y: -5, Z: 7}, Angles{90, 10, -15}, 60), "9FFF59993FFF8E383FFF7554AAAA"},
		{depence, posed(r3.Vec{X: 2.5, Y: -5, Z: 7}, Angles{90, 10, -15}, 60), "9FFF59993FFF8E383FFF7FFFAAAA"},
	} {
		if got := fmt.Sprintf("%X", c.profile.Encode(c.drone, cube)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.profile.Name, got, c.want)
		}
	}
}

// The motor's chart is position X, Y (up) and Z, then rotation X, Y and Z, each over ±180°.
func TestTheDepenceMotorProfileGivesTheWordsOfTheMotorsChart(t *testing.T) {
	motor := must(LoadProfile("depence-motor", ""))
	for want, drone := range map[string]sim.DroneState{
		"7FFF33337FFF7FFF7FFF7FFF": posed(r3.Vec{Z: 4}, Angles{Pan: 180}, 90), // at home no rotation is off its rest
		"0000000000006AAA00006AAA": posed(r3.Vec{X: -10, Y: -10}, Angles{Pitch: -30, Roll: -30}, 120),
		"FFFFFFFFFFFF9554FFEC9554": posed(r3.Vec{X: 10, Y: 10, Z: 20}, Angles{359.9, 30, 30}, 30),
		"9FFF59993FFF9FFF3FFF7FFF": posed(r3.Vec{X: 2.5, Y: -5, Z: 7}, Angles{Pan: 90, Pitch: 45}, 60),
	} {
		if got := fmt.Sprintf("%X", motor.Encode(drone, cube)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHandsOffNoWordEverChanges(t *testing.T) {
	profile := DefaultSettings().Profile
	words := func(w *sim.World) []byte {
		var s sim.Snapshot
		w.Snapshot(&s)
		return profile.Encode(s.Drones[0], s.Bounds)
	}
	fly := func(w *sim.World, sticks sim.Sticks, seconds int, each func()) {
		for range seconds * 240 {
			w.Drone(0).Steer(sticks)
			w.Step()
			each()
		}
	}
	for name, before := range map[string]func(*sim.World){
		"from the start": func(*sim.World) {},
		"after a flight": func(w *sim.World) {
			fly(w, sim.Sticks{Yaw: 0.3, Throttle: 0.2, Roll: -0.6, Pitch: 1}, 1, func() {})
			fly(w, sim.Sticks{}, 5, func() {})
		},
		"after a straight flight": func(w *sim.World) {
			fly(w, sim.Sticks{Pitch: 0.5}, 1, func() {})
			fly(w, sim.Sticks{}, 5, func() {})
		},
	} {
		w := must(sim.NewWorld(sim.DefaultSettings()))
		before(w)
		first := words(w)
		fly(w, sim.Sticks{}, 60, func() {
			if got := words(w); !bytes.Equal(got, first) {
				t.Fatalf("%s: %X became %X at %.2f s", name, first, got, w.Time())
			}
		})
	}
}

func TestWithBodyRollAReceiverGetsEveryAttitudeBackInEveryOrder(t *testing.T) {
	profile := must(LoadProfile("depence-body-roll", ""))
	rapid.Check(t, func(t *rapid.T) {
		profile.Order = rapid.SampledFrom(Orders()).Draw(t, "order")
		d := posed(r3.Vec{}, Angles{}, 90)
		d.Camera.Attitude = attitudes.Draw(t, "attitude")
		r := profile.Decode(profile.Encode(d, cube), 1, cube)
		got := profile.Order.Attitude(Angles{Pitch: r[3].Value, Pan: r[4].Value, Roll: r[5].Value})
		if off := geom.Degrees(got.AngleTo(d.Camera.Attitude)); !(off < 0.02) {
			t.Fatalf("off by %g°", off)
		}
	})
}

func TestAValueComesBackWithinOneStepAtEveryDepth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Channel{
			Source: SourceX, Bits: rapid.SampledFrom([]int{8, 16, 24}).Draw(t, "bits"),
			Range: &[2]float64{-4, 6}, Invert: rapid.Bool().Draw(t, "invert"),
		}
		p := Profile{Origin: geom.XYZ{1, 0, 0}, Channels: []Channel{c}}
		x := rapid.Float64Range(-10, 10).Draw(t, "x")
		got := p.Decode(p.Encode(posed(r3.Vec{X: x}, Angles{}, 90), cube), 1, cube)[0].Value
		if want := geom.Clamp(x-1, -4, 6); math.Abs(got-want) > 10.001/float64(c.Top()) {
			t.Fatalf("got %g, want %g", got, want)
		}
	})
}

func TestPanCarriesOnThroughTurnsAndHasItsSeamWhereTheRangeEnds(t *testing.T) {
	for _, c := range []struct {
		span     [2]float64
		jumpsAt  []int
		from, to int
	}{
		{[2]float64{0, 360}, []int{361}, 300, 400},
		{[2]float64{90, 450}, []int{451}, 100, 500},
		{[2]float64{-720, 720}, nil, 0, 720},
	} {
		p := Profile{Channels: []Channel{{Source: SourcePan, Bits: 16, Range: &c.span, Wrap: true}}}
		encoder, slots, last, jumps := newEncoder(&p), make([]byte, 2), math.NaN(), []int(nil)
		encoder.setStage(cube)
		values := encoder.newCarried()
		for pan := c.from; pan <= c.to; pan++ {
			encoder.encode(new(posed(r3.Vec{}, Angles{Pan: float64(pan)}, 90)), values, slots)
			value := p.Decode(slots, 1, cube)[0].Value
			if math.Abs(value-last) > 2 {
				jumps = append(jumps, pan)
			}
			last = value
		}
		if fmt.Sprint(jumps) != fmt.Sprint(c.jumpsAt) {
			t.Errorf("range %v jumps at %v, want %v", c.span, jumps, c.jumpsAt)
		}
	}
}

func TestFromTheWordsAloneABeamPassesWithinOneCentimetreAtFifteenMetres(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "angle") }
		h := head(2, 1)
		h.Mounting = rapid.SampledFrom([]geom.XYZ{
			{}, {180, 0, 0}, {draw(-180, 180), draw(-90, 90), draw(-180, 180)},
		}).Draw(t, "mounting")
		// GDTF's rotations, written out apart from the code under test.
		beam := func(pan, tilt float64) r3.Vec {
			v := r3.Rotate(r3.Rotate(r3.Vec{Z: -1}, geom.Radians(tilt), r3.Vec{X: 1}), geom.Radians(pan), r3.Vec{Z: 1})
			for axis, degrees := range h.Mounting {
				v = r3.Rotate(v, geom.Radians(degrees), unit(axis))
			}
			return r3.Add(h.Position.Vec(), r3.Scale(15, v))
		}
		f, slots := follower{head: &h}, make([]byte, 4)
		for range 10 {
			target := beam(draw(-180, 180), draw(3.01, 135))
			f.aimAt(target, r3.Vec{}, 1.0/44, slots)
			share := func(i int) float64 { return (256*float64(slots[i])+float64(slots[i+1]))/65535 - 0.5 }
			if miss := r3.Norm(r3.Sub(beam(540*share(0), 270*share(2)), target)); miss > 0.002 {
				t.Fatalf("misses by %.4f m", miss)
			}
		}
	})
}

func TestAHeadLeadsTheDroneKeepsItsSpotAndHoldsItsLevels(t *testing.T) {
	h := head(2, 1)
	h.Lead = 0.5
	h.Levels = []Level{{6, 200}}
	h.Zoom = &Zoom{Channels: [2]int{5}, Range: [2]float64{0.1, 51.1}, Spot: 2}
	d := posed(r3.Vec{X: -2, Y: 2, Z: 10}, Angles{}, 90)
	f := follower{head: &h}
	slots := make([]byte, 6)
	d.Velocity.X = 4
	f.aimAt(d.Position, d.Velocity, 1, slots)
	if off := r3.Norm(r3.Sub(f.beam.To, r3.Vec{Y: 2, Z: 10})); off > 1e-9 ||
		math.Abs(f.beam.Width-2) > 1e-9 || slots[4] != 57 || slots[5] != 200 {
		t.Errorf("beam %+v, slots %v", f.beam, slots)
	}
}

// orbit is a script that never holds still.
type orbit struct{}

func (orbit) At(t float64) sim.Sticks {
	return sim.Sticks{Yaw: math.Sin(t), Throttle: math.Sin(1.3 * t), Roll: math.Cos(2 * t), Pitch: math.Sin(0.7 * t)}
}

func TestAReplayGivesTheLiveWordsWithinOneStep(t *testing.T) {
	path, settings := filepath.Join(t.TempDir(), "live.take"), DefaultSettings()
	words := func(w *sim.World) (all []Reading) {
		runner, p := sim.NewRunner(w), newPatch(&settings, nil)
		var s sim.Snapshot
		for packet := range 20 * 44 {
			runner.Seek(float64(packet)/44, &s)
			p.encode(&s)
			all = append(all, settings.Profile.Decode(p.universes[0].levels[:], 1, s.Bounds)...)
		}
		return all
	}
	var first sim.Snapshot
	w := must(sim.NewWorld(sim.DefaultSettings()))
	w.Drone(0).Follow(orbit{})
	w.Snapshot(&first)
	recorder := must(take.Record(path, &first, 0))
	take.NewDeck(w).Record(w, recorder)
	live := words(w)
	must(0, recorder.Close())

	recorded, _, err := take.Open(path)
	w = must(sim.NewWorld(sim.DefaultSettings()))
	deck := take.NewDeck(w)
	deck.Load(w, must(recorded, err))
	deck.Play(w, 0)
	for i, replayed := range words(w) {
		if math.Abs(math.Remainder(float64(replayed.Word-live[i].Word), 65535)) > 1 {
			t.Fatalf("reading %d: %+v, and live %+v", i, replayed, live[i])
		}
	}
}
