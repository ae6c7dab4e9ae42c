package show

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/format/text"
)

// WithStandIns returns tracks in which each target that has a tracker stays at its stand-in position.
func (s *Show) WithStandIns(live map[string]sequence.Track) map[string]sequence.Track {
	tracks := maps.Clone(live)
	for _, target := range s.Targets {
		if target.PSN != nil {
			position := target.StandIn().Vec()
			tracks[target.Name] = func(float64) r3.Vec { return position }
		}
	}
	return tracks
}

// StandIns returns a sentence for each target that has a tracker, which says where work that is not live has it.
func (s *Show) StandIns() (sentences []string) {
	for _, target := range s.Targets {
		if target.PSN != nil {
			sentences = append(sentences, standIn(target))
		}
	}
	return sentences
}

// StandInsOf is [Show.StandIns] for the targets that a sequence looks at.
func (s *Show) StandInsOf(q *sequence.Sequence) (sentences []string) {
	for _, target := range s.Targets {
		keyLooks := func(k sequence.Key) bool { return k.LookAt == target.Name }
		shotLooks := func(shot sequence.Shot) bool { return slices.ContainsFunc(shot.Keys, keyLooks) }
		if target.PSN != nil && slices.ContainsFunc(q.Shots, shotLooks) {
			sentences = append(sentences, standIn(target))
		}
	}
	return sentences
}

func standIn(target sequence.Target) string {
	return fmt.Sprintf("Tracker %d is only followed live, so this takes %q to stand at %s m.",
		*target.PSN, target.Name, text.Triple(target.StandIn(), 2))
}
