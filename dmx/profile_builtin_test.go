package dmx

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
)

func TestBlenderDMXReadsItsProfileWithinOneStep(t *testing.T) {
	profile := must(LoadProfile("blenderdmx", ""))
	metres := func(level byte) float64 { return (128 - float64(level)) / 10 }
	degrees := func(level byte) float64 { return (float64(level)/127 - 1) * 180 }
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string, most float64) float64 { return rapid.Float64Range(-most, most).Draw(t, name) }
		at := r3.Vec{X: draw("x", 12), Y: draw("y", 12), Z: draw("z", 12)}
		angles := Angles{Pan: draw("pan", 180), Pitch: draw("pitch", 85), Roll: draw("roll", 180)}
		slots := profile.Encode(posed(at, angles, 90), r3.Box{})
		for i, want := range []float64{at.X, at.Y, at.Z} {
			if got := metres(slots[i]); math.Abs(got-want) > 0.1001 {
				t.Fatalf("slot %d is read as %v m, not %v", i+1, got, want)
			}
		}
		for i, want := range []float64{angles.Pan, angles.Pitch, -angles.Roll} {
			if got := degrees(slots[3+i]); math.Abs(math.Remainder(got-want, 360)) > 1.42 {
				t.Fatalf("slot %d is read as %v°, not %v", i+4, got, want)
			}
		}
	})
}

func TestXYZRGBCarriesPlaceAndThenColour(t *testing.T) {
	drone := posed(r3.Vec{X: -10, Y: 10, Z: 4}, Angles{}, 90)
	drone.Colour = sim.Colour{255, 136, 1}
	stage := r3.Box{Min: r3.Vec{X: -10, Y: -10}, Max: r3.Vec{X: 10, Y: 10, Z: 20}}
	got := must(LoadProfile("xyz-rgb", "")).Encode(drone, stage)
	if want := []byte{0, 0, 255, 255, 0x33, 0x33, 255, 136, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
