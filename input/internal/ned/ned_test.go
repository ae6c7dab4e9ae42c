package ned

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

func TestAttitudesAgreeWithVectorsAndWithKnownAngles(t *testing.T) {
	for ours, theirs := range map[geom.XYZ]geom.XYZ{
		{0, 0, math.Pi / 2}: {}, {0, 0, 0}: {0, 0, math.Pi / 2}, {0.3, 0.2, 1}: {0.3, -0.2, Yaw(1)}, {-2, -1, 3}: {-2, 1, Yaw(3)},
	} {
		r, v := geom.FromEuler(ours[0], ours[1], ours[2]), r3.Vec{X: 1, Y: 2, Z: 3}
		if Attitude(r).AngleTo(geom.FromEuler(theirs[0], theirs[1], theirs[2]))+Attitude(Attitude(r)).
			AngleTo(r)+geom.Length(r3.Sub(Attitude(r).Apply(Body(v)), World(r.Apply(v)))) > 1e-12 {
			t.Errorf("%v gives %v", ours, Attitude(r))
		}
	}
}
