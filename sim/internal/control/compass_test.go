package control

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
)

func TestACompassAgreesWithTheExactFunctionsWhateverItWasAskedBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var turning, reading Compass
		angle := 0.0
		for _, step := range rapid.SliceOf(rapid.Float64Range(-4, 4)).Draw(t, "steps") {
			angle += step
			r := geom.FromEuler(0.3, -0.5, angle)
			if got := turning.Turn(r3.Vec{X: 1}, angle); math.Hypot(got.X-math.Cos(angle),
				got.Y-math.Sin(angle)) > 1e-10 || math.Abs(geom.WrapAngle(reading.heading(r)-r.Heading())) > 1e-10 {
				t.Fatalf("at %v: %v and %v", angle, got, reading.heading(r))
			}
		}
	})
}
