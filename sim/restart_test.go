package sim_test

import (
	"testing"

	"drone-sim/sim"
)

func TestARestartPutsTheSceneBackToTimeZero(t *testing.T) {
	w, err := sim.NewWorld(sim.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	for range 100 {
		w.Step()
	}
	w.SetSceneTime(7, 0)
	w.Restart()
	if got := w.SceneTime(); got != 0 {
		t.Errorf("the scene is at %v s", got)
	}
}
