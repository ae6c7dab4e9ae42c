package action_test

import (
	"math"
	"strings"
	"testing"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/show"
)

const listedSequence = `playback.takes = ["sweep"]
[[sequences]]
name = "sweep"
drone = 1
shots = [{ keys = [{ time = 0, position = [-8, 0, 5] }, { time = 16, position = [8, 0, 5] }] }]
`

func TestASequenceThatAConsolePlaysGoesOnWhenItIsRenamed(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": listedSequence}), "s.toml")
	play := func() {
		a.Obey(dmx.Cues{Console: "desk", Levels: [4]byte{1, 100}})
		a.Fly(input.Command{}, 2)
	}
	play()
	a.Must(a.Document.Edit("Rename", func(s *show.Show) { s.RenameSequence("sweep", "opening") }))
	play()
	if math.Abs(a.Transport.Time-4) > 0.1 {
		t.Errorf("after 4 s the playhead is at %v", a.Transport.Time)
	}
}

func TestAShowThatListsTheSameNamesGetsItsOwnDronesBeforeTheCue(t *testing.T) {
	third := strings.Replace(listedSequence, "drone = 1", "drone = 3", 1)
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": listedSequence, "third.toml": third}), "s.toml")
	for _, next := range []struct {
		name   string
		drones int
	}{{"third.toml", 3}, {"s.toml", 1}} {
		a.Document.Open(a.Path(next.name), document.KeepChanges)
		a.Settle()
		a.Fly(input.Command{}, 0.2)
		if got := len(a.Snapshot.Drones); got != next.drones {
			t.Errorf("%s has %d drones, want %d; notices %v", next.name, got, next.drones, a.Notices.Shown())
		}
	}
}

func TestAListedSequenceWithNoKeysIsToldOfBeforeItsCue(t *testing.T) {
	empty, _, _ := strings.Cut(listedSequence, "shots")
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": empty}), "s.toml")
	a.Settle()
	if !a.Said(`Take 1 cannot play: "sweep" has no keys`) {
		t.Errorf("the notices are %v", a.Notices.Shown())
	}
}
