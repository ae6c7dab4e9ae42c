package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/text/unicode/norm"

	"drone-sim/sim"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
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
	f.set.StringVar(&t.play, "play", "", "play a sequence of the show by its `NAME`, or a take, CSV table, Skybrush zip or glTF camera")
	f.toggle("loop", "play the take again and again", func(s *show.Show, on bool) { s.Playback.Loop = on })
	f.set.Var(preRoll, "pre-roll", "hold the take's first pose for this long")
	bind(f, "pre-roll", "playback.pre_roll", &preRoll.Duration, func(s *show.Show, d time.Duration) {
		s.Playback.PreRoll = d.Seconds()
	})
	return t
}

// piece is what --play names: a sequence of the show, or else a file. Its zero value is none.
type piece struct {
	sequence *sequence.Sequence
	reel     *assets.Reel
}

// sequenceTyped returns the sequence with a name, or nil. An accent may be part of its letter or follow it.
func sequenceTyped(s *show.Show, name string) *sequence.Sequence {
	if q := s.Sequence(name); q != nil {
		return q
	}
	for i := range s.Sequences {
		if norm.NFC.String(s.Sequences[i].Name) == norm.NFC.String(name) {
			return &s.Sequences[i]
		}
	}
	return nil
}

// find reads what is to be played in a show.
func (t *takeFlags) find(s *show.Show, log io.Writer) (p piece, err error) {
	if t.play == "" {
		return p, nil
	}
	if p.sequence = sequenceTyped(s, t.play); p.sequence != nil {
		if len(p.sequence.Shots) == 0 {
			return p, usagef("--play: the sequence %q has no keys", t.play)
		}
		return p, nil
	}
	_, missing := os.Stat(t.play)
	if missing != nil && len(s.Sequences) == 0 && filepath.Ext(t.play) == "" {
		return p, usagef("--play: %q is not a file, and the show has no sequences", t.play)
	}
	if missing != nil && len(s.Sequences) > 0 {
		var known []string
		for _, q := range s.Sequences {
			known = append(known, strconv.Quote(q.Name))
		}
		return p, usagef("--play: %q is neither a file nor one of the show's sequences: %s", t.play, names(known))
	}
	p.reel, err = openReel(t.assets, t.play, log)
	return p, err
}

// drones returns how many it needs.
func (p piece) drones() int {
	switch {
	case p.sequence != nil:
		return p.sequence.Drone
	case p.reel != nil:
		return p.reel.Drones()
	}
	return 0
}

// load puts it in the deck of a show's world.
func (p piece) load(s *show.Show, w *sim.World, deck *take.Deck) error {
	if p.reel != nil {
		deck.Load(w, p.reel.Take)
		return nil
	}
	var now sim.Snapshot
	w.Snapshot(&now)
	camera, err := s.CameraOf(p.sequence, now.Scene)
	deck.SetMotion(w, p.sequence.Drone-1, camera)
	deck.Out = p.sequence.End()
	return err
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
