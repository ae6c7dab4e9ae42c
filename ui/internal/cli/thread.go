package cli

import (
	"context"
	"os"
	"time"
)

// Once the context has ended, so has the program within a second.
const (
	lastChance = 700 * time.Millisecond // for a command to end by itself
	stuckAfter = 150 * time.Millisecond // for which the main goroutine, or a last message, is waited for
)

// mainThread lends the main goroutine, which a window needs, to a command that runs on another. So the command can
// go on, or end, while the window system holds that goroutine for good.
type mainThread chan func()

// serve does what is asked of the main goroutine, until the command has an exit code. It gives up a command that
// outlasts its context, such as one that is in the middle of a large file, and returns that of giveUp.
func (m mainThread) serve(ctx context.Context, command, giveUp func() int) int {
	exit := make(chan int)
	go func() {
		code := await(ctx, command, giveUp)
		select {
		case exit <- code:
		case <-time.After(stuckAfter):
			os.Exit(code)
		}
	}()
	for {
		select {
		case work := <-m:
			work()
		case code := <-exit:
			return code
		}
	}
}

func await(ctx context.Context, command, giveUp func() int) int {
	ended := make(chan int, 1)
	go func() { ended <- command() }()
	select {
	case code := <-ended:
		return code
	case <-ctx.Done():
	}
	select {
	case code := <-ended:
		return code
	case <-time.After(lastChance):
		return giveUp()
	}
}
