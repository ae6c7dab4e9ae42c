package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"time"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
)

// takeFlags name the takes to play and to record.
type takeFlags struct{ play, record string }

func newTakeFlags(f *showFlags) *takeFlags {
	t, preRoll := &takeFlags{}, &duration{}
	f.set.StringVar(&t.record, "record", "", "record a take to a new `FILE`")
	f.set.StringVar(&t.play, "play", "", "play a `FILE`: a take, a CSV table or a Skybrush zip")
	f.toggle("loop", "play the take again and again", func(s *show.Show, on bool) { s.Playback.Loop = on })
	f.set.Var(preRoll, "pre-roll", "hold the take's first pose for this long")
	bind(f, "pre-roll", "playback.pre_roll", &preRoll.Duration, func(s *show.Show, d time.Duration) { s.Playback.PreRoll = d.Seconds() })
	return t
}

// reel returns the take to play, or nil.
func (t *takeFlags) reel(log io.Writer) (reel *session.Reel, err error) {
	if t.play != "" {
		reel, err = openReel(t.play, log)
	}
	return reel, err
}

func openReel(path string, log io.Writer) (*session.Reel, error) {
	t, notice, err := take.Open(path)
	if err != nil {
		return nil, err
	}
	if notice != "" {
		fmt.Fprintln(log, notice)
	}
	path, err = filepath.Abs(path)
	return &session.Reel{Take: t, Path: path}, err
}
