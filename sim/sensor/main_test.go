package sensor

import (
	"flag"
	"testing"
)

// TestMain fixes the seed of the property tests. -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
