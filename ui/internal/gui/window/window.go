// Package window puts the cockpit on the screen with Ebitengine, and feeds it the controls.
package window

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/input/device"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/gui/cockpit"
)

const (
	firstWidth, firstHeight = 1280, 720
	advice                  = "to stream without a window, add --headless"
)

// Desktop is the computer's window system.
type Desktop struct{}

// Check returns an error if there is no display. Ebitengine would draw on the Linux console instead.
func (Desktop) Check() error {
	if runtime.GOOS == "linux" && !virtual && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display (DISPLAY is not set); " + advice)
	}
	return nil
}

// Run shows a session until the person quits or the context ends. It needs the main goroutine.
func (Desktop) Run(ctx context.Context, actions *action.Runner) error {
	s := actions.Session
	if err := device.LoadLayouts(); err != nil {
		s.Notices.Warn("%v", err)
	}
	closed := make(chan struct{})
	defer close(closed)
	defer context.AfterFunc(ctx, func() { leaveEvenIfStuck(s, closed) })()
	onDisplayLost(sync.OnceFunc(func() {
		s.Silence()
		fmt.Fprintln(os.Stderr, "drone-sim: the connection to the display was lost")
		os.Exit(1)
	}))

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
		return fmt.Errorf("the window failed: %w; %s", err, advice)
	}
	return nil
}

// leaveEvenIfStuck ends the stream now, and the process too if a frozen display holds the window.
func leaveEvenIfStuck(s *session.Session, closed <-chan struct{}) {
	s.Silence()
	select {
	case <-closed:
	case <-time.After(2 * time.Second):
		os.Exit(0)
	}
}
