package e2e

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sweepSequence is the part of a show that has sweep as a sequence.
const sweepSequence = `
[[sequences]]
name = "sweep"
[[sequences.shots]]
keys = [{ time = 0, position = [-8, 0, 5], moving = true }, { time = 16, position = [8, 0, 5], moving = true }]
`

// eachSweep runs a test with the name of the take, and then with that of the sequence.
func eachSweep(t *testing.T, test func(t *testing.T, name string)) {
	t.Run("take", func(t *testing.T) { test(t, "sweep.csv") })
	t.Run("sequence", func(t *testing.T) { test(t, "sweep") })
}

func TestNoPacketFallsBetweenTwoShots(t *testing.T) {
	t.Parallel()
	const cuts = `version = 2
[[sequences]]
name = "cuts"
shots = [
  { keys = [{ time = 0, position = [-8, 0, 5], fov = 40 }, { time = 0.31, position = [-7, 0, 5], fov = 40 }] },
  { keys = [{ time = 0.31, position = [8, 0, 5], fov = 100 }] },
  { keys = [{ time = 0.62, position = [-8, 0, 5], fov = 40 }] },
  { keys = [{ time = 0.93, position = [7, 0, 5], fov = 100 }, { time = 1.2, position = [8, 0, 5], fov = 100 }] },
]`
	r := listen(t)
	p := headless(t, write(t, t.TempDir(), "show.toml", cuts), "--play", "cuts", "--dmx-to", r.address())
	checkEnded(p, r, 0)
	var sides []bool
	for _, packet := range r.levels(1) {
		pose := packet.pose()
		left := pose.x < -6.99 && math.Abs(pose.fov-40) < 0.01
		right := pose.x > 6.99 && math.Abs(pose.fov-100) < 0.01
		if !left && !right {
			t.Fatalf("a packet has %+v", pose)
		}
		sides = append(sides, left)
	}
	if shots := len(slices.Compact(sides)); shots != 4 {
		t.Errorf("%d shots were sent", shots)
	}
}

func TestTheExampleShowHasNoFlaw(t *testing.T) {
	t.Parallel()
	p := headless(t, must(filepath.Abs("../../../docs/examples/concert.toml")), "--play", "fly-through", "--no-dmx", "--duration", "2s")
	if code := p.exitCode(); code != 0 || strings.Count(p.printed(), "\n") != 1 {
		t.Errorf("exit code %d; it printed %q", code, p.printed())
	}
}
