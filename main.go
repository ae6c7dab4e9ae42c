// Drone-sim flies a drone over a stage and streams its pose to a lighting visualizer.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"drone-sim/ui"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	code := ui.Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}
