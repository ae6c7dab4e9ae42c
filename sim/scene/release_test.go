package scene

import (
	"fmt"
	"hash/crc32"
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// fingerprint sums up the solid bodies of a scene.
type fingerprint struct {
	bodies int
	names  uint32  // a checksum of the names, IDs and numbers of triangles
	places float64 // a weighted sum of where a corner of each is, at many times
}

func fingerprintOf(s *Scene) fingerprint {
	names := crc32.NewIEEE()
	places := 0.0
	for i, b := range s.Bodies {
		fmt.Fprintln(names, b.Name, b.ID, len(b.Mesh.triangles))
		for seconds := 0.0; seconds < 60; seconds += 0.25 {
			place := b.At(seconds)
			corner := place.Point(r3.Vec{X: 1, Y: 2, Z: 3})
			places += r3.Dot(corner, r3.Vec{X: 1, Y: 0.7, Z: 0.3}) * (2 + math.Sin(float64(i)+seconds))
		}
	}
	return fingerprint{len(s.Bodies), names.Sum32(), places}
}

// The figures were taken from the last release, whose scenes had no scenery.
func TestWhatIsSolidIsAsTheReleaseHadIt(t *testing.T) {
	own := []Object{ // as a show adds them: with no names, and with random numbers
		{Shape: "stack", Count: []int{3, 3, 3}, Chance: 0.6},
		{Shape: "people", Count: []int{2}, Chance: 1, Waypoints: []geom.XYZ{{0, 0, 0}, {3, 0, 0}, {3, 4, 1}}},
	}
	for name, want := range map[string]fingerprint{
		"concert":   {39, 3913341171, 113944.1687},
		"empty":     {9, 855907455, 11537.6602},
		"race":      {23, 3483632594, 45010.6476},
		"warehouse": {281, 207415450, 1181453.0449},
	} {
		got := fingerprintOf(New(must(Build(append(must(LoadSet(name)).Objects, own...), 7))))
		if got.bodies != want.bodies || got.names != want.names || math.Abs(got.places-want.places) > 1e-3 {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
