package e2e

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"drone-sim/sim/take"
)

const (
	soakRounds = 10
	longestGap = 100 * time.Millisecond
	healing    = time.Second // after the link is back, in which a gap is not yet counted
)

// soak is a show under way, and what watches it.
type soak struct {
	*desktop
	disk        string
	outputs     []*watch
	linkUp      time.Time // from when gaps count
	memory      []float64 // MB at the end of each round
	goroutines  []float64
	stopClients func()
}

// BenchmarkSoak runs the example show with 100 drones in the window for 20 minutes, or for DRONE_SIM_SOAK, while a
// designer works on it and things go wrong.
func BenchmarkSoak(b *testing.B) {
	binary(b, "probe")
	if !inNamespace(b) {
		return
	}
	length := must(time.ParseDuration(cmp.Or(os.Getenv("DRONE_SIM_SOAK"), "20m")))
	s, start := startSoak(b), time.Now()
	var recorded time.Duration
	for round := range soakRounds {
		if round == soakRounds-1 {
			recorded = time.Since(start)
			shell(b, "cat /dev/zero > "+s.disk+"/ballast || true")
		}
		s.revise(b, round)
		s.trouble(b, round, length/soakRounds/5)
		s.memory = append(s.memory, megabytes(s.program, "VmRSS"))
		s.goroutines = append(s.goroutines, float64(readReport(s.dir).Goroutines))
	}
	s.stopClients()
	s.awaitText("ended early")
	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	s.exitCode()
	s.judge(b)

	path := filepath.Join(s.disk, "soak.take")
	kept, _, err := take.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	from, to := kept.Span()
	b.ReportMetric(to-from, "take-s")
	if kept.Drones() != 100 || to-from < recorded.Seconds()-1 {
		b.Errorf("the take has %d drones for %v s of %v", kept.Drones(), to-from, recorded)
	}
	r := listen(b)
	headless(b, "--play", path, "--dmx-to", r.address()).await("the take", func() bool { return len(r.levels(1)) > 44 && !r.still() })
}

func startSoak(b *testing.B) *soak {
	s := &soak{disk: b.TempDir()}
	shell(b, plugIn+"; mount -t tmpfs -o size=2g soak "+s.disk)
	b.Cleanup(func() { shell(b, "umount -l "+s.disk) })
	freeD, osc := listen(b), listen(b)
	s.outputs = []*watch{
		{name: "sacn", receiver: join(b, "239.255.0.1:5568"), wellMade: wellMadeSACN},
		{name: "artnet", receiver: receive(b, must(net.ListenUDP("udp4", &net.UDPAddr{Port: 7000}))), wellMade: wellMadeArtNet},
		{name: "psn", receiver: join(b, "236.10.10.10:56565"), wellMade: wellMadePSN},
		{name: "opentrackio", receiver: join(b, "239.135.1.1:55555"), wellMade: wellMadeOpenTrackIO},
		{name: "freed", receiver: freeD, wellMade: wellMadeFreeD},
		{name: "osc", receiver: osc, wellMade: wellMadeOSC},
	}
	dir := b.TempDir()
	show := write(b, dir, "concert.toml", string(must(os.ReadFile(inRepository("docs/examples/concert.toml")[0]))))
	s.desktop = sitDown(b, dir, slices.Concat(anyPort, []string{
		show, "--play", "fly-through", "--loop", "--osc-listen", "127.0.0.1:8000",
		"--opentrackio", "--freed-to", freeD.address(), "--osc-to", osc.address(),
		"--drones", "100", "--stage", "60x60x40", "--vehicle", "racer", "--record", filepath.Join(s.disk, "soak.take"),
		"--psn", "--artnet-to", "10.9.0.255:7000", "--mocap-to", "127.0.0.1:7001",
	})...)
	s.linkUp = time.Now().Add(healing)
	s.click("Solid")

	ctx, cancel := context.WithCancel(b.Context())
	var clients sync.WaitGroup
	s.stopClients = func() {
		cancel()
		clients.Wait()
	}
	b.Cleanup(s.stopClients)
	every := func(pause time.Duration, work func(script)) {
		client := connect(s.program)
		clients.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(pause) {
				work(client)
			}
		})
	}
	every(10*time.Millisecond, func(c script) { c.call("getMultirotorState", "") })
	every(200*time.Millisecond, func(c script) { c.call("simGetImage", "0", 0, "") })
	every(time.Second, func(c script) {
		for _, down := range []float64{-6, 0} {
			for drone := 2; drone < 100; drone++ {
				c.call("enableApiControl", true, fmt.Sprint("Drone ", drone))
				c.notify("moveToZ", down, 3, 60, noTurn, -1, 1, fmt.Sprint("Drone ", drone))
			}
			c.flyTo(0, 0, down, "Drone 100")
		}
	})
	every(time.Second, func(c script) { // one that leaves in the middle of a request
		conn := must(net.Dial("tcp", c.conn.RemoteAddr().String()))
		must(conn.Write([]byte("\x94\x00\x01\xa4pi")))
		_ = conn.Close()
	})
	return s
}

// trouble makes each thing go wrong in turn, and then leaves the show in peace.
func (s *soak) trouble(b *testing.B, round int, span time.Duration) {
	cut := func(script string) {
		s.wait(b, 0)
		s.linkUp = time.Now().Add(time.Hour)
		shell(b, script)
		s.linkUp = time.Now().Add(healing)
		s.wait(b, span)
	}
	cut(pull + "; sleep 2; " + mend)
	cut(fmt.Sprintf("ip addr flush dev lights; ip addr add 10.9.0.%d/24 dev lights", 2+round))

	_ = s.server.Signal(syscall.SIGSTOP)
	s.wait(b, span)
	_ = s.server.Signal(syscall.SIGCONT)

	ctx, cancel := context.WithCancel(b.Context())
	var load sync.WaitGroup
	for range runtime.NumCPU() {
		load.Go(func() { _ = exec.CommandContext(ctx, "sh", "-c", "while :; do :; done").Run() })
	}
	s.wait(b, span)
	cancel()
	load.Wait()
	s.wait(b, span)
}

func (s *soak) wait(b *testing.B, span time.Duration) {
	time.Sleep(span)
	if b.Failed() { // a client has
		b.FailNow()
	}
	for _, w := range s.outputs {
		w.check(b, s.linkUp)
		if span > 2*healing && time.Since(w.latest) > healing {
			b.Fatalf("%s has stopped; the program printed:\n%s", w.name, s.printed())
		}
	}
}

func (s *soak) judge(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	videos := must(filepath.Glob(filepath.Join(s.dir, "round-*.mp4")))
	b.ReportMetric(float64(len(videos)), "videos")
	if len(videos) == 0 {
		b.Error("no video was finished")
	}
	for _, w := range s.outputs {
		b.ReportMetric(float64(w.count), w.name+"-packets")
		b.ReportMetric(w.longest.Seconds()*1000, w.name+"-longest-gap-ms")
		if w.longest > longestGap {
			b.Errorf("%s had a gap of %v", w.name, w.longest)
		}
	}
	for name, values := range map[string][]float64{"MB": s.memory, "goroutines": s.goroutines} {
		b.Logf("%s after each round: %.0f", name, values)
		if slices.Max(values[soakRounds/2:]) > 1.2*slices.Max(values[:soakRounds/2]) {
			b.Errorf("the %s grow", name)
		}
	}
}

// megabytes reads a figure of the kernel's about a program's memory.
func megabytes(p *program, figure string) float64 {
	var kilobytes float64
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))), figure+":")
	must(fmt.Sscan(rest, &kilobytes))
	return kilobytes / 1024
}
