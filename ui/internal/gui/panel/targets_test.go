package panel_test

import (
	"testing"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

const targetShow = `scene.name = "concert"
camera.target = "singer"
output.heads = [{ name = "spot", target = "singer" }]
targets = [{ name = "singer", position = [0, 1, 2] }]
sequences = [{ name = "q", shots = [{ keys = [{ time = 0, position = [0, -6, 4], look_at = "singer" }] }] }]`

func TestEveryUseFollowsARenamedTargetAndGuardsItFromDeletion(t *testing.T) {
	w := cockpittest.With(t, targetShow)
	w.Open("Targets")
	w.Use("singer")
	w.Enter("Name", "Ana")
	s := w.Show()
	for _, name := range []string{s.Targets[0].Name, s.Camera.Target, s.Output.Heads[0].Target, s.Sequences[0].Shots[0].Keys[0].LookAt} {
		if name != "Ana" {
			t.Errorf("a use is named %q", name)
		}
	}
	w.Use("Delete the target")
	w.Wait(2)
	w.MustSee("live camera")
	w.Use("Add where the camera looks", "Delete the target")
	if got := w.Show().TargetNames(); len(got) != 1 || w.LastStep() != "Delete target 1" {
		t.Errorf("after %q the targets are %q", w.LastStep(), got)
	}
}

func TestATargetBecomesKeyedOrAMemberOfTheBand(t *testing.T) {
	w := cockpittest.With(t, targetShow)
	w.Open("Targets")
	w.Use("singer", "Kind keyed")
	w.App.Must(w.App.Transport.Park(5))
	w.Use("Add a key at the playhead")
	w.Use("Key 1")
	w.Enter("Time", "8")
	if keys := w.Show().Targets[0].Keys; len(keys) != 2 || keys[0].Time != 5 || keys[1].Time != 8 {
		t.Errorf("the keys are %v", keys)
	}
	w.Use("Kind object", "Object", "band 3")
	if got := w.Show().Targets[0]; got.Object != "band 3" || got.Keys != nil {
		t.Errorf("the target is %v", got)
	}
}

func TestATrackerThatIsHeardIsChosenByItsName(t *testing.T) {
	w := cockpittest.With(t, targetShow)
	w.Open("Targets")
	w.Use("singer", "Kind tracker")
	w.App.Stage.Hear(dmx.HeardTracker{ID: 1, Name: "Drums"}, dmx.HeardTracker{ID: 12, Name: "Ana"})
	w.Wait(2)
	w.Use("12  Ana")
	if got := w.Show().Targets[0]; *got.PSN != 12 || got.StandIn() != (geom.XYZ{0, 1, 2}) {
		t.Errorf("it has tracker %d, and stands in at %v", *got.PSN, got.StandIn())
	}
}
