package e2e

import (
	wire "encoding/binary"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/sim/take"
)

func write(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// song returns a WAV file with two beats a second, which swell.
func song(seconds int) []byte {
	const rate = 8000
	file := []byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\xff\xff\xff\xff")
	for i := range seconds * rate {
		t := float64(i) / rate
		file = append(file, byte(128+(70+50*math.Sin(t/2))*math.Exp(-4*math.Mod(t, 0.5))*math.Sin(2000*t)))
	}
	return file
}

// sweep is a take that moves from x = -8 to 8 in 16 s, so that x tells its playhead.
const sweep = "t,x,y,z\n0,-8,0,5\n16,8,0,5\n"

func (r *receiver) near(x float64) func() bool {
	return func() bool { return math.Abs(r.pose().x-x) < 0.01 && r.still() }
}

func TestAFlightIsRecordedPolishedAndReplayedInTheWindow(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.plugPS4()
	w.key(ebiten.KeyF9)
	w.see("REC 0:00")
	w.stick(rightX, 0.6)
	w.until("a move", func() bool { return w.pose().x > 3 })
	w.stick(rightX, 0)
	w.until("rest", w.still)
	end := w.pose()
	w.key(ebiten.KeyF9)
	w.see("Timeline")
	original := must(os.ReadFile(filepath.Join(w.dir, "drone-sim/takes/take-001.take")))

	w.key(ebiten.KeyEnter)
	w.until("the start", func() bool { return w.pose().x < 1 })
	w.until("the end", w.near(end.x))

	w.openPage("Edit", "Polish")
	w.click("Smooth")
	w.see("=take-001-edit-001\n")
	w.click("Close the loop")
	w.see("=take-001-edit-002\n")
	w.click("Loop", "Edit", "Play")
	for range 2 {
		w.until("the way out", func() bool { return w.pose().x > 1.5 })
		w.until("the way back", func() bool { return w.pose().x < 0.5 })
	}
	w.stick(leftY, -1)
	w.until("the pilot to have it", func() bool { return w.pose().z > 6 })
	if now := must(os.ReadFile(filepath.Join(w.dir, "drone-sim/takes/take-001.take"))); !slices.Equal(now, original) {
		t.Error("the original take has changed")
	}
}

func TestUnderTheLockOnlyTheButtonTakesOver(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openIn(t, dir, write(t, dir, "show.toml", "lock = true"), "--play", write(t, dir, "sweep.csv", sweep))
	w.plugPS4()
	w.stick(leftY, -1)
	w.see("press O or L3 to take over")
	w.until("packets", w.more(20))
	if math.Abs(w.pose().z-5) > 0.01 {
		t.Errorf("the sticks moved a locked take to %+v", w.pose())
	}
	w.press(ebiten.StandardGamepadButtonLeftStick)
	w.until("a climb", func() bool { return w.pose().z > 6 })
}

func TestTwoPadsFlyTwoDrones(t *testing.T) {
	t.Parallel()
	w := open(t, "--drones", "2")
	w.plugPS4()
	second := ps4()
	second.ID = 1
	w.pads = append(w.pads, second)
	w.see("flies a drone of its own")
	second.StandardAxes[leftY] = -1
	w.until("the second to climb", func() bool { return w.last(1).word(14+3) > 30000 })
	if !w.last(1).atHome() {
		t.Errorf("the first drone is at %+v", w.pose())
	}
}

func TestHeadlessEndsWithItsTakeAfterThePreRoll(t *testing.T) {
	t.Parallel()
	r := listen(t)
	p := headless(t, "--dmx-to", r.address(), "--pre-roll", "1", "--play",
		write(t, t.TempDir(), "hop.csv", "t,x,y,z\n0,-1,0,5\n0.5,1,0,5\n"))
	checkEnded(p, r, 0)
	packets := r.levels(1)
	if held := slices.IndexFunc(packets, func(p packet) bool { return p.pose() != packets[0].pose() }); held < 10 ||
		math.Abs(packets[0].pose().x+1) > 0.01 || math.Abs(r.pose().x-1) > 0.01 {
		t.Errorf("held %+v for %d packets, and ended at %+v", packets[0].pose(), held, r.pose())
	}
}

func TestAKilledRecordingPlaysWithANotice(t *testing.T) {
	t.Parallel()
	r, path := listen(t), filepath.Join(t.TempDir(), "killed.take")
	p := headless(t, "--dmx-to", r.address(), "--record", path)
	p.await("three seconds", r.more(3*44))
	_ = p.cmd.Process.Signal(syscall.SIGKILL)
	p.exitCode()
	kept, notice, err := take.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, end := kept.Span(); end < 1 || !strings.Contains(notice, "cut off") {
		t.Errorf("%.2f s are left, with the notice %q", end, notice)
	}
}

func TestAFullDiskEndsTheRecordingAndNotTheStream(t *testing.T) {
	t.Parallel()
	r, dir := listen(t), t.TempDir()
	p := launch(t, "/bin/sh", dir, nil, "-c", `ulimit -f 16; exec "$0" "$@"`, binary(t, ""),
		"--headless", "--dmx-to", r.address(), "--drones", "20", "--record", "full.take")
	p.awaitText("ended early")
	p.await("packets", r.more(10))
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	checkEnded(p, r, 1)
	if kept, notice, err := take.Open(filepath.Join(dir, "full.take")); err != nil || notice == "" || kept.Drones() != 20 {
		t.Errorf("notice %q, error %v", notice, err)
	}
}

// repeat sends the packets that a function makes, 40 times a second, until the test ends. Nil is none.
func repeat(t *testing.T, to string, next func() []byte) {
	conn, done := must(net.ListenUDP("udp4", nil)), make(chan struct{})
	t.Cleanup(func() { close(done) })
	go func() {
		defer conn.Close()
		for address := must(net.ResolveUDPAddr("udp4", to)); ; {
			select {
			case <-done:
				return
			case <-time.After(25 * time.Millisecond):
			}
			if data := next(); data != nil {
				_, _ = conn.WriteToUDP(data, address) // what is lost makes the test wait
			}
		}
	}()
}

func TestAConsoleSelectsScrubsAndPlaysAndItsLossHoldsStill(t *testing.T) { eachSweep(t, checkConsole) }

func checkConsole(t *testing.T, sweepName string) {
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn+"; ip route add 224.0.0.0/4 dev lights")
	r, dir := listen(t), t.TempDir()
	write(t, dir, "sweep.csv", sweep)
	settings := "[inputs]\nconsole = true\n[playback]\ntakes = ['missing.take', '" + sweepName + "']"
	p := headless(t, write(t, dir, "show.toml", settings+sweepSequence), "--dmx-to", r.address())
	p.awaitText("Take 1 cannot play")
	p.await("a packet", r.more(1))

	var levels atomic.Pointer[[]byte]
	data := slices.Clone(r.last(1).data) // ours, but from another source and on another universe
	data[22]++
	wire.BigEndian.PutUint16(data[113:], 100)
	repeat(t, "239.255.0.100:5568", func() []byte {
		data[111]++
		if levels.Load() == nil {
			return nil
		}
		copy(data[126:], *levels.Load())
		return data
	})
	levels.Store(&[]byte{2, 0, 0, 0})
	p.await("the first pose", r.near(-8))
	levels.Store(&[]byte{2, 255, 0x40, 0})
	p.await("a quarter", r.near(-4))
	levels.Store(&[]byte{2, 100, 0, 0})
	p.await("play", func() bool { return r.pose().x > -3.5 })
	levels.Store(nil)
	p.awaitText("console is lost")
	p.await("a standstill", r.still)
	if r.pose().x > 7 {
		t.Errorf("it played on to %+v", r.pose())
	}
}

func TestPlaybackChasesTimecodeWithAnOffsetAndFreewheels(t *testing.T) { eachSweep(t, checkChasing) }

func checkChasing(t *testing.T, sweepName string) {
	if !inNamespace(t) {
		return
	}
	r, dir := listen(t), t.TempDir()
	write(t, dir, "sweep.csv", sweep)
	write(t, dir, "show.toml", "[inputs]\ntimecode = true\n[playback]\ntimecode_offset = 3600\nfreewheel = 1"+sweepSequence)
	p := launch(t, binary(t, ""), dir, nil, "show.toml", "--headless", "--play", sweepName, "--dmx-to", r.address())
	p.await("the first pose", r.near(-8))
	start := time.Now()
	repeat(t, "127.0.0.1:6454", func() []byte { // from 01:00:08:00 to 01:00:10:00, at 25 frames a second
		if frame := 8*25 + int(time.Since(start).Seconds()*25); frame <= 10*25 {
			return []byte("Art-Net\x00\x00\x97\x00\x0e\x00\x00" + string([]byte{byte(frame % 25), byte(frame / 25), 0, 1, 1}))
		}
		return nil
	})
	p.await("the jump", func() bool { return r.pose().x > 0 })
	p.await("a standstill", r.still)
	if math.Abs(r.pose().x-3.2) > 0.7 {
		t.Errorf("it stopped at %+v, and not a second after the timecode", r.pose())
	}
}
