package session

import (
	"math"
	"testing"
	"time"
)

func TestTheWorldCountsAsSlowOnlyWhileItKeepsFallingBehind(t *testing.T) {
	var p Pace
	for second, step := range []struct {
		lost float64 // in all
		slow bool
	}{{0, false}, {0, false}, {0.9, false}, {0.9, false}, {1.5, false}, {2.1, true}, {2.7, true}, {2.7, false}} {
		p.measure(time.Unix(int64(1+second), 0), step.lost, 1)
		if p.Slow != step.slow || p.Slow && math.Abs(p.Share-0.4) > 1e-9 {
			t.Errorf("at %d s: %+v", second, p)
		}
	}
}
