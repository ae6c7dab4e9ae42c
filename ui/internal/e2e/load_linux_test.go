package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
)

// overload is a fleet that does not fit on its stage, and that no two cores can fly in real time there.
var overload = []string{"--drones", "1000", "--stage", "4x4x4", "--physics-rate", "24000"}

// firstUniverse receives only universe 1 of a fleet's hundreds.
func firstUniverse(t testing.TB) *receiver {
	r := listen(t)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wanted = func(p packet) bool { return p.isData() && p.universe() == 1 }
	return r
}

func TestAWorldThatCannotKeepUpSaysSoAndStillStreamsAndEnds(t *testing.T) {
	t.Parallel()
	r := firstUniverse(t)
	p := headless(t, append(overload, "--dmx-to", r.address())...)
	p.awaitText("--stage 97x97x4 would hold them")
	p.awaitText("runs slow")
	p.await("more packets", r.more(100))
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	p.await("the stream's end", func() bool { return len(r.all(packet.terminated)) > 0 })
	p.exitCode()
}

func TestASignalEndsAReadThatNeverWould(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "show.toml")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	p := headless(t, pipe, "--no-dmx")
	defer must(os.OpenFile(pipe, os.O_WRONLY, 0)).Close() // which returns once the program reads
	_ = p.cmd.Process.Signal(syscall.SIGINT)
	if code := p.exitCode(); code != 1 {
		t.Errorf("exit %d after %s", code, p.printed())
	}
}

func TestALockedShowPlaysOnWhenItsDisplayIsLost(t *testing.T) {
	t.Parallel()
	r, dir := listen(t), t.TempDir()
	p, server := onDisplay(t, "probe", dir, write(t, dir, "show.toml", "lock = true"),
		"--play", write(t, dir, "sweep.csv", sweep), "--loop", "--dmx-to", r.address())
	_ = server.Signal(syscall.SIGTERM)
	p.awaitText("goes on streaming and playing")
	p.await("more packets", r.more(22))
	from := r.pose().x
	p.await("the take to move on", func() bool { return math.Abs(r.pose().x-from) > 0.5 })
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	checkEnded(p, r, 0)
}

// widestGap returns that between the packets of universe 1 since a time, in ms.
func widestGap(r *receiver, since time.Time) (gap float64) {
	packets := slices.DeleteFunc(r.levels(1), func(p packet) bool { return p.at.Before(since) })
	for i := 1; i < len(packets); i++ {
		gap = max(gap, packets[i].at.Sub(packets[i-1].at).Seconds()*1000)
	}
	return gap
}

// beside puts a load on one instance, and compares its stream with that of an idle one.
func beside(b *testing.B, args []string, load func(p *program, until time.Time)) {
	const length = 15 * time.Second
	idle, busy := listen(b), firstUniverse(b)
	headless(b, "--dmx-to", idle.address())
	p := headless(b, append(args, "--dmx-to", busy.address())...)
	p.await("the stream", busy.more(44))
	began, before := time.Now(), len(busy.levels(1))
	load(p, began.Add(length))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(busy.levels(1))-before)/time.Since(began).Seconds(), "packets/s")
	b.ReportMetric(widestGap(busy, began), "longest-gap-ms")
	b.ReportMetric(widestGap(idle, began), "idle-longest-gap-ms")
	signalled := time.Now()
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	p.exitCode()
	b.ReportMetric(time.Since(signalled).Seconds()*1000, "exit-ms")
}

func BenchmarkOverloadedWorld(b *testing.B) {
	beside(b, []string{"--drones", "10000"}, func(_ *program, until time.Time) { time.Sleep(time.Until(until)) })
}

func BenchmarkManyClients(b *testing.B) {
	images := []any{[]map[string]any{{"camera_name": "0", "image_type": 0, "compress": true}, {"camera_name": "0", "image_type": 1, "pixels_as_float": true}}, ""}
	for _, c := range []struct {
		clients int
		pixels  string
		method  string
		args    []any
	}{
		{4, "640", "simGetImages", images}, {32, "640", "simGetImages", images}, {256, "256", "simGetImages", images},
		{4, "4096", "simGetImages", images}, {256, "256", "getMultirotorState", []any{""}},
	} {
		b.Run(fmt.Sprintf("%s-%s-%d", c.method, c.pixels, c.clients), func(b *testing.B) {
			lens := fmt.Sprintf(`"Width": %s, "Height": %[1]s`, c.pixels)
			settings := write(b, b.TempDir(), "settings.json", `{"SettingsVersion": 1.2, "CameraDefaults": {"CaptureSettings": [`+
				`{"ImageType": 0, `+lens+`}, {"ImageType": 1, `+lens+`}]}}`)
			beside(b, append(anyPort, "--scene", "warehouse", "--airsim-settings", settings), func(p *program, until time.Time) {
				var clients sync.WaitGroup
				for range c.clients {
					s := connect(p)
					clients.Go(func() { s.hammer(until, c.method, c.args...) })
				}
				clients.Wait()
			})
		})
	}
}

// hammer makes one call after another, and only skips the replies, so as to leave the cores to the program.
func (s script) hammer(until time.Time, method string, args ...any) {
	for time.Now().Before(until) {
		s.send(method, args...)
		if err := s.replies.Skip(); err != nil {
			s.t.Error(err)
			return
		}
	}
}
