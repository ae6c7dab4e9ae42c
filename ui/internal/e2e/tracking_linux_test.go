package e2e

import (
	"strings"
	"testing"
)

// rising is a sequence of two seconds that starts at 01:00:00:00.
const rising = `
[[sequences]]
name = "rising"
timecode = 3600
[[sequences.shots]]
keys = [{ time = 0, position = [1, -2, 3], heading = 0 }, { time = 2, position = [1, -2, 4], heading = 0 }]
`

func TestTheMonitorFollowsASequenceOnEveryTrackingOutputToItsEnd(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn)
	monitor := launch(t, binary(t, ""), t.TempDir(), nil, "monitor")
	surface := launch(t, binary(t, ""), t.TempDir(), nil, "monitor", "--listen", "127.0.0.1:9000")
	monitor.awaitText("Listening")
	surface.awaitText("Listening")
	show := showWith(t, "[output.opentrackio]\nsource = 7\n[playback]\nframe_rate = 25\ntimecode_offset = 10"+rising)
	headless(t, show, "--play", "rising", "--no-dmx", "--dmx-interface", "lights",
		"--opentrackio", "--freed-to", "127.0.0.1", "--osc-to", "127.0.0.1:9000", "--timecode")
	for _, text := range []string{
		"OpenTrackIO source 7", "4.000 m  pan -90.00°", "timecode 01:00:12:00",
		"FreeD camera 1", "4.000 m  pan 90.00°", "01:00:12:00 at 25 frames a second",
	} {
		monitor.awaitText(text)
	}
	surface.awaitText(`"/drone-sim/name" "rising"`)
	surface.awaitText(`"/drone-sim/playhead" 2.000`)
	if !strings.Contains(surface.printed(), `"/drone-sim/state" "paused"`) {
		t.Errorf("the surface got:\n%s", surface.printed())
	}
}
