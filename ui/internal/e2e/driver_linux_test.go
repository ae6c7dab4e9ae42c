package e2e

import (
	"encoding/json"
	"image"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// window is a person at the real window, who also watches its stream.
type window struct {
	*program
	*receiver
	dir     string
	guest   *vmhost.GuestSession
	screen  *ebiten.Image
	pads    []vmhost.GamepadState
	rumbles int
}

// report is what the program's probe writes at each tick.
type report struct {
	Spots          []widget.Spot
	Ticks, Frames  int
	Goroutines     int
	Updates, Draws time.Duration
}

func readReport(dir string) (r report) {
	if data, err := os.ReadFile(filepath.Join(dir, "probe.json")); err == nil {
		_ = json.Unmarshal(data, &r) // an empty report finds nothing
	}
	return r
}

func open(t testing.TB, args ...string) *window {
	t.Helper()
	return openIn(t, t.TempDir(), args...)
}

// openIn opens the smallest window, with a folder for its files and its settings.
func openIn(t testing.TB, dir string, args ...string) *window {
	t.Helper()
	need(t, "Xvfb", startHost())
	w := &window{receiver: listen(t), dir: dir}
	socket := must(net.Listen("tcp4", "127.0.0.1:0"))
	defer socket.Close()
	env := []string{
		"EBITENGINE_VM_ENDPOINT=" + must(vmhost.EndpointURLFromAddr(socket.Addr())), "DRONE_SIM_PROBE=" + filepath.Join(dir, "probe.json"),
	}
	w.program = launch(t, binary(t, "ebitenginevmguest"), dir, env, append(args, "--dmx-to", w.address())...)
	go func() {
		<-w.exited
		_ = socket.Close()
	}()
	conn, err := socket.Accept()
	if err != nil {
		t.Fatalf("%v\n%s", err, w.printed())
	}
	w.guest = must(vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{
		OnGamepadVibration: func(vmhost.GamepadVibration) { w.rumbles++ },
	}))
	t.Cleanup(func() { inFrame(func() { _ = w.guest.Close() }) })
	w.resize(960, 540)
	w.until("the first packet", w.more(1))
	return w
}

func (w *window) resize(width, height int) {
	inFrame(func() {
		w.screen = ebiten.NewImage(width, height)
		_ = w.guest.SetOutsideScreen(w.screen) // if it fails, so does the next tick
	})
	w.tick(2)
}

func (w *window) tick(count int) {
	for range count {
		w.guest.UpdateGamepads(w.pads)
		w.guest.AdvanceTicks(1)
		w.guest.WaitTicks()
		if w.guest.Err() != nil { // it has quit, and exits once its host lets go
			inFrame(func() { _ = w.guest.Close() })
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// until runs the window until something has happened.
func (w *window) until(what string, happened func() bool) {
	w.t.Helper()
	defer func() {
		if w.t.Failed() {
			w.t.Logf("pose %+v; on the screen: %s", w.pose(), w.text())
		}
	}()
	w.await(what, func() bool { w.tick(1); return happened() })
}

func (w *window) text() string {
	var text strings.Builder
	for _, spot := range readReport(w.dir).Spots {
		text.WriteString(spot.Name + "=" + spot.Value + "\n")
	}
	return text.String()
}

func (w *window) shows(text string) bool { return strings.Contains(w.text(), text) }

func (w *window) see(text string) {
	w.t.Helper()
	w.until(text, func() bool { return w.shows(text) })
}

func (w *window) seeNo(text string) {
	w.t.Helper()
	w.until("the end of "+text, func() bool { return !w.shows(text) })
}

// find returns the topmost control with a name, after scrolling it into sight.
func (w *window) find(name string) render.Rect {
	w.t.Helper()
	var spot widget.Spot
	w.until("the control "+name, func() bool {
		spots := readReport(w.dir).Spots
		slices.Reverse(spots)
		i := slices.IndexFunc(spots, func(s widget.Spot) bool { return s.Name == name })
		if i < 0 {
			return false
		}
		spot = spots[i]
		if !spot.Visible {
			w.guest.MoveCursor(14, 200)
			w.guest.ScrollWheel(0, (200-spot.Area.Y)/100)
		}
		return spot.Visible
	})
	return spot.Area
}

// grab presses the mouse button at a place in a control, from 0 to 1 across and down.
func (w *window) grab(name string, across, down float64) {
	w.t.Helper()
	area := w.find(name)
	w.guest.MoveCursor(area.X+across*area.W, area.Y+down*area.H)
	w.guest.PressMouseButton(ebiten.MouseButtonLeft)
	w.tick(1)
}

func (w *window) letGo() {
	w.guest.ReleaseMouseButton(ebiten.MouseButtonLeft)
	w.tick(2)
}

func (w *window) click(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.grab(name, 0.5, 0.5)
		w.letGo()
	}
}

func (w *window) key(key ebiten.Key) {
	w.guest.PressKey(key)
	w.tick(2)
	w.guest.ReleaseKey(key)
	w.tick(2)
}

// chord presses a key while others are held.
func (w *window) chord(key ebiten.Key, held ...ebiten.Key) {
	for _, modifier := range held {
		w.guest.PressKey(modifier)
	}
	w.key(key)
	for _, modifier := range held {
		w.guest.ReleaseKey(modifier)
	}
	w.tick(1)
}

// enter types a text over that of a field, and presses Enter.
func (w *window) enter(name, text string) {
	w.t.Helper()
	w.click(name)
	w.typeLine(text)
}

func (w *window) typeLine(text string) {
	for _, char := range text {
		w.guest.TypeRune(char)
	}
	w.key(ebiten.KeyEnter)
}

// openPage opens a page of a group. It does not click a tab that is open, since that would close a group.
func (w *window) openPage(group, page string) {
	w.t.Helper()
	for _, tab := range []string{group, page} {
		if !w.shows("\n" + tab + "=true\n") {
			w.click(tab)
		}
	}
}

// chooseFile gives a name or a path to the file browser that is open, and waits for that to close.
func (w *window) chooseFile(name string) {
	w.t.Helper()
	w.find("File name")
	w.chord(ebiten.KeyA, ebiten.KeyControlLeft)
	w.typeLine(name)
	w.seeNo("File name=")
}

// The axes of a standard pad.
const (
	leftX = iota
	leftY
	rightX
	rightY
)

// Its buttons.
const (
	cross   = ebiten.StandardGamepadButtonRightBottom
	circle  = ebiten.StandardGamepadButtonRightRight
	square  = ebiten.StandardGamepadButtonRightLeft
	r2      = ebiten.StandardGamepadButtonFrontBottomRight
	options = ebiten.StandardGamepadButtonCenterRight
)

func ps4() vmhost.GamepadState {
	return vmhost.GamepadState{
		SDLID: "030000004c050000cc09000011810000", Name: "PS4 Controller", Axes: []float64{0, 0, -1, 0, 0, -1}, Buttons: make([]bool, 13),
		StandardAxes:    map[ebiten.StandardGamepadAxis]float64{leftX: 0, leftY: 0, rightX: 0, rightY: 0},
		StandardButtons: map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{cross: {}},
	}
}

func (w *window) plugPS4() {
	w.t.Helper()
	w.pads = []vmhost.GamepadState{ps4()}
	w.see("Flying with PS4 Controller")
}

// stick moves an axis of the first pad. Up is -1.
func (w *window) stick(axis ebiten.StandardGamepadAxis, value float64) {
	w.pads[0].StandardAxes[axis] = value
	w.tick(2)
}

func (w *window) hold(button ebiten.StandardGamepadButton, value float64) {
	w.pads[0].StandardButtons[button] = vmhost.GamepadStandardButtonState{Pressed: value > 0.5, Value: value}
	w.tick(2)
}

func (w *window) press(button ebiten.StandardGamepadButton) {
	w.hold(button, 1)
	w.hold(button, 0)
}

// lookAway moves the pointer to where it lights nothing.
func (w *window) lookAway() {
	w.guest.MoveCursor(900, 2)
	w.tick(2)
}

func (w *window) picture() *image.RGBA {
	picture := image.NewRGBA(w.screen.Bounds())
	w.guest.AdvanceFrame()
	w.guest.WaitFrame()
	inFrame(func() {
		w.guest.CompositeFrame()
		w.screen.ReadPixels(picture.Pix)
	})
	return picture
}
