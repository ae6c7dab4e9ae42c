package cli

import (
	"context"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

const progressSteps = 1000

// progress shows how far long work has come, if standard error is a terminal.
type progress struct {
	ctx   context.Context
	bar   *progressbar.ProgressBar
	shown int
}

func newProgress(cmd *cobra.Command, label string) *progress {
	to := cmd.ErrOrStderr()
	if _, ok := asTerminal(to); !ok {
		to = io.Discard
	}
	bar := progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(to),
		progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	return &progress{ctx: cmd.Context(), bar: bar}
}

// report fails once the command has been interrupted.
func (p *progress) report(share float64) error {
	if step := int(share * progressSteps); step != p.shown {
		p.shown = step
		_ = p.bar.Set(step) // a terminal that has gone must not end the work
	}
	if p.ctx.Err() != nil {
		return errInterrupted
	}
	return nil
}

func (p *progress) end() { _ = p.bar.Finish() }
