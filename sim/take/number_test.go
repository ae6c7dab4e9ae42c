package take

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestANumberIsWrittenAsTheLibraryWouldWithoutTrailingZeros(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		decimals := rapid.SampledFrom([]int{0, 4, 9}).Draw(t, "decimals")
		steps := math.Pow10(decimals)
		value := float64(rapid.Int64Range(-1e14, 1e14).Draw(t, "steps")%int64(billion*steps)) / steps
		want := strconv.FormatFloat(value, 'f', decimals, 64)
		if decimals > 0 {
			want = strings.TrimSuffix(strings.TrimRight(want, "0"), ".")
		}
		if got := string(appendNumber([]byte("10,"), value, uint64(steps))); got != "10,"+want {
			t.Fatalf("%s is written as %s", want, got)
		}
	})
}
