// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"drone-sim/sim/files"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/system"
)

var errInterrupted = errors.New("interrupted")

// usageError is a wrong flag or argument.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run carries out a command line, and returns the exit code: 0 for success, 2 for a wrong flag or
// file, and 1 for any other failure. It returns within a second of the context's end.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, window Window) int {
	cobra.MousetrapHelpText = "" // a double click on Windows opens the window
	unseen := system.LeadsNowhere(stderr)
	if unseen {
		stderr = io.Discard
	}
	if system.LeadsNowhere(stdout) {
		stdout = io.Discard
	}
	d := desktop{window: window, main: make(mainThread), unseen: unseen, offerQuit: system.OfferQuit}
	command := func() int { return execute(ctx, args, stdout, stderr, d) }
	return d.main.serve(ctx, command, func() int {
		go fmt.Fprintln(stderr, "drone-sim:", errInterrupted) // which may be stuck too
		time.Sleep(stuckAfter / 3)
		return 1
	})
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer, d desktop) int {
	root := flyCommand(d)
	root.AddCommand(runCommand(), captureCommand(), monitorCommand(), exportCommand(), gymCommand(d))
	root.Version = version()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usagef("%w\nSee %s --help.", err, cmd.CommandPath())
	})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if sentence := show.LostObject(err); sentence != "" {
		err = usagef("%s", sentence)
	}
	fmt.Fprintln(stderr, "drone-sim:", err)
	if d.unseen && ctx.Err() == nil {
		system.Alert(err.Error())
	}
	if is[usageError](err) || is[*files.Error](err) || is[*setting.Error](err) {
		return 2
	}
	return 1
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// atMost accepts up to a number of arguments.
func atMost(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > most {
			return usagef("got the arguments %q; use %s", args, cmd.UseLine())
		}
		return nil
	}
}

// version is that of the module, which the Go tool derives from the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
