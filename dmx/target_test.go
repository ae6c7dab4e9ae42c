package dmx

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func TestAHeadPointsAtItsTargetInTheSameWayAfterEverySeek(t *testing.T) {
	circle := func(seconds float64) r3.Vec { return r3.Vec{X: 4 * math.Cos(seconds), Y: 4 * math.Sin(seconds), Z: 1} }
	w, err := sim.NewWorld(sim.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	w.SetTargets(map[string]sim.Track{"runner": circle})
	settings := DefaultSettings()
	settings.Heads = []Head{head(2, 1)}
	settings.Heads[0].Position = geom.XYZ{0, 0, 8}
	settings.Heads[0].Target = "runner"
	settings.Heads[0].Lead = 0.5 // which counts for nothing while the clock stands
	p := newPatch(&settings, nil)
	var now sim.Snapshot
	seek := func(seconds float64) [universeSize]byte {
		w.SetSceneTime(seconds, 0)
		w.Snapshot(&now)
		p.encode(&now)
		return p.universe(2).levels
	}
	want := seek(1)
	if miss := geom.Length(r3.Sub(p.heads[0].beam.To, circle(1))); miss > 1e-6 {
		t.Errorf("the beam misses by %g m", miss)
	}
	for seconds := 1; seconds < 10; seconds++ {
		seek(1)
		for range seconds * 240 { // which winds pan up
			w.Step()
			w.Snapshot(&now)
			p.encode(&now)
		}
		if got := seek(1); got != want {
			t.Errorf("after %d s of following, the levels are %v, want %v", seconds, got[:4], want[:4])
		}
	}
}

func TestTheNarrowestLensIsWhereTheFirstChannelEnds(t *testing.T) {
	for name, want := range map[string]float64{"depence": 30, "capture": 8.877, "xyz": 5} {
		p, _ := LoadProfile(name, "")
		if got, channel := p.NarrowestLens(); math.Abs(got-want) > 0.001 || (channel == "") != (want == 5) {
			t.Errorf("%s stops at %g° in the channel %q, want %g°", name, got, channel, want)
		}
	}
}
