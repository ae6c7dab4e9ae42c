package cli

import (
	"fmt"
	"io"
	"time"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// takeFlags name the takes to play and to record.
type takeFlags struct {
	play, record string
	assets       *assets.Library
}

func newTakeFlags(f *showFlags) *takeFlags {
	t := &takeFlags{assets: f.assets}
	preRoll := &duration{}
	f.set.StringVar(&t.record, "record", "", "record a take to a new `FILE`")
	f.set.StringVar(&t.play, "play", "", "play a `FILE`: a take, a CSV table or a Skybrush zip")
	f.toggle("loop", "play the take again and again", func(s *show.Show, on bool) { s.Playback.Loop = on })
	f.set.Var(preRoll, "pre-roll", "hold the take's first pose for this long")
	bind(f, "pre-roll", "playback.pre_roll", &preRoll.Duration, func(s *show.Show, d time.Duration) { s.Playback.PreRoll = d.Seconds() })
	return t
}

// reel returns the take to play, or nil.
func (t *takeFlags) reel(log io.Writer) (reel *assets.Reel, err error) {
	if t.play != "" {
		reel, err = openReel(t.assets, t.play, log)
	}
	return reel, err
}

func openReel(library *assets.Library, path string, log io.Writer) (*assets.Reel, error) {
	reel, err := library.Take(path)
	if err != nil {
		return nil, err
	}
	if reel.Notice != "" {
		fmt.Fprintln(log, reel.Notice)
	}
	return reel, nil
}
