// Package window puts the cockpit on the screen with Ebitengine, and feeds it the controls.
package window

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/input/device"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/cockpit"
)

const firstWidth, firstHeight = 1280, 720

// Desktop is the computer's window system.
type Desktop struct{}

// Check returns an error if there is no display. Ebitengine would draw on the Linux console instead.
func (Desktop) Check() error {
	if runtime.GOOS == "linux" && !virtual && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display (DISPLAY is not set)")
	}
	return nil
}

// Run shows a session until the person quits or the context ends. It needs the main goroutine.
// If the display goes away it calls lost, and may never return.
func (Desktop) Run(ctx context.Context, actions *action.Runner, lost func(error)) error {
	s := actions.Session
	if err := device.LoadLayouts(); err != nil {
		s.Notices.Warn("%v", err)
	}
	report := sync.OnceFunc(func() { lost(errors.New("the connection to the display was lost")) })
	onDisplayLost(func() {
		report()
		select {} // Xlib ends the process if this returns
	})

	ebiten.SetWindowTitle("drone-sim")
	ebiten.SetWindowSize(firstWidth, firstHeight)
	ebiten.SetWindowSizeLimits(cockpit.LeastWidth, cockpit.LeastHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetScreenClearedEveryFrame(false) // nothing is drawn on it
	painter, err := newPainter()
	if err == nil {
		g := &game{done: ctx.Done(), session: s, cockpit: cockpit.New(actions), input: newInputReader(), painter: painter}
		g.cockpit.UseSystemFonts()
		err = ebiten.RunGame(g)
	}
	if err != nil {
		return fmt.Errorf("the window failed: %w", err)
	}
	return nil
}
