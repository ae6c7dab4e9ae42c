package sensor

import (
	"bytes"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
)

func noonIn(w scene.Weather) scene.Surroundings {
	around := noon
	around.Weather = w
	return around
}

// stirs reports whether the picture of some bodies in the rain changes in a second.
func stirs(lens scene.Lens, bodies ...scene.Body) bool {
	at := func(seconds float64) []byte {
		w := world()
		w.SetScene(scene.New(bodies).In(noonIn(scene.Weather{Rain: 1})))
		w.SetSceneTime(seconds, 1)
		return film(now(w), lens).Colour.Pix
	}
	return !bytes.Equal(at(0), at(1))
}

func TestRainShowsNeitherUnderARoofNorThroughAWall(t *testing.T) {
	lens := looking(r3.Vec{Z: 2}, r3.Vec{Y: 5, Z: 2})
	roof := box(r3.Vec{Z: 5}, r3.Vec{X: 80, Y: 80, Z: 0.2})
	under := looking(r3.Vec{Z: 2}, r3.Vec{Y: 1})
	wall := box(r3.Vec{Y: 0.3, Z: 2}, r3.Vec{X: 1, Y: 0.01, Z: 1})
	if open, roofed, walled := stirs(lens), stirs(under, roof), stirs(lens, wall); !open || roofed || walled {
		t.Errorf("in the open %v, under a roof %v, through a wall %v", open, roofed, walled)
	}
}

func TestSnowLiesOnlyUnderTheOpenSky(t *testing.T) {
	table := box(r3.Vec{Z: 1}, r3.Vec{X: 3, Y: 3, Z: 0.1})
	lens := looking(r3.Vec{Y: -7, Z: 0.8}, r3.Vec{})
	bare, snowy := film(staged(noon, table), lens), film(staged(noonIn(scene.Weather{FallenSnow: 1}), table), lens)
	gain := func(at r3.Vec) int { return level(snowy, at) - level(bare, at) }
	if open, sheltered := gain(r3.Vec{X: 3}), gain(r3.Vec{}); open < 40 || sheltered > 8 {
		t.Errorf("the open floor gained %d levels, and that under the table %d", open, sheltered)
	}
}
