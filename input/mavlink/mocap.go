package mavlink

import (
	"context"
	"io"
	"time"

	"drone-sim/input/internal/ned"
	"drone-sim/sim"
)

// FeedMocap sends the first drone's true pose 50 times a second, as ATT_POS_MOCAP in north-east-down from the
// world's origin, until the context ends.
func FeedMocap(ctx context.Context, runner *sim.Runner, to io.Writer) {
	ticker, from := time.NewTicker(time.Second/50), sender{system: 166, component: 1}
	defer ticker.Stop()
	for {
		var now sim.Situation
		runner.Now(time.Now(), func(w *sim.World) { now = w.Drone(0).Situation() })
		q := ned.Attitude(now.Attitude)
		m := mocap{
			Time: microseconds(now.Time), Position: floats(ned.World(now.Position)),
			Attitude: [4]float32{float32(q.Real), float32(q.Imag), float32(q.Jmag), float32(q.Kmag)},
		}
		_, _ = to.Write(frame(nil, &from, mocapKind, m)) // nobody may be listening yet
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
