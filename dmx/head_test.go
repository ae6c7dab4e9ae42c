package dmx

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/rig"
)

func TestATravelOnPartOfAChannelStaysWithinItsValues(t *testing.T) {
	h := head(2, 1)
	h.PanValues = [2]int{1000, 33000}
	for pan, want := range map[float64]int{-270: 1000, 0: 17000, 270: 33000} {
		h.Hold = &rig.Aim{Pan: pan}
		slots := make([]byte, universeSize)
		f := follower{head: &h}
		f.aimAt(h.Position.Vec(), r3.Vec{}, 1, slots)
		if got := int(slots[0])<<8 | int(slots[1]); got != want {
			t.Errorf("pan %g° is %d, want %d", pan, got, want)
		}
	}
	if h.PanValues = [2]int{5, 5}; h.validate() == nil {
		t.Error("values that leave no travel are accepted")
	}
}
