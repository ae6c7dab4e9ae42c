package sensor

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

func TestMagnetometerReadsTheFieldThatTheOriginIsGiven(t *testing.T) {
	m := now(world())
	m.Origin.Field = Field{Declination: 30, Inclination: 60, Strength: 0.4}
	want := r3.Vec{X: 0.1, Y: 0.17321, Z: -0.34641} // east, north and up
	if got := m.Magnetometer(&Spec{}); geom.Length(r3.Sub(got, want)) > 1e-5 {
		t.Errorf("the field is %v, not %v", got, want)
	}
}

func TestFieldNeedsAStrengthInGauss(t *testing.T) {
	for _, field := range []Field{{Declination: 3}, {Declination: 3, Inclination: 63, Strength: 48200}} {
		if err := (Geo{Field: field}).Validate(); err == nil || !strings.Contains(err.Error(), "field.strength") {
			t.Errorf("%v gives %v", field, err)
		}
	}
}
