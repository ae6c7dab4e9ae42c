package geom_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
)

func TestPositiveAnglesAreRightDownNoseDownAndLeft(t *testing.T) {
	if right := geom.FromEuler(0.1, 0, 0).Apply(r3.Vec{Y: -1}); right.Z >= 0 {
		t.Error("positive roll must lower the right side")
	}
	if nose := geom.FromEuler(0, 0.1, 0.1).Apply(r3.Vec{X: 1}); nose.Z >= 0 || nose.Y <= 0 {
		t.Error("positive pitch and yaw must point the nose down and left")
	}
}

func TestEulerAnglesAndVectorsGiveTheRotationBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.OneOf(rapid.Float64Range(-7, 7), rapid.SampledFrom([]float64{math.Pi / 2, -math.Pi / 2, math.Pi}))
		r := geom.FromEuler(angle.Draw(t, "roll"), angle.Draw(t, "pitch"), angle.Draw(t, "yaw"))
		if off := r.AngleTo(geom.FromEuler(r.Euler())); !(off < 1e-6) {
			t.Fatalf("Euler is off by %v", off)
		}
		if off := r.AngleTo(geom.FromVector(r.Vector())); !(off < 1e-9) {
			t.Fatalf("Vector is off by %v", off)
		}
	})
}

func TestTowardTakesTheShortWay(t *testing.T) {
	_, _, yaw := geom.FromEuler(0, 0, 3).Toward(geom.FromEuler(0, 0, -3), 0.25).Euler()
	if want := 3 + (2*math.Pi-6)/4; math.Abs(yaw-want) > 1e-9 {
		t.Errorf("yaw is %v, want %v", yaw, want)
	}
}
