package timecode_test

import (
	"testing"

	"drone-sim/sim/timecode"
)

func TestATimeHasTheLabelOfTheFrameThatRunsThen(t *testing.T) {
	for _, c := range []struct {
		rate    timecode.Rate
		seconds float64
		want    string
	}{
		{24, 3723.5, "01:02:03:12"},
		{25, 0.039, "00:00:00:00"},
		{25, 3600 + 1.16, "01:00:01:04"}, // which division puts a hair before its frame
		{30, -2, "00:00:00:00"},
		{30, 86400.5, "00:00:00:15"},
		{29.97, 60.03, "00:00:59;29"},
		{29.97, 60.06, "00:01:00;02"},
		{29.97, 599.9994, "00:10:00;00"},
		{29.97, 3599.9964, "01:00:00;00"},
		{59.94, 60.06, "00:01:00;04"},
	} {
		if got, _ := c.rate.At(c.seconds); got.String() != c.want {
			t.Errorf("%v s at %v: got %s, want %s", c.seconds, c.rate, got, c.want)
		}
	}
}
