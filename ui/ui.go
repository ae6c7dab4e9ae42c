// Package ui is what a person touches: the command line, the window and the show file.
package ui

import (
	"context"
	"io"

	"drone-sim/ui/internal/cli"
	"drone-sim/ui/internal/gui/window"
)

// Run carries out a command line until it is done or the context ends, and returns the exit code.
// It must be called on the main goroutine, which the window needs. If the window system
// holds that goroutine for good, it ends the process itself.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return cli.Run(ctx, args, stdout, stderr, window.Desktop{})
}
