package document_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

type files = map[string]string

// anyEdit changes one part of a show, often in place, and not always validly.
func anyEdit(t *rapid.T) func(*show.Show) {
	n := rapid.Float64Range(-2, 40).Draw(t, "number")
	i := rapid.IntRange(0, 7).Draw(t, "index")
	name := rapid.OneOf(rapid.StringN(0, 12, 70), rapid.SampledFrom([]string{"舞台", "Сцена", `a"b'c\`, " # "})).Draw(t, "name")
	return rapid.SampledFrom([]func(*show.Show){
		func(s *show.Show) { s.Stage.Size[i%3] = n },
		func(s *show.Show) { s.Stage.Home = &sim.Place{Position: geom.XYZ{n, 0, 2}} },
		func(s *show.Show) { s.UseVehicle(s.VehicleChoices()[i], nil) },
		func(s *show.Show) { s.UseMode(sim.Modes()[i%len(sim.Modes())]) },
		func(s *show.Show) { s.Vehicle.Fuel = new(n / 40) },
		func(s *show.Show) { s.Physics.Seed = int64(n) },
		func(s *show.Show) { s.Fleet.Count = i },
		func(s *show.Show) { s.PutDrone(i, sim.Member{Badge: sim.Badge{Name: name}}) },
		func(s *show.Show) {
			s.Scene.Objects = append(s.Scene.Objects, scene.Object{Name: name, Shape: "box", Chance: 1, Tags: []string{name}})
		},
		func(s *show.Show) { s.Scene.Objects[0].Tags[0] = name },
		func(s *show.Show) { s.Scene.Objects[0].Position[1] = n },
		func(s *show.Show) { s.Sensors = append(s.Sensors, sensor.New(sensor.Kinds()[i%len(sensor.Kinds())])) },
		func(s *show.Show) { s.Layers[0].Members[0].Tag = name },
		func(s *show.Show) { s.Output.Name = name },
		func(s *show.Show) { s.Output.ArtNet.To[0] = fmt.Sprint("127.0.0.", i+1) },
		func(s *show.Show) { s.Output.Heads[0].Zoom.Spot = n },
		func(s *show.Show) { s.Output.Heads[0].Levels[0].Value = i },
		func(s *show.Show) { s.Output.ChooseProfile(s.Output.ProfileChoices()[i%5]) },
		func(s *show.Show) {
			profile := s.Output.Profile.Clone()
			profile.Channels[0].Range = &[2]float64{-3, n}
			s.Output.SetCustom(profile)
		},
		func(s *show.Show) { s.Targets = append(s.Targets, sequence.Target{Name: name, Position: &geom.XYZ{n}}) },
		func(s *show.Show) { s.Sequences[0].Shots[0].Keys[0].LookAt = name },
		func(s *show.Show) { s.RenameSequence(s.Sequences[0].Name, name) },
		func(s *show.Show) {
			keys := &s.Sequences[0].Shots[0].Keys
			*keys = append(*keys, sequence.Key{FOV: 60, Time: n, Corner: i > 3})
		},
		func(s *show.Show) { s.Positions[0].Name = name },
		func(s *show.Show) { s.Positions = slices.Insert(s.Positions, 0, show.Position{Name: name, FOV: 50}) },
	}).Draw(t, "edit")
}

func encoded(t *rapid.T, s *show.Show) string {
	content, err := s.Encode("any.toml", show.Title)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestAnyEditsUndoneGiveBackTheSameDocumentAndRedoneTheEditedOne(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": apptest.Sample(t, "show-v1.toml")}), "s.toml")
	rapid.Check(t, func(t *rapid.T) {
		// Text, since a copy would share any memory that Clone wrongly shares.
		states := []string{encoded(t, a.Document.Show())}
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			before := a.Document.Show()
			_ = a.Document.Edit("edit", anyEdit(t)) // one that is refused must leave no trace
			if a.Document.Show() != before {
				states = append(states, encoded(t, a.Document.Show()))
			}
		}
		walk := func(step func() error, wanted []string) {
			for _, want := range wanted[1:] {
				if err := step(); err != nil || encoded(t, a.Document.Show()) != want {
					t.Fatalf("error %v, or another document", err)
				}
			}
			slices.Reverse(wanted)
		}
		slices.Reverse(states)
		walk(a.Document.Undo, states)
		walk(a.Document.Redo, states)
		walk(a.Document.Undo, states)
		if a.Document.Unsaved() {
			t.Fatal("it counts as changed")
		}
	})
}

func TestAnyDocumentSavesAndReopensEqual(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": apptest.Sample(t, "show-v1.toml")}), "s.toml")
	rapid.Check(t, func(t *rapid.T) {
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			_ = a.Document.Edit("edit", anyEdit(t))
		}
		a.Save("s.toml")
		reopened, _, err := new(assets.Library).Show(a.Path("s.toml"))
		if err != nil || !show.Equal(&reopened, a.Document.Show()) {
			t.Fatalf("error %v\nsaved %+v\nopened %+v", err, *a.Document.Show(), reopened)
		}
	})
}

func setGlide(seconds float64) func(*show.Show) { return func(s *show.Show) { s.Glide = seconds } }

func TestAtLeastTwoHundredStepsAreUndoneEachByItsName(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	for i := range 500 {
		a.Must(a.Document.Edit(fmt.Sprint("step ", i), setGlide(5+float64(i)/10)))
	}
	for i := 499; i >= 300; i-- {
		if undo, _ := a.Document.Steps(); undo != fmt.Sprint("step ", i) {
			t.Fatalf("step %d is named %q", i, undo)
		}
		a.Must(a.Document.Undo())
	}
	if _, redo := a.Document.Steps(); redo != "step 300" || a.Document.Show().Glide != 5+299.0/10 {
		t.Errorf("glide %v, before %q", a.Document.Show().Glide, redo)
	}
	a.Must(a.Document.Edit("branch", setGlide(1)))
	if a.Document.Redo() == nil {
		t.Error("an edit leaves something to redo")
	}
}

func TestADragIsOneStepAndOneThatComesBackIsNone(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	for _, drag := range [][]float64{{5, 6, 7}, {8, 9}, {10, 9}} {
		for _, seconds := range drag {
			a.Must(a.Document.Drag("glide", setGlide(seconds)))
		}
		a.Document.EndDrag()
	}
	for _, want := range []float64{7, 4} {
		if a.Must(a.Document.Undo()); a.Document.Show().Glide != want {
			t.Errorf("undone to %v, want %v", a.Document.Show().Glide, want)
		}
	}
}

func TestTheLockGuardsAllThatChangesWhatTheWordsMean(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": "lock = true", "other.toml": "glide = 9"}), "s.toml")
	for name, edit := range map[string]func(*show.Show){
		"address": func(s *show.Show) { s.Output.Address = 2 },
		"profile": func(s *show.Show) { s.Output.Profile.Channels[0].Invert = true },
		"stage":   func(s *show.Show) { s.Stage.Size[0] = 30 },
		"fleet":   func(s *show.Show) { s.Fleet.Count = 2 },
	} {
		if err := a.Document.Edit(name, edit); !errors.Is(err, show.ErrLocked) {
			t.Errorf("%s: %v", name, err)
		}
	}
	a.Must(a.Document.Edit("glide", setGlide(2)))
	a.Drop(a.Path("other.toml"))
	a.Settle()
	if a.Document.Show().Glide != 2 || !a.Said("locked") {
		t.Errorf("another show opened; notices %v", a.Notices.Shown())
	}
}

func TestUndoObeysTheLockAndNeverChangesIt(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("address", func(s *show.Show) { s.Output.Address = 20 }))
	a.Must(a.Document.Edit("glide", setGlide(2)))
	a.Document.SetLock(true)
	a.Must(a.Document.Undo())
	if err := a.Document.Undo(); !errors.Is(err, show.ErrLocked) {
		t.Errorf("undoing the patch gives %v", err)
	}
	if s := a.Document.Show(); !s.Lock || s.Glide != 4 || s.Output.Address != 20 {
		t.Errorf("lock %v, glide %v, address %d", s.Lock, s.Glide, s.Output.Address)
	}
	a.Document.SetLock(false)
	if a.Must(a.Document.Redo()); a.Document.Show().Lock {
		t.Error("redo locked the show")
	}
}

func TestUndoGoesBackToWhatAFlagSet(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("universe", func(s *show.Show) { s.Output.Universe = 7 }))
	a.Must(a.Document.Undo())
	if o := a.Document.Show().Output; o.Universe != apptest.FlagUniverse || o.SACN.On {
		t.Errorf("the output is %+v", o.Settings)
	}
}

func TestAStageThatMovesTheRangesSaysSoAndTheFirstOnesCanBeKept(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	at := sim.DroneState{Camera: sim.Shot{Position: geom.XYZ{3, 4, 5}.Vec(), Attitude: geom.Identity()}}
	slots := func() string {
		return string(a.Document.Show().Output.Profile.Encode(at, a.Document.Show().Stage.Box()))
	}
	before := slots()
	a.Use(assets.SceneFile, "concert")
	a.Settle()
	a.Must(a.Document.Edit("width", func(s *show.Show) { s.Stage.Size[0] = 50 }))
	if moved := a.Document.MovedRanges(); !strings.Contains(moved, "X is now -25 to 25 m (was -10 to 10 m)") || slots() == before {
		t.Fatalf("it says %q", moved)
	}
	a.Must(a.Document.KeepRanges())
	if moved := a.Document.MovedRanges(); moved != "" || slots() != before {
		t.Errorf("the words differ, or it says %q", moved)
	}
}

func TestRangesThatDoNotFollowTheStageAreNotMentioned(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	widen := func(s *show.Show) { s.Stage.Size[0] += 10 }
	a.Must(a.Document.Edit("width", widen))
	a.Must(a.Document.Undo())
	undone := a.Document.MovedRanges()
	a.Must(a.Document.Edit("profile", func(s *show.Show) {
		s.Output.SetCustom(dmx.Profile{Order: s.Output.Profile.Order, Channels: []dmx.Channel{{Source: dmx.SourceZ, Bits: 8}}})
	}))
	a.Must(a.Document.Edit("width", widen))
	if fixed := a.Document.MovedRanges(); undone != "" || fixed != "" {
		t.Errorf("it says %q and %q", undone, fixed)
	}
}
