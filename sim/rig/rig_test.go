package rig

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
)

var hung = Head{Position: geom.XYZ{0, 0, 10}, Pan: [2]float64{-270, 270}, Tilt: [2]float64{-135, 135}}

func TestAnglesFollowGDTF(t *testing.T) {
	for aim, want := range map[Aim]r3.Vec{{0, 0}: {Z: -1}, {0, 90}: {Y: 1}, {90, 90}: {X: -1}} {
		if got := hung.Direction(aim); geom.Length(r3.Sub(got, want)) > 1e-9 {
			t.Errorf("%v points along %v, want %v", aim, got, want)
		}
	}
}

func TestAHeadNeverWhipsRoundAsTheTargetPassesBeneath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const interval, speed = 1.0 / 44, 2.0
		aside := rapid.Float64Range(-0.1, 0.1).Draw(t, "aside")
		aim := hung.Follow(hung.Middle(), r3.Vec{X: -5, Y: aside}, r3.Vec{}, math.Inf(1))
		for x := -5.0; x < 5; x += speed * interval {
			target := r3.Vec{X: x, Y: aside}
			next := hung.Follow(aim, target, r3.Vec{X: speed}, interval)
			off := geom.Degrees(math.Acos(min(1, r3.Cos(hung.Direction(next), r3.Sub(target, hung.Position.Vec())))))
			if turned := math.Abs(next.Pan - aim.Pan); turned > polePanSpeed*interval+1 || off > poleCone {
				t.Fatalf("at x = %.2f pan turns %.0f° in one packet, and the beam is %.1f° off", x, turned, off)
			}
			aim = next
		}
	})
}

func TestTheSolutionThatMovesLeastIsChosen(t *testing.T) {
	target := r3.Vec{Y: 10}
	for from, want := range map[Aim]Aim{{10, 40}: {0, 45}, {170, -40}: {180, -45}, {-200, -10}: {-180, -45}} {
		if got := hung.Follow(from, target, r3.Vec{}, 1); math.Abs(got.Pan-want.Pan)+math.Abs(got.Tilt-want.Tilt) > 1e-9 {
			t.Errorf("from %v it goes to %v, want %v", from, got, want)
		}
	}
}

func sight(h Head, points ...r3.Vec) (sightings []Sighting) {
	for _, p := range points {
		sightings = append(sightings, Sighting{p, h.Follow(h.Middle(), p, r3.Vec{}, math.Inf(1))})
	}
	return sightings
}

var floorMarks = []r3.Vec{{X: -6, Y: -5}, {X: 7, Y: -4}, {X: 5, Y: 6}, {X: -4, Y: 7}}

func TestFourFloorMarksGiveTheTruePoseOfAHungHead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "value") }
		actual := hung
		actual.Position = geom.XYZ{draw(-10, 10), draw(-10, 10), draw(5, 15)}
		actual.Mounting = geom.XYZ{draw(-30, 30), draw(-30, 30), draw(-180, 180)}
		sightings, reversed := sight(actual, floorMarks...), rapid.Bool().Draw(t, "reversed")
		for i := 0; reversed && i < len(sightings); i++ {
			sightings[i].Aim.Pan *= -1
		}
		got, residual, err := Calibrate(hung, sightings)
		if err != nil || residual > 1e-4 || geom.Length(r3.Sub(got.Position.Vec(), actual.Position.Vec())) > 1e-3 ||
			got.base().AngleTo(actual.base()) > 1e-4 || (got.Pan[0] > 0) != reversed {
			t.Fatalf("got %+v with residual %g and error %v, want %+v", got, residual, err, actual)
		}
	})
}

func TestAWrongSightingShowsInTheResidual(t *testing.T) {
	sightings := sight(hung, append(floorMarks, r3.Vec{X: 1, Y: 2, Z: 1})...)
	sightings[0].Aim.Pan += 10
	if _, residual, err := Calibrate(hung, sightings); err != nil || residual < 0.1 {
		t.Errorf("residual %g, error %v", residual, err)
	}
}

func TestTooFewPointsOrPointsInALineAreRefused(t *testing.T) {
	for name, points := range map[string][]r3.Vec{
		"three": floorMarks[:3],
		"line":  {{X: -6, Y: 3}, {X: -2, Y: 3}, {X: 2, Y: 3}, {X: 6, Y: 3}},
		"same":  {{X: 1}, {X: 1}, {X: 1}, {X: 1}},
	} {
		if got, _, err := Calibrate(hung, sight(hung, points...)); err == nil || got != hung {
			t.Errorf("%s: got %+v, error %v", name, got, err)
		}
	}
}
