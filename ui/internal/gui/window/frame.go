package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/panel"
)

// frame is what the window system has been told of the window.
type frame struct {
	title                      string
	strip, fullscreen, guarded bool
	width, height              int // of the full window, while it is a strip
}

// follow makes the window what the cockpit wants.
func (f *frame) follow(d *panel.Display, wishes cockpit.Wishes) {
	if wishes.Title != f.title {
		f.title = wishes.Title
		ebiten.SetWindowTitle(f.title)
	}
	if wishes.Guarded != f.guarded {
		f.guarded = wishes.Guarded
		ebiten.SetWindowClosingHandled(f.guarded)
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
		ebiten.SetWindowSize(max(f.width, cockpit.LeastWidth), max(f.height, cockpit.LeastHeight))
		return
	}
	if ebiten.IsWindowMaximized() || ebiten.IsWindowMinimized() {
		ebiten.RestoreWindow()
	}
	f.width, f.height = ebiten.WindowSize()
	ebiten.SetWindowSizeLimits(cockpit.StripWidth, cockpit.StripHeight, -1, -1)
	ebiten.SetWindowSize(cockpit.StripWidth, cockpit.StripHeight)
}
