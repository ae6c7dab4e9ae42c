package cli

import (
	"context"
	"fmt"
	"os"

	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/format/text"
)

// Window shows a session.
type Window interface {
	// Check returns why no window can be opened, if that is known beforehand.
	Check() error
	// Run needs the main goroutine. It returns when the person quits, the context ends or the window fails. After a
	// failure from which it cannot return, it calls lost instead.
	Run(ctx context.Context, r *action.Runner, lost func(error)) error
}

// desktop is what a person sees of a show.
type desktop struct {
	window Window
	main   mainThread
	unseen bool // nothing that is printed reaches anyone
	// offerQuit shows a message until a person quits by it, where the system has a way to. It reports whether they did.
	offerQuit func(message string) bool
}

// runWindow returns at once when the context ends, even if a frozen display holds the window.
func (d desktop) runWindow(ctx context.Context, r *action.Runner) error {
	ended := make(chan error, 2) // a window that was lost may yet return
	d.main <- func() { ended <- d.window.Run(ctx, r, func(err error) { ended <- err }) }
	select {
	case <-ctx.Done():
		return nil
	case err := <-ended:
		if err == nil || !loseWindow(r) {
			return err
		}
		return d.runOn(ctx, r, err)
	}
}

// adviseHeadless adds the way out to a window's error, if there is one.
func adviseHeadless(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; to stream without a window, add --headless", err)
}

// loseWindow lets go of a window that has failed, and reports whether the show must go on.
func loseWindow(r *action.Runner) (locked bool) {
	r.Lock()
	defer r.Unlock()
	r.Window = nil
	return r.Document.Show().Lock
}

// runOn keeps a locked show going without its window.
func (d desktop) runOn(ctx context.Context, r *action.Runner, cause error) error {
	const goesOn = "The show is locked, so it goes on streaming and playing, with no pad or keys."
	r.Notices.Warn("%s %s Ctrl+C, or ending process %d, quits.", text.Sentence(cause.Error()), goesOn, os.Getpid())
	<-d.untilQuit(ctx, text.Sentence(cause.Error())+"\n\n"+goesOn).Done()
	return nil
}

// untilQuit returns a context that also ends if a person quits by a message.
func (d desktop) untilQuit(ctx context.Context, message string) context.Context {
	ctx, quit := context.WithCancel(ctx)
	go func() {
		if d.offerQuit(message) {
			quit()
		}
	}()
	return ctx
}
