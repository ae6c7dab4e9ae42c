package cockpit_test

import (
	"fmt"
	"os"
	"testing"

	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/widget"
)

// The glide time, in seconds, tells which show is which.
const (
	savedGlide  = 5
	editedGlide = 7
	otherGlide  = 9
)

// The shows to start with.
const (
	titled   = "show.toml"
	untitled = ""
)

// edited returns a window with a change that is not saved. Its folder also has other.toml.
func edited(t *testing.T, name string) *cockpittest.Window {
	files := map[string]string{"other.toml": fmt.Sprint("glide = ", otherGlide)}
	if name != untitled {
		files[name] = fmt.Sprint("glide = ", savedGlide)
	}
	w := cockpittest.Start(t, apptest.Folder(t, files), name)
	w.Open("Stage")
	w.Enter("Glide time", fmt.Sprint(editedGlide))
	return w
}

// glideOnDisk returns the glide time in show.toml, or 0 if there is no such show.
func glideOnDisk(w *cockpittest.Window) float64 {
	s, _, err := new(assets.Library).Show(w.App.Path(titled))
	if err != nil {
		return 0
	}
	return s.Glide
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

// answer answers a question, and names the file if the browser then asks for one.
func answer(w *cockpittest.Window, label string) {
	w.Use(label)
	if w.Has("File name") {
		w.Choose(titled)
	}
	w.Settle()
}

func TestTheTitleHasTheNameAndWhetherItIsSaved(t *testing.T) {
	expect(t, "at first", cockpittest.Untitled(t).Wishes.Title, "Untitled - drone-sim")
	w := edited(t, untitled)
	expect(t, "edited", w.Wishes.Title, "Untitled (not saved) - drone-sim")
	w.Command('s')
	w.Choose(titled)
	expect(t, "saved", w.Wishes.Title, "show.toml - drone-sim")
	w.Command('z')
	expect(t, "undone", w.Wishes.Title, "show.toml (not saved) - drone-sim")
	w.MustSee("=show.toml (not saved)\n")
	w.Command('y')
	expect(t, "redone", w.Wishes.Title, "show.toml - drone-sim")
}

func TestNewAndOpenObeyEachAnswerAboutUnsavedChanges(t *testing.T) {
	ways := []struct {
		name  string
		begin func(*cockpittest.Window)
		glide float64 // of the show that it opens
	}{
		{"Ctrl+N", func(w *cockpittest.Window) { w.Command('n') }, show.Default().Glide},
		{"New", func(w *cockpittest.Window) { w.Use("File", "New") }, show.Default().Glide},
		{"Ctrl+O", func(w *cockpittest.Window) { w.Command('o'); w.Choose("other.toml") }, otherGlide},
		{"Open", func(w *cockpittest.Window) { w.Use("File", "Open…"); w.Choose("other.toml") }, otherGlide},
	}
	for _, way := range ways {
		for name, before := range map[string]float64{titled: savedGlide, untitled: 0} {
			for label, want := range map[string]struct{ open, onDisk float64 }{
				"Carry on":   {editedGlide, before},
				"Don't save": {way.glide, before},
				"Save":       {way.glide, editedGlide},
			} {
				t.Run(way.name+" "+name+" "+label, func(t *testing.T) {
					w := edited(t, name)
					way.begin(w)
					w.MustSee("Save the changes?")
					answer(w, label)
					expect(t, "in the open show", w.Show().Glide, want.open)
					expect(t, "on disk", glideOnDisk(w), want.onDisk)
					expect(t, "changes on offer", len(w.App.Document.Drafts()), 0)
					expect(t, "still asking", w.Has("Carry on"), false)
				})
			}
		}
	}
}

func TestAShowStaysOpenIfSavingItIsGivenUpOrFails(t *testing.T) {
	w := edited(t, untitled)
	w.Command('n')
	w.Use("Save", "Cancel")
	expect(t, "given up", w.Show().Glide, editedGlide)

	w = edited(t, "folder/show.toml")
	w.App.Must(os.RemoveAll(w.App.Path("folder")))
	apptest.Write(t, w.App.Path("folder"), "a file, in which nothing can be saved")
	w.Close()
	w.Use("Save")
	w.MustSee("The show is not saved.")
	expect(t, "quit", w.Wishes.Done, false)
}

func TestQuittingObeysEachAnswer(t *testing.T) {
	for _, c := range []struct {
		name   string
		locked bool
		answer string // empty if nothing is asked
		done   bool
		onDisk float64
		kept   bool // the next start has the change, or offers it
	}{
		{titled, false, "Carry on", false, savedGlide, true},
		{titled, false, "Don't save", true, savedGlide, false},
		{titled, false, "Save", true, editedGlide, false},
		{titled, true, "Carry on", false, savedGlide, true},
		{titled, true, "Quit", true, savedGlide, true},
		{titled, true, "Save and quit", true, editedGlide, false},
		{untitled, false, "", true, 0, true},
		{untitled, true, "Carry on", false, 0, true},
		{untitled, true, "Quit", true, 0, true},
	} {
		t.Run(fmt.Sprint(c.name, " locked ", c.locked, " ", c.answer), func(t *testing.T) {
			w := edited(t, c.name)
			if c.locked {
				w.Use("File", "Lock the show")
			}
			expect(t, "guarded", w.Wishes.Guarded, c.answer != "")
			w.Close()
			if c.answer != "" {
				expect(t, "quit before the answer", w.Wishes.Done, false)
				answer(w, c.answer)
			}
			expect(t, "quit", w.Wishes.Done, c.done)
			expect(t, "on disk", glideOnDisk(w), c.onDisk)
			w.App.Quit()
			next := cockpittest.Start(t, w.App.Dir, untitled)
			expect(t, "kept", next.Has("Restore") || next.Show().Glide == editedGlide, c.kept)
		})
	}
}

func TestClosingTheWindowKeepsTextThatIsHalfTyped(t *testing.T) {
	w := cockpittest.With(t, "")
	w.Open("Stage")
	w.Begin("Glide time", fmt.Sprint(editedGlide))
	expect(t, "guarded", w.Wishes.Guarded, true)
	w.Close()
	answer(w, "Save")
	expect(t, "on disk", glideOnDisk(w), editedGlide)
}

func TestAFileThatWasChangedOutsideIsReplacedOnlyAfterAQuestion(t *testing.T) {
	w := edited(t, titled)
	apptest.Write(t, w.App.Path(titled), fmt.Sprint("glide = ", otherGlide))
	w.Command('s')
	w.MustSee("Replace show.toml?")
	w.Use("Carry on")
	expect(t, "left alone", glideOnDisk(w), otherGlide)
	w.Command('s')
	w.Use("Replace it")
	expect(t, "replaced", glideOnDisk(w), editedGlide)
}

func TestHoldingCtrlSSavesAndWarnsOfNothing(t *testing.T) {
	w := edited(t, titled)
	w.Tick(widget.Input{Shortcuts: []rune("ss"), Modifiers: widget.Modifiers{Command: true}})
	w.Settle()
	expect(t, "on disk", glideOnDisk(w), editedGlide)
	expect(t, "warned", w.Sees("not saved"), false)
}

func TestTheFileMenuNamesTheStepsAndDoesWhatItLists(t *testing.T) {
	w := edited(t, titled)
	w.Use("File")
	w.MustSee("Redo=false", widget.CommandName+"+Shift+S")
	w.Use("Undo “Change Glide time”")
	expect(t, "undone", w.Show().Glide, savedGlide)
	w.Use("File")
	w.MustSee("Undo=false")
	w.Use("Redo “Change Glide time”", "File", "Save")
	expect(t, "saved", glideOnDisk(w), editedGlide)

	w.Use("File", "Save as…")
	w.Choose("copy")
	expect(t, "saved as", w.App.Document.Path(), w.App.Path("copy.toml"))
	w.Use("concert") // an empty scene cannot be exported
	w.Command('s')
	for _, export := range show.Exports {
		w.Use("File", "Export the "+export.About+"…")
		w.Choose(export.File)
		if info, err := os.Stat(w.App.Path(export.File)); err != nil || info.Size() == 0 {
			t.Errorf("the %s is not written: %v", export.About, err)
		}
	}
	w.Use("File", "Quit")
	expect(t, "quit", w.Wishes.Done, true)
}

func TestALockedShowOpensNoOther(t *testing.T) {
	w := edited(t, titled)
	w.Use("File", "Lock the show", "File")
	w.MustSee("LOCKED", "New=false", "Open…=false", "Save=true")
	for _, letter := range "no" {
		w.Command(letter)
		w.MustSee("The show is locked; unlock it")
		expect(t, "a dialog", w.Has("File name") || w.Has("Carry on"), false)
	}
}

func TestUndoObeysTheLockAndNeverChangesIt(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Output")
	w.Enter("Universe", "3")
	w.Open("Flight")
	w.Enter("Speed", "2")
	w.Use("File", "Lock the show")
	w.Command('z')
	w.Command('z')
	w.MustSee("LOCKED", "Cannot undo “Change Universe”")
	expect(t, "speed", w.Show().Flight.Stage.Speed, show.Default().Flight.Stage.Speed)
	expect(t, "universe", w.Show().Output.Universe, 3)

	w.Use("File", "Unlock the show")
	for _, letter := range "zyy" {
		w.Command(letter)
		expect(t, "locked", w.Show().Lock, false)
	}
	expect(t, "speed", w.Show().Flight.Stage.Speed, 2)
}

func TestBothShortcutsRedo(t *testing.T) {
	w := edited(t, titled)
	for _, letter := range "Zy" {
		w.Command('z')
		expect(t, "undone", w.Show().Glide, savedGlide)
		w.Command(letter)
		expect(t, "redone", w.Show().Glide, editedGlide)
	}
}

func TestAShortcutTakesTextThatIsHalfTyped(t *testing.T) {
	for letter, shown := range map[rune]string{
		's': "Saved", 'S': "Save the show", 'n': "Save the changes?", 'o': "Open a show",
		'y': "nothing to redo", 'Z': "nothing to redo",
	} {
		w := cockpittest.With(t, "")
		w.Open("Stage")
		w.Begin("Glide time", fmt.Sprint(editedGlide))
		w.Command(letter)
		w.MustSee(shown)
		expect(t, "after "+string(letter), w.Show().Glide, editedGlide)
		if letter == 's' {
			expect(t, "on disk", glideOnDisk(w), editedGlide)
		}
	}
}

func TestCtrlZTakesBackTheTypingBeforeTheLastEdit(t *testing.T) {
	w := edited(t, titled)
	w.Begin("Glide time", "12")
	w.Command('z')
	expect(t, "the typing undone", w.Show().Glide, editedGlide)
	w.Command('z')
	expect(t, "the edit undone", w.Show().Glide, savedGlide)
	w.Keys(widget.Enter)
	expect(t, "in the field", w.Find("Glide time").Value, fmt.Sprint(savedGlide))
}
