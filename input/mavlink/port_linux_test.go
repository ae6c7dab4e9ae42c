package mavlink

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// plugIn makes a pseudo-terminal appear at a path, and returns its other end.
func plugIn(b *bench, path string) *os.File {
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
	return end
}

func TestAutopilotHoversOverASerialDeviceThatComesAndGoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tty")
	b := serve(t, "serial:"+path+":921600", Link{})
	b.await("waiting for serial:" + path)
	p := b.greet(plugIn(b, path))
	b.checkHover(p, 0.05)
	b.must(os.Remove(path))
	b.must(p.conn.Close())
	b.await("waiting for serial:" + path)
	b.checkHolds()
	b.link.Runner.SetSpeed(1)
	b.lock(b.greet(plugIn(b, path)))
}

func TestSerialDeviceThatTakesNothingDoesNotHoldUpTheEnd(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tty")
	b := serve(t, "serial:"+path, Link{})
	b.link.Runner.SetSpeed(100)
	b.greet(plugIn(b, path))
	b.await("sending sensors")
	for before := -1.0; before != b.now().Time; time.Sleep(100 * time.Millisecond) { // until samples cease
		before = b.now().Time
	}
	b.stop()
}
