package cli

import (
	"io"
	"testing"
)

// BenchmarkRunOf10000 gives figures of docs/performance.md.
func BenchmarkRunOf10000(b *testing.B) {
	for b.Loop() {
		Run(b.Context(), []string{"run", "--drones", "10000", "--duration", "2"}, io.Discard, io.Discard, nil)
	}
	b.ReportMetric(float64(b.N)*4.8/b.Elapsed().Seconds(), "M-drone-steps/s")
}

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
