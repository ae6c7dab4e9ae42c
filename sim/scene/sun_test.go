package scene

import (
	"math"
	"testing"
	"time"

	"drone-sim/sim/geom"
)

// The figures are the worked example of NREL's Solar Position Algorithm, with its refraction taken out.
func TestTheSunStandsWhereItDidOverGoldenInColorado(t *testing.T) {
	date := time.Date(2003, 10, 17, 19, 30, 30, 0, time.UTC)
	around := Surroundings{Almanac: &Almanac{Latitude: 39.742476, Longitude: -105.1786, Date: float64(date.Unix())}}
	sun := around.ToSun(0)
	elevation, azimuth := geom.Degrees(math.Asin(sun.Z)), 360+geom.Degrees(math.Atan2(sun.X, sun.Y))
	if math.Abs(elevation-39.872) > 0.02 || math.Abs(azimuth-194.340) > 0.02 {
		t.Errorf("it is %.3f° up, at %.3f° from north", elevation, azimuth)
	}
}

func TestAnAlmanacsDateMovesAtItsSpeedOnceInEachInterval(t *testing.T) {
	a := Almanac{Date: 1000, Since: 5, Speed: 10, Interval: 2}
	for seconds, want := range map[float64]float64{5: 1000, 6.9: 1000, 7: 1020, 10: 1040} {
		if got := a.DateAt(seconds); got != want {
			t.Errorf("at %v s it is %v, not %v", seconds, got, want)
		}
	}
}
