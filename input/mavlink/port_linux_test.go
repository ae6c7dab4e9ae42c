package mavlink

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// plugIn makes a board appear at a path, as a pseudo-terminal. Like PX4 on USB, it waits for a heartbeat.
func plugIn(b *bench, path string) *autopilot {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		b.Skip("no pseudo-terminals:", err)
	}
	b.must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	b.must(err)
	b.must(os.Symlink(fmt.Sprint("/dev/pts/", number), path))
	end := os.NewFile(uintptr(fd), "pty")
	b.must(end.SetDeadline(time.Now().Add(forever)))
	first, _, err := readFrame(bufio.NewReader(end))
	if b.must(err); first != heartbeatKind {
		b.Fatalf("the first message is %d", first)
	}
	return b.greet(end)
}

func TestAutopilotHoversOverASerialDeviceThatComesAndGoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tty")
	b := serve(t, "serial:"+path, Link{})
	b.await(phase("waiting for serial:" + path + ":921600"))
	p := plugIn(b, path)
	b.checkHover(p)
	b.must(os.Remove(path))
	b.must(p.conn.Close())
	b.await("waiting for serial:")
	b.checkHolds()
	b.link.Runner.SetSpeed(1)
	b.lock(plugIn(b, path))
}

func TestSerialDeviceThatTakesNothingDoesNotHoldUpTheEnd(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tty")
	b := serve(t, "serial:"+path, Link{})
	b.link.Runner.SetSpeed(100)
	plugIn(b, path)
	b.await("samples are being lost")
	b.stop()
}

func TestOnlyRunningAutopilotsAreFoundOnUSB(t *testing.T) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	terminals := t.TempDir()
	for i, usb := range [][2]string{
		{"2341", "Arduino Uno"}, {"26ac", "PX4 BL FMU v5.x"}, {"2dae", "CubeOrange"}, {"1fc9", "PX4 FMUK66 v3.x"},
	} {
		device, terminal := t.TempDir(), filepath.Join(terminals, fmt.Sprint("ttyACM", i))
		must(os.WriteFile(device+"/idVendor", []byte(usb[0]+"\n"), 0o600))
		must(os.WriteFile(device+"/product", []byte(usb[1]+"\n"), 0o600))
		must(os.Mkdir(device+"/interface", 0o700))
		must(os.Mkdir(terminal, 0o700))
		must(os.Symlink(device+"/interface", terminal+"/device"))
	}
	if got := boardsIn(terminals); !slices.Equal(got, []string{"/dev/ttyACM2", "/dev/ttyACM3"}) {
		t.Errorf("the boards are %q", got)
	}
}
