package e2e

import (
	"bytes"
	"flag"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var windowsBuild = flag.String("wine", "", "the path of the Windows build that .ci/windows has made")

// underWine starts the Windows build in a folder. Wine turns SIGINT into Ctrl+C.
func underWine(t *testing.T, dir string, args ...string) *program {
	t.Helper()
	if *windowsBuild == "" {
		t.Skip(".ci/windows runs it")
	}
	return launch(t, "wine", dir, os.Environ(), append([]string{*windowsBuild}, args...)...)
}

func TestUnderWineTheStreamCarriesThePoseAndCtrlCTerminatesIt(t *testing.T) {
	r := listen(t)
	p := underWine(t, t.TempDir(), "--headless", "--dmx-to", r.address())
	p.await("a second of packets", r.more(44))
	if last := r.last(1); !last.atHome() {
		t.Errorf("the drone is not at home: %+v", last.pose())
	}
	_ = p.cmd.Process.Signal(os.Interrupt)
	checkEnded(p, r, 0)
}

func TestUnderWineARecordingEndedByCtrlCPlaysBack(t *testing.T) {
	const name = "Bühne 1.take"
	dir := t.TempDir()
	write(t, dir, "right.csv", "t,yaw,throttle,roll,pitch\n0,0,0,0,0\n1,0,0,0.5,0\n3,0,0,0,0\n")
	live := listen(t)
	p := underWine(t, dir, "--headless", "--dmx-to", live.address(), "--sticks", "right.csv", "--record", name)
	p.await("a move, and then rest", func() bool { return live.pose().x > 1 && live.still() })
	_ = p.cmd.Process.Signal(os.Interrupt)
	checkEnded(p, live, 0)
	p.awaitText("Recorded")

	replay := listen(t)
	p = underWine(t, dir, "--headless", "--dmx-to", replay.address(), "--play", name)
	checkEnded(p, replay, 0)
	end := live.pose().x
	if got := replay.pose().x; math.Abs(got-end) > 0.01 {
		t.Errorf("the replay ends at x = %g m, and the flight at %g m", got, end)
	}
	onTheWay := func(p packet) bool { return p.pose().x > 0.1 && p.pose().x < end-0.1 }
	if !slices.ContainsFunc(replay.levels(1), onTheWay) {
		t.Error("the replay has no pose between home and the end")
	}
}

func TestUnderWineTheMonitorDecodesTheStreamAndLogsNoANSICodes(t *testing.T) {
	const address = "127.0.0.1:5570" // free, since the network namespace is the script's own
	monitor := underWine(t, t.TempDir(), "monitor", "--listen", address)
	monitor.awaitText("Listening")
	underWine(t, t.TempDir(), "--headless", "--dmx-to", address, "--start", "1,2,3")
	monitor.awaitText("x 1.00m  z 3.00m  y 2.00m")
	_ = monitor.cmd.Process.Signal(os.Interrupt)
	if code := monitor.exitCode(); code != 0 || strings.Contains(monitor.printed(), "\x1b") {
		t.Errorf("exit code %d; the monitor printed %q", code, monitor.printed())
	}
}

func TestUnderWineTheWindowDrawsWhileItStreams(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "sweep.csv", sweep)
	r := listen(t)
	p := underWine(t, dir, "--dmx-to", r.address(), "--play", "sweep.csv", "--loop")
	var first []byte
	p.await("the cockpit", func() bool {
		first = photograph()
		return showsTheCockpit(first)
	})
	p.await("another picture", func() bool {
		next := photograph()
		return showsTheCockpit(next) && !bytes.Equal(next, first)
	})
	if *screenshots != "" {
		write(t, *screenshots, "wine.png", string(first))
	}
	p.await("packets", r.more(5))
	_ = p.cmd.Process.Signal(os.Interrupt)
	checkEnded(p, r, 0)
}

// photograph returns the display as a PNG file with no date in it, so that equal pictures are equal bytes.
func photograph() []byte {
	return must(exec.Command("import", "-silent", "-window", "root", "-strip", "png24:-").Output())
}

// showsTheCockpit looks for the panels, and for the many shades that text and smooth lines have.
func showsTheCockpit(file []byte) bool {
	picture := must(png.Decode(bytes.NewReader(file)))
	pixels := map[color.Color]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixels[color.RGBAModel.Convert(picture.At(x, y))]++
		}
	}
	panel := color.RGBA{R: 0x14, G: 0x1a, B: 0x23, A: 0xff} // widget.Panel
	return pixels[panel] > 10_000 && len(pixels) > 200
}
