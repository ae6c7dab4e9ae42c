package window

import (
	"fmt"
	"image"
	"runtime/debug"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/input/device"
	"drone-sim/render"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/gui/cockpit"
)

// game is the Ebitengine loop.
type game struct {
	done    <-chan struct{}
	session *session.Session
	cockpit *cockpit.Cockpit

	screen  render.Rect
	scale   float64
	input   *inputReader
	painter painter
	frame   frame
	probe   probe
}

// Update reads the controls, flies, and builds the next picture.
// A panic in that becomes an error, so that the stream ends properly, or goes on if the show is locked.
func (g *game) Update() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			g.session.Notices.Log("%s", debug.Stack())
			err = fmt.Errorf("%v", cause)
		}
	}()
	defer g.probe.update(g.cockpit)()
	select {
	case <-g.done:
		return ebiten.Termination
	default:
	}
	wishes := g.cockpit.Update(cockpit.Tick{
		Now: time.Now(), Screen: g.screen, Scale: g.scale,
		Input: g.input.read(g.scale), Pads: device.Pads(), Keys: device.Keys(),
		Dropped: droppedFile(), Closing: ebiten.IsWindowBeingClosed(),
	})
	g.input.serve(g.cockpit.Requests(), g.scale)
	g.frame.follow(&g.cockpit.Display, wishes)
	if knock := wishes.Knock; knock.Speed > 0 {
		device.Rumble(knock.Pad, knock.Speed)
	}
	if wishes.Done {
		g.session.Silence() // now, however long the window takes to close
		return ebiten.Termination
	}
	return nil
}

// Draw only touches one pixel, since Ebitengine skips a frame whose offscreen image has not changed.
func (g *game) Draw(offscreen *ebiten.Image) {
	if pixel, ok := offscreen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image); ok {
		pixel.Clear()
	}
}

// DrawFinalScreen shows the picture of the last Update. Drawing it here saves a copy of every pixel.
func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	defer g.probe.draw()()
	g.painter.paint(screen, &g.cockpit.Canvas)
}

// LayoutF asks for one pixel of the picture for each of the display.
func (g *game) LayoutF(width, height float64) (float64, float64) {
	g.screen, g.scale = render.Rect{W: max(1, width), H: max(1, height)}, 1
	if ebiten.Monitor() != nil {
		g.scale = ebiten.Monitor().DeviceScaleFactor()
	}
	return g.screen.W * g.scale, g.screen.H * g.scale
}

// Layout is never called, since LayoutF is there.
func (g *game) Layout(width, height int) (int, int) { return width, height }
