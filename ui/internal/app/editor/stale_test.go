package editor_test

import (
	"slices"
	"strings"
	"testing"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

func TestAnUndoNeverPassesTheSelectionToAnotherKey(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Editor.KeyOnCurve(4))
	a.Must(a.Editor.Nudge(1))
	a.Must(a.Document.Undo())
	if got := a.Editor.Selection(); !slices.Equal(got, []editor.Ref{{Key: 2}}) {
		t.Errorf("after a nudge is undone the selection is %v", got)
	}
	a.Must(a.Document.Undo())
	if err := a.Editor.Delete(); err == nil {
		t.Errorf("a key that was never selected has been deleted, which leaves %v", sweepTimes(a))
	}
}

func TestAKeyHasWhatTheDroneInHandShows(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Document.Edit("Two drones", func(s *show.Show) { s.Fleet.Count = 2 }))
	a.Must(a.Transport.Seek(4))
	a.Flight.Select(1)
	shown := wander(a, sim.Sticks{Throttle: 0.5})
	a.Must(a.Editor.SetKey())
	mustShow(t, a, 4, shown)
}

func TestASequenceThatNowEndsBeforeItsInPointPlaysFromItsStart(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Transport.SetRange(10, 16))
	a.Editor.Select(editor.Ref{Key: 4}, editor.Ref{Key: 5})
	a.Must(a.Editor.Delete())
	a.Must(a.Transport.Play())
	a.Fly(input.Command{}, 1)
	if deck := a.Transport.Transport; !deck.Playing || deck.In != 0 || deck.Out != 9 {
		t.Errorf("the deck is %+v", deck)
	}
}

func TestAPassNeverGoesIntoAnotherShow(t *testing.T) {
	a := withSweep(t)
	apptest.Write(t, a.Path("other.toml"), strings.ReplaceAll(sweepShow, "fov = 40", "fov = 50"))
	a.Must(a.Transport.Play())
	a.Must(a.Editor.PunchIn(a.Now))
	a.Fly(input.Command{Sticks: sim.Sticks{Throttle: 0.3}}, 3)

	// The other show opens while the pass is still being saved.
	a.Transport.StopRecording()
	waiting := a.Jobs
	a.Jobs = job.Queue{Failed: waiting.Failed}
	a.Document.Open(a.Path("other.toml"), document.KeepChanges)
	a.Settle()
	a.Must(a.Editor.Open("sweep"))
	before := a.Editor.Sequence()
	waiting.Wait()
	a.Settle()
	if a.Editor.Sequence() != before || !a.Said("pass-001.take") {
		t.Errorf("the keys are at %v; notices %v", sweepTimes(a), a.Notices.Shown())
	}
}

func TestASequenceThatIsGivenToAnotherDroneWhileItPlaysFliesThatOne(t *testing.T) {
	a := withSweep(t)
	a.Must(a.Transport.Play())
	a.Fly(input.Command{}, 1)
	a.Must(a.Document.Edit("Drone", func(s *show.Show) { s.Sequences[0].Drone = 2 }))
	a.Fly(input.Command{}, 1)
	if d := a.Snapshot.Drones; len(d) != 2 || d[0].Replayed || !d[1].Replayed || !a.Transport.Playing {
		t.Errorf("of %d drones, the sequence does not fly just the second", len(d))
	}
}
