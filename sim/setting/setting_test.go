package setting_test

import (
	"math"
	"testing"

	"drone-sim/sim/setting"
)

func TestNumbersTakeAPointOrACommaAndNothingElse(t *testing.T) {
	for text, want := range map[string]float64{"1.5": 1.5, " 1,5 ": 1.5, "-,25": -0.25, "\u22122": -2, "2,98e-6": 2.98e-6, "+3": 3} {
		if got, err := setting.ParseNumber(text); err != nil || got != want {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "abc", "1,2,3", "1,234.5", "NaN", "inf", "1e999", "0x10", "1_0"} {
		if got, err := setting.ParseNumber(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestAnErrorNamesTheWholeKeyAndWhatIsAccepted(t *testing.T) {
	fov := setting.Range{Min: 30, Max: 120, Unit: "°"}
	err := setting.In("show", nil,
		setting.Each("shots", []float64{90, math.NaN()}, 5, func(v float64) error { return fov.Check("fov", v) }))
	if want := "show.shots.2.fov: NaN is out of range; use 30 to 120°"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func FuzzParseNumber(f *testing.F) {
	f.Add("-1,5e3")
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := setting.ParseNumber(text); err == nil && (math.IsNaN(v) || math.IsInf(v, 0)) {
			t.Errorf("%q gives %v", text, v)
		}
	})
}
