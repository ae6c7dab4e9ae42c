package scene

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

func TestWalkersAreNeverSeenInsideEachOtherNorJumpAside(t *testing.T) {
	const dt = 0.05
	for _, name := range []string{"concert", "warehouse"} {
		set, err := LoadSet(name)
		if err != nil {
			t.Fatal(err)
		}
		s, err := set.Build(1)
		if err != nil {
			t.Fatal(err)
		}
		for i := 1; i < len(s.Bodies); i++ {
			a, b := &s.Bodies[i-1], &s.Bodies[i]
			if a.Pose == nil || b.Pose == nil || a.Colour != b.Colour {
				continue
			}
			for seconds := 0.0; seconds < 120; seconds += dt {
				at := b.Shown(seconds).Origin
				apart := geom.Length(r3.Sub(at, a.Shown(seconds).Origin))
				speed := geom.Length(r3.Sub(at, b.Shown(seconds+dt).Origin)) / dt
				if apart < 0.3 || speed > 3.5 {
					t.Fatalf("at %.2f s %s is %.2f m from %s, and moves at %.1f m/s",
						seconds, b.Name, apart, a.Name, speed)
				}
			}
		}
	}
}
