package cli

import (
	"io"
	"testing"
)

// BenchmarkRunOf1000 gives figures of docs/performance.md.
func BenchmarkRunOf1000(b *testing.B) {
	for _, rate := range []string{"1", "60"} {
		b.Run(rate+"-rows-a-second", func(b *testing.B) {
			for b.Loop() {
				Run(b.Context(), []string{"run", "--drones", "1000", "--sample-rate", rate}, io.Discard, io.Discard, nil)
			}
			b.ReportMetric(float64(b.N)*2.4/b.Elapsed().Seconds(), "M-drone-steps/s")
		})
	}
}
