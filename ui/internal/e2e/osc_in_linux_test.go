package e2e

import (
	"math"
	"os/exec"
	"strings"
	"testing"
)

// It has a network of its own, since it listens on every address.
func TestOscsendRunsAShowThatWarnsOfItsOpenPort(t *testing.T) {
	t.Parallel()
	_, lack := exec.LookPath("oscsend")
	need(t, "oscsend", lack)
	if !inNamespace(t) {
		return
	}
	const settings = `version = 2
remote = { osc = true, listen = "0.0.0.0:8000" }
playback.takes = ["sweep"]
positions = [{ name = "Close", position = [2, 0, 2], fov = 40 }]
glide = 0.5
`
	r := listen(t)
	p := headless(t, write(t, t.TempDir(), "show.toml", settings+sweepSequence), "--dmx-to", r.address())
	p.awaitText("Any machine that can reach 0.0.0.0:8000")
	send := func(message string) { shell(t, "oscsend 127.0.0.1 8000 /drone-sim/"+message) }
	near := func(value, want float64) bool { return math.Abs(value-want) < 0.05 }

	send("play s sweep")
	p.await("the sequence", func() bool { return near(r.pose().z, 5) })
	send("pause T")
	send("seek d 12")
	p.await("the seek", func() bool { return near(r.pose().x, 4) && r.still() })
	send("play h 1")
	send("seek i 16")
	p.await("the end, which must not end the program", func() bool { return near(r.pose().x, 8) && r.still() })
	send("position/Close f 1")
	p.await("the position", func() bool { return near(r.pose().x, 2) && near(r.pose().fov, 40) })
	send("zoom f 90")
	p.await("the zoom", func() bool { return near(r.pose().fov, 90) })
	send("sticks ffff 0 1 0 0")
	p.await("a climb that ends", func() bool { return r.pose().z > 2.2 && r.still() })
	send("home")
	p.await("home", func() bool { return near(r.pose().x, 0) && near(r.pose().z, 4) })
	send("escape")
	p.awaitText("that action cannot come from outside")
	if !p.running() || strings.Count(p.printed(), "refused") != 1 {
		t.Errorf("it printed %s", p.printed())
	}
}
