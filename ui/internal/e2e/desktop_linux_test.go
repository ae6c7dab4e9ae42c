package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"drone-sim/ui/internal/gui/widget"
)

// desktop is a person at a window on a real X server, with its keyboard and mouse.
type desktop struct {
	*program
	*receiver
	dir     string
	server  *os.Process
	display string
	window  string // its number
}

// openOnDesktop also receives what the program sends.
func openOnDesktop(t *testing.T, dir string, args ...string) *desktop {
	t.Helper()
	r := listen(t)
	d := sitDown(t, dir, append(args, "--dmx-to", r.address())...)
	d.receiver = r
	return d
}

func sitDown(t testing.TB, dir string, args ...string) *desktop {
	t.Helper()
	_, err := exec.LookPath("xdotool")
	need(t, "xdotool", err)
	d := &desktop{dir: dir}
	d.program, d.server = onDisplay(t, "probe", dir, args...)
	for _, variable := range d.cmd.Env {
		if display, found := strings.CutPrefix(variable, "DISPLAY="); found {
			d.display = display
		}
	}
	d.window = d.xdotool("search", "--onlyvisible", "--name", "drone-sim")
	d.xdotool("windowfocus", "--sync", d.window)
	return d
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	cmd := exec.Command("xdotool", args...)
	cmd.Env = []string{"DISPLAY=" + d.display, "LC_ALL=C.UTF-8"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// settle waits until the window has surely read what was sent to it.
func (d *desktop) settle() {
	d.t.Helper()
	from := readReport(d.dir).Frames
	d.await("some frames", func() bool { return !d.running() || readReport(d.dir).Frames > from+2 })
}

// key presses a key or a chord, such as "ctrl+z".
func (d *desktop) key(name string) {
	d.t.Helper()
	d.xdotool("keydown", name)
	d.settle()
	d.xdotool("keyup", name)
	d.settle()
}

func (d *desktop) click(name string) {
	d.t.Helper()
	var spots []widget.Spot
	named := func(s widget.Spot) bool { return s.Name == name }
	d.await("the control "+name, func() bool {
		spots = readReport(d.dir).Spots
		return slices.ContainsFunc(spots, named)
	})
	at := spots[slices.IndexFunc(spots, named)].Area.Centre()
	d.xdotool("mousemove", "--window", d.window, fmt.Sprint(int(at.X)), fmt.Sprint(int(at.Y)), "mousedown", "1")
	d.settle()
	d.xdotool("mouseup", "1")
	d.settle()
}

func (d *desktop) seeTitle(title string) {
	d.t.Helper()
	d.await("the title "+title, func() bool { return d.xdotool("getwindowname", d.window) == title })
}

// clientMessage is Xlib's XClientMessageEvent, with room for the largest XEvent.
type clientMessage struct {
	kind                    int32
	serial                  uintptr
	sent                    int32
	display, window, header uintptr
	format                  int32
	data                    [24]uintptr
}

// clickClose sends what a window manager sends for the close button. Debian's xdotool can only destroy a window.
func (d *desktop) clickClose() {
	const clientMessageKind, longs = 33, 32
	var (
		openDisplay  func(name string) uintptr
		atom         func(display uintptr, name string, onlyIfKnown int32) uintptr
		send         func(display, window uintptr, propagate int32, mask uintptr, event unsafe.Pointer)
		closeDisplay func(display uintptr)
	)
	xlib := must(purego.Dlopen("libX11.so.6", purego.RTLD_LAZY))
	purego.RegisterLibFunc(&openDisplay, xlib, "XOpenDisplay")
	purego.RegisterLibFunc(&atom, xlib, "XInternAtom")
	purego.RegisterLibFunc(&send, xlib, "XSendEvent")
	purego.RegisterLibFunc(&closeDisplay, xlib, "XCloseDisplay")

	display := openDisplay(d.display)
	if display == 0 {
		d.t.Fatal("cannot open the display " + d.display)
	}
	defer closeDisplay(display)
	message := &clientMessage{kind: clientMessageKind, format: longs}
	message.window = uintptr(must(strconv.Atoi(d.window)))
	message.header = atom(display, "WM_PROTOCOLS", 0)
	message.data[0] = atom(display, "WM_DELETE_WINDOW", 0)
	send(display, message.window, 0, 0, unsafe.Pointer(message))
}
