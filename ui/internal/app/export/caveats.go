package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/flaw"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
)

// Caveats returns a sentence for each way in which any export of a performance may mislead. It can take a while.
func Caveats(ctx context.Context, p show.Performance) ([]string, error) {
	sentences := p.Show.StandIns()
	if p.Sequence == nil {
		return sentences, nil
	}
	built, err := p.Show.BuildScene()
	if err != nil {
		return nil, err
	}
	tracks, err := sequence.Tracks(p.Show.Targets, built)
	if err != nil {
		return nil, err
	}
	report := flaw.Find(ctx, flaw.Subject{Sequence: p.Sequence, Show: p.Show, Scene: built, Tracks: tracks})
	if len(report.Flaws) > 0 {
		sentences = append(sentences, summary(p.Title, report.Flaws))
	}
	return sentences, ctx.Err()
}

// summary counts some flaws, and names the first of the worst kind.
func summary(title string, flaws []flaw.Flaw) string {
	worst := slices.MinFunc(flaws, func(a, b flaw.Flaw) int { return cmp.Compare(a.Kind, b.Kind) })
	count := "a flaw"
	if len(flaws) > 1 {
		count = fmt.Sprintf("%d flaws, such as this one", len(flaws))
	}
	return fmt.Sprintf("The sequence %q has %s at %s: %s", title, count, text.Clock(worst.From), worst.Text)
}
