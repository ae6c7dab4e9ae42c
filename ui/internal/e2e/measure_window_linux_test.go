package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"drone-sim/ui/internal/gui/widget"
)

func BenchmarkFrame(b *testing.B) {
	b.Run("empty-window", measureEmptyWindow)
	b.Run("1", func(b *testing.B) { measureFrame(b) })
	b.Run("500", func(b *testing.B) { measureFrame(b, fleet...) })
	b.Run("2000-objects", func(b *testing.B) {
		rig, path := "version = 1\nstage = [60, 60, 20]\n", filepath.Join(b.TempDir(), "rig.toml")
		for i := range 2000 {
			shape := []string{"truss", "box", "cylinder", "box"}[i%4]
			rig += fmt.Sprintf("[[objects]]\nname = 'o%d'\nshape = %q\nposition = [%d, %d, %d]\nsize = [2, 0.4, 0.4]\n",
				i, shape, i%25*2-24, i/25%20*2-19, 8+i/500*3)
		}
		if err := os.WriteFile(path, []byte(rig), 0o600); err != nil {
			b.Fatal(err)
		}
		measureFrame(b, "--scene", path)
	})
}

func measureEmptyWindow(b *testing.B) {
	display, server, err := startDisplay()
	need(b, "Xvfb", err)
	defer func() { _ = server.Signal(syscall.SIGTERM) }()
	empty := exec.Command("go", "run", "./testdata/empty")
	empty.Env = append(os.Environ(), "CGO_ENABLED=0", "DISPLAY="+display)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(must(strconv.ParseFloat(strings.TrimSpace(string(must(empty.Output()))), 64)), "frames/s")
}

func measureFrame(b *testing.B, args ...string) {
	dir := b.TempDir()
	onDisplay(b, "probe", dir, append(append(turning(b, 1), args...), "--no-dmx")...)
	from := readReport(dir)
	time.Sleep(10 * time.Second)
	to := readReport(dir)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((to.Updates-from.Updates).Seconds()*1000/float64(to.Ticks-from.Ticks), "ms/update")
	b.ReportMetric((to.Draws-from.Draws).Seconds()*1000/float64(to.Frames-from.Frames), "ms/draw")
	b.ReportMetric(float64(to.Frames-from.Frames)/10, "frames/s")
}

// BenchmarkStickToPacket presses the mouse on a stick through the X server, and waits for a packet that has changed.
func BenchmarkStickToPacket(b *testing.B) {
	_, err := exec.LookPath("xdotool")
	need(b, "xdotool", err)
	r, dir := listen(b), b.TempDir()
	p, _ := onDisplay(b, "probe", dir, "--dmx-to", r.address())
	mouse := exec.CommandContext(b.Context(), "xdotool", "-")
	mouse.Env = p.cmd.Env
	orders := must(mouse.StdinPipe())
	if err := mouse.Start(); err != nil {
		b.Fatal(err)
	}
	from, start := readReport(dir), time.Now()
	stick := from.Spots[slices.IndexFunc(from.Spots, func(s widget.Spot) bool { return s.Name == "Left stick" })].Area
	fmt.Fprintf(orders, "mousemove %.0f %.0f\n", stick.X+0.9*stick.W, stick.Y+0.5*stick.H)
	var delays []float64
	for i := range 41 {
		time.Sleep(300 * time.Millisecond)
		p.await("a standstill", r.still)                     // which comes with a packet
		time.Sleep(time.Duration(i) * time.Second / 44 / 41) // so press at every phase of the interval
		before, sent, pressed := r.pose(), len(r.levels(1)), time.Now()
		fmt.Fprintln(orders, "mousedown 1")
		time.Sleep(150 * time.Millisecond)
		p.await("a turn", func() bool { return r.pose() != before })
		fmt.Fprintln(orders, "mouseup 1")
		since := r.levels(1)[sent:]
		delays = append(delays, since[slices.IndexFunc(since,
			func(p packet) bool { return p.pose() != before })].at.Sub(pressed).Seconds()*1000)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(delays, 0.5), "median-ms")
	b.ReportMetric(percentile(delays, 0.9), "p90-ms")
	b.ReportMetric(slices.Max(delays), "worst-ms")
	b.ReportMetric(time.Since(start).Seconds()*1000/float64(readReport(dir).Frames-from.Frames), "ms/frame")
}
