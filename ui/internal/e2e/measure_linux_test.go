package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// These benchmarks give the figures of docs/performance.md. Run them with -benchtime 1x.

// turning writes a script that yaws steadily, and a show with a head on each of some more universes.
func turning(b *testing.B, universes int) (args []string) {
	dir, show := b.TempDir(), "version = 1\n"
	for universe := 2; universe <= universes; universe++ {
		show += fmt.Sprintf("[[output.heads]]\nuniverse = %d\nposition = [0, -8, 10]\n", universe)
	}
	for name, content := range map[string]string{"yaw.csv": "t,yaw,throttle,roll,pitch\n0,0.5,0,0,0\n", "show.toml": show} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return []string{filepath.Join(dir, "show.toml"), "--sticks", filepath.Join(dir, "yaw.csv")}
}

func percentile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

// stolenTicks returns the time for which a virtual machine's host has withheld its cores, and the time of all cores.
func stolenTicks() (stolen, all float64) {
	const stealColumn = 8 // the last of those that add up to the whole
	for _, field := range strings.Fields(string(must(os.ReadFile("/proc/stat"))))[1 : stealColumn+1] {
		stolen = must(strconv.ParseFloat(field, 64))
		all += stolen
	}
	return stolen, all
}

// timePacing listens for the packets of a steady yaw at 44 Hz. The report leaves out their first three seconds.
func timePacing(b *testing.B) (address string, report func()) {
	r := listen(b)
	stolenBefore, allBefore := stolenTicks()
	return r.address(), func() {
		stolen, all := stolenTicks()
		b.ReportMetric(100*(stolen-stolenBefore)/(all-allBefore), "stolen-%")
		reportPacing(b, r.levels(1))
	}
}

func reportPacing(b *testing.B, packets []packet) {
	const interval = 1000.0 / 44 // ms
	var gaps, errors, steps, uneven []float64
	for i := 3 * 44; i < len(packets); i++ {
		gap := packets[i].at.Sub(packets[i-1].at).Seconds() * 1000
		gaps, errors = append(gaps, gap), append(errors, math.Abs(gap-interval))
		steps = append(steps, math.Abs(math.Remainder(packets[i].pose().pan-packets[i-1].pose().pan, 360)))
	}
	usual := percentile(steps, 0.5)
	for _, step := range steps {
		uneven = append(uneven, 100*math.Abs(step/usual-1))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(errors, 0.5), "median-interval-error-ms")
	b.ReportMetric(percentile(errors, 0.99), "p99-interval-error-ms")
	b.ReportMetric(slices.Max(gaps), "longest-gap-ms")
	b.ReportMetric(percentile(uneven, 0.99), "p99-step-error-%")
	b.ReportMetric(slices.Max(uneven), "worst-step-error-%")
}

func BenchmarkPacing(b *testing.B) {
	for _, universes := range []int{1, 64} {
		b.Run(fmt.Sprint("headless-", universes), func(b *testing.B) {
			address, report := timePacing(b)
			p := headless(b, append(turning(b, universes), "--dmx-to", address)...)
			time.Sleep(33 * time.Second)
			report()
			b.ReportMetric(megabytes(p, "VmHWM"), "peak-MB")
		})
		b.Run(fmt.Sprint("window-", universes), func(b *testing.B) {
			address, report := timePacing(b)
			p, _ := onDisplay(b, "", b.TempDir(), append(turning(b, universes), "--dmx-to", address)...)
			time.Sleep(33 * time.Second)
			report()
			b.ReportMetric(megabytes(p, "VmHWM"), "peak-MB")
		})
	}
}

var fleet = []string{"--drones", "500", "--formation", "sphere", "--stage", "100x100x60"}

func BenchmarkFleet(b *testing.B) {
	for _, more := range [][]string{nil, {"--record", "fleet.take"}} {
		b.Run(fmt.Sprint("recording-", more != nil), func(b *testing.B) {
			address, report := timePacing(b)
			p := headless(b, slices.Concat(turning(b, 1), fleet, more, []string{"--dmx-to", address, "--duration", "33"})...)
			p.exitCode()
			report()
			b.ReportMetric((p.cmd.ProcessState.UserTime()+p.cmd.ProcessState.SystemTime()).Seconds()/33, "cores")
		})
	}
}

func BenchmarkFrozenDisplay(b *testing.B) {
	address, report := timePacing(b)
	_, server := onDisplay(b, "", b.TempDir(), append(turning(b, 1), "--dmx-to", address)...)
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGCONT, 0} {
		time.Sleep(3 * time.Second)
		_ = server.Signal(signal)
	}
	report()
}

func BenchmarkFirstPacket(b *testing.B) {
	var delays []float64
	binary(b, "")
	for range 21 {
		r, start := listen(b), time.Now()
		headless(b, "--dmx-to", r.address(), "--duration", "0.1").exitCode()
		delays = append(delays, r.levels(1)[0].at.Sub(start).Seconds()*1000)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(delays, 0.5), "median-ms")
	b.ReportMetric(slices.Max(delays), "worst-ms")
}

func BenchmarkHealing(b *testing.B) {
	if !inNamespace(b) {
		return
	}
	shell(b, plugIn)
	r, p, worst := join(b, "239.255.0.1:5568"), headless(b), 0.0
	for round := range 10 {
		shell(b, "ip addr flush dev lights; ip link set lights down")
		time.Sleep(time.Duration(500+37*round) * time.Millisecond)
		sent, mended := len(r.levels(1)), time.Now()
		shell(b, fmt.Sprintf("ip link set lights up; ip addr add 10.9.0.%d/24 dev lights", 2+round))
		p.await("packets", r.more(3))
		worst = max(worst, r.levels(1)[sent].at.Sub(mended).Seconds()*1000)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(worst, "worst-ms")
}
