package document_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/app/show"
)

func read(t *testing.T, path string) show.Show {
	t.Helper()
	s, _, err := new(assets.Library).Show(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSaveWritesFlagsZoomAndGearAndTheOutputOn(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Flight.SetLens(flight.Lens{FOV: 45, Tilt: -20})
	a.Must(a.Flight.SetGear(2))
	a.Output.SetMuted(true)
	a.Save("s.toml")
	s := read(t, a.Path("s.toml"))
	if s.Output.Universe != apptest.FlagUniverse || s.Output.Muted || s.Camera.FOV != 45 || s.Camera.Tilt != -20 || s.Flight.Gear != 2 {
		t.Errorf("saved %+v", s)
	}
	if again := apptest.Start(t, a.Dir, "s.toml"); again.Flight.Lens().FOV != 45 || again.Flight.Gear() != 2 {
		t.Errorf("it starts with %+v in gear %v", again.Flight.Lens(), again.Flight.Gear())
	}
}

func TestTheLargestShowSavesAndReopens(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("fill", func(s *show.Show) {
		s.ListDrones(sim.MaxDrones)
		for i := range 10000 {
			box := scene.Object{Name: fmt.Sprint("box ", i), Shape: "box", Chance: 1, Position: geom.XYZ{float64(i) / 3, 50, 1}}
			s.Scene.Objects = append(s.Scene.Objects, box)
		}
	}))
	a.Save("s.toml")
	if s := read(t, a.Path("s.toml")); !show.Equal(&s, a.Document.Show()) {
		t.Error("it reopens as another show")
	}
}

func TestAShowInOpenAirIsSavedWithAStageThatHoldsItsHomes(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("as a script's settings do", func(s *show.Show) {
		s.Stage.Open = true
		s.PutDrone(1, sim.Member{Home: &sim.Place{Position: geom.XYZ{-70.5, 3, 33}}})
	}))
	a.Save("s.toml")
	if size := read(t, a.Path("s.toml")).Stage.Size; size != (geom.XYZ{142, 20, 33}) {
		t.Errorf("its stage is %v", size)
	}
}

func TestAnEditDuringASaveStaysUnsaved(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Document.Save(a.Path("s.toml"), false, a.Must)
	a.Must(a.Document.Edit("glide", setGlide(2)))
	a.Settle()
	if !a.Document.Unsaved() || a.Document.Path() != a.Path("s.toml") {
		t.Errorf("%s counts as saved", a.Document.Path())
	}
}

func TestAnUntitledShowIsRememberedWithItsZoomAndWithoutItsFlags(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("glide", setGlide(2)))
	a.Flight.SetLens(flight.Lens{FOV: 45})
	a.Quit()
	if s := read(t, a.Path("settings.toml")); s.Glide != 2 || s.Camera.FOV != 45 || s.Output.Universe != 1 || !s.Output.SACN.On {
		t.Errorf("kept %+v", s)
	}
	if again := apptest.Start(t, a.Dir, ""); again.Document.Show().Glide != 2 || !again.Document.Unsaved() {
		t.Error("the next start does not have it as an unsaved show")
	}
}

func TestOnceSavedAShowIsOfferedAndLeavesNoStaleCopy(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("glide", setGlide(2)))
	a.Store.Flush()
	for _, name := range []string{"one.toml", "two.toml", "one.toml"} {
		a.Save(name)
	}
	a.Quit()
	d := apptest.Start(t, a.Dir, "").Document
	if d.Show().Glide != 4 || d.Unsaved() || len(d.Drafts()) > 0 || !slices.Equal(d.Recent(), []string{a.Path("one.toml"), a.Path("two.toml")}) {
		t.Errorf("glide %v, with %v and %v on offer", d.Show().Glide, d.Recent(), d.Drafts())
	}
}

func TestDamagedSettingsAreSetAsideWithANotice(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"settings.toml": "version = 1\n[sta"}), "")
	if aside, _ := os.ReadFile(a.Path("settings.toml.damaged")); !a.Said("set aside") || string(aside) != "version = 1\n[sta" {
		t.Errorf("set aside %q, with the notices %v", aside, a.Notices.Shown())
	}
}

// leftUnsaved returns the folder of a show whose glide was changed from 9 to 2, and not saved.
func leftUnsaved(t *testing.T) string {
	a := apptest.Start(t, apptest.Folder(t, files{"巡演 1.toml": "glide = 9"}), "巡演 1.toml")
	a.Must(a.Document.Edit("glide", setGlide(2)))
	a.Store.Flush()
	if drafts := apptest.Start(t, a.Dir, "").Document.Drafts(); len(drafts) > 0 {
		t.Errorf("a second window is offered %v while the first has it", drafts[0].Path)
	}
	a.Quit()
	return a.Dir
}

func restoreFirst(a *apptest.App) {
	a.Document.Restore(a.Document.Drafts()[0], document.KeepChanges)
	a.Settle()
}

func TestUnsavedChangesAreRestoredToTheirShowAndGoOnceItIsSaved(t *testing.T) {
	a := apptest.Start(t, leftUnsaved(t), "")
	if draft := read(t, a.Document.Drafts()[0].Path); !draft.Output.SACN.On {
		t.Error("a flag was kept")
	}
	restoreFirst(a)
	if d := a.Document; d.Show().Glide != 2 || !d.Unsaved() || d.Path() != a.Path("巡演 1.toml") || len(d.Drafts()) > 0 {
		t.Fatalf("%s has glide %v; notices %v", d.Path(), d.Show().Glide, a.Notices.Shown())
	}
	a.Document.Save(a.Document.Path(), false, a.Must)
	a.Settle()
	a.Quit()
	if left, _ := filepath.Glob(a.Path("unsaved/*")); len(left) > 0 || read(t, a.Path("巡演 1.toml")).Glide != 2 {
		t.Errorf("%v is left", left)
	}
}

func TestUnsavedChangesOutlastNewEditsOfTheSameShow(t *testing.T) {
	a := apptest.Start(t, leftUnsaved(t), "巡演 1.toml")
	a.Must(a.Document.Edit("glide", setGlide(3)))
	a.Quit()
	var glides []float64
	for _, draft := range apptest.Start(t, a.Dir, "").Document.Drafts() {
		glides = append(glides, read(t, draft.Path).Glide)
	}
	if slices.Sort(glides); !slices.Equal(glides, []float64{2, 3}) {
		t.Errorf("the drafts have %v", glides)
	}
}

func TestRestoredChangesAskBeforeTheyReplaceWhatSomeoneElseSaved(t *testing.T) {
	a := apptest.Start(t, leftUnsaved(t), "")
	apptest.Write(t, a.Path("巡演 1.toml"), "glide = 7")
	a.Must(os.Chtimes(a.Path("巡演 1.toml"), time.Time{}, a.Document.Drafts()[0].Written.Add(-time.Minute)))
	restoreFirst(a)
	var err error
	a.Document.Save(a.Document.Path(), false, func(outcome error) { err = outcome })
	if a.Settle(); !errors.Is(err, show.ErrChanged) {
		t.Errorf("saving gives %v", err)
	}
}

func TestChangesAreKeptWhenAnotherShowOpensUnlessTheyWereGivenUp(t *testing.T) {
	for leaving, want := range map[document.Leaving]int{document.KeepChanges: 1, document.DiscardChanges: 0} {
		for _, first := range []string{"", "first.toml"} {
			a := apptest.Start(t, apptest.Folder(t, files{"first.toml": "glide = 9", "second.toml": "glide = 8"}), first)
			a.Must(a.Document.Edit("glide", setGlide(2)))
			a.Store.Flush()
			a.Document.Open(a.Path("second.toml"), leaving)
			a.Settle()
			offered := len(a.Document.Drafts())
			a.Quit()
			next := apptest.Start(t, a.Dir, "").Document
			if offered != want || len(next.Drafts()) != want || next.Show().Glide != 4 {
				t.Errorf("leaving %q with %v: %d drafts, then %d", first, leaving, offered, len(next.Drafts()))
			}
		}
	}
}

func TestWhatEarlierReleasesAndThisOneKeptIsOffered(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"unsaved-show.toml": apptest.Sample(t, "show-v1.toml"),
		"unsaved/tour.toml": apptest.Sample(t, "unsaved-v1.toml"),
		"recent.toml":       apptest.Sample(t, "recent-v1.toml"),
	}), "")
	glides := map[string]float64{}
	for _, draft := range a.Document.Drafts() {
		glides[draft.Of] = read(t, draft.Path).Glide
	}
	if glides[""] != 5 || glides[`C:\Shows\tour.toml`] != 7 || len(a.Document.Recent()) != 2 {
		t.Errorf("the drafts have %v, beside %v", glides, a.Document.Recent())
	}
}

func TestOnlyTheWindowThatHasTheUntitledShowReplacesIt(t *testing.T) {
	dir := apptest.Folder(t, files{"settings.toml": "glide = 7", "s.toml": "glide = 9"})
	work := func(a *apptest.App) {
		a.Document.New(document.DiscardChanges)
		a.Settle()
		a.Must(a.Document.Edit("glide", setGlide(2)))
		a.Quit()
	}
	work(apptest.Start(t, dir, "s.toml"))
	first := apptest.Start(t, dir, "")
	work(apptest.Start(t, dir, ""))
	first.Quit()
	if d := apptest.Start(t, dir, "").Document; d.Show().Glide != 7 || len(d.Drafts()) != 2 {
		t.Errorf("the untitled show has glide %v, beside %d drafts", d.Show().Glide, len(d.Drafts()))
	}
}

func TestZoomAloneLeavesTheUntitledShowUnedited(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Flight.SetLens(flight.Lens{FOV: 45})
	a.Quit()
	if again := apptest.Start(t, a.Dir, ""); again.Document.Unsaved() || again.Flight.Lens().FOV != 45 {
		t.Errorf("unsaved %v, with %+v", again.Document.Unsaved(), again.Flight.Lens())
	}
}

func TestNothingIsDeletedUntilWhatReplacesItIsWritten(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"settings.toml": "glide = 7", "s.toml": "glide = 9", "unsaved": "in the way"}), "")
	a.Document.Open(a.Path("s.toml"), document.KeepChanges)
	a.Settle()
	if a.Store.Flush() || read(t, a.Path("settings.toml")).Glide != 7 || !a.Said("will not be remembered") {
		t.Fatalf("notices %v", a.Notices.Shown())
	}
	a.Must(os.Remove(a.Path("unsaved")))
	if !a.Store.Flush() || read(t, a.Document.Drafts()[0].Path).Glide != 7 {
		t.Error("it was not tried again")
	}
}

func TestARestoredEditWinsOverAFlagButNotOverWherePacketsGo(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": "glide = 9"}), "s.toml")
	a.Must(a.Document.Edit("universe", func(s *show.Show) { s.Output.Universe = 77 }))
	a.Quit()
	a = apptest.Start(t, a.Dir, "")
	restoreFirst(a)
	if o := a.Document.Show().Output; o.Universe != 77 || o.SACN.On {
		t.Errorf("the output is %+v", o.Settings)
	}
}

func TestAnUntitledShowWhoseMeshHasGoneIsOfferedInsteadOfFailingTheStart(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"settings.toml": "scene.objects = [{ shape = 'mesh', file = '/gone.obj' }]"}), "")
	if len(a.Document.Drafts()) != 1 || !a.Said("gone.obj") {
		t.Errorf("notices %v", a.Notices.Shown())
	}
}

func TestALockedShowTakesItsOwnUnsavedChangesBackAsAnEdit(t *testing.T) {
	a := apptest.Start(t, leftUnsaved(t), "巡演 1.toml")
	a.Document.SetLock(true)
	a.Document.Reapply(a.Document.Drafts()[0])
	a.Settle()
	if s := a.Document.Show(); s.Glide != 2 || !s.Lock || a.Document.HasDraft() {
		t.Fatalf("glide %v; notices %v", s.Glide, a.Notices.Shown())
	}
	if a.Must(a.Document.Undo()); a.Document.Show().Glide != 9 {
		t.Error("it was not undone")
	}
}

func TestSavingElsewhereNamesTheFilesThatWouldNotTravel(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": "playback.takes = ['cue.csv']", "tour/notes.txt": ""}), "s.toml")
	if a.Save("copy.toml"); a.Said("travel") {
		t.Errorf("notices %v", a.Notices.Shown())
	}
	if a.Save("tour/s.toml"); !a.Said("will not travel with it: " + a.Path("cue.csv")) {
		t.Errorf("notices %v", a.Notices.Shown())
	}
}
