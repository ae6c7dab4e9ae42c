package sim_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
)

func nearestPair(t *testing.T, s sim.Settings) float64 {
	t.Helper()
	w, err := sim.NewWorld(s)
	if err != nil {
		t.Fatal(err)
	}
	nearest := math.Inf(1)
	for i := range w.Count() {
		for j := range i {
			nearest = min(nearest, r3.Norm(r3.Sub(w.Drone(i).Motion().Position, w.Drone(j).Motion().Position)))
		}
	}
	return nearest
}

func TestACrowdedFleetIsToldAStageOnWhichItHasItsSpacing(t *testing.T) {
	for _, formation := range sim.Formations() {
		s := sim.DefaultSettings()
		s.Fleet.Formation = formation
		s.Fleet.Count = 10
		if _, crowded := s.StageToFit(); crowded {
			t.Errorf("%s: ten drones are crowded", formation)
		}
		s.Fleet.Count = 500
		s.Stage.Size = [3]float64{2, 3, 2}
		size, crowded := s.StageToFit()
		s.Stage.Size = size
		if apart := nearestPair(t, s); !crowded || apart < s.Fleet.Spacing-1e-6 {
			t.Errorf("%s: crowded %v, and %.2f m apart on %v", formation, crowded, apart, size)
		}
	}
}
