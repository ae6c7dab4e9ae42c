package cli

import (
	"io"
	"strings"
	"testing"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/show"
)

func TestAnUnknownNameToPlayIsAnsweredWithTheShowsSequences(t *testing.T) {
	for want, sequences := range map[string][]sequence.Sequence{
		"the show has no sequences": nil,
		`"one, two", "finale"`:      {{Name: "one, two"}, {Name: "finale"}},
	} {
		_, err := (&takeFlags{play: "nope"}).find(&show.Show{Sequences: sequences}, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
