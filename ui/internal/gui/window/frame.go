package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/panel"
)

// frame is what the window system has been told of the window.
type frame struct {
	strip, fullscreen, guarded bool
	width, height              int // of the full window, while it is a strip
}

// follow makes the window what the cockpit wants. A guarded one does not close without asking.
func (f *frame) follow(d *panel.Display, guarded bool) {
	if guarded != f.guarded {
		f.guarded = guarded
		ebiten.SetWindowClosingHandled(guarded)
	}
	d.Fullscreen = d.Fullscreen && !d.Strip
	if d.Fullscreen != f.fullscreen {
		f.fullscreen = d.Fullscreen
		ebiten.SetFullscreen(d.Fullscreen)
	}
	if d.Strip == f.strip {
		return
	}
	f.strip = d.Strip
	ebiten.SetWindowFloating(d.Strip)
	if !d.Strip {
		ebiten.SetWindowSizeLimits(cockpit.LeastWidth, cockpit.LeastHeight, -1, -1)
		ebiten.SetWindowSize(f.width, f.height)
		return
	}
	if ebiten.IsWindowMaximized() || ebiten.IsWindowMinimized() {
		ebiten.RestoreWindow()
	}
	f.width, f.height = ebiten.WindowSize()
	ebiten.SetWindowSizeLimits(cockpit.StripWidth, cockpit.StripHeight, -1, -1)
	ebiten.SetWindowSize(cockpit.StripWidth, cockpit.StripHeight)
}
